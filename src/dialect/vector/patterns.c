/* Folds and canonicalization of the vector ops. */
#include "dialect/arith/arith.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/hooks.h"

enum {
    MAX_SHARED_CONSTANT = 256, /* In lanes. A larger constant is copied only if it has one user. */
    /* The most lanes that are copied, and inserts that are looked through, for
     * the sake of one op. */
    MAX_LANE_WORK = 1024,
};

static bool is_dense(const Attr *constant)
{
    return constant && constant->kind == ATTR_DENSE;
}

static bool is_number(const Attr *constant)
{
    return constant && (constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT);
}

static bool fold_to_poison(const Op *op, Folded *results)
{
    return fold_to_constant(results, attr_poison(op_context(op)));
}

/* Also frees `lanes`. */
static bool fold_to_lanes(const Op *op, Folded *results, AttrVec *lanes)
{
    const Type *type = op_result_type(op);
    assert(lanes->count != 0);
    const Attr *constant =
        type->kind == TYPE_VECTOR ? attr_dense(type, LIST_OF(AttrList, *lanes)) : lanes->items[0];
    vec_free(lanes);
    return fold_to_constant(results, constant);
}

/* The one scalar in all lanes of a broadcast, or NULL. */
static Value *splat_scalar(const Value *vector)
{
    const Op *broadcast = value_op_if(vector, VECTOR_BROADCAST);
    return broadcast && op_operand(broadcast, 0)->type->kind != TYPE_VECTOR
               ? op_operand(broadcast, 0)
               : NULL;
}

/* ---- Positions ---- */

static Value *indexed_vector(const Op *op)
{
    return op_operand(op, op_is(op, VECTOR_INSERT) ? 1 : 0);
}

static IntList static_position(const Op *op)
{
    return op_ints_attr(op, "static_position");
}

static bool has_poison_position(const Op *op)
{
    return int_list_holds(static_position(op), POISON_LANE);
}

/* The first of the lanes that an extract or an insert addresses, if its position is static. */
static bool first_lane(const Op *op, size_t *lane)
{
    const Type *type = indexed_vector(op)->type;
    IntList position = static_position(op);
    *lane = 0;
    for (size_t i = 0; i < type->shape.count; i++)
        *lane = (*lane * (size_t)type->shape.items[i]) +
                (i < position.count ? (size_t)position.items[i] : 0);
    return count_dynamic(position) == 0 && !has_poison_position(op) && type->flags == 0;
}

bool vector_normalize_position(Rewriter *rw, Op *op)
{
    MixedList position = vector_position(op);
    if (!mixed_list_fold(rw->context, &position, POISON_LANE))
        return false;
    for (size_t i = 0; i < position.count; i++)
        if (!position.items[i].value &&
            position.items[i].constant >= indexed_vector(op)->type->shape.items[i])
            return false;
    op_set_mixed_list(rw, op, "static_position", "dynamic_position", position);
    return true;
}

/* ---- vector.broadcast ---- */

bool vector_fold_broadcast(const Op *op, const Attr *const *constants, Folded *results)
{
    if (op_operand(op, 0)->type == op_result_type(op))
        return fold_to_value(results, op_operand(op, 0));
    if (attr_is_poison(constants[0]))
        return fold_to_poison(op, results);
    const Attr *scalar = constants[0] ? attr_scalar(constants[0]) : NULL;
    return is_number(scalar) && fold_to_constant(results, attr_splat(op_result_type(op), scalar));
}

static bool merge_broadcasts(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(op_operand(op, 0), VECTOR_BROADCAST);
    return inner && inner != op &&
           replace_with(rw, op, build_broadcast(rw, op_result_type(op), op_operand(inner, 0)));
}

/* ---- vector.extract ---- */

