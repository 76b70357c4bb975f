/* Lowerings of the vector ops, and of other ops on vectors, to ops on vectors of rank 1.
 *
 * Each takes one op whose types are not scalable, with the insertion point before it, and serves as
 * a pattern. It leaves ops on rows, and the vector.extract and vector.insert ops that connect them
 * with the operands and the result (see rows.h). One that declines has changed nothing. The
 * lowering of a maskable op also applies, and replaces, the vector.mask around it.
 *
 * None changes a result: reductions keep their order, which is row-major, and only
 * vector.outerproduct, whose definition says so, fuses a multiplication with an addition. */
#ifndef RRC_REWRITES_VECTOR_LOWERING_H
#define RRC_REWRITES_VECTOR_LOWERING_H

#include "dialect/vector/vector.h"

typedef bool VectorLowering(Rewriter *rw, Op *op);

/* ---- lower_lanes.c ---- */

VectorLowering lower_vector_broadcast;
VectorLowering lower_vector_transpose;
VectorLowering lower_vector_shape_cast;
VectorLowering lower_vector_shuffle;
VectorLowering lower_vector_interleave;
VectorLowering lower_vector_deinterleave;
VectorLowering lower_vector_extract_slice;
VectorLowering lower_vector_insert_slice;
VectorLowering lower_vector_from_elements;
VectorLowering lower_vector_to_elements;
/* These two decline what the other lowerings leave: moving one row at a static position. */
VectorLowering lower_vector_extract;
VectorLowering lower_vector_insert;

/* ---- lower_arithmetic.c ---- */

/* Any ELEMENTWISE op, or a vector.bitcast. */
VectorLowering lower_row_by_row;
VectorLowering lower_vector_constant;
/* A vector.create_mask or a vector.constant_mask. */
VectorLowering lower_vector_mask_creation;
VectorLowering lower_masked_reduction;
VectorLowering lower_vector_multi_reduction;
VectorLowering lower_vector_scan;
VectorLowering lower_vector_outerproduct;
VectorLowering lower_vector_contract;
VectorLowering lower_vector_print;

/* `a` times `b`, combined with `acc` in the lanes of `mask`. The last two may be NULL. A sum of
 * float vectors is fused. */
Value *build_accumulated_product(Rewriter *rw, CombiningKind kind, Value *a, Value *b, Value *acc,
                                 Value *mask);
/* Converts a factor of a contraction, or a part of one, to the accumulator's element. */
Value *build_converted_factor(Rewriter *rw, Value *factor, const Type *element);

/* ---- lower_accesses.c. All are for memrefs. ---- */

VectorLowering lower_vector_transfer;
/* A load or a store, of the vector dialect or of a memref's whole element. */
VectorLowering lower_vector_access;
/* A masked, expanding or compressing load or store. */
VectorLowering lower_masked_access;
/* A gather or a scatter. */
VectorLowering lower_indexed_access;

/* ---- lower_flow.c ---- */

/* For an op that only passes values on, such as a loop, a branch, a call or a function: it passes
 * the rows of a vector in its place. All such ops of a module must be lowered together. */
VectorLowering lower_vector_flow;

/* ---- lower_function.c ---- */

/* Lowers the functions of a module without tensors. Returns false after reporting a vector that is
 * scalable or too large, or an op that has no lowering. */
MUST_USE bool lower_vectors(Rewriter *rw, Op *module);

#endif
