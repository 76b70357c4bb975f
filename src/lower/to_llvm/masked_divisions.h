/* Keeps LLVM's loop vectorizer from giving a masked access a poisoned address.
 *
 * Take `if c[j] { a[(i + 1) % n, j] }` in a loop over j. The division may trap, so it stays in the
 * loop, runs only in the lanes where the condition holds, and is poison in the others. But LLVM 22
 * can tell that its result is loop-invariant. So it makes one masked load, with the address of lane
 * 0, even when that lane is inactive. */
#ifndef RRC_LOWER_TO_LLVM_MASKED_DIVISIONS_H
#define RRC_LOWER_TO_LLVM_MASKED_DIVISIONS_H

#include "ir/rewriter.h"

/* Needs a module with no affine ops, whose loops and conditionals are still structured. Finds each
 * division by a variable that may run in only some lanes, once LLVM has inlined, unrolled and sunk
 * it, and makes its result opaque to LLVM. Each lane then gets an address of its own. It does not
 * matter what the result is used for, since it can reach an address through comparisons, branches
 * and floats. */
void protect_masked_divisions(Rewriter *rw, Op *module);

#endif