bool vector_fold_extract(const Op *op, const Attr *const *constants, Folded *results)
{
    Value *source = op_operand(op, 0);
    const Type *type = op_result_type(op);
    if (source->type == type)
        return fold_to_value(results, source);
    if (attr_is_poison(constants[0]) || has_poison_position(op))
        return fold_to_poison(op, results);
    if (is_dense(constants[0]) && attr_scalar(constants[0]))
        return fold_to_constant(results, attr_splat(type, attr_scalar(constants[0])));

    const Op *origin = value_op(source);
    if (op_is(origin, VECTOR_BROADCAST) && op_operand(origin, 0)->type == type)
        return fold_to_value(results, op_operand(origin, 0));
    size_t first;
    if (!first_lane(op, &first))
        return false;
    if (op_is(origin, VECTOR_FROM_ELEMENTS) && type->kind != TYPE_VECTOR)
        return fold_to_value(results, op_operand(origin, first));
    if (op_is(origin, VECTOR_INSERT) &&
        int_lists_equal(static_position(origin), static_position(op)))
        return fold_to_value(results, op_operand(origin, 0));
    if (!is_dense(constants[0]))
        return false;

    AttrVec lanes = {0};
    do
        vec_push(&lanes, attr_dense_element(constants[0], first + lanes.count));
    while (lanes.count < (size_t)lane_count(type));
    return fold_to_lanes(op, results, &lanes);
}

/* Replaces an extract by one from `vector`, at `outer` followed by its own position but for the
 * first `skipped` indices. */
static bool extract_instead(Rewriter *rw, Op *op, Value *vector, MixedList outer, size_t skipped)
{
    MixedList own = vector_position(op);
    MixedVec position = {0};
    for (size_t i = 0; i < outer.count; i++)
        vec_push(&position, outer.items[i]);
    for (size_t i = skipped; i < own.count; i++)
        vec_push(&position, own.items[i]);
    bool fits = vector_part_type(vector->type, position.count) == op_result_type(op);
    if (fits)
        replace_with(rw, op, build_extract(rw, vector, LIST_OF(MixedList, position)));
    vec_free(&position);
    return fits;
}

/* Whether both positions are static, and neither is the start of the other. */
static bool are_apart(IntList a, IntList b)
{
    size_t common = MIN(a.count, b.count);
    return count_dynamic(a) + count_dynamic(b) == 0 &&
           !int_lists_equal((IntList){a.items, common}, (IntList){b.items, common});
}

/* Looks through the inserts that do not overlap the position `read`. NULL if there are too many. */
static Value *before_other_inserts(Value *vector, IntList read)
{
    for (size_t i = 0; i <= MAX_LANE_WORK; i++) {
        const Op *insert = value_op_if(vector, VECTOR_INSERT);
        if (!insert || !are_apart(static_position(insert), read))
            return vector;
        vector = op_operand(insert, 1);
    }
    return NULL;
}

static bool extract_past_insert(Rewriter *rw, Op *op, const Op *insert)
{
    IntList written = static_position(insert);
    IntList read = static_position(op);
    if (are_apart(written, read)) {
        Value *earlier = before_other_inserts(op_operand(op, 0), read);
        return earlier && extract_instead(rw, op, earlier, (MixedList){0}, 0);
    }
    return count_dynamic(written) + count_dynamic(read) == 0 && written.count < read.count &&
           extract_instead(rw, op, op_operand(insert, 0), (MixedList){0}, written.count);
}

static bool extract_past_broadcast(Rewriter *rw, Op *op, const Op *broadcast)
{
    Value *source = op_operand(broadcast, 0);
    IntList shape = source->type->shape;
    MixedList position = vector_position(op);
    size_t added = op_result_type(broadcast)->shape.count - shape.count;
    if (position.count <= added)
        return op_result_type(op)->kind == TYPE_VECTOR
                   ? replace_with(rw, op, build_broadcast(rw, op_result_type(op), source))
                   : source->type->kind == TYPE_VECTOR &&
                         extract_instead(rw, op, source, (MixedList){0}, added);

    /* A dimension that was stretched has only its index 0 in the source. */
    MixedVec inner = {0};
    for (size_t i = added; i < position.count; i++)
        vec_push(&inner, shape.items[i - added] == 1 ? mixed_int(0) : position.items[i]);
    bool changed = extract_instead(rw, op, source, LIST_OF(MixedList, inner), position.count);
    vec_free(&inner);
    return changed;
}

