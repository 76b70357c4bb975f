/* The bodies of contractions, convolutions and poolings. */
#ifndef RRC_REWRITES_LINALG_VECTORIZE_PRODUCTS_H
#define RRC_REWRITES_LINALG_VECTORIZE_PRODUCTS_H

#include "dialect/vector/vector.h"

/* init = combiner(init, multiplier(casts[0](input 0), casts[1](input 1))) */
typedef struct ProductBody {
    const Op *combiner;
    const Op *multiplier; /* NULL in a pooling, which ignores input 1. */
    const Op *casts[2];   /* Either may be NULL. */
} ProductBody;

/* Whether the body of a structured op computes that. With a multiplier, it must be a sum. */
MUST_USE bool match_product(const Op *op, ProductBody *product);

/* Of an op that combining_kind_of() knows. */
CombiningKind combiner_kind(const Op *combiner);

#endif
