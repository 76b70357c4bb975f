/* Keeps LLVM's loop vectorizer from giving a masked access a poisoned address.
 *
 * Take `if c[j] { a[(i + 1) % n, j] }` in a loop over j. The division may trap, so it stays in the
 * loop, runs only in the lanes where the condition holds, and is poison in the others. But LLVM 22
 * can tell that it gives the same in every trip. So it makes one masked load, with the address of
 * lane 0, even when that is one of the others. */
#ifndef RRC_LOWER_TO_LLVM_MASKED_DIVISIONS_H
#define RRC_LOWER_TO_LLVM_MASKED_DIVISIONS_H

#include "ir/rewriter.h"

/* Needs no affine op left, and loops and conditionals that are still structured. Makes opaque the
 * result of each division by a variable that may come to run in only some lanes, once LLVM has
 * inlined, unrolled and sunk it. Each lane then gets an address of its own. What the result is used
 * for does not count: LLVM finds its way to an address through comparisons, branches and floats. */
void protect_masked_divisions(Rewriter *rw, Op *module);

#endif