static bool extract_past_shuffle(Rewriter *rw, Op *op, const Op *shuffle)
{
    size_t lane;
    if (op_operand(shuffle, 0)->type->shape.count != 1 || op_result_type(op)->kind == TYPE_VECTOR ||
        !first_lane(op, &lane))
        return false;
    int64_t picked = op_ints_attr(shuffle, "mask").items[lane];
    int64_t first_count = op_operand(shuffle, 0)->type->shape.items[0];
    bool is_second = picked >= first_count;
    return extract_instead(rw, op, op_operand(shuffle, is_second),
                           MIXED(mixed_int(is_second ? picked - first_count : picked)), 1);
}

static bool extract_from_origin(Rewriter *rw, Op *op)
{
    const Op *origin = value_op(op_operand(op, 0));
    size_t first;
    if (op_is(origin, VECTOR_EXTRACT) && origin != op)
        return count_dynamic(static_position(op)) + count_dynamic(static_position(origin)) == 0 &&
               extract_instead(rw, op, op_operand(origin, 0), vector_position(origin), 0);
    if (op_is(origin, VECTOR_INSERT))
        return extract_past_insert(rw, op, origin);
    if (op_is(origin, VECTOR_BROADCAST))
        return extract_past_broadcast(rw, op, origin);
    if (op_is(origin, VECTOR_SHUFFLE))
        return extract_past_shuffle(rw, op, origin);
    if (!op_is(origin, VECTOR_FROM_ELEMENTS) || !first_lane(op, &first))
        return false;
    Values elements =
        values_slice(op_operands(origin), first, (size_t)lane_count(op_result_type(op)));
    return replace_with(rw, op, build_from_elements(rw, op_result_type(op), elements));
}

/* ---- vector.insert ---- */

bool vector_fold_insert(const Op *op, const Attr *const *constants, Folded *results)
{
    Value *value = op_operand(op, 0);
    if (value->type == op_result_type(op))
        return fold_to_value(results, value);
    if (has_poison_position(op))
        return fold_to_poison(op, results);

    size_t first;
    size_t total = (size_t)lane_count(op_result_type(op));
    if (!(is_number(constants[0]) || is_dense(constants[0])) || !is_dense(constants[1]) ||
        !first_lane(op, &first) ||
        (total > MAX_SHARED_CONSTANT && !value_has_one_use(op_operand(op, 1))) ||
        total > MAX_LANE_WORK)
        return false;
    AttrVec lanes = {0};
    for (size_t i = 0; i < total; i++) {
        bool is_new = i >= first && i - first < (size_t)lane_count(value->type);
        const Attr *from = constants[is_new ? 0 : 1];
        vec_push(&lanes, is_dense(from) ? attr_dense_element(from, is_new ? i - first : i) : from);
    }
    return fold_to_lanes(op, results, &lanes);
}

static bool skip_overwritten_insert(Rewriter *rw, Op *op)
{
    const Op *earlier = value_op_if(op_operand(op, 1), VECTOR_INSERT);
    if (!earlier || earlier == op ||
        !int_lists_equal(static_position(earlier), static_position(op)) ||
        !values_equal(values_drop(op_operands(earlier), 2), values_drop(op_operands(op), 2)))
        return false;
    rewriter_set_operand(rw, op, 1, op_operand(earlier, 1));
    return true;
}

static bool insert_as_broadcast(Rewriter *rw, Op *op)
{
    Value *value = op_operand(op, 0);
    if (value->type->kind != TYPE_VECTOR)
        return false;
    if ((size_t)lane_count(value->type) == (size_t)lane_count(op_result_type(op)))
        return replace_with(rw, op, build_broadcast(rw, op_result_type(op), value));
    return splat_scalar(value) && splat_scalar(value) == splat_scalar(op_operand(op, 1)) &&
           replace_with(rw, op, op_operand(op, 1));
}

