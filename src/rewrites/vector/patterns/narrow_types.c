/* Machines have no lanes narrower than a byte. These patterns convert to and from such lanes by
 * shuffling, masking and shifting wider ones. The first lane is in the lowest bits. */
#include "rewrites/vector/patterns/building.h"

enum {
    BYTE_BITS = 8,
    MAX_LANE_BITS = 64,
};

static unsigned lane_bits(const Type *vector)
{
    return vector->element->width;
}

static const Type *with_lane_bits(const Type *vector, unsigned width)
{
    return type_with_scalar(vector, type_integer(vector->context, width));
}

static bool has_byte_lanes(const Type *type)
{
    return vector_rank(type) != 0 && type->flags == 0 && lane_bits(type) % BYTE_BITS == 0;
}

/* Applies a binary op with a constant. A shift by 0 builds nothing. */
static Value *build_with_int(Rewriter *rw, const OpDef *def, Value *lanes, int64_t number)
{
    return number == 0 ? lanes : build_binary(rw, def, lanes, build_int(rw, lanes->type, number));
}

/* ---- Any bitcast of a row ---- */

/* The bits that one lane of a bitcast's source gives to one of its result. */
typedef enum PieceField {
    PIECE_LANE,
    PIECE_MASK,
    PIECE_FROM, /* Their position in the source's lane, and in the result's. */
    PIECE_TO,
    PIECE_FIELDS,
} PieceField;

/* Describes piece number `step` of a lane of the result. Returns false if it has fewer pieces, and
 * then describes one without bits. */
static bool find_piece(const Op *bitcast, int64_t lane, int64_t step, int64_t *piece)
{
    int64_t from = lane_bits(source_type(bitcast)), to = lane_bits(op_result_type(bitcast));
    int64_t source = (lane * to / from) + step;
    int64_t begin = MAX(source * from, lane * to), end = MIN((source + 1) * from, (lane + 1) * to);
    bool exists = begin < end;
    piece[PIECE_LANE] = exists ? source : 0;
    piece[PIECE_FROM] = exists ? begin - (source * from) : 0;
    piece[PIECE_TO] = exists ? begin - (lane * to) : to;
    piece[PIECE_MASK] =
        exists ? (int64_t)(low_bits(UINT64_MAX, (unsigned)(end - begin)) << piece[PIECE_FROM]) : 0;
    return exists;
}

/* Moves piece number `step` of every lane into place. Returns NULL if no lane has that many. */
static Value *build_pieces(Rewriter *rw, const Op *bitcast, Value *source, int64_t step)
{
    static const OpDef *const uses[PIECE_FIELDS] = {NULL, ARITH_ANDI, ARITH_SHRUI, ARITH_SHLI};
    IntVec lanes = {0};
    AttrVec fields[PIECE_FIELDS] = {0};
    bool has_any = false;
    for (int64_t lane = 0; lane < lane_count(op_result_type(bitcast)); lane++) {
        int64_t piece[PIECE_FIELDS];
        has_any |= find_piece(bitcast, lane, step, piece);
        piece[PIECE_TO] %= lane_bits(source->type); /* A shift by the whole width is poison. */
        vec_push(&lanes, piece[PIECE_LANE]);
        for (size_t i = PIECE_MASK; i < PIECE_FIELDS; i++)
            vec_push(&fields[i], attr_integer(source->type->element, piece[i]));
    }
    Value *pieces = has_any ? build_shuffle(rw, source, source, LIST_OF(IntList, lanes)) : NULL;
    for (size_t i = PIECE_MASK; i < PIECE_FIELDS; i++) {
        if (pieces) {
            Value *numbers =
                build_constant(rw, attr_dense(pieces->type, LIST_OF(AttrList, fields[i])));
            pieces = folded(rw, build_binary(rw, uses[i], pieces, numbers));
        }
        vec_free(&fields[i]);
    }
    vec_free(&lanes);
    return pieces;
}

/* The lanes of a bitcast's result, extended with zeros. `source` has those of its operand in the
 * low bits of its own. */
static Value *build_regrouped(Rewriter *rw, const Op *bitcast, Value *source)
{
    unsigned width = MAX(lane_bits(source->type), lane_bits(op_result_type(bitcast)));
    source = build_int_cast(rw, source, with_lane_bits(source->type, width), false);
    Value *result = build_pieces(rw, bitcast, source, 0);
    for (int64_t step = 1;; step++) {
        Value *pieces = build_pieces(rw, bitcast, source, step);
        if (!pieces)
            return result;
        result = build_binary(rw, ARITH_ORI, result, pieces);
    }
}

static bool is_word_row(const Type *type)
{
    return vector_rank(type) == 1 && type->flags == 0 && type_is_signless(type->element) &&
           lane_bits(type) != 0 && lane_bits(type) <= MAX_LANE_BITS;
}

static bool may_regroup(const Op *bitcast, const Type *result, const VectorOptions *options)
{
    return is_word_row(source_type(bitcast)) && is_word_row(op_result_type(bitcast)) &&
           has_byte_lanes(result) && may_build_parts(options, bitcast, lane_count(result));
}

static bool regroup_truncated(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Op *truncation = source_op_if(op, ARITH_TRUNCI);
    const Type *type = op_result_type(op);
    if (!truncation || !is_word_row(source_type(truncation)) || !may_regroup(op, type, options))
        return false;
    Value *lanes = build_regrouped(rw, op, op_operand(truncation, 0));
    return replace_with(rw, op, build_int_cast(rw, lanes, type, false));
}

