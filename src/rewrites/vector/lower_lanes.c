/* Lowers the ops that only move lanes. Most just say where each lane of the result comes from. */
#include "dialect/ub/ub.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/rows.h"

/* ---- Whole vectors ---- */

bool lower_vector_broadcast(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    Value *source = op_operand(op, 0);
    if (vector_rank(type) <= 1)
        return false;
    if (vector_rank(source->type) <= 1)
        return replace_with_rows(
            rw, op, rows_filled(type, folded(rw, build_broadcast(rw, row_type(type), source))));
    return replace_with_rows(rw, op, rows_broadcast(rw, rows_of(rw, source), type));
}

bool lower_vector_transpose(Rewriter *rw, Op *op)
{
    Rows source = rows_of(rw, op_operand(op, 0));
    return replace_with_rows(rw, op, rows_transposed(rw, source, op_ints_attr(op, "permutation")));
}

bool lower_vector_shape_cast(Rewriter *rw, Op *op)
{
    Rows source = rows_of(rw, op_operand(op, 0));
    return replace_with_rows(rw, op, rows_reshaped(rw, source, op_result_type(op)));
}

bool lower_vector_shuffle(Rewriter *rw, Op *op)
{
    if (vector_rank(op_result_type(op)) == 1)
        return false;
    Rows first = rows_of(rw, op_operand(op, 0)), second = rows_of(rw, op_operand(op, 1));
    Rows rows = rows_create(op_result_type(op));
    IntList mask = op_ints_attr(op, "mask");
    size_t group = rows.count / mask.count;
    for (size_t i = 0; i < rows.count; i++) {
        /* Any row will do for poison. */
        size_t from = ((size_t)MAX(mask.items[i / group], 0) * group) + (i % group);
        rows.items[i] = from < first.count ? first.items[from] : second.items[from - first.count];
    }
    return replace_with_rows(rw, op, rows);
}

static Pick pick_interleaved(const void *data, const Dims *position)
{
    const Rows *sides = data;
    int64_t lane = position->items[position->count - 1];
    int64_t row = lane_at(outer_shape(sides[0].type), LIST_OF(IntList, *position));
    return (Pick){sides[lane % 2].items[row], lane / 2};
}

bool lower_vector_interleave(Rewriter *rw, Op *op)
{
    Rows sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = rows_of(rw, op_operand(op, i));
    return replace_with_rows(rw, op,
                             rows_rearranged(rw, op_result_type(op), pick_interleaved, sides));
}

typedef struct LaneSlice {
    Rows source;
    Dims offsets;
    int64_t step; /* Along the last dimension. */
} LaneSlice;

static Pick pick_selected(const void *data, const Dims *position)
{
    const LaneSlice *self = data;
    Dims from = position_before_slice(&self->offsets, position);
    from.items[from.count - 1] += (self->step - 1) * position->items[from.count - 1];
    return pick_at(self->source, &from);
}

bool lower_vector_deinterleave(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    LaneSlice lanes = {rows_of(rw, op_operand(op, 0)), dims_filled(vector_rank(type), 0), 2};
    Value *even = join_rows(rw, rows_rearranged(rw, type, pick_selected, &lanes));
    lanes.offsets.items[vector_rank(type) - 1] = 1;
    Value *odd = join_rows(rw, rows_rearranged(rw, type, pick_selected, &lanes));
    rewriter_replace_op(rw, op, VALUES(even, odd));
    return true;
}

/* ---- Strided slices ---- */

bool lower_vector_extract_slice(Rewriter *rw, Op *op)
{
    LaneSlice lanes = {rows_of(rw, op_operand(op, 0)), slice_offsets(op), 1};
    return replace_with_rows(rw, op,
                             rows_rearranged(rw, op_result_type(op), pick_selected, &lanes));
}

static Value *build_overlaid(Rewriter *rw, Value *row, Value *part, int64_t offset)
{
    size_t length = (size_t)lane_count(row->type);
    Pick *picks = xcalloc(length, sizeof *picks);
    for (int64_t i = 0; i < (int64_t)length; i++) {
        bool is_new = i >= offset && i - offset < lane_count(part->type);
        picks[i] = (Pick){is_new ? part : row, is_new ? i - offset : i};
    }
    row = build_picked(rw, picks, length);
    free(picks);
    return row;
}

