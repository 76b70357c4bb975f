/* Lowers the ops that read and write vectors in memrefs to one access for each row. */
#include "dialect/arith/constants.h"
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "ir/affine_maps.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/rows.h"
#include "rewrites/vector/transfers.h"

/* A copy of the indices that may be changed. The context owns it. */
static Value **copy_indices(Rewriter *rw, Values indices)
{
    Value **copy = ARENA_ARRAY(context_arena(rw->context), Value *, indices.count);
    for (size_t i = 0; i < indices.count; i++)
        copy[i] = values_at(indices, i);
    return copy;
}

static void advance(Rewriter *rw, Value **index, int64_t distance)
{
    if (distance != 0)
        *index = build_index_sum(rw, *index, build_index(rw, distance));
}

/* The subscripts of a row of a vector that lies along the last dimensions of a memref. */
static Values row_indices(Rewriter *rw, Values indices, const Type *vector, size_t row)
{
    Value **moved = copy_indices(rw, indices);
    Dims position = row_position(vector, row);
    for (size_t i = 0; i < position.count; i++)
        advance(rw, &moved[indices.count - vector_rank(vector) + i], position.items[i]);
    return values_of(moved, indices.count);
}

/* Ends the lowering of an op that either yields the rows or has stored them. */
static bool finish_access(Rewriter *rw, Op *op, Rows rows)
{
    if (op->result_count != 0)
        return replace_with_rows(rw, op, rows);
    rewriter_erase_op(rw, op);
    return true;
}

/* ---- Transfers, in base order ---- */

/* A row of a transfer. */
typedef struct RowAccess {
    Value *memref;
    Value **indices;
    size_t rank;
    const Type *type;
    Value *mask; /* May be NULL. */
} RowAccess;

/* The base's dimension along which the lanes of a row lie; -1 if a row is one element. */
static int64_t lane_dimension(const Transfer *transfer)
{
    size_t rank = transfer_rank(transfer);
    return rank == 0 ? -1 : transfer_base_dimension(transfer, rank - 1);
}

/* Sets the subscripts for a position in the transfer's first dimensions. Returns whether those are
 * in bounds, or NULL if they always are. */
static Value *locate(Rewriter *rw, const Transfer *transfer, const Dims *position, Value **indices)
{
    Value *is_inside = NULL;
    for (size_t i = 0; i < position->count; i++) {
        int64_t along = transfer_base_dimension(transfer, i);
        advance(rw, &indices[along], position->items[i]);
        if (has_bit(transfer->in_bounds, i))
            continue;
        Value *size = build_mixed(rw, build_size(rw, transfer->base, (size_t)along));
        is_inside = build_conjunction(rw, is_inside,
                                      folded(rw, build_cmpi(rw, CMPI_SGT, size, indices[along])));
    }
    return is_inside;
}

/* The lanes that lie before the end of the base; NULL if all do. */
static Value *build_lanes_inside(Rewriter *rw, const Transfer *transfer)
{
    int64_t along = lane_dimension(transfer);
    if (along < 0 || has_bit(transfer->in_bounds, transfer_rank(transfer) - 1))
        return NULL;
    Value *size = build_mixed(rw, build_size(rw, transfer->base, (size_t)along));
    Value *room =
        folded(rw, build_binary(rw, ARITH_SUBI, size, values_at(transfer->indices, (size_t)along)));
    int64_t known;
    if (value_constant_int(room, &known) && known >= row_length(transfer->vector))
        return NULL;
    return build_value(rw, VECTOR_CREATE_MASK, mask_type_of(row_type(transfer->vector)),
                       VALUES(room));
}

