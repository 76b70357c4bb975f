#include "rewrites/vector/rows.h"

#include "dialect/ub/ub.h"
#include "ir/permutation.h"

int64_t row_length(const Type *vector)
{
    return vector->shape.count == 0 ? 1 : vector->shape.items[vector->shape.count - 1];
}

const Type *row_type(const Type *vector)
{
    return type_vector(INTS(row_length(vector)), vector->element);
}

int64_t row_count(const Type *vector)
{
    size_t rank = vector_rank(vector);
    return rank <= 1 ? 1 : lane_count(vector_with_size(vector, rank - 1, 1));
}

IntList outer_shape(const Type *vector)
{
    return (IntList){vector->shape.items, MAX(vector->shape.count, 1) - 1};
}

Dims row_position(const Type *vector, size_t index)
{
    return position_of_lane(outer_shape(vector), (int64_t)index);
}

/* ---- Taking apart and joining ---- */

Rows rows_create(const Type *type)
{
    size_t count = (size_t)row_count(type);
    return (Rows){type, ARENA_ARRAY(context_arena(type->context), Value *, count), count};
}

Rows rows_filled(const Type *type, Value *row)
{
    Rows rows = rows_create(type);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = row;
    return rows;
}

/* The insert that makes `vector`, if it writes one row at a known position. */
static const Op *row_insert(const Value *vector, IntList *position)
{
    const Op *insert = value_op_if(vector, VECTOR_INSERT);
    if (!insert || insert->operand_count != 2 || vector_rank(op_operand(insert, 0)->type) != 1)
        return NULL;
    *position = op_ints_attr(insert, "static_position");
    return int_list_holds(*position, POISON_LANE) ? NULL : insert;
}

Value *inserted_row(Value *vector, IntList position)
{
    IntList written;
    for (const Op *insert; (insert = row_insert(vector, &written)); vector = op_operand(insert, 1))
        if (int_lists_equal(written, position))
            return op_operand(insert, 0);
    return NULL;
}

Rows rows_of(Rewriter *rw, Value *vector)
{
    const Type *type = vector->type;
    if (vector_rank(type) <= 1)
        return rows_filled(
            type, vector_rank(type) == 1 ? vector : build_broadcast(rw, row_type(type), vector));
    Rows rows = rows_create(type);
    size_t missing = rows.count;
    IntList written;
    for (const Op *insert; missing != 0 && (insert = row_insert(vector, &written));
         vector = op_operand(insert, 1)) {
        Value **row = &rows.items[lane_at(outer_shape(type), written)];
        missing -= *row == NULL;
        *row = *row ? *row : op_operand(insert, 0);
    }
    Value *poison =
        missing != 0 && value_op_if(vector, UB_POISON) ? build_poison(rw, row_type(type)) : NULL;
    for (size_t i = 0; missing != 0 && i < rows.count; i++) {
        Dims position = row_position(type, i);
        if (!rows.items[i])
            rows.items[i] =
                poison ? poison : build_extract_at(rw, vector, LIST_OF(IntList, position));
    }
    return rows;
}

Rows rows_if_any(Rewriter *rw, Value *vector)
{
    return vector ? rows_of(rw, vector) : (Rows){0};
}

Rows rows_within(Rows whole, IntList position)
{
    const Type *type = vector_part_type(whole.type, position.count);
    return (Rows){type, whole.items + lane_at(outer_shape(whole.type), position),
                  (size_t)row_count(type)};
}

Value *join_rows(Rewriter *rw, Rows rows)
{
    if (vector_rank(rows.type) == 0)
        return build_broadcast(rw, rows.type, build_lane(rw, rows.items[0], 0));
    if (vector_rank(rows.type) == 1)
        return rows.items[0];
    Value *vector = build_poison(rw, rows.type);
    for (size_t i = 0; i < rows.count; i++) {
        Dims position = row_position(rows.type, i);
        vector = build_insert_at(rw, rows.items[i], vector, LIST_OF(IntList, position));
    }
    return vector;
}

bool replace_with_rows(Rewriter *rw, Op *op, Rows rows)
{
    return replace_with(rw, masking_op(op) ? masking_op(op) : op, join_rows(rw, rows));
}

Op *rewriter_before_maskable(Rewriter *rw, Op *op)
{
    Op *root = masking_op(op) ? masking_op(op) : op;
    rewriter_before(rw, root);
    return root;
}

/* The scalar in a lane, if the op that makes the row takes it as an operand. */
static Value *known_lane(Pick pick)
{
    const Op *op = value_op(pick.row);
    if (op_is(op, VECTOR_FROM_ELEMENTS))
        return op_operand(op, (size_t)pick.lane);
    bool is_splat = op_is(op, VECTOR_BROADCAST) && op_operand(op, 0)->type->kind != TYPE_VECTOR;
    return is_splat ? op_operand(op, 0) : NULL;
}

Value *build_lane(Rewriter *rw, Value *row, int64_t lane)
{
    Value *known = known_lane((Pick){row, lane});
    return known ? known : build_extract_at(rw, row, INTS(lane));
}

/* ---- Rearranging lanes ---- */

Pick pick_lane(Rows rows, int64_t lane)
{
    return (Pick){rows.items[lane / row_length(rows.type)], lane % row_length(rows.type)};
}

