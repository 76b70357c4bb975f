/* Canonicalization of the tensor ops, but for slices and padding. Most of it moves what is known
 * from operands into types, and casts back to the type that the users expect. */
#include "dialect/arith/arith.h"
#include "dialect/tensor/hooks.h"
#include "ir/effects.h"
#include "ir/interfaces/destination.h"

enum {
    MAX_GENERATOR_OPS = 256,  /* In a body that is copied to compute one element. */
    MAX_INITS_FOLLOWED = 256, /* For one size, so that a long chain takes linear time. */
};

static const Op *producer(const Op *op, const OpDef *def)
{
    return value_producer(source_of(op), def);
}

static bool use_source(Rewriter *rw, Op *op, Value *source)
{
    rewriter_set_operand(rw, op, 0, source);
    return true;
}

/* ---- Casts ---- */

static bool states_size(const Type *type, size_t dimension)
{
    return type->kind == TYPE_TENSOR && type->shape.items[dimension] != DYNAMIC;
}

/* The type in the middle can go if it asserts nothing that the outer two do not. */
static bool merge_casts(Rewriter *rw, Op *op)
{
    const Op *inner = producer(op, TENSOR_CAST);
    if (!inner)
        return false;
    const Type *from = source_of(inner)->type;
    const Type *middle = op_result_type(inner);
    const Type *to = op_result_type(op);
    if (!shapes_are_compatible(from, to) ||
        (middle->kind == TYPE_TENSOR && from->kind != TYPE_TENSOR && to->kind != TYPE_TENSOR))
        return false;
    for (size_t i = 0; i < middle->shape.count; i++)
        if (states_size(middle, i) && !states_size(from, i) && !states_size(to, i))
            return false;
    return use_source(rw, op, source_of(inner));
}

static bool merge_bitcasts(Rewriter *rw, Op *op)
{
    const Op *inner = producer(op, TENSOR_BITCAST);
    return inner && shapes_are_compatible(source_of(inner)->type, op_result_type(op)) &&
           use_source(rw, op, source_of(inner));
}

/* Any op in destination-passing style can take the sources of casts that only drop static sizes. */
static bool absorb_casts(Rewriter *rw, Op *op)
{
    const Destination *destination = OP_INTERFACE(op, Destination);
    /* The body of a mask has no room for the cast of the result. */
    if (!destination || destination->absorbs_casts_itself ||
        op_has_trait(op_parent(op), MASKS_BODY))
        return false;
    bool changed = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *precise = tensor_precise_source(op_operand(op, i));
        if (!precise)
            continue;
        rewriter_set_operand(rw, op, i, precise);
        changed = true;
    }
    for (size_t i = op->result_count; changed && i-- > 0;)
        if (tied_init(op_result(op, i)))
            retype_tensor(rw, op_result(op, i), tied_init(op_result(op, i))->value->type);
    return changed;
}

/* ---- New tensors ---- */

/* For a tensor.empty or a tensor.generate. */
static bool fold_constant_sizes(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    if (op->operand_count == 0)
        return false;
    MixedList sizes = mixed_shape(type, op_operands(op));
    if (!mixed_list_fold(rw->context, &sizes, 0))
        return false;
    ValueVec remaining = {0};
    IntList shape = mixed_list_split(rw->context, sizes, &remaining)->ints;
    rewriter_set_operands(rw, op, VALUES_IN(remaining));
    vec_free(&remaining);
    retype_tensor(rw, op_result(op, 0), type_with_shape(type, shape));
    return true;
}

static bool refine_empty(Rewriter *rw, Op *cast)
{
    const Op *empty = producer(cast, TENSOR_EMPTY);
    if (!empty || !tensor_cast_only_refines(cast))
        return false;
    const Type *type = op_result_type(cast);
    MixedList sizes = mixed_shape(op_result_type(empty), op_operands(empty));
    ValueVec remaining = {0};
    for (size_t i = 0; i < sizes.count; i++)
        if (!states_size(type, i))
            vec_push(&remaining, sizes.items[i].value);
    Value *refined = build_value(rw, TENSOR_EMPTY, type, VALUES_IN(remaining));
    vec_free(&remaining);
    return replace_with(rw, cast, refined);
}

/* ---- Sizes ---- */