/* Views the memref so that the lanes lie along its last dimension. */
static void turn_lanes_last(Rewriter *rw, RowAccess *row, int64_t along)
{
    if (along < 0 || (size_t)along + 1 == row->rank)
        return;
    IntVec order = {0};
    for (size_t i = 0; i < row->rank; i++)
        vec_push(&order, (int64_t)i == along  ? (int64_t)row->rank - 1
                         : i + 1 == row->rank ? along
                                              : (int64_t)i);
    row->memref = build_memref_transpose(
        rw, row->memref, affine_map_of_dims(rw->context, row->rank, LIST_OF(IntList, order)));
    vec_free(&order);
    Value *last = row->indices[row->rank - 1];
    row->indices[row->rank - 1] = row->indices[along];
    row->indices[along] = last;
}

/* These take the row to store, or NULL to load one and return it. */

static Value *access_lane_by_lane(Rewriter *rw, RowAccess row, int64_t along, Value *stored)
{
    Values indices = values_of(row.indices, row.rank);
    Value *first = along < 0 ? NULL : row.indices[along];
    ValueVec lanes = {0};
    for (int64_t i = 0; i < lane_count(row.type); i++) {
        if (i != 0)
            row.indices[along] = build_index_sum(rw, first, build_index(rw, i));
        if (stored)
            build_store(rw, build_lane(rw, stored, i), row.memref, indices);
        else
            vec_push(&lanes, build_load(rw, row.memref, indices));
    }
    Value *loaded = stored ? NULL : build_from_elements(rw, row.type, VALUES_IN(lanes));
    vec_free(&lanes);
    return loaded;
}

static Value *access_row(Rewriter *rw, const Transfer *transfer, RowAccess row, Value *stored)
{
    int64_t along = lane_dimension(transfer);
    Values indices = values_of(row.indices, row.rank);
    if (row.mask) {
        turn_lanes_last(rw, &row, along);
        Value *lanes = stored ? stored : build_broadcast(rw, row.type, transfer->padding);
        Op *access = build_masked_access(rw, stored ? VECTOR_MASKEDSTORE : VECTOR_MASKEDLOAD,
                                         row.memref, indices, row.mask, lanes);
        return stored ? NULL : op_result(access, 0);
    }
    if (lane_count(row.type) == 1 || (size_t)along + 1 != row.rank ||
        !memref_has_unit_stride(row.memref->type))
        return access_lane_by_lane(rw, row, along, stored);
    if (!stored)
        return build_vector_load(rw, row.type, row.memref, indices);
    build_vector_store(rw, stored, row.memref, indices);
    return NULL;
}

/* Being out of bounds only clears lanes of the mask, so there are no branches. */
static Rows transfer_rows(Rewriter *rw, const Transfer *transfer)
{
    Rows stored = rows_if_any(rw, transfer->value), masks = rows_if_any(rw, transfer->mask);
    Rows loaded = rows_create(transfer->vector);
    const Type *type = row_type(transfer->vector);
    Value *lanes_inside = build_lanes_inside(rw, transfer);
    for (size_t i = 0; i < loaded.count; i++) {
        RowAccess row = {transfer->base, copy_indices(rw, transfer->indices),
                         transfer->indices.count, type,
                         build_conjunction(rw, masks.items ? masks.items[i] : NULL, lanes_inside)};
        Dims position = row_position(transfer->vector, i);
        Value *is_inside = locate(rw, transfer, &position, row.indices);
        if (is_inside && !constant_is_int(value_constant(is_inside), 1))
            row.mask =
                build_conjunction(rw, row.mask, build_broadcast(rw, mask_type_of(type), is_inside));
        loaded.items[i] = access_row(rw, transfer, row, stored.items ? stored.items[i] : NULL);
    }
    return loaded;
}

/* For a memref of vectors, in which each position of the transfer is one element. */
static Value *transfer_elements(Rewriter *rw, const Transfer *transfer)
{
    IntList shape = {transfer->vector->shape.items, transfer_rank(transfer)};
    Value *loaded = transfer->value ? NULL : build_poison(rw, transfer->vector);
    Dims position = dims_filled(shape.count, 0);
    do {
        Value **moved = copy_indices(rw, transfer->indices);
        Values indices = values_of(moved, transfer->indices.count);
        Op *guard = open_guard(rw, locate(rw, transfer, &position, moved), transfer->padding);
        if (transfer->value)
            build_store(rw, build_extract_at(rw, transfer->value, LIST_OF(IntList, position)),
                        transfer->base, indices);
        Value *element =
            close_guard(rw, guard, loaded ? build_load(rw, transfer->base, indices) : NULL);
        if (loaded)
            loaded = build_insert_at(rw, element, loaded, LIST_OF(IntList, position));
    } while (next_position(&position, shape));
    return loaded;
}