static bool regroup_extended(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Op *bitcast = source_op_if(op, VECTOR_BITCAST);
    const Type *type = op_result_type(op);
    if (!bitcast || !may_regroup(bitcast, type, options))
        return false;
    Value *lanes =
        build_int_cast(rw, build_regrouped(rw, bitcast, op_operand(bitcast, 0)), type, false);
    int64_t added = op_is(op, ARITH_EXTSI) ? lane_bits(type) - lane_bits(source_type(op)) : 0;
    lanes = build_with_int(rw, ARITH_SHLI, lanes, added);
    return replace_with(rw, op, build_with_int(rw, ARITH_SHRSI, lanes, added));
}

/* ---- Lanes of 2 or 4 bits, in rows of whole bytes ---- */

static bool fills_bytes(const Type *narrow)
{
    return (lane_bits(narrow) == 2 || lane_bits(narrow) == 4) &&
           row_length(narrow) % (BYTE_BITS / lane_bits(narrow)) == 0;
}

static const Type *with_row_length(const Type *vector, int64_t length)
{
    return vector_with_size(vector, vector_rank(vector) - 1, length);
}

static Value *build_interleave(Rewriter *rw, Value *even, Value *odd)
{
    return build_value(rw, VECTOR_INTERLEAVE,
                       with_row_length(even->type, 2 * row_length(even->type)), VALUES(even, odd));
}

/* Extends the `width` bits from `first` on to the whole of each byte. */
static Value *build_field(Rewriter *rw, Value *bytes, int64_t first, int64_t width, bool is_signed)
{
    int64_t above = BYTE_BITS - first - width;
    if (is_signed)
        return build_with_int(rw, ARITH_SHRSI, build_with_int(rw, ARITH_SHLI, bytes, above),
                              BYTE_BITS - width);
    Value *field = build_with_int(rw, ARITH_SHRUI, bytes, first);
    return above == 0 ? field : build_with_int(rw, ARITH_ANDI, field, (1 << width) - 1);
}

static bool unpack_bytes(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    const Type *narrow = source_type(op), *type = op_result_type(op);
    if (!has_byte_lanes(type) || !fills_bytes(narrow))
        return false;
    int64_t width = lane_bits(narrow), count = BYTE_BITS / width;
    const Type *packed =
        with_row_length(with_lane_bits(narrow, BYTE_BITS), row_length(narrow) / count);
    Value *bytes = build_value(rw, VECTOR_BITCAST, packed, op_operands(op));
    bool is_signed = op_is(op, ARITH_EXTSI) || op_is(op, ARITH_SITOFP);
    Value *even = build_field(rw, bytes, 0, width, is_signed);
    Value *odd = build_field(rw, bytes, width, width, is_signed);
    if (width == 2) {
        Value *third = build_field(rw, bytes, 2 * width, width, is_signed);
        Value *fourth = build_field(rw, bytes, 3 * width, width, is_signed);
        even = build_interleave(rw, even, third);
        odd = build_interleave(rw, odd, fourth);
    }
    Value *lanes = build_interleave(rw, even, odd);
    return replace_with(rw, op,
                        lanes->type == type ? lanes : build_cast(rw, op_def(op), lanes, type));
}

static bool pack_nibbles(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    const Type *type = op_result_type(op);
    if (!has_byte_lanes(source_type(op)) || lane_bits(type) != 4 || !fills_bytes(type))
        return false;
    Value *bytes = build_int_cast(rw, op_operand(op, 0), with_lane_bits(type, BYTE_BITS), false);
    const Type *half = with_row_length(bytes->type, row_length(type) / 2);
    const Op *parts =
        build_op(rw, VECTOR_DEINTERLEAVE, .operands = VALUES(bytes), .results = TYPES(half, half));
    Value *low = build_field(rw, op_result(parts, 0), 0, 4, false);
    Value *high = build_with_int(rw, ARITH_SHLI, op_result(parts, 1), 4);
    Value *packed = build_binary(rw, ARITH_ORI, low, high);
    return replace_with(rw, op, build_value(rw, VECTOR_BITCAST, type, VALUES(packed)));
}

static bool transpose_as_bytes(Rewriter *rw, Op *op, const VectorOptions *options)
{
    (void)options;
    const Type *source = source_type(op);
    if (!type_is_signless(source->element) || lane_bits(source) >= BYTE_BITS)
        return false;
    Value *bytes = build_int_cast(rw, op_operand(op, 0), with_lane_bits(source, BYTE_BITS), true);
    bytes = build_transpose(rw, bytes, op_ints_attr(op, "permutation"));
    return replace_with(rw, op, build_int_cast(rw, bytes, op_result_type(op), true));
}

const VectorRule narrow_type_rules[] = {
    {ARITH_EXTSI, "unpack-bytes", unpack_bytes},
    {ARITH_EXTUI, "unpack-bytes", unpack_bytes},
    {ARITH_SITOFP, "unpack-bytes", unpack_bytes},
    {ARITH_UITOFP, "unpack-bytes", unpack_bytes},
    {ARITH_TRUNCI, "pack-nibbles", pack_nibbles},
    {VECTOR_BITCAST, "regroup-truncated", regroup_truncated},
    {ARITH_EXTSI, "regroup-extended", regroup_extended},
    {ARITH_EXTUI, "regroup-extended", regroup_extended},
    {VECTOR_TRANSPOSE, "transpose-as-bytes", transpose_as_bytes},
    {0},
};
