/* Lowers transposes to moves of single parts, or to shuffles. */
#include "rewrites/vector/patterns/building.h"

/* The last dimensions move as a whole if they stay in place. */
static bool transpose_by_parts(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *source = source_type(op);
    IntList order = op_ints_attr(op, "permutation");
    while (order.count != 0 && order.items[order.count - 1] == (int64_t)order.count - 1)
        order.count--;
    IntList shape = {source->shape.items, order.count};
    if (source->flags != 0 || order.count == 0 ||
        !may_build_parts(options, op, lane_count(type_vector(shape, source->element))))
        return false;
    Value *result = build_poison(rw, op_result_type(op));
    Dims from = dims_filled(order.count, 0);
    do {
        Dims to = dims_at(LIST_OF(IntList, from), order);
        Value *part = folded(rw, build_extract_at(rw, op_operand(op, 0), LIST_OF(IntList, from)));
        result = folded(rw, build_insert_at(rw, part, result, LIST_OF(IntList, to)));
    } while (next_position(&from, shape));
    return replace_with(rw, op, result);
}

/* The matrix that the op transposes, if its other dimensions have size 1; else NULL. */
static const Type *transposed_matrix(const Op *op)
{
    const Type *source = source_type(op);
    Dims order = dims_of(op_ints_attr(op, "permutation")), large = {0};
    for (size_t i = 0; i < order.count; i++)
        if (source->shape.items[i] > 1)
            dims_push(&large, (int64_t)i);
    if (source->flags != 0 || large.count != 2 ||
        dims_find(&order, large.items[0]) < dims_find(&order, large.items[1]))
        return NULL;
    return permuted_vector(source, LIST_OF(IntList, large));
}

static bool transpose_by_shuffle(Rewriter *rw, Op *op, const Type *matrix,
                                 const VectorOptions *options)
{
    int64_t rows = matrix->shape.items[0], count = lane_count(matrix);
    if (!may_build_parts(options, op, count))
        return false;
    Value *lanes = build_reshaped(rw, op_operand(op, 0), type_vector(INTS(count), matrix->element));
    IntVec mask = {0};
    for (int64_t i = 0; i < count; i++)
        vec_push(&mask, (i % rows * row_length(matrix)) + (i / rows));
    lanes = build_shuffle(rw, lanes, lanes, LIST_OF(IntList, mask));
    vec_free(&mask);
    return replace_with(rw, op, build_reshaped(rw, lanes, op_result_type(op)));
}

/* ---- Networks of the shuffles that x86 has instructions for ---- */

enum {
    BLOCK_LANES = 4, /* 128 bits of f32. */
    MAX_NETWORK_ROWS = 16,
};

/* One round. Rows that are `distance` apart form pairs, and each pair gives a low and a high row.
 */
typedef struct Round {
    int distance;
    int high_bit; /* Which bit of a new row's number says that it is the high one. */
    /* It interleaves groups of this many lanes within each block. With BLOCK_LANES, it gathers the
     * even blocks or the odd ones. */
    int group;
} Round;

static const Round square_rounds[] = {
    {1, 0, 1}, {2, 0, 2}, {4, 2, BLOCK_LANES}, {8, 3, BLOCK_LANES}};
static const Round wide_rounds[] = {{1, 0, 1}, {2, 0, 2}, {1, 1, BLOCK_LANES}};

static Dims round_mask(Round round, int length, int is_high)
{
    Dims mask = {0};
    for (int i = 0; i < length; i++) {
        int lane = i % BLOCK_LANES, block = i - lane, turn = lane / round.group;
        dims_push(&mask, round.group == BLOCK_LANES
                             ? (2 * block) + (is_high * BLOCK_LANES) + lane
                             : (turn % 2 * length) + block + (is_high * BLOCK_LANES / 2) +
                                   (turn / 2) + (lane % round.group));
    }
    return mask;
}

static void shuffle_round(Rewriter *rw, Round round, Value **rows, int count)
{
    Value *old[MAX_NETWORK_ROWS];
    memcpy((void *)old, (void *)rows, sizeof old);
    for (int i = 0; i < count; i++) {
        int low = (1 << round.high_bit) - 1, pair = (i >> 1 & ~low) | (i & low);
        int first = (pair / round.distance * 2 * round.distance) + (pair % round.distance);
        Dims mask = round_mask(round, (int)row_length(old[0]->type), i >> round.high_bit & 1);
        rows[i] =
            build_shuffle(rw, old[first], old[first + round.distance], LIST_OF(IntList, mask));
    }
}

/* For 4x8, 8x8 and 16x16. `blank` has the matrix's type. */
static bool transpose_by_network(Rewriter *rw, Op *op, Value *blank)
{
    int count = (int)blank->type->shape.items[0];
    Value *matrix = folded(rw, build_shape_cast(rw, blank->type, op_operand(op, 0)));
    Value *rows[MAX_NETWORK_ROWS] = {0};
    for (int i = 0; i < count; i++)
        rows[i] = folded(rw, build_part(rw, matrix, i));
    const Round *rounds = count == row_length(blank->type) ? square_rounds : wide_rounds;
    for (int i = 0; 1 << i < row_length(blank->type); i++)
        shuffle_round(rw, rounds[i], rows, count);
    for (int i = 0; i < count; i++)
        blank = build_insert_at(rw, rows[i], blank, INTS(i));
    return replace_with(rw, op, build_reshaped(rw, blank, op_result_type(op)));
}

static bool lower_transpose(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *source = source_type(op), *matrix = transposed_matrix(op);
    if (vector_rank(source) == 2 && (dimension_is_unit(source, 0) || dimension_is_unit(source, 1)))
        return replace_with(rw, op, build_shape_cast(rw, op_result_type(op), op_operand(op, 0)));
    if (!matrix)
        return transpose_by_parts(rw, op, options);
    if (options->uses_avx2 && matrix->element == type_float(rw->context, FLOAT_F32) &&
        (int_lists_equal(matrix->shape, INTS(4, 8)) || int_lists_equal(matrix->shape, INTS(8, 8))))
        return transpose_by_network(rw, op, build_zero(rw, matrix));
    if (options->strategy == TRANSPOSE_BY_16X16 && int_lists_equal(matrix->shape, INTS(16, 16)))
        return transpose_by_network(rw, op, build_poison(rw, matrix));
    return options->strategy == TRANSPOSE_BY_SHUFFLE || options->strategy == TRANSPOSE_BY_16X16
               ? transpose_by_shuffle(rw, op, matrix, options)
               : transpose_by_parts(rw, op, options);
}

const VectorRule transpose_rules[] = {
    {VECTOR_TRANSPOSE, "lower-transpose", lower_transpose},
    {0},
};