bool lower_vector_transfer(Rewriter *rw, Op *op)
{
    Transfer transfer = op_transfer(op);
    const Type *element = transfer.base->type->element;
    if (transfer.base->type->kind != TYPE_MEMREF || !memref_is_strided(transfer.base->type) ||
        vector_part_type(transfer.vector, transfer_rank(&transfer)) != element)
        return false;
    if (masking_op(op))
        return unwrap_masked_transfer(rw, op);
    if (reorder_transfer(rw, op))
        return true;
    if (element->kind != TYPE_VECTOR)
        return finish_access(rw, op, transfer_rows(rw, &transfer));
    Value *loaded = transfer_elements(rw, &transfer);
    rewriter_replace_op(rw, op, values_slice(VALUES(loaded), 0, op->result_count));
    return true;
}

/* ---- Loads and stores ---- */

/* The element at `indices` of a memref of vectors, as a memref of its rows. */
static Value *build_view_of_rows(Rewriter *rw, Value *memref, Values indices)
{
    const Type *element = memref->type->element, *row = row_type(element);
    const Attr *space = memref->type->memory_space;
    const Op *parts = build_strided_metadata(rw, memref);
    Value *offset = op_result(parts, 1);
    for (size_t i = 0; i < indices.count; i++) {
        Value *stride = op_result(parts, 2 + indices.count + i);
        offset = build_index_sum(rw, offset,
                                 build_binary(rw, ARITH_MULI, values_at(indices, i), stride));
    }
    offset = build_binary(rw, ARITH_MULI, offset, build_index(rw, row_count(element)));
    Value *rows =
        build_value(rw, VECTOR_TYPE_CAST, type_memref(outer_shape(element), row, NULL, space),
                    VALUES(op_result(parts, 0)));
    const Type *type = type_memref(INTS(row_count(element)), row,
                                   attr_strided(rw->context, INTS(1), DYNAMIC), space);
    Slice slice = {MIXED(mixed_value(offset)), MIXED(mixed_int(row_count(element))),
                   MIXED(mixed_int(1))};
    return build_slice(rw, MEMREF_REINTERPRET_CAST, type, rows, slice);
}

static bool access_element_rows(Rewriter *rw, Op *op, Value *stored)
{
    Value *view = build_view_of_rows(rw, access_buffer(op), access_indices(op));
    Rows rows = stored ? rows_of(rw, stored) : rows_create(op_result_type(op));
    for (size_t i = 0; i < rows.count; i++) {
        Value *index = build_index(rw, (int64_t)i);
        if (stored)
            build_store(rw, rows.items[i], view, VALUES(index));
        else
            rows.items[i] = build_load(rw, view, VALUES(index));
    }
    return finish_access(rw, op, rows);
}

/* Rows in a memref of vectors are padded and aligned, and those in a memref of scalars are not. So
 * an access through a vector.type_cast of scalars goes to the scalars. */
static bool access_scalars(Rewriter *rw, Op *op, Value *stored, Value *scalars)
{
    const Type *vector = access_buffer(op)->type->element;
    ValueVec indices = {0};
    values_append(&indices, access_indices(op));
    while (indices.count < scalars->type->shape.count)
        vec_push(&indices, build_index(rw, 0));
    Op *transfer = build_transfer(rw, (Transfer){scalars, VALUES_IN(indices), vector, stored,
                                                 stored ? NULL : build_poison(rw, vector->element),
                                                 .in_bounds = UINT64_MAX});
    rewriter_replace_op(rw, op, op_results(transfer));
    vec_free(&indices);
    return true;
}

