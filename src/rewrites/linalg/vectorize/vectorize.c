#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "ir/fold.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/vectorize/kinds.h"

/* ---- Whole operands ---- */

Values build_origin(Rewriter *rw, size_t rank)
{
    Value **indices = ARENA_ARRAY(context_arena(rw->context), Value *, rank);
    for (size_t i = 0; i < rank; i++)
        indices[i] = i == 0 ? build_index(rw, 0) : indices[0];
    return values_of(indices, rank);
}

Value *build_extent_mask(Rewriter *rw, Value *shaped, const Type *vector)
{
    if (int_lists_equal(shaped->type->shape, vector->shape) && vector->flags == 0)
        return NULL;
    MixedList sizes = build_shaped_sizes(rw, shaped);
    Value *bounds[MAX_VECTOR_RANK];
    for (size_t i = 0; i < sizes.count; i++)
        bounds[i] = build_mixed(rw, sizes.items[i]);
    return build_value(rw, VECTOR_CREATE_MASK, mask_type_of(vector),
                       values_of(bounds, sizes.count));
}

/* MLIR lowers a masked write wrongly if it skips a dimension after the first one that it runs
 * along. So the vector gets a leading unit dimension for each of those. Returns the mask to match.
 */
static Value *span_skipped_dims(Rewriter *rw, Transfer *write, Value *mask)
{
    AffineMap map = attr_map(write->map);
    Dims dims = {0};
    bool has_started = false;
    for (size_t dim = 0; dim < map.dim_count; dim++) {
        if (affine_map_uses_dim(map, dim))
            has_started = true;
        else if (has_started && dims.count + map.results.count < MAX_VECTOR_RANK)
            dims_push(&dims, (int64_t)dim);
    }
    if (dims.count == 0 || write->vector->flags != 0)
        return mask;
    Dims shape = dims_filled(dims.count, 1);
    for (size_t i = 0; i < map.results.count; i++) {
        dims_push(&dims, map.results.items[i]->value);
        dims_push(&shape, write->vector->shape.items[i]);
    }
    map = affine_map_of_dims(rw->context, map.dim_count, LIST_OF(IntList, dims));
    write->map = attr_affine_map(rw->context, map);
    write->vector = vector_of(&shape, write->vector->element);
    write->value = build_shape_cast(rw, write->vector, write->value);
    return build_shape_cast(rw, transfer_mask_type(write->vector, map), mask);
}

Value *build_transfer_under(Rewriter *rw, Transfer transfer, Value *mask)
{
    if (mask && transfer.value && transfer.map)
        mask = span_skipped_dims(rw, &transfer, mask);
    if (mask)
        transfer.in_bounds = UINT64_MAX;
    Op *op = build_transfer(rw, transfer);
    if (mask)
        op = wrap_in_mask(rw, op, mask, NULL);
    return op->result_count != 0 ? op_result(op, 0) : NULL;
}

static Value *build_whole_transfer(Rewriter *rw, Transfer transfer, Clipping clipping)
{
    IntList extents = transfer.base->type->shape;
    for (size_t i = 0; i < extents.count; i++)
        transfer.in_bounds |= (uint64_t)(extents.items[i] >= transfer.vector->shape.items[i]) << i;
    return build_transfer_under(
        rw, transfer,
        clipping == CLIP_BY_MASK ? build_extent_mask(rw, transfer.base, transfer.vector) : NULL);
}

Value *build_whole_read(Rewriter *rw, Value *source, const Dims *shape, Value *padding,
                        Clipping clipping)
{
    const Type *element = source->type->element;
    Transfer read = {source, build_origin(rw, shape->count), .vector = vector_of(shape, element)};
    read.padding = padding ? padding : build_poison(rw, element);
    return build_whole_transfer(rw, read, clipping);
}

Value *build_whole_write(Rewriter *rw, Value *vector, Value *dest, Clipping clipping)
{
    Transfer write = {dest, build_origin(rw, dest->type->shape.count), vector->type,
                      .value = vector};
    return build_whole_transfer(rw, write, clipping);
}

/* ---- Deciding ---- */

bool require_enough_lanes(LoopEditor *editor, const Op *op, int64_t extent, const Dims *shape,
                          size_t dim)
{
    return extent == DYNAMIC || extent <= shape->items[dim] ||
           refuse(editor, op, "dimension %zu has size %lld, but its vector size is %lld", dim,
                  (long long)extent, (long long)shape->items[dim]);
}

