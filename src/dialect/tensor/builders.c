/* Building the tensor ops, and reading their parts. */
#include "dialect/memref/memref.h"
#include "dialect/tensor/hooks.h"

/* ---- Casts ---- */

bool tensor_type_refines(const Type *precise, const Type *vague)
{
    if (precise->kind != TYPE_TENSOR || vague->kind != TYPE_TENSOR ||
        precise->element != vague->element || precise->layout != vague->layout ||
        precise->shape.count != vague->shape.count)
        return false;
    for (size_t i = 0; i < vague->shape.count; i++)
        if (vague->shape.items[i] != DYNAMIC && vague->shape.items[i] != precise->shape.items[i])
            return false;
    return true;
}

Value *tensor_precise_source(const Value *value)
{
    const Op *cast = value_producer(value, TENSOR_CAST);
    return cast && tensor_type_refines(source_of(cast)->type, value->type) ? source_of(cast) : NULL;
}

bool tensor_cast_only_refines(const Op *op)
{
    return op_is(op, TENSOR_CAST) && tensor_type_refines(op_result_type(op), source_of(op)->type);
}

Value *build_tensor_cast(Rewriter *rw, Value *tensor, const Type *type)
{
    return tensor->type == type ? tensor : build_value(rw, TENSOR_CAST, type, VALUES(tensor));
}

void retype_tensor(Rewriter *rw, Value *tensor, const Type *type)
{
    if (tensor->type == type)
        return;
    Rewriter after = *rw;
    if (tensor->is_argument)
        rewriter_at_start(&after, value_block(tensor));
    else
        rewriter_after(&after, value_op(tensor));
    Value *cast = build_value(&after, TENSOR_CAST, tensor->type, VALUES(tensor));
    rewriter_replace_uses(rw, tensor, cast);
    rewriter_set_operand(rw, value_op(cast), 0, tensor);
    rewriter_set_type(rw, tensor, type);
}

/* ---- New tensors and their elements ---- */

static Value *build_sized(Rewriter *rw, const OpDef *def, Values leading, MixedList sizes,
                          const Type *element)
{
    ValueVec operands = {0};
    values_append(&operands, leading);
    IntList shape = mixed_list_split(rw->context, sizes, &operands)->ints;
    Value *tensor = build_value(rw, def, type_tensor(shape, element), VALUES_IN(operands));
    vec_free(&operands);
    return tensor;
}

Value *build_tensor_empty(Rewriter *rw, MixedList sizes, const Type *element)
{
    return build_sized(rw, TENSOR_EMPTY, NO_VALUES, sizes, element);
}

Value *build_tensor_empty_like(Rewriter *rw, const Type *type, Value *model)
{
    ValueVec sizes = {0};
    for (size_t i = 0; i < type->shape.count; i++)
        if (type->shape.items[i] == DYNAMIC)
            vec_push(&sizes, build_shaped_dim(rw, model, i));
    Value *empty = build_value(rw, TENSOR_EMPTY, type, VALUES_IN(sizes));
    vec_free(&sizes);
    return empty;
}

/* Gives the op a body with an argument for each subscript. Returns a rewriter that builds there. */
static Rewriter add_element_body(const Rewriter *rw, Op *op)
{
    Rewriter inside = *rw;
    Block *body = build_block(&inside, op_region(op, 0), NULL, NO_TYPES);
    for (size_t i = 0; i < op_result_type(op)->shape.count; i++)
        rewriter_add_argument(&inside, body, type_index(rw->context));
    return inside;
}

Op *build_tensor_generate(Rewriter *rw, const Type *type, Values dynamic_sizes)
{
    Op *op = build_op(rw, TENSOR_GENERATE, .operands = dynamic_sizes, .results = TYPES(type));
    add_element_body(rw, op);
    return op;
}

Value *build_tensor_extract(Rewriter *rw, Value *tensor, Values indices)
{
    return op_result(
        build_access(rw, TENSOR_EXTRACT, VALUES(tensor), indices, TYPES(tensor->type->element)), 0);
}

Value *build_tensor_insert(Rewriter *rw, Value *scalar, Value *dest, Values indices)
{
    return op_result(
        build_access(rw, TENSOR_INSERT, VALUES(scalar, dest), indices, TYPES(dest->type)), 0);
}

/* ---- Slices ---- */

