#include "rewrites/linalg/vectorize/space.h"

#include "ir/fold.h"

static bool is_reduction(const Op *op, size_t loop)
{
    return structured_iterator(op, loop) == ITERATOR_REDUCTION;
}

/* Hardware has scalable rows, and scalable matrices for parallel work. */
static bool has_usable_scalable_sizes(const Op *op, const Dims *shape)
{
    if (shape->scalable == 0)
        return true;
    size_t last = shape->count - 1;
    for (; !has_bit(shape->scalable, last); last--)
        if (!is_reduction(op, last) && shape->items[last] != 1)
            return false;
    uint64_t others = shape->scalable & ~((uint64_t)1 << last);
    if (is_reduction(op, last))
        return others == 0 && last == shape->count - 1 && !op_is(op, LINALG_MATMUL);
    return others == 0 || (others == (uint64_t)1 << (last - 1) && !is_reduction(op, last - 1));
}

/* A trip count may be dynamic in one operand and static in another. */
static bool require_covered_operands(LoopEditor *editor, const LaneSpace *space)
{
    for (size_t i = 0; i < space->op->operand_count; i++) {
        AffineExprList subscripts = structured_map(space->op, i).results;
        for (size_t dim = 0; dim < subscripts.count; dim++)
            if (subscripts.items[dim]->kind == AFFINE_DIM &&
                !require_enough_lanes(editor, space->op,
                                      op_operand(space->op, i)->type->shape.items[dim],
                                      &space->shape, (size_t)subscripts.items[dim]->value))
                return false;
    }
    return true;
}

bool plan_space(LoopEditor *editor, const Op *op, const VectorizeOptions *options, LaneSpace *space)
{
    *space = (LaneSpace){editor->rw, op, .fills_vectors = options->fills_vectors};
    IntVec ranges = {0};
    for (size_t loop = 0; loop < structured_loop_count(op); loop++)
        vec_push(&ranges, structured_static_range(op, loop));
    bool fits =
        choose_vector_shape(editor, op, LIST_OF(IntList, ranges), &options->sizes, &space->shape);
    if (fits)
        space->ranges = dims_of(LIST_OF(IntList, ranges));
    vec_free(&ranges);
    return fits && require_covered_operands(editor, space) &&
           (has_usable_scalable_sizes(op, &space->shape) ||
            refuse(editor, op,
                   "only the last one or two parallel loops, or a last loop that reduces "
                   "outside a matmul, can have scalable sizes"));
}

void build_space_bounds(LaneSpace *space)
{
    for (size_t loop = 0; loop < space->ranges.count; loop++) {
        OperandDim source = structured_loop_source(space->op, loop);
        int64_t range = space->ranges.items[loop];
        space->bounds[loop] =
            range == DYNAMIC
                ? build_shaped_dim(space->rw, op_operand(space->op, source.operand), source.dim)
                : build_index(space->rw, range);
    }
}

void space_free(LaneSpace *space)
{
    map_free(&space->masks);
    map_free(&space->lanes);
}

/* ---- Shapes ---- */

Dims all_loops(const LaneSpace *space)
{
    Dims loops = {0};
    while (loops.count < space->shape.count)
        dims_push(&loops, (int64_t)loops.count);
    return loops;
}

Dims operand_loops(const LaneSpace *space, size_t operand)
{
    AffineExprList subscripts = structured_map(space->op, operand).results;
    Dims loops = {0};
    for (size_t i = 0; i < subscripts.count; i++)
        if (subscripts.items[i]->kind == AFFINE_DIM)
            dims_push(&loops, subscripts.items[i]->value);
    return loops;
}

Dims shape_along(const LaneSpace *space, const Dims *loops)
{
    Dims shape = dims_at(LIST_OF(IntList, space->shape), LIST_OF(IntList, *loops));
    for (size_t i = 0; i < loops->count; i++)
        shape.scalable |= (uint64_t)has_bit(space->shape.scalable, (size_t)loops->items[i]) << i;
    return shape;
}

const Type *space_vector(const LaneSpace *space, const Type *element)
{
    return vector_of(&space->shape, element);
}

Value *build_spread(Rewriter *rw, Value *value, const Type *like)
{
    const Type *type = type_with_scalar(like, type_scalar(value->type));
    return value->type == type ? value : folded(rw, build_broadcast(rw, type, value));
}

Value *build_all_lanes(LaneSpace *space, Value *value)
{
    return build_spread(space->rw, mapped_value(&space->lanes, value),
                        space_vector(space, value->type));
}

/* ---- Masks ---- */

/* A scalable vector may be longer than a static trip count that equals its least size. */
static bool has_spare_lanes(const LaneSpace *space, const Dims *loops, uint64_t scalable)
{
    for (size_t i = 0; i < loops->count; i++) {
        size_t loop = (size_t)loops->items[i];
        int64_t range = space->ranges.items[loop];
        if (range == DYNAMIC ? !space->fills_vectors
                             : range != space->shape.items[loop] || has_bit(scalable, loop))
            return true;
    }
    return false;
}

Value *build_lane_mask(LaneSpace *space, const Dims *loops)
{
    if (!has_spare_lanes(space, loops, space->shape.scalable))
        return NULL;
    Context *context = space->rw->context;
    const Attr *key = attr_int_array(context, 64, LIST_OF(IntList, *loops));
    if (map_has(&space->masks, key))
        return map_get(&space->masks, key);
    Value *bounds[MAX_VECTOR_RANK];
    for (size_t i = 0; i < loops->count; i++)
        bounds[i] = space->bounds[loops->items[i]];
    Dims shape = shape_along(space, loops);
    Value *mask =
        build_value(space->rw, VECTOR_CREATE_MASK, vector_of(&shape, type_integer(context, 1)),
                    values_of(bounds, loops->count));
    map_put(&space->masks, key, mask);
    return mask;
}

Value *build_operand_mask(LaneSpace *space, size_t operand)
{
    Dims loops = operand_loops(space, operand);
    return has_spare_lanes(space, &loops, 0) ? build_lane_mask(space, &loops) : NULL;
}