/* A chain of inserts of scalars that writes every lane. */
static bool gather_inserts(Rewriter *rw, Op *op)
{
    size_t total = (size_t)lane_count(op_result_type(op));
    FOR_EACH_USE (use, op_result(op, 0))
        if (op_is(use->op, VECTOR_INSERT) && use_index(use) == 1)
            return false;
    if (total > MAX_LANE_WORK)
        return false;

    Value **elements = xcalloc(total, sizeof *elements);
    size_t missing = total;
    size_t lane;
    for (const Op *insert = op; insert && missing != 0;
         insert = value_op_if(op_operand(insert, 1), VECTOR_INSERT)) {
        if (op_operand(insert, 0)->type->kind == TYPE_VECTOR || !first_lane(insert, &lane) ||
            (insert != op && !value_has_one_use(op_result(insert, 0))))
            break;
        missing -= elements[lane] == NULL;
        elements[lane] = elements[lane] ? elements[lane] : op_operand(insert, 0);
    }
    if (missing == 0)
        replace_with(rw, op,
                     build_from_elements(rw, op_result_type(op), values_of(elements, total)));
    free((void *)elements);
    return missing == 0;
}

/* ---- vector.from_elements ---- */

bool vector_fold_from_elements(const Op *op, const Attr *const *constants, Folded *results)
{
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
    return replace_with(rw, op, build_broadcast(rw, op_result_type(op), op_operand(op, 0)));
}

/* The elements of one vector, in their order. */
static bool restore_vector(Rewriter *rw, Op *op)
{
    Value *source = NULL;
    for (size_t i = 0; i < op->operand_count; i++) {
        const Op *extract = value_op_if(op_operand(op, i), VECTOR_EXTRACT);
        size_t lane;
        if (!extract || !first_lane(extract, &lane) || lane != i ||
            (source && op_operand(extract, 0) != source))
            return false;
        source = op_operand(extract, 0);
    }
    return source && source->type == op_result_type(op) && replace_with(rw, op, source);
}

/* ---- vector.shuffle and vector.reduction ---- */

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

static bool shuffle_splats(Rewriter *rw, Op *op)
{
    Value *scalar = splat_scalar(op_operand(op, 0));
    return scalar && scalar == splat_scalar(op_operand(op, 1)) &&
           replace_with(rw, op, build_broadcast(rw, op_result_type(op), scalar));
}

static bool reduce_one_lane(Rewriter *rw, Op *op)
{
    Value *vector = op_operand(op, 0);
    if (vector->type->flags != 0 || (size_t)lane_count(vector->type) != 1 ||
        vector->type->element->signedness != SIGNLESS)
        return false;
    Value *result = build_extract(
        rw, vector, (MixedList){MIXED(mixed_int(0)).items, vector->type->shape.count});
    if (op->operand_count > 1) {
        result =
            build_binary(rw, combining_op((CombiningKind)op_int_attr(op, "kind"), result->type),
                         result, op_operand(op, 1));
        if (op_accepts_fastmath(value_op(result)))
            set_fastmath(rw, value_op(result), op_fastmath(op));
    }
    return replace_with(rw, op, result);
}

const Pattern vector_patterns[] = {
    {VECTOR_BROADCAST, "merge-broadcasts", merge_broadcasts},
    {VECTOR_EXTRACT, "extract-from-origin", extract_from_origin},
    {VECTOR_INSERT, "skip-overwritten-insert", skip_overwritten_insert},
    {VECTOR_INSERT, "insert-as-broadcast", insert_as_broadcast},
    {VECTOR_INSERT, "gather-inserts", gather_inserts},
    {VECTOR_FROM_ELEMENTS, "repeat-element", repeat_element},
    {VECTOR_FROM_ELEMENTS, "restore-vector", restore_vector},
    {VECTOR_SHUFFLE, "shuffle-splats", shuffle_splats},
    {VECTOR_REDUCTION, "reduce-one-lane", reduce_one_lane},
    {0},
};