bool lower_vector_access(Rewriter *rw, Op *op)
{
    Value *memref = access_buffer(op), *stored = op->result_count == 0 ? op_operand(op, 0) : NULL;
    const Type *vector = stored ? stored->type : op_result_type(op);
    const Op *cast = value_op_if(memref, VECTOR_TYPE_CAST);
    if (vector->kind != TYPE_VECTOR || !memref_is_strided(memref->type))
        return false;
    if (vector == memref->type->element && cast &&
        op_operand(cast, 0)->type->element->kind != TYPE_VECTOR)
        return access_scalars(rw, op, stored, op_operand(cast, 0));
    if (vector_rank(vector) <= 1)
        return false;
    if (vector == memref->type->element)
        return access_element_rows(rw, op, stored);
    Rows rows = stored ? rows_of(rw, stored) : rows_create(vector);
    for (size_t i = 0; i < rows.count; i++) {
        Values indices = row_indices(rw, access_indices(op), vector, i);
        if (!stored)
            rows.items[i] = build_vector_load(rw, row_type(vector), memref, indices);
        Op *access = stored ? build_vector_store(rw, rows.items[i], memref, indices)
                            : value_op(rows.items[i]);
        rewriter_set_attr(rw, access, "nontemporal", op_attr(op, "nontemporal"));
    }
    return finish_access(rw, op, rows);
}

/* ---- Masked and indexed accesses ---- */

/* An expanding or compressing access takes the lanes of all rows as one sequence. */
bool lower_masked_access(Rewriter *rw, Op *op)
{
    const Type *vector = accessed_lanes(op)->type;
    Values indices = op_named_operands(op, "indices");
    bool is_packed = op_is(op, VECTOR_EXPANDLOAD) || op_is(op, VECTOR_COMPRESSSTORE);
    if (vector_rank(vector) == 1 || (!is_packed && vector_rank(vector) > indices.count))
        return false;
    const Type *type = is_packed ? type_vector(INTS(lane_count(vector)), vector->element) : vector;
    Rows masks = rows_reshaped(rw, rows_of(rw, op_named_operand(op, "mask")), mask_type_of(type));
    Rows rows = rows_reshaped(rw, rows_of(rw, accessed_lanes(op)), type);
    for (size_t i = 0; i < rows.count; i++) {
        Op *access =
            build_masked_access(rw, op_def(op), op_operand(op, 0),
                                row_indices(rw, indices, type, i), masks.items[i], rows.items[i]);
        if (op->result_count != 0)
            rows.items[i] = op_result(access, 0);
    }
    return finish_access(rw, op, op->result_count != 0 ? rows_reshaped(rw, rows, vector) : rows);
}

bool lower_indexed_access(Rewriter *rw, Op *op)
{
    Op *wrapper = masking_op(op);
    if (op_operand(op, 0)->type->kind != TYPE_MEMREF ||
        (vector_rank(accessed_lanes(op)->type) == 1 && !wrapper))
        return false;
    rewriter_before_maskable(rw, op);
    Rows distances = rows_of(rw, op_named_operand(op, "indices"));
    Rows masks = rows_of(rw, op_named_operand(op, "mask"));
    Rows rows = rows_of(rw, accessed_lanes(op)), outer = rows_if_any(rw, enclosing_mask(op));
    for (size_t i = 0; i < rows.count; i++) {
        Value *mask = build_conjunction(rw, masks.items[i], wrapper ? outer.items[i] : NULL);
        Op *access = build_indexed_access(rw, op_def(op), op_operand(op, 0),
                                          op_named_operands(op, "offsets"), distances.items[i],
                                          mask, rows.items[i]);
        rewriter_set_attr(rw, access, "alignment", op_attr(op, "alignment"));
        if (op->result_count != 0)
            rows.items[i] = op_result(access, 0);
    }
    return finish_access(rw, op, rows);
}
