/* Keeps the stack aligned for the vectors that a call passes on it. */
#ifndef RRC_LOWER_TO_LLVM_VECTOR_ARGUMENTS_H
#define RRC_LOWER_TO_LLVM_VECTOR_ARGUMENTS_H

#include "ir/rewriter.h"

/* LLVM stores such an argument with an aligned move, but an allocation at run time leaves the stack
 * pointer only as aligned as itself. So if a function of the lowered module takes a wide vector,
 * this aligns every allocation, for inlining may bring any of them to the call. */
void align_stack_for_vector_arguments(Rewriter *rw, Op *module);

#endif
