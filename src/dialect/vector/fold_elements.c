/* Folds and canonicalization of the ops that put a vector together or take it apart. */
#include "dialect/vector/folding.h"

/* ---- vector.insert ---- */

bool vector_fold_insert(const Op *op, const Attr *const *constants, Folded *results)
{
    Value *value = op_operand(op, 0);
    if (value->type == op_result_type(op))
        return fold_to_value(results, value);
    if (has_poison_position(op))
        return fold_to_poison(op, results);

    int64_t first;
    if (!(is_number(constants[0]) || is_dense(constants[0])) ||
        !is_updatable_constant(op_operand(op, 1)) || !first_lane(op, &first))
        return false;
    AttrVec lanes = {0};
    for (int64_t i = 0; i < lane_count(op_result_type(op)); i++) {
        bool is_new = i >= first && i - first < lane_count(value->type);
        const Attr *from = constants[is_new ? 0 : 1];
        vec_push(&lanes, is_dense(from) ? attr_dense_element(from, (size_t)(is_new ? i - first : i))
                                        : from);
    }
    return fold_to_lanes(op, results, &lanes);
}

static bool skip_overwritten_insert(Rewriter *rw, Op *op)
{
    const Op *earlier = value_producer(op_operand(op, 1), VECTOR_INSERT);
    if (!earlier || !int_lists_equal(static_position(earlier), static_position(op)) ||
        !values_equal(values_drop(op_operands(earlier), 2), values_drop(op_operands(op), 2)))
        return false;
    rewriter_set_operand(rw, op, 1, op_operand(earlier, 1));
    return true;
}

bool vector_normalize_insert(Rewriter *rw, Op *op)
{
    return fold_constant_indices(rw, op) || skip_overwritten_insert(rw, op);
}

static bool insert_as_broadcast(Rewriter *rw, Op *op)
{
    Value *value = op_operand(op, 0);
    const Type *type = op_result_type(op);
    if (value->type->kind != TYPE_VECTOR)
        return false;
    if (lane_count(value->type) == lane_count(type) && lane_count(type) != INT64_MAX &&
        scalable_count(value->type) == scalable_count(type))
        return replace_with_broadcast(rw, op, value);
    return splat_scalar(value) && splat_scalar(value) == splat_scalar(op_operand(op, 1)) &&
           replace_with(rw, op, op_operand(op, 1));
}

/* Follows a chain of inserts back from its last, until every lane has been written. Appends the
 * inserts that matter, and notes in `writers` which of them gives each lane. */
static bool find_writers(Op *last, OpVec *inserts, const Op **writers)
{
    int64_t missing = lane_count(op_result_type(last)), first;
    for (Op *insert = last; insert && missing != 0;
         insert = value_op_if(op_operand(insert, 1), VECTOR_INSERT)) {
        if (!first_lane(insert, &first) ||
            (insert != last && !value_has_one_use(op_result(insert, 0))))
            break;
        int64_t before = missing;
        for (int64_t i = first; i < first + lane_count(source_type(insert)); i++) {
            missing -= writers[i] == NULL;
            writers[i] = writers[i] ? writers[i] : insert;
        }
        if (missing != before)
            vec_push(inserts, insert);
    }
    return missing == 0;
}

static Value *build_from_writers(Rewriter *rw, const Type *type, OpVec inserts, const Op **writers)
{
    size_t total = (size_t)lane_count(type);
    Value **elements = xcalloc(total, sizeof *elements);
    for (size_t i = inserts.count; i-- > 0;) {
        const Op *insert = inserts.items[i];
        const Op *parts = source_op_if(insert, VECTOR_FROM_ELEMENTS);
        Values lanes = parts ? op_operands(parts)
                       : source_type(insert)->kind == TYPE_VECTOR
                           ? op_results(build_to_elements(rw, op_operand(insert, 0)))
                           : values_slice(op_operands(insert), 0, 1);
        size_t first = (size_t)lane_at(type->shape, static_position(insert));
        for (size_t lane = 0; lane < lanes.count; lane++)
            if (writers[first + lane] == insert)
                elements[first + lane] = values_at(lanes, lane);
    }
    Value *vector = build_from_elements(rw, type, values_of(elements, total));
    free((void *)elements);
    return vector;
}