Value *build_extract_slice(Rewriter *rw, const Type *type, Value *source, Slice slice)
{
    if (!type)
        type = type_with_shape(source->type, static_shape(rw->context, slice.sizes));
    return build_slice(rw, TENSOR_EXTRACT_SLICE, type, source, slice);
}

Op *build_slice_insertion(Rewriter *rw, const OpDef *def, Value *source, Value *dest, Slice slice)
{
    Op *op = build_op(rw, def, .operands = VALUES(source, dest),
                      .results = {&dest->type, def == TENSOR_INSERT_SLICE},
                      .segments = INTS(1, 1, 0, 0, 0));
    op_set_slice(rw, op, slice);
    return op;
}

Value *build_insert_slice(Rewriter *rw, Value *source, Value *dest, Slice slice)
{
    return op_result(build_slice_insertion(rw, TENSOR_INSERT_SLICE, source, dest, slice), 0);
}

void rewriter_before_insertion(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op_is(op, TENSOR_PARALLEL_INSERT_SLICE) ? op_parent(op) : op);
    rw->location = op->location;
}

Value *slice_part(const Op *op)
{
    return op_inserts_slice(op) ? source_of(op) : op_result(op, 0);
}

Value *slice_whole(const Op *op)
{
    return op_operand(op, op_inserts_slice(op));
}

const bool *slice_dropped_dimensions(const Op *op)
{
    IntList sizes = op_ints_attr(op, "static_sizes");
    bool *dropped = ARENA_ARRAY(context_arena(op_context(op)), bool, sizes.count);
    shape_reduces_to(sizes, slice_part(op)->type->shape, dropped);
    return dropped;
}

MixedList slice_part_sizes(const Op *op)
{
    /* Only static dimensions are dropped, so the dynamic ones keep their order. */
    return mixed_shape(slice_part(op)->type, op_named_operands(op, "sizes"));
}

/* ---- Reshapes ---- */

Value *build_tensor_collapse(Rewriter *rw, Value *source, const Attr *reassociation)
{
    const Type *type =
        type_with_shape(source->type, collapsed_shape(source->type->shape, reassociation));
    Op *op = build_op(rw, TENSOR_COLLAPSE_SHAPE, .operands = VALUES(source), .results = TYPES(type),
                      .attrs = ATTRS({"reassociation", reassociation}));
    return op_result(op, 0);
}

Value *build_tensor_expand(Rewriter *rw, const Type *type, Value *source, const Attr *reassociation,
                           MixedList sizes)
{
    if (!type)
        type = type_with_shape(source->type, static_shape(rw->context, sizes));
    Op *op = build_op(rw, TENSOR_EXPAND_SHAPE, .operands = VALUES(source), .results = TYPES(type),
                      .attrs = ATTRS({"reassociation", reassociation}));
    op_set_mixed_list(rw, op, "static_output_shape", "output_shape", sizes);
    return op_result(op, 0);
}

/* ---- Padding ---- */

MixedList pad_low(const Op *pad)
{
    return op_mixed_list(pad, "static_low", "low");
}

MixedList pad_high(const Op *pad)
{
    return op_mixed_list(pad, "static_high", "high");
}

Value *pad_uniform_value(const Op *pad)
{
    Value *padding = op_operand(op_body(pad, 0)->last, 0);
    return value_constant(padding) || !value_is_inside(padding, pad) ? padding : NULL;
}

const Type *padded_type(const Type *source, MixedList low, MixedList high)
{
    IntList before = static_shape(source->context, low);
    IntList after = static_shape(source->context, high);
    int64_t *shape = ARENA_ARRAY(context_arena(source->context), int64_t, low.count);
    for (size_t i = 0; i < low.count; i++)
        shape[i] =
            dynamic_sum(source->shape.items[i], dynamic_sum(before.items[i], after.items[i]));
    return type_with_shape(source, (IntList){shape, low.count});
}

Op *build_tensor_pad(Rewriter *rw, const Type *type, Value *source, MixedList low, MixedList high,
                     Value *padding)
{
    Op *op = build_op(rw, TENSOR_PAD, .operands = VALUES(source),
                      .results = TYPES(type ? type : padded_type(source->type, low, high)),
                      .segments = INTS(1, 0, 0));
    op_set_mixed_list(rw, op, "static_low", "low", low);
    op_set_mixed_list(rw, op, "static_high", "high", high);
    if (padding) {
        Rewriter inside = add_element_body(rw, op);
        build_op(&inside, TENSOR_YIELD, .operands = VALUES(padding));
    }
    return op;
}
