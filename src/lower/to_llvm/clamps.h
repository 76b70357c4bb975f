/* Keeps LLVM from dropping the second of two clamps to one constant.
 *
 * To LLVM 19 and 22, `y = x < 1 ? 1 : x` and `y > 1 ? y : 1` are both a maximum, so the second does
 * nothing. But it replaces a NaN, and with a bound of 0 it replaces -0. LLVM does this only if it
 * sees both that the bound is a constant and that the other operand is a clamp, so we hide one of
 * the two from it. */
#ifndef RRC_LOWER_TO_LLVM_CLAMPS_H
#define RRC_LOWER_TO_LLVM_CLAMPS_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Makes one side of each float comparison opaque. Any
 * comparison may become a clamp once LLVM has inlined calls, unrolled loops, forwarded stores and
 * turned branches into selects. A loop keeps its min and max instructions. */
void protect_clamps(Rewriter *rw, Op *module);

#endif
