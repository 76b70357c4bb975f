/* Reports what cannot be compiled to machine code, with the reason. A conversion pattern that fails
 * to match would give none. */
#ifndef RRC_LOWER_TO_LLVM_COMPILABLE_H
#define RRC_LOWER_TO_LLVM_COMPILABLE_H

#include "ir/op.h"

/* All return false after reporting the first op at fault. */

/* Before lowering: checks the types in `root`. */
MUST_USE bool check_compilable(const Op *root);
/* The same for the types that a function takes and returns. Any other op passes. */
MUST_USE bool check_signature_compilable(const Op *op);
/* After lowering: checks that the module holds only what the back ends can emit. */
MUST_USE bool check_lowered(const Op *root);

#endif