/* A chain of inserts that writes every lane. */
static bool gather_inserts(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    FOR_EACH_USE (use, op_result(op, 0))
        if (op_is(use->op, VECTOR_INSERT) && use_index(use) == 1)
            return false;
    if (lane_count(type) > MAX_LANE_WORK)
        return false;

    const Op **writers = xcalloc((size_t)lane_count(type), sizeof *writers);
    OpVec inserts = {0};
    bool is_complete = find_writers(op, &inserts, writers);
    if (is_complete)
        replace_with(rw, op, build_from_writers(rw, type, inserts, writers));
    vec_free(&inserts);
    free((void *)writers);
    return is_complete;
}

/* ---- vector.from_elements ---- */

bool vector_fold_from_elements(const Op *op, const Attr *const *constants, Folded *results)
{
    const Op *parts = source_op_if(op, VECTOR_TO_ELEMENTS);
    if (parts && source_type(parts) == op_result_type(op) &&
        values_equal(op_results(parts), op_operands(op)))
        return fold_to_value(results, op_operand(parts, 0));
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_number(constants[i]))
            return false;
    return fold_to_constant(
        results, attr_dense(op_result_type(op), (AttrList){constants, op->operand_count}));
}

static bool repeat_element(Rewriter *rw, Op *op)
{
    for (size_t i = 1; i < op->operand_count; i++)
        if (op_operand(op, i) != op_operand(op, 0))
            return false;
    return replace_with_broadcast(rw, op, op_operand(op, 0));
}

/* Whether the operands are consecutive lanes of one vector, from lane `start` on. */
static bool takes_consecutive_lanes(const Op *op, const Value *source, int64_t start)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        const Op *extract = value_op_if(op_operand(op, i), VECTOR_EXTRACT);
        int64_t lane;
        if (!extract || op_operand(extract, 0) != source || !first_lane(extract, &lane) ||
            lane - start != (int64_t)i)
            return false;
    }
    return true;
}

/* The elements of one vector, or of one of its rows, in their order. */
static bool restore_vector(Rewriter *rw, Op *op)
{
    const Op *first = source_op_if(op, VECTOR_EXTRACT);
    int64_t start, count = 1;
    if (!first || !first_lane(first, &start) ||
        !takes_consecutive_lanes(op, op_operand(first, 0), start))
        return false;
    IntList position = static_position(first);
    while (position.count != 0 && position.items[position.count - 1] == 0 &&
           count < op->operand_count)
        count *= source_type(first)->shape.items[--position.count];
    if (count == 1 || count != op->operand_count)
        return false;
    Value *part = folded(rw, build_extract_at(rw, op_operand(first, 0), position));
    return replace_with(rw, op, folded(rw, build_shape_cast(rw, op_result_type(op), part)));
}

/* ---- vector.to_elements ---- */

bool vector_fold_to_elements(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *whole = source_op_if(op, VECTOR_FROM_ELEMENTS);
    Value *scalar = splat_scalar(op_operand(op, 0));
    for (size_t i = 0; (whole || scalar) && i < op->result_count; i++)
        results[i] = (Folded){.value = whole ? op_operand(whole, i) : scalar};
    return whole || scalar;
}

static bool take_apart_before_broadcast(Rewriter *rw, Op *op)
{
    const Op *broadcast = source_op_if(op, VECTOR_BROADCAST);
    if (!broadcast || source_type(broadcast)->kind != TYPE_VECTOR)
        return false;
    IntList shape = source_type(op)->shape;
    const Op *parts = build_to_elements(rw, op_operand(broadcast, 0));
    ValueVec elements = {0};
    Dims position = dims_filled(shape.count, 0);
    do {
        Dims from = position_before_broadcast(source_type(broadcast), &position);
        int64_t lane = lane_at(source_type(broadcast)->shape, LIST_OF(IntList, from));
        vec_push(&elements, op_result(parts, (size_t)lane));
    } while (next_position(&position, shape));
    rewriter_replace_op(rw, op, VALUES_IN(elements));
    vec_free(&elements);
    return true;
}

const Pattern vector_element_patterns[] = {
    {VECTOR_INSERT, "insert-as-broadcast", insert_as_broadcast},
    {VECTOR_INSERT, "gather-inserts", gather_inserts},
    {VECTOR_FROM_ELEMENTS, "repeat-element", repeat_element},
    {VECTOR_FROM_ELEMENTS, "restore-vector", restore_vector},
    {VECTOR_TO_ELEMENTS, "take-apart-before-broadcast", take_apart_before_broadcast},
    {0},
};
