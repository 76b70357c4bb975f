/* Sums of products of narrow integers, in the form of the target's dot-product instructions.
 *
 * Such an instruction adds a *group* of neighbouring products to each 32-bit lane. In the IR it is
 *
 *     vector.multi_reduction <add>, shape_cast(muli(ext(x), ext(y))), sums [1]
 *
 * which any back end can compile, and which src/lower/kernel/dot_calls.c recognizes. Integer sums
 * wrap, so regrouping them changes no bit. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_DOT_PRODUCTS_H
#define RRC_REWRITES_LOOPS_VECTORIZE_DOT_PRODUCTS_H

#include "rewrites/loops/editor.h"

/* A vector of narrow integers, or a scalar that stands in each lane. */
typedef struct DotFactor {
    Value *value;
    bool is_signed;
} DotFactor;

/* The factors are vectors of one type, with a group of lanes for each of `sums`. */
Value *build_dot_product(Rewriter *rw, Value *sums, DotFactor x, DotFactor y);

/* For a loop that has just been vectorized. Rewrites its own sums, and those of the loops inside
 * it, wherever the target has an instruction for them. Returns what takes the loop's place. */
Op *form_dot_products(LoopEditor *editor, Op *vector_loop);

#endif