bool choose_vector_shape(LoopEditor *editor, const Op *op, IntList extents, const Dims *sizes,
                         Dims *shape)
{
    if (extents.count > MAX_VECTOR_RANK)
        return refuse(editor, op, "a vector has at most %d dimensions", MAX_VECTOR_RANK);
    if (sizes->count != 0 && sizes->count != extents.count)
        return refuse(editor, op, "this needs %zu vector sizes, not %zu", extents.count,
                      sizes->count);
    *shape = sizes->count != 0 ? *sizes : dims_of(extents);
    int64_t lanes = 1;
    for (size_t i = 0; i < extents.count; i++) {
        int64_t size = shape->items[i];
        if (size == DYNAMIC)
            return refuse(editor, op,
                          "dimension %zu has a run-time size, so `vector_sizes` must bound it", i);
        if (size <= 0)
            return refuse(editor, op, "a vector cannot have %lld lanes", (long long)size);
        if (!require_enough_lanes(editor, op, extents.items[i], shape, i))
            return false;
        lanes = dynamic_product(lanes, size);
    }
    return lanes != DYNAMIC || refuse(editor, op, "the vector would have too many lanes");
}

/* NULL if vectors can hold its elements. */
static const char *obstacle_in(const Type *type)
{
    bool is_array = type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
    if (!type_is_number(is_array ? type->element : type))
        return "its elements are not numbers";
    if (type->shape.count > MAX_VECTOR_RANK)
        return "it has too many dimensions";
    return int_list_holds(type->shape, 0) ? "it is empty" : NULL;
}

/* Whether each subscript is 0, or a counter that no other subscript has. */
static bool is_plain_or_zero(AffineMap map)
{
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *subscript = map.results.items[i];
        if (subscript->kind == AFFINE_DIM
                ? affine_map_find_dim(map, (size_t)subscript->value) != (int64_t)i
                : subscript->kind != AFFINE_CONSTANT || subscript->value != 0)
            return false;
    }
    return true;
}

static Vectorizer *vectorizer_of(const Op *op)
{
    if (!op_is_structured(op))
        return op_is(op, TENSOR_PAD)            ? vectorize_pad
               : op_is(op, LINALG_PACK)         ? vectorize_pack
               : op_is(op, LINALG_UNPACK)       ? vectorize_unpack
               : op_is(op, TENSOR_INSERT_SLICE) ? vectorize_insertion
                                                : NULL;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_plain_or_zero(structured_map(op, i)))
            return vectorize_convolution;
    return vectorize_structured;
}

bool op_has_vector_form(const Op *op)
{
    return vectorizer_of(op) != NULL;
}

bool vectorize_op(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        const char *obstacle = obstacle_in(op_operand(op, i)->type);
        if (obstacle)
            return refuse(editor, op, "no vector can hold operand #%zu: %s", i, obstacle);
    }
    if (op_is_structured(op) && !require_independent_iterations(editor, op))
        return false;
    rewriter_before(editor->rw, op);
    return vectorizer_of(op)(editor, op, options);
}

/* ---- Copies ---- */

static bool vectorize_copy(Rewriter *rw, Op *copy)
{
    Value *source = op_operand(copy, 0), *dest = op_operand(copy, 1);
    if (obstacle_in(source->type) || obstacle_in(dest->type) ||
        type_element_count(source->type) == DYNAMIC || type_element_count(dest->type) == DYNAMIC)
        return false;
    Dims shape = dims_of(source->type->shape);
    Value *vector = build_whole_read(rw, source, &shape, NULL, CLIP_BY_BOUNDS);
    if (shape.count == 0)
        vector = build_broadcast(rw, vector->type, build_extract_at(rw, vector, (IntList){0}));
    return replace_with(rw, copy, build_whole_write(rw, vector, dest, CLIP_BY_BOUNDS));
}

const Pattern copy_into_transfer_patterns[] = {
    {MEMREF_COPY, "vectorize-copy", vectorize_copy},
    {0},
};

/* ---- Steps ---- */

static bool spell_out_steps(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    if (type->flags != 0 || lane_count(type) > MAX_VECTOR_LANES)
        return false;
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(type); i++)
        vec_push(&lanes, attr_index(rw->context, i));
    Value *constant = build_constant(rw, attr_dense(type, LIST_OF(AttrList, lanes)));
    vec_free(&lanes);
    return replace_with(rw, op, constant);
}

const Pattern constant_step_patterns[] = {
    {VECTOR_STEP, "spell-out-steps", spell_out_steps},
    {0},
};