static bool measure_cast_source(Rewriter *rw, Op *dim)
{
    const Op *cast = producer(dim, TENSOR_CAST);
    const Type *type = cast ? source_of(cast)->type : NULL;
    return type && (type->kind != TYPE_TENSOR || type->shape.count != 0) &&
           use_source(rw, dim, source_of(cast));
}

static bool measure_init(Rewriter *rw, Op *dim)
{
    Value *tensor = source_of(dim);
    for (size_t steps = 0; value_op(tensor) && tied_init(tensor); steps++) {
        if (steps == MAX_INITS_FOLLOWED)
            return false;
        tensor = tied_init(tensor)->value;
    }
    return tensor != source_of(dim) && use_source(rw, dim, tensor);
}

static bool extract_size_from_shape(Rewriter *rw, Op *dim)
{
    const Op *reshape = producer(dim, TENSOR_RESHAPE);
    if (!reshape)
        return false;
    Value *size = build_tensor_extract(rw, op_operand(reshape, 1), VALUES(op_operand(dim, 1)));
    return replace_with(rw, dim, build_int_cast(rw, size, op_result_type(dim), true));
}

/* ---- Elements ---- */

static Values subscripts_of(const Op *extract)
{
    return values_drop(op_operands(extract), 1);
}

static bool extract_before_cast(Rewriter *rw, Op *op)
{
    const Op *cast = producer(op, TENSOR_CAST);
    return cast && source_of(cast)->type->kind == TYPE_TENSOR &&
           use_source(rw, op, source_of(cast));
}

static bool extract_before_index_cast(Rewriter *rw, Op *op)
{
    const Op *cast = producer(op, ARITH_INDEX_CAST);
    if (!cast || source_of(cast)->type->kind != TYPE_TENSOR)
        return false;
    Value *element = build_tensor_extract(rw, source_of(cast), subscripts_of(op));
    return replace_with(rw, op, build_cast(rw, ARITH_INDEX_CAST, element, op_result_type(op)));
}

/* Along a chain of generators that each read two elements of the last, the copies would double. */
static bool is_cheap_to_copy(const Op *generate)
{
    size_t ops = 0;
    size_t generated_reads = 0;
    FOR_EACH_NESTED_OP (op, generate) {
        generated_reads += op_is(op, TENSOR_EXTRACT) &&
                           (producer(op, TENSOR_GENERATE) || producer(op, TENSOR_CAST) ||
                            producer(op, ARITH_INDEX_CAST));
        if (++ops > MAX_GENERATOR_OPS || generated_reads > 1)
            return false;
    }
    return true;
}

/* A body that reads memory might find something else there by the time of the extract. */
static bool compute_generated_element(Rewriter *rw, Op *op)
{
    const Op *generate = producer(op, TENSOR_GENERATE);
    if (!generate || !is_cheap_to_copy(generate) || op_effects(generate) != 0)
        return false;
    ValueVec element = {0};
    rewriter_instantiate_body(rw, op_body(generate, 0), subscripts_of(op), &element);
    rewriter_replace_op(rw, op, VALUES_IN(element));
    vec_free(&element);
    return true;
}

/* ---- Concatenation ---- */

static bool drop_single_concat(Rewriter *rw, Op *op)
{
    return op->operand_count == 1 &&
           replace_with(rw, op, build_tensor_cast(rw, source_of(op), op_result_type(op)));
}

/* The inputs share all sizes but one, and give those of the result. */
static bool share_concat_sizes(Rewriter *rw, Op *op)
{
    IntList shape;
    size_t conflict;
    if (!infer_concat_shape(op, &shape, &conflict))
        return false;
    size_t joined = (size_t)op_int_attr(op, "dim");
    int64_t *sizes =
        arena_copy(context_arena(rw->context), shape.items, shape.count * sizeof *sizes);
    bool changed = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *input = op_operand(op, i);
        sizes[joined] = input->type->shape.items[joined];
        const Type *type = type_with_shape(input->type, (IntList){sizes, shape.count});
        if (type == input->type)
            continue;
        rewriter_set_operand(rw, op, i, build_tensor_cast(rw, input, type));
        changed = true;
    }
    const Type *inferred = type_with_shape(op_result_type(op), shape);
    if (tensor_type_refines(op_result_type(op), inferred))
        return changed;
    retype_tensor(rw, op_result(op, 0), inferred);
    return true;
}

/* ---- Reshapes ---- */

static bool merge_tensor_reshapes(Rewriter *rw, Op *op)
{
    return merge_reshapes(rw, op, TENSOR_RESHAPES);
}

