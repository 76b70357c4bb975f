/* Keeps LLVM from dropping the second of two clamps to one constant.
 *
 * To LLVM 19 and 22, `y = x < 1 ? 1 : x` and `y > 1 ? y : 1` are both a maximum, so the second does
 * nothing. But it replaces a NaN, and with a bound of 0 it replaces -0. LLVM sees a maximum or a
 * minimum only where the bound is a constant, so it does not get to see that. */
#ifndef RRC_LOWER_DESCENT_CLAMPS_H
#define RRC_LOWER_DESCENT_CLAMPS_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Makes the bounds of float comparisons opaque. Any comparison
 * may become a clamp once LLVM has inlined calls, forwarded stores and turned branches into
 * selects. A bound is computed outside its loop, and the loop keeps its min and max instructions.
 */
void protect_clamps(Rewriter *rw, Op *module);

#endif
