/* The tensor dialect: arrays as values, which no op changes in place. */
#ifndef RRC_DIALECT_TENSOR_TENSOR_H
#define RRC_DIALECT_TENSOR_TENSOR_H

#include "ir/reshape.h"
#include "ir/slice.h"

extern const Dialect tensor_dialect;

#define OP DECLARE_OP
#include "dialect/tensor/ops.def"
#undef OP

/* The context owns every list that is returned here. */

/* ---- Sizes. These take memrefs too. ---- */

/* A tensor.dim or a memref.dim, or what that folds to. */
Value *build_shaped_dim(Rewriter *rw, Value *shaped, size_t dimension);
/* The same, but a constant where the type has one. */
Mixed build_shaped_size(Rewriter *rw, Value *shaped, size_t dimension);
MixedList build_shaped_sizes(Rewriter *rw, Value *shaped);
Slice build_whole_slice(Rewriter *rw, Value *shaped);
Mixed build_size_sum(Rewriter *rw, MixedList terms);

/* ---- Casts ---- */

/* Whether `precise` is a ranked tensor type that says all that `vague` does, and perhaps more. */
bool tensor_type_refines(const Type *precise, const Type *vague);
/* If the value is a tensor.cast that only drops static sizes, the cast's source; else NULL. A user
 * may take that in its place. */
Value *tensor_precise_source(const Value *value);
/* Whether the op is a tensor.cast that only adds static sizes. The op that makes its source may
 * yield that type at once. */
bool tensor_cast_only_refines(const Op *op);
/* Builds nothing if the value has that type. */
Value *build_tensor_cast(Rewriter *rw, Value *tensor, const Type *type);
/* Gives a result or an argument a compatible type, and its users a cast to the type that it had. */
void retype_tensor(Rewriter *rw, Value *tensor, const Type *type);

/* ---- New tensors and their elements ---- */

/* A size that is a value gives a dynamic dimension. */
Value *build_tensor_empty(Rewriter *rw, MixedList sizes, const Type *element);
/* Of `type`, which takes its dynamic sizes from `model`. */
Value *build_tensor_empty_like(Rewriter *rw, const Type *type, Value *model);
/* Its body has an argument for each subscript. The caller fills it, and adds a tensor.yield. */
Op *build_tensor_generate(Rewriter *rw, const Type *type, Values dynamic_sizes);
Value *build_tensor_extract(Rewriter *rw, Value *tensor, Values indices);
Value *build_tensor_insert(Rewriter *rw, Value *scalar, Value *dest, Values indices);

/* ---- Slices. See also op_slice(). ---- */

/* A NULL type keeps every dimension. */
Value *build_extract_slice(Rewriter *rw, const Type *type, Value *source, Slice slice);
Value *build_insert_slice(Rewriter *rw, Value *source, Value *dest, Slice slice);
/* `def` is TENSOR_INSERT_SLICE or TENSOR_PARALLEL_INSERT_SLICE. */
Op *build_slice_insertion(Rewriter *rw, const OpDef *def, Value *source, Value *dest, Slice slice);
/* Goes to where the operands of either can be computed, which is outside scf.forall.in_parallel. */
void rewriter_before_insertion(Rewriter *rw, Op *op);

static inline bool op_inserts_slice(const Op *op)
{
    return op_is(op, TENSOR_INSERT_SLICE) || op_is(op, TENSOR_PARALLEL_INSERT_SLICE);
}

/* Of any of the three ops: the tensor that is extracted or inserted, and the one that it lies in.
 */
Value *slice_part(const Op *op);
Value *slice_whole(const Op *op);
/* For each dimension of the whole, whether the part lacks it. */
const bool *slice_dropped_dimensions(const Op *op);
/* The sizes of the part: those of the slice, without the dropped ones. */
MixedList slice_part_sizes(const Op *op);

/* ---- Reshapes. See also ir/reshape.h. ---- */

Value *build_tensor_collapse(Rewriter *rw, Value *source, const Attr *reassociation);
/* A NULL type is the one that the sizes give. */
Value *build_tensor_expand(Rewriter *rw, const Type *type, Value *source, const Attr *reassociation,
                           MixedList sizes);

/* ---- Padding ---- */

MixedList pad_low(const Op *pad);
MixedList pad_high(const Op *pad);
/* Whether an amount is known to be negative. */
bool pad_crops(const Op *pad);
/* What it pads with, if that is a constant or comes from outside its body; else NULL. */
Value *pad_uniform_value(const Op *pad);
const Type *padded_type(const Type *source, MixedList low, MixedList high);
/* A NULL type is padded_type(). With a NULL `padding`, the caller adds the body. */
Op *build_tensor_pad(Rewriter *rw, const Type *type, Value *source, MixedList low, MixedList high,
                     Value *padding);

#endif