Pick pick_at(Rows rows, const Dims *position)
{
    return pick_lane(rows, lane_at(rows.type->shape, LIST_OF(IntList, *position)));
}

/* NULL if the picks come from more than two rows. */
static Value *build_one_shuffle(Rewriter *rw, const Pick *picks, size_t count)
{
    Value *first = picks[0].row, *second = first;
    IntVec mask = {0};
    for (size_t i = 0; i < count; i++) {
        if (second == first)
            second = picks[i].row;
        if (picks[i].row != first && picks[i].row != second)
            break;
        vec_push(&mask, picks[i].lane + (picks[i].row == first ? 0 : lane_count(first->type)));
    }
    IntList lanes = LIST_OF(IntList, mask);
    bool is_first = (int64_t)count == lane_count(first->type) && is_identity_permutation(lanes);
    Value *row = mask.count != count ? NULL
                 : is_first          ? first
                                     : build_shuffle(rw, first, second, lanes);
    vec_free(&mask);
    return row;
}

/* NULL unless every lane is a known scalar, and they come from several rows. */
static Value *build_from_known_lanes(Rewriter *rw, const Type *type, const Pick *picks,
                                     size_t count)
{
    ValueVec lanes = {0};
    while (lanes.count < count && known_lane(picks[lanes.count]))
        vec_push(&lanes, known_lane(picks[lanes.count]));
    bool is_worthwhile = lanes.count == count && picks[0].row != picks[count - 1].row;
    Value *row = is_worthwhile ? build_from_elements(rw, type, VALUES_IN(lanes)) : NULL;
    vec_free(&lanes);
    return row;
}

static bool are_all_alike(const Pick *picks, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (picks[i].row != picks[0].row || picks[i].lane != picks[0].lane)
            return false;
    return true;
}

Value *build_picked(Rewriter *rw, const Pick *picks, size_t count)
{
    const Type *type = vector_with_rows(picks[0].row->type, count);
    if (are_all_alike(picks, count) && (count > 1 || type != picks[0].row->type))
        return build_broadcast(rw, type, build_lane(rw, picks[0].row, picks[0].lane));
    Value *row = build_from_known_lanes(rw, type, picks, count);
    if (!row)
        row = build_one_shuffle(rw, picks, count);
    if (row)
        return row;

    size_t half = (count + 1) / 2;
    Value *low = build_picked(rw, picks, half);
    Value *high = build_picked(rw, picks + half, count - half);
    return build_shuffle(rw, low, high, identity_permutation(rw->context, count));
}

Rows rows_rearranged(Rewriter *rw, const Type *type, LaneSource *source, const void *data)
{
    Rows rows = rows_create(type);
    size_t length = (size_t)row_length(type);
    Pick *picks = xcalloc(length, sizeof *picks);
    Dims position = dims_filled(vector_rank(type), 0);
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t lane = 0; lane < length; lane++, next_position(&position, type->shape))
            picks[lane] = source(data, &position);
        rows.items[i] = build_picked(rw, picks, length);
    }
    free(picks);
    return rows;
}

typedef struct Rearrangement {
    Rows source;
    IntList numbers; /* A permutation, or the result's shape. */
} Rearrangement;

static Pick pick_reshaped(const void *data, const Dims *position)
{
    const Rearrangement *self = data;
    return pick_lane(self->source, lane_at(self->numbers, LIST_OF(IntList, *position)));
}

Rows rows_reshaped(Rewriter *rw, Rows rows, const Type *type)
{
    if (row_length(type) == row_length(rows.type))
        return (Rows){type, rows.items, rows.count};
    return rows_rearranged(rw, type, pick_reshaped, &(Rearrangement){rows, type->shape});
}

static Pick pick_broadcast(const void *data, const Dims *position)
{
    const Rows *source = data;
    Dims from = position_before_broadcast(source->type, position);
    return pick_at(*source, &from);
}

Rows rows_broadcast(Rewriter *rw, Rows rows, const Type *type)
{
    return rows_rearranged(rw, type, pick_broadcast, &rows);
}

static Pick pick_transposed(const void *data, const Dims *position)
{
    const Rearrangement *self = data;
    Dims from = position_before_transpose(self->numbers, position);
    return pick_at(self->source, &from);
}

/* Takes lanes in turn from the first and from the second half of a matrix. */
static Pick pick_riffled(const void *data, const Dims *position)
{
    const Rows *source = data;
    int64_t lane = lane_at(source->type->shape, LIST_OF(IntList, *position));
    return pick_lane(*source, (lane / 2) + (lane % 2 * (lane_count(source->type) / 2)));
}

Rows rows_transposed(Rewriter *rw, Rows rows, IntList permutation)
{
    if (is_identity_permutation(permutation))
        return rows;
    const Type *type = permuted_vector(rows.type, permutation);
    if (permutation.count != 2 || !is_power_of_two(rows.count) || row_length(rows.type) < 4 ||
        known_lane((Pick){rows.items[0], 0}))
        return rows_rearranged(rw, type, pick_transposed, &(Rearrangement){rows, permutation});

    /* Each riffle moves one bit of the row's number to the end of the lane's. That takes
     * n log n shuffles for n rows, rather than n squared. */
    for (size_t moved = 1; moved < rows.count; moved *= 2)
        rows = rows_rearranged(rw, rows.type, pick_riffled, &rows);
    return rows_reshaped(rw, rows, type);
}
