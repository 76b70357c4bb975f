/* Rewrites that say what one op computes in another way. Each replaces the op that it is given, and
 * returns the op that stands for it. One that returns NULL has changed nothing, and has said why.
 * Only interchange_loops() changes the order in which an element gets its terms. */
#ifndef RRC_REWRITES_LINALG_RESTRUCTURE_H
#define RRC_REWRITES_LINALG_RESTRUCTURE_H

#include "dialect/linalg/linalg.h"
#include "rewrites/loops/editor.h"

/* ---- Loops ---- */

/* For a linalg.generic. `order` lists the old position of each new loop. */
Op *interchange_loops(LoopEditor *editor, Op *generic, IntList order);
/* Makes one loop of an elementwise op's. Each operand needs the identity map, or no subscripts. */
Op *flatten_elementwise(LoopEditor *editor, Op *op);

/* ---- Named ops ---- */

/* The named op with the maps and the body of a linalg.generic. */
Op *specialize_generic(LoopEditor *editor, Op *generic);
/* A two-dimensional convolution or pooling on tensors loses a dimension in which both its window
 * and its result have size 1. */
Op *drop_window_dimension(LoopEditor *editor, Op *op);
/* A convolution with an FHWC filter takes a transposed, HWCF copy of it. */
Op *transpose_filter(LoopEditor *editor, Op *convolution);
/* A plain or batched matrix product of tensors takes a transposed copy of input 0 or 1. */
Op *transpose_factor(LoopEditor *editor, Op *product, size_t input);
/* A two-dimensional convolution of static tensors becomes a matrix product, with a copy of its
 * input in which each window is a row or a column. Sets `copy` to the op that makes that. */
Op *convolution_to_product(LoopEditor *editor, Op *convolution, Op **copy);

/* ---- Destinations ---- */

/* A tensor.from_elements, generate or pad fills a tensor.empty. Returns the last op that does. */
Op *give_destination(LoopEditor *editor, Op *op);
/* The part that an op inserts is first copied into the slice that it goes to. Returns the copy. */
Op *copy_before_insertion(Rewriter *rw, Op *insertion);
/* For a linalg.copy between memrefs of one element type. */
Op *linalg_copy_to_memref(LoopEditor *editor, Op *copy);

#endif