bool lower_vector_insert_slice(Rewriter *rw, Op *op)
{
    Rows part = rows_of(rw, op_operand(op, 0)), rows = rows_of(rw, op_operand(op, 1));
    Dims offsets = slice_offsets(op);
    int64_t first_lane = offsets.items[--offsets.count];
    for (size_t i = 0; i < part.count; i++) {
        Dims position = row_position(part.type, i), to = position_before_slice(&offsets, &position);
        Value **row = &rows.items[lane_at(outer_shape(rows.type), LIST_OF(IntList, to))];
        *row = build_overlaid(rw, *row, part.items[i], first_lane);
    }
    return replace_with_rows(rw, op, rows);
}

/* ---- Elements ---- */

bool lower_vector_to_elements(Rewriter *rw, Op *op)
{
    Rows rows = rows_of(rw, op_operand(op, 0));
    ValueVec elements = {0};
    for (int64_t i = 0; i < op->result_count; i++)
        vec_push(&elements, build_lane(rw, pick_lane(rows, i).row, pick_lane(rows, i).lane));
    rewriter_replace_op(rw, op, VALUES_IN(elements));
    vec_free(&elements);
    return true;
}

/* Whether a scalar was taken from a known lane of a row. */
static bool was_picked(const Value *scalar, Pick *pick)
{
    const Op *extract = value_op_if(scalar, VECTOR_EXTRACT);
    if (!extract || extract->operand_count != 1 || vector_rank(op_operand(extract, 0)->type) != 1)
        return false;
    *pick = (Pick){op_operand(extract, 0), op_ints_attr(extract, "static_position").items[0]};
    return pick->lane != POISON_LANE;
}

/* Canonicalization takes rows apart, so their lanes are put together again by shuffles. */
static Value *build_row_of(Rewriter *rw, const Type *type, Values scalars)
{
    Pick *picks = xcalloc(scalars.count, sizeof *picks);
    size_t count = 0;
    while (count < scalars.count && was_picked(values_at(scalars, count), &picks[count]))
        count++;
    Value *row = count == scalars.count ? build_picked(rw, picks, count)
                                        : build_from_elements(rw, type, scalars);
    free(picks);
    return row;
}

bool lower_vector_from_elements(Rewriter *rw, Op *op)
{
    if (vector_rank(op_result_type(op)) <= 1)
        return false;
    Rows rows = rows_create(op_result_type(op));
    size_t length = (size_t)row_length(rows.type);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = build_row_of(rw, row_type(rows.type),
                                     values_slice(op_operands(op), i * length, length));
    return replace_with_rows(rw, op, rows);
}

/* ---- vector.extract and vector.insert ----
 *
 * Rows are in registers, so an index that is known only at run time selects among all of them. */

typedef struct Subscripts {
    MixedList position;
    Dims first;   /* The indices that select rows, with 0 for each that is dynamic. */
    Dims choices; /* How many values each of them may have. */
    bool is_lane; /* Whether one more index follows them. */
} Subscripts;

static Subscripts target_of(const Op *op, const Type *vector)
{
    Subscripts target = {.position = vector_position(op)};
    target.is_lane = target.position.count == vector_rank(vector);
    for (size_t i = 0; i + target.is_lane < target.position.count; i++) {
        Mixed index = target.position.items[i];
        dims_push(&target.first, index.value ? 0 : index.constant);
        dims_push(&target.choices, index.value ? vector->shape.items[i] : 1);
    }
    return target;
}

static MixedList target_lane(const Subscripts *target)
{
    return (MixedList){&target->position.items[target->position.count - 1], 1};
}

static Rows chosen_rows(Rows whole, const Subscripts *target, const Dims *choice)
{
    Dims position = position_before_slice(&target->first, choice);
    return rows_within(whole, LIST_OF(IntList, position));
}

