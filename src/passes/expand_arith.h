/* Writes the compound ops of the arith dialect in terms of its simple ones. */
#ifndef RRC_PASSES_EXPAND_ARITH_H
#define RRC_PASSES_EXPAND_ARITH_H

#include "ir/rewriter.h"

/* Leaves no rounding division, extremum or scaling cast in `root`. As in MLIR, a float extremum no
 * longer tells the two zeros apart. `formats` has the bit `1 << format` for each of bf16, f8E8M0FNU
 * and f4E2M1FN whose casts are to be done on the bits. */
void expand_arith(Rewriter *rw, Op *root, unsigned formats);

#endif