/* A splat or a list of elements can be made in the new shape at once. */
static bool make_in_new_shape(Rewriter *rw, Op *op)
{
    const Op *origin = value_op(source_of(op));
    const Type *type = op_result_type(op);
    return (op_is(origin, TENSOR_SPLAT) || op_is(origin, TENSOR_FROM_ELEMENTS)) &&
           type_dynamic_dimension_count(type) + type_dynamic_dimension_count(source_of(op)->type) ==
               0 &&
           replace_with(rw, op, build_value(rw, op_def(origin), type, op_operands(origin)));
}

static bool refine_collapse(Rewriter *rw, Op *op)
{
    if (!tensor_use_precise_source(rw, op))
        return false;
    IntList shape = collapsed_shape(source_of(op)->type->shape, op_attr(op, "reassociation"));
    retype_tensor(rw, op_result(op, 0), type_with_shape(op_result_type(op), shape));
    return true;
}

/* Where a cast hides a static size, the constants that this is split into become static too. */
static bool refine_expand(Rewriter *rw, Op *op)
{
    const Value *precise = tensor_precise_source(source_of(op));
    if (!precise || precise->type->shape.count == 0)
        return false;
    const Attr *groups = op_attr(op, "reassociation");
    const Type *type = op_result_type(op);
    MixedList old = expand_output_shape(op);
    Mixed *items = arena_copy(context_arena(rw->context), old.items, old.count * sizeof *items);
    int64_t *known =
        arena_copy(context_arena(rw->context), type->shape.items, old.count * sizeof *known);
    bool changed = false;
    for (size_t i = 0; i < old.count; i++) {
        Mixed size = mixed_folded(items[i]);
        if (!items[i].value || size.value || size.constant < 0 ||
            !states_size(precise->type, reassociation_group_of(groups, i)))
            continue;
        items[i] = size;
        known[i] = size.constant;
        changed = true;
    }
    MixedList sizes = {items, old.count};
    IntList shape = {known, old.count};
    const Type *source = type_with_shape(precise->type, collapsed_shape(shape, groups));
    if (!changed || !shapes_are_compatible(source, source_of(op)->type))
        return false;
    rewriter_set_operand(rw, op, 0, build_tensor_cast(rw, source_of(op), source));
    op_set_mixed_list(rw, op, "static_output_shape", "output_shape", sizes);
    retype_tensor(rw, op_result(op, 0), type_with_shape(type, shape));
    return true;
}

const Pattern tensor_patterns[] = {
    {TENSOR_CAST, "merge-casts", merge_casts},
    {TENSOR_CAST, "refine-empty", refine_empty},
    {TENSOR_BITCAST, "merge-bitcasts", merge_bitcasts},
    {TENSOR_EMPTY, "fold-constant-sizes", fold_constant_sizes},
    {TENSOR_GENERATE, "fold-constant-sizes", fold_constant_sizes},
    {TENSOR_DIM, "measure-cast-source", measure_cast_source},
    {TENSOR_DIM, "measure-init", measure_init},
    {TENSOR_DIM, "extract-size-from-shape", extract_size_from_shape},
    {TENSOR_EXTRACT, "extract-before-cast", extract_before_cast},
    {TENSOR_EXTRACT, "extract-before-index-cast", extract_before_index_cast},
    {TENSOR_EXTRACT, "compute-generated-element", compute_generated_element},
    {TENSOR_CONCAT, "drop-single-concat", drop_single_concat},
    {TENSOR_CONCAT, "share-concat-sizes", share_concat_sizes},
    {TENSOR_COLLAPSE_SHAPE, "merge-reshapes", merge_tensor_reshapes},
    {TENSOR_COLLAPSE_SHAPE, "make-in-new-shape", make_in_new_shape},
    {TENSOR_COLLAPSE_SHAPE, "refine-collapse", refine_collapse},
    {TENSOR_EXPAND_SHAPE, "merge-reshapes", merge_tensor_reshapes},
    {TENSOR_EXPAND_SHAPE, "refine-expand", refine_expand},
    {TENSOR_EXPAND_SHAPE, "make-in-new-shape", make_in_new_shape},
    {0},
};

const Pattern tensor_dialect_patterns[] = {
    {ANY_DESTINATION_OP, "absorb-tensor-casts", absorb_casts},
    {0},
};