/* Whether the dynamic indices have these values; NULL if there are none. */
static Value *build_is_chosen(Rewriter *rw, const Subscripts *target, const Dims *choice)
{
    Value *all = NULL;
    for (size_t i = 0; i < choice->count; i++) {
        Value *index = target->position.items[i].value;
        if (!index)
            continue;
        Value *holds = build_cmpi(rw, CMPI_EQ, index, build_index(rw, choice->items[i]));
        all = all ? build_binary(rw, ARITH_ANDI, all, holds) : holds;
    }
    return all;
}

static bool moves_static_row(const Op *op, const Type *vector)
{
    IntList position = op_ints_attr(op, "static_position");
    return position.count + 1 == vector_rank(vector) && count_dynamic(position) == 0;
}

static bool replace_if_poison(Rewriter *rw, Op *op)
{
    return int_list_holds(op_ints_attr(op, "static_position"), POISON_LANE) &&
           replace_with(rw, op, build_poison(rw, op_result_type(op)));
}

bool lower_vector_extract(Rewriter *rw, Op *op)
{
    const Type *vector = op_operand(op, 0)->type;
    if (vector_rank(vector) <= 1)
        return false;
    if (replace_if_poison(rw, op))
        return true;
    if (moves_static_row(op, vector))
        return false;
    Subscripts target = target_of(op, vector);
    if (target.is_lane && op->operand_count == 1) {
        Value *row = inserted_row(op_operand(op, 0), LIST_OF(IntList, target.first));
        if (row && op_result_type(op)->kind != TYPE_VECTOR)
            return replace_with(rw, op, build_lane(rw, row, target_lane(&target).items->constant));
    }
    Rows whole = rows_of(rw, op_operand(op, 0));
    Dims choice = dims_filled(target.first.count, 0);
    Rows part = chosen_rows(whole, &target, &choice);
    while (next_position(&choice, LIST_OF(IntList, target.choices))) {
        Value *is_chosen = build_is_chosen(rw, &target, &choice);
        Rows other = chosen_rows(whole, &target, &choice);
        for (size_t i = 0; i < part.count; i++)
            part.items[i] = build_select(rw, is_chosen, other.items[i], part.items[i]);
    }
    if (!target.is_lane)
        return replace_with_rows(rw, op, part);
    Value *lane = build_extract(rw, part.items[0], target_lane(&target));
    return replace_with(
        rw, op,
        lane->type == op_result_type(op) ? lane : build_broadcast(rw, op_result_type(op), lane));
}

/* The common case needs no new chain, however many rows there are. */
static bool insert_into_static_row(Rewriter *rw, Op *op, const Subscripts *target)
{
    Value *vector = op_operand(op, 1);
    IntList position = LIST_OF(IntList, target->first);
    Value *row = inserted_row(vector, position);
    row = build_insert(rw, op_operand(op, 0), row ? row : build_extract_at(rw, vector, position),
                       target_lane(target));
    return replace_with(rw, op, build_insert_at(rw, row, vector, position));
}

bool lower_vector_insert(Rewriter *rw, Op *op)
{
    const Type *vector = op_result_type(op);
    if (vector_rank(vector) <= 1)
        return false;
    if (replace_if_poison(rw, op))
        return true;
    if (moves_static_row(op, vector))
        return false;
    Subscripts target = target_of(op, vector);
    if (target.is_lane && op->operand_count == 2)
        return insert_into_static_row(rw, op, &target);
    Rows whole = rows_of(rw, op_operand(op, 1));
    Rows value = rows_if_any(rw, target.is_lane ? NULL : op_operand(op, 0));
    Dims choice = dims_filled(target.first.count, 0);
    do {
        Value *is_chosen = build_is_chosen(rw, &target, &choice);
        Rows part = chosen_rows(whole, &target, &choice);
        for (size_t i = 0; i < part.count; i++) {
            Value *row = target.is_lane ? build_insert(rw, op_operand(op, 0), part.items[i],
                                                       target_lane(&target))
                                        : value.items[i];
            part.items[i] = is_chosen ? build_select(rw, is_chosen, row, part.items[i]) : row;
        }
    } while (next_position(&choice, LIST_OF(IntList, target.choices)));
    return replace_with_rows(rw, op, whole);
}
