/* Keeps LLVM's loop vectorizer from giving a masked access a poisoned address.
 *
 * Take `if c[j] { a[(i + 1) % n, j] }` in a loop over j. The division may trap, so it stays in the
 * loop, runs only in the lanes where the condition holds, and is poison in the others. But LLVM 22
 * can tell that it gives the same in every trip. So it makes one masked load, with the address of
 * lane 0, even when that is one of the others. */
#ifndef RRC_LOWER_DESCENT_SUBSCRIPT_DIVISIONS_H
#define RRC_LOWER_DESCENT_SUBSCRIPT_DIVISIONS_H

#include "ir/rewriter.h"

/* Needs a module in the llvm dialect. Makes opaque each division by a variable whose result may
 * reach an address, through calls and memory too. If LLVM can hoist the division, the loop is
 * vectorized as before. If it cannot, each lane gets an address of its own. */
void protect_subscript_divisions(Rewriter *rw, Op *module);

#endif
