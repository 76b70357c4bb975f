/* Folds and canonicalization of the ops that rearrange a whole vector. */
#include "dialect/vector/folding.h"

static bool fold_unchanged(const Op *op, Folded *results)
{
    return source_type(op) == op_result_type(op) && fold_to_value(results, op_operand(op, 0));
}

/* Makes an op skip the op that makes its first operand. */
static bool skip_source(Rewriter *rw, Op *op)
{
    rewriter_set_operand(rw, op, 0, op_operand(value_op(op_operand(op, 0)), 0));
    return true;
}

/* Whether a transpose moves only unit dimensions, and so leaves the lanes in their order. */
static bool keeps_lane_order(const Op *transpose)
{
    IntList permutation = op_ints_attr(transpose, "permutation");
    int64_t latest = 0;
    for (size_t i = 0; i < permutation.count; i++) {
        if (dimension_is_unit(source_type(transpose), (size_t)permutation.items[i]))
            continue;
        if (permutation.items[i] < latest)
            return false;
        latest = permutation.items[i];
    }
    return true;
}

/* ---- vector.broadcast ---- */

bool vector_fold_broadcast(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_unchanged(op, results) || fold_uniform(op, constants[0], results);
}

static bool merge_broadcasts(Rewriter *rw, Op *op)
{
    const Op *inner = source_op_if(op, VECTOR_BROADCAST);
    return inner && replace_with_broadcast(rw, op, op_operand(inner, 0));
}

/* Skips a shape cast that adds or drops only leading unit dimensions. */
bool vector_normalize_broadcast(Rewriter *rw, Op *op)
{
    const Op *cast = source_op_if(op, VECTOR_SHAPE_CAST);
    if (!cast || !can_broadcast(source_type(cast), op_result_type(op)))
        return false;
    size_t from = vector_rank(source_type(cast)), to = vector_rank(source_type(op));
    size_t common = MIN(from, to);
    return vector_part_type(source_type(cast), from - common) ==
               vector_part_type(source_type(op), to - common) &&
           skip_source(rw, op);
}

/* ---- vector.shape_cast ---- */

bool vector_fold_shape_cast(const Op *op, const Attr *const *constants, Folded *results)
{
    if (fold_unchanged(op, results) || fold_uniform(op, constants[0], results))
        return true;
    const Op *broadcast = source_op_if(op, VECTOR_BROADCAST);
    if (broadcast && source_type(broadcast) == op_result_type(op))
        return fold_to_value(results, op_operand(broadcast, 0));
    return is_dense(constants[0]) &&
           fold_to_constant(results, attr_dense(op_result_type(op), constants[0]->elements));
}

bool vector_normalize_shape_cast(Rewriter *rw, Op *op)
{
    const Op *transpose = source_op_if(op, VECTOR_TRANSPOSE);
    return (source_op_if(op, VECTOR_SHAPE_CAST) || (transpose && keeps_lane_order(transpose))) &&
           skip_source(rw, op);
}

/* Whether broadcasting `source` to either type puts its lanes at the same places. They do if each
 * dimension that is not stretched has as many lanes after it in both. */
static bool broadcasts_alike(const Type *source, const Type *a, const Type *b)
{
    for (size_t rank = vector_rank(source), after = 0; after < rank; after++) {
        const Type *in_a = vector_part_type(a, vector_rank(a) - after);
        const Type *in_b = vector_part_type(b, vector_rank(b) - after);
        if (!dimension_is_unit(source, rank - 1 - after) &&
            (lane_count(in_a) != lane_count(in_b) || scalable_count(in_a) != scalable_count(in_b)))
            return false;
    }
    return true;
}

static bool reshape_broadcast(Rewriter *rw, Op *op)
{
    const Op *broadcast = source_op_if(op, VECTOR_BROADCAST);
    if (!broadcast)
        return false;
    const Type *source = source_type(broadcast), *type = op_result_type(op);
    if (source->kind == TYPE_VECTOR && lane_count(source) == lane_count(type) &&
        lane_count(type) != INT64_MAX && scalable_count(source) == scalable_count(type))
        return skip_source(rw, op);
    return can_broadcast(source, type) && broadcasts_alike(source, source_type(op), type) &&
           replace_with_broadcast(rw, op, op_operand(broadcast, 0));
}

