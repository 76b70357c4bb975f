/* Removal of the symbols that nothing can reach. */
#ifndef RRC_PASSES_SYMBOL_DCE_H
#define RRC_PASSES_SYMBOL_DCE_H

#include "ir/rewriter.h"

/* Erases the symbols in the symbol table `root` that are neither visible from outside it nor
 * reachable by references from something that is. */
void erase_dead_symbols(Rewriter *rw, Op *root);

#endif
