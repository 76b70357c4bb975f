/* An access at a large offset from a null pointer could land in other memory. */
#ifndef RRC_LOWER_TO_LLVM_ALLOCATIONS_H
#define RRC_LOWER_TO_LLVM_ALLOCATIONS_H

#include "ir/rewriter.h"

/* Makes the program stop when a memref.alloc fails, unless it tests the address by itself. */
void check_allocations(Rewriter *rw, Op *function);

#endif