/* ---- vector.bitcast ---- */

/* The number of a wider type that holds copies of `narrow`; NULL if it is not folded. */
static const Attr *repeated_bits(const Attr *narrow, const Type *wide)
{
    unsigned width = narrow->type->width;
    bool are_floats = narrow->kind == ATTR_FLOAT && narrow->type->format == FLOAT_F16 &&
                      wide == type_float(wide->context, FLOAT_F32);
    bool are_integers = narrow->type->kind == TYPE_INTEGER && wide->kind == TYPE_INTEGER;
    if (!(are_floats || are_integers) || width == 0 || wide->width > 64 || wide->width <= width ||
        wide->width % width != 0)
        return NULL;
    uint64_t copy = low_bits(are_floats ? narrow->bits : (uint64_t)attr_int(narrow), width);
    uint64_t bits = 0;
    for (unsigned shift = 0; shift < wide->width; shift += width)
        bits |= copy << shift;
    return are_floats ? attr_float_bits(wide, bits) : attr_integer(wide, (int64_t)bits);
}

bool vector_fold_bitcast(const Op *op, const Attr *const *constants, Folded *results)
{
    const Attr *scalar = is_dense(constants[0]) ? attr_scalar(constants[0]) : NULL;
    const Attr *wide = scalar ? repeated_bits(scalar, op_result_type(op)->element) : NULL;
    return fold_unchanged(op, results) ||
           (wide && fold_to_constant(results, attr_splat(op_result_type(op), wide)));
}

bool vector_normalize_bitcast(Rewriter *rw, Op *op)
{
    return source_op_if(op, VECTOR_BITCAST) && skip_source(rw, op);
}

/* ---- vector.transpose ---- */

bool vector_fold_transpose(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_uniform(op, constants[0], results) ||
           (keeps_lane_order(op) && fold_unchanged(op, results));
}

static bool merge_transposes(Rewriter *rw, Op *op, const Op *inner)
{
    Dims merged = dims_at(op_ints_attr(inner, "permutation"), op_ints_attr(op, "permutation"));
    return replace_with(rw, op,
                        build_transpose(rw, op_operand(inner, 0), LIST_OF(IntList, merged)));
}

/* Whether a transpose moves no dimension past one along which the broadcast `source` varies. */
static bool moves_only_copies(IntList permutation, const Type *source)
{
    size_t added = permutation.count - vector_rank(source);
    int64_t highest = -1;
    for (size_t i = 0; i < permutation.count; i++) {
        if (i >= added && !dimension_is_unit(source, i - added) &&
            (permutation.items[i] != (int64_t)i || highest > (int64_t)i))
            return false;
        highest = MAX(highest, permutation.items[i]);
    }
    return true;
}

static bool transpose_elements(Rewriter *rw, Op *op, const Op *origin)
{
    IntList shape = op_result_type(op)->shape;
    ValueVec elements = {0};
    Dims position = dims_filled(shape.count, 0);
    do {
        Dims from = position_before_transpose(op_ints_attr(op, "permutation"), &position);
        int64_t lane = lane_at(source_type(op)->shape, LIST_OF(IntList, from));
        vec_push(&elements, op_operand(origin, (size_t)lane));
    } while (next_position(&position, shape));
    replace_with(rw, op, build_from_elements(rw, op_result_type(op), VALUES_IN(elements)));
    vec_free(&elements);
    return true;
}

