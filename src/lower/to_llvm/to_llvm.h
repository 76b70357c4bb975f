/* Lowering from the other dialects to the llvm dialect. Each dialect brings its patterns, and
 * one driver and one type converter run them all. */
#ifndef RRC_LOWER_TO_LLVM_TO_LLVM_H
#define RRC_LOWER_TO_LLVM_TO_LLVM_H

#include "ir/context.h"

/* The llvm dialect, the rules of the standard dialects, and the passes that apply them. */
void register_to_llvm(Context *context);

#endif
