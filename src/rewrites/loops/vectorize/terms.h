/* The terms of a vector of 32-bit sums that are products of narrow integers. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_TERMS_H
#define RRC_REWRITES_LOOPS_VECTORIZE_TERMS_H

#include "rewrites/loops/vectorize/dot_products.h"

/* Both factors have 8 or 16 bits. If just one is a scalar, that is y. A term that is no product has
 * no x. */
typedef struct DotTerm {
    DotFactor x, y;
} DotTerm;

/* If the only use of `sums` adds such a term, returns the new sums; otherwise NULL. */
const Value *find_term(const Value *sums, DotTerm *term);
/* Whether adding one such term is all that an scf.for does to its carried value `index`. */
MUST_USE bool find_only_term(const Op *loop, size_t index, DotTerm *term);

/* Lane 0 of each of two or four factors, then lane 1 of each, and so on for `count` lanes, extended
 * to `bits`. A factor may be a scalar, if they all are. */
Value *interleave_factors(Rewriter *rw, Values factors, bool is_signed, unsigned bits,
                          int64_t count);

#endif