static bool transpose_origin(Rewriter *rw, Op *op)
{
    const Op *origin = source_op_if(op, NULL);
    if (op_is(origin, VECTOR_TRANSPOSE))
        return merge_transposes(rw, op, origin);
    if (op_is(origin, VECTOR_SHAPE_CAST))
        return keeps_lane_order(op) &&
               replace_with(rw, op,
                            build_shape_cast(rw, op_result_type(op), op_operand(origin, 0)));
    if (op_is(origin, VECTOR_BROADCAST))
        return moves_only_copies(op_ints_attr(op, "permutation"), source_type(origin)) &&
               replace_with_broadcast(rw, op, op_operand(origin, 0));
    return op_is(origin, VECTOR_FROM_ELEMENTS) && transpose_elements(rw, op, origin);
}

/* ---- vector.shuffle ---- */

static bool counts_from(IntList mask, int64_t start)
{
    for (size_t i = 0; i < mask.count; i++)
        if (mask.items[i] != start + (int64_t)i)
            return false;
    return true;
}

bool vector_fold_shuffle(const Op *op, const Attr *const *constants, Folded *results)
{
    IntList mask = op_ints_attr(op, "mask");
    IntList shape = op_operand(op, 0)->type->shape;
    if (shape.count == 0)
        return false;
    for (size_t i = 0; i < 2; i++)
        if (op_operand(op, i)->type == op_result_type(op) &&
            counts_from(mask, i == 0 ? 0 : shape.items[0]))
            return fold_to_value(results, op_operand(op, i));
    if (attr_is_poison(constants[0]) && attr_is_poison(constants[1]))
        return fold_to_poison(op, results);
    for (size_t i = 0; i < 2; i++)
        if (shape.count != 1 || !(is_dense(constants[i]) || attr_is_poison(constants[i])))
            return false;

    /* Any number will do for a lane that is poison. */
    const Attr *filler = attr_dense_element(constants[is_dense(constants[0]) ? 0 : 1], 0);
    AttrVec lanes = {0};
    for (size_t i = 0; i < mask.count; i++) {
        bool is_second = mask.items[i] >= shape.items[0];
        bool is_poison = mask.items[i] == POISON_LANE || !is_dense(constants[is_second]);
        vec_push(&lanes, is_poison
                             ? filler
                             : attr_dense_element(
                                   constants[is_second],
                                   (size_t)(mask.items[i] - (is_second ? shape.items[0] : 0))));
    }
    return fold_to_lanes(op, results, &lanes);
}

static bool shuffle_as_broadcast(Rewriter *rw, Op *op)
{
    IntList mask = op_ints_attr(op, "mask");
    if (vector_rank(source_type(op)) == 0 && mask.count == 1)
        return replace_with_broadcast(rw, op, op_operand(op, mask.items[0] != 0));
    Value *scalar = splat_scalar(op_operand(op, 0));
    return scalar && scalar == splat_scalar(op_operand(op, 1)) &&
           replace_with_broadcast(rw, op, scalar);
}

static bool shuffle_as_interleave(Rewriter *rw, Op *op)
{
    IntList mask = op_ints_attr(op, "mask");
    const Type *type = source_type(op);
    if (vector_rank(type) != 1 || op_operand(op, 1)->type != type || mask.count % 2 != 0 ||
        type->shape.items[0] != (int64_t)mask.count / 2)
        return false;
    for (size_t i = 0; i < mask.count; i++)
        if ((size_t)mask.items[i] != (i / 2) + (i % 2 * (mask.count / 2)))
            return false;
    return replace_with(rw, op,
                        build_value(rw, VECTOR_INTERLEAVE, op_result_type(op), op_operands(op)));
}

const Pattern vector_shape_patterns[] = {
    {VECTOR_BROADCAST, "merge-broadcasts", merge_broadcasts},
    {VECTOR_SHAPE_CAST, "reshape-broadcast", reshape_broadcast},
    {VECTOR_TRANSPOSE, "transpose-origin", transpose_origin},
    {VECTOR_SHUFFLE, "shuffle-as-broadcast", shuffle_as_broadcast},
    {VECTOR_SHUFFLE, "shuffle-as-interleave", shuffle_as_interleave},
    {0},
};
