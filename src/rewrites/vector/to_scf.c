#include "rewrites/vector/to_scf.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/loop.h"
#include "rewrites/vector/rows.h"
#include "rewrites/vector/transfers.h"

enum {
    MAX_UNROLLED_TRANSFERS = 1 << 16, /* For one op. A larger one becomes a loop. */
    MAX_LANES_IN_LOOPS = 1 << 14,     /* See nearest_buffer_scope(). */
};

/* ---- Loops ---- */

/* A loop over one dimension of a vector, which carries `carried` unless that is NULL. Moves the
 * insertion point into it. */
static Op *open_loop(Rewriter *rw, const Type *vector, size_t dimension, Value *carried)
{
    Value *lower = build_index(rw, 0), *upper = build_index(rw, vector->shape.items[dimension]);
    if (dimension_is_scalable(vector, dimension))
        upper = build_binary(rw, ARITH_MULI, build_value(rw, VECTOR_VSCALE, upper->type, NO_VALUES),
                             upper);
    Value *step = build_index(rw, 1);
    Op *loop = build_for(rw, lower, upper, step, carried ? VALUES(carried) : NO_VALUES);
    rewriter_in_body(rw, for_body(loop));
    return loop;
}

static Value *carried_by(const Op *loop)
{
    return loop->result_count != 0 ? block_argument(for_body(loop), 1) : NULL;
}

static Value *close_loop(Rewriter *rw, Op *loop, Value *carried)
{
    if (carried)
        build_yield(rw, VALUES(carried));
    rewriter_after(rw, loop);
    return carried ? op_result(loop, 0) : NULL;
}

/* ---- One step along a transfer's first dimension ---- */

typedef struct TransferStep {
    Transfer transfer; /* Of the other dimensions. Its value and its mask are still the whole's. */
    Value *is_inside;  /* NULL if it always is. */
} TransferStep;

/* `base` gives the sizes. The context owns the step's indices. */
static TransferStep step_of(Rewriter *rw, const Transfer *whole, Value *base, Value *index)
{
    Context *context = rw->context;
    AffineMap map = attr_map(whole->map);
    int64_t along = transfer_base_dimension(whole, 0);
    Value **indices = ARENA_ARRAY(context_arena(context), Value *, whole->indices.count);
    for (size_t i = 0; i < whole->indices.count; i++)
        indices[i] = values_at(whole->indices, i);
    bool is_checked = along >= 0 && !has_bit(whole->in_bounds, 0);
    /* As in MLIR, a loop over lanes asks for the size after it has computed the index. */
    Value *size =
        is_checked && map.results.count > 1 ? build_shaped_dim(rw, base, (size_t)along) : NULL;
    const AffineExpr *sum =
        affine_binary(AFFINE_ADD, affine_dim(context, 0), affine_dim(context, 1));
    if (along >= 0)
        indices[along] =
            build_mixed(rw, build_folded_affine(rw, AFFINE_APPLY, (AffineMap){2, 0, {&sum, 1}},
                                                mixed_list_of(VALUES(indices[along], index))));
    if (is_checked && !size)
        size = build_shaped_dim(rw, base, (size_t)along);

    TransferStep step = {*whole, NULL};
    map.results = (AffineExprList){map.results.items + 1, map.results.count - 1};
    step.transfer.map = attr_affine_map(context, map);
    step.transfer.indices = values_of(indices, whole->indices.count);
    step.transfer.vector = vector_part_type(whole->vector, 1);
    step.transfer.in_bounds >>= 1;
    if (size)
        step.is_inside = folded(rw, build_cmpi(rw, CMPI_SGT, size, indices[along]));
    return step;
}

/* A write's tensor, which each step passes to the next; NULL for a read or a memref. */
static Value *updated_tensor(const Transfer *transfer)
{
    return transfer->value && type_is_tensor(transfer->base->type) ? transfer->base : NULL;
}

typedef struct TransferSplit {
    int64_t target_rank;
    Value *base; /* As it was before any step. */
} TransferSplit;

static bool needs_splitting(const Transfer *transfer, const TransferSplit *split)
{
    return (int64_t)transfer_rank(transfer) > MAX(split->target_rank, 1) &&
           !dimension_is_scalable(transfer->vector, 0);
}

/* Returns the vector that it reads, or the tensor that it updates, or NULL. */
static Value *build_part_transfer(Rewriter *rw, Transfer part)
{
    const Op *op = build_transfer(rw, part);
    return op->result_count != 0 ? op_result(op, 0) : NULL;
}

/* ---- Unrolled ---- */

/* Moves the part at `position`. `carried` is the vector that has been read so far, or the tensor
 * that has been written, or NULL. Returns it as it is afterwards. */
static Value *unroll_part(Rewriter *rw, Transfer part, Dims position, Value *carried,
                          const TransferSplit *split)
{
    IntList where = LIST_OF(IntList, position);
    if (updated_tensor(&part))
        part.base = carried;
    if (!needs_splitting(&part, split)) {
        part.value = part.value ? build_extract_at(rw, part.value, where) : NULL;
        part.mask = part.mask ? build_extract_at(rw, part.mask, where) : NULL;
        Value *result = build_part_transfer(rw, part);
        return part.value ? result : build_insert_at(rw, result, carried, where);
    }
    dims_push(&position, 0);
    for (int64_t *i = &vec_last(&position); *i < part.vector->shape.items[0]; ++*i) {
        TransferStep step = step_of(rw, &part, split->base, build_index(rw, *i));
        Op *guard = open_guard(rw, step.is_inside, carried);
        carried = close_guard(rw, guard, unroll_part(rw, step.transfer, position, carried, split));
    }
    return carried;
}

/* The vector.insert that follows a read at once, and is all that uses it; or NULL. */
static Op *insertion_of(const Op *read)
{
    const Value *vector = op_result(read, 0);
    Op *next = read->next;
    return value_has_one_use(vector) && op_is(next, VECTOR_INSERT) && next->operand_count == 2 &&
                   op_operand(next, 0) == vector
               ? next
               : NULL;
}

/* Unrolls the first dimension alone, of a read that needs no guard. Folds can then take the parts
 * to their users before those are split in turn, and only what is left gets put together. */
static bool unroll_read_once(Rewriter *rw, Op *op, Transfer whole)
{
    Op *insertion = insertion_of(op);
    Dims position = insertion ? dims_of(op_ints_attr(insertion, "static_position")) : (Dims){0};
    Value *vector =
        insertion ? op_operand(insertion, 1) : build_broadcast(rw, whole.vector, whole.padding);
    dims_push(&position, 0);
    for (int64_t *i = &vec_last(&position); *i < whole.vector->shape.items[0]; ++*i) {
        TransferStep step = step_of(rw, &whole, whole.base, build_index(rw, *i));
        Value *part = build_part_transfer(rw, step.transfer);
        vector = build_insert_at(rw, part, vector, LIST_OF(IntList, position));
    }
    replace_with(rw, insertion ? insertion : op, vector);
    if (insertion)
        rewriter_erase_op(rw, op);
    return true;
}

/* ---- As a loop, which can index a vector only while that is in memory ---- */

Block *transfer_buffer_scope(const Op *op)
{
    while (!op_has_trait(op_parent(op), ISOLATED) && !op_is_parallel_loop(op_parent(op)) &&
           !op_is(op_parent(op), MEMREF_ALLOCA_SCOPE))
        op = op_parent(op);
    return op->block->region->first;
}

/* MLIR allocates in the nearest loop, where each iteration takes more of the stack. That is kept
 * only if all iterations together are known to take little. */
static Block *nearest_buffer_scope(const Op *op, const Type *vector)
{
    Block *outermost = transfer_buffer_scope(op), *nearest = NULL;
    uint64_t lanes = (uint64_t)lane_count(vector), trips;
    for (; op->block->region != outermost->region; op = op_parent(op)) {
        const Op *parent = op_parent(op);
        if (op_is(parent, SCF_IF))
            continue;
        if (!op_is(parent, SCF_FOR) || !for_constant_trips(parent, &trips) ||
            trips > MAX_LANES_IN_LOOPS / lanes)
            return outermost;
        lanes *= MAX(trips, 1);
        nearest = nearest ? nearest : op->block;
    }
    return nearest ? nearest : outermost;
}

static Value *build_buffer(Rewriter *rw, const Type *vector)
{
    return build_allocation(rw, MEMREF_ALLOCA, type_memref((IntList){0}, vector, NULL, NULL),
                            NO_VALUES, 0);
}

/* The buffers that hold a transfer's vector and its mask, and the subscripts of a part of them. */
typedef struct Buffers {
    Value *data, *mask; /* The second may be NULL. */
    Value *indices[MAX_VECTOR_RANK];
} Buffers;

/* Views a buffer with the first dimension of its elements as its own last. */
static Value *build_parts(Rewriter *rw, Value *buffer)
{
    const Type *vector = buffer->type->element;
    Dims shape = dims_of(buffer->type->shape);
    dims_push(&shape, vector->shape.items[0]);
    const Type *parts =
        type_memref(LIST_OF(IntList, shape), vector_part_type(vector, 1), NULL, NULL);
    return build_value(rw, VECTOR_TYPE_CAST, parts, VALUES(buffer));
}

/* Returns the updated tensor, or NULL. */
static Value *loop_over_part(Rewriter *rw, Transfer part, Buffers buffers,
                             const TransferSplit *split)
{
    size_t depth = buffers.data->type->shape.count;
    Values indices = values_of(buffers.indices, depth);
    if (!needs_splitting(&part, split)) {
        part.value = part.value ? build_load(rw, buffers.data, indices) : NULL;
        part.mask = part.mask ? build_load(rw, buffers.mask, indices) : NULL;
        Value *result = build_part_transfer(rw, part);
        if (!part.value)
            build_store(rw, result, buffers.data, indices);
        return part.value ? result : NULL;
    }
    buffers.data = build_parts(rw, buffers.data);
    buffers.mask = buffers.mask ? build_parts(rw, buffers.mask) : NULL;
    Op *loop = open_loop(rw, part.vector, 0, updated_tensor(&part));
    buffers.indices[depth] = for_induction(loop);
    if (carried_by(loop))
        part.base = carried_by(loop);
    TransferStep step = step_of(rw, &part, split->base, for_induction(loop));
    Op *guard = open_guard(rw, step.is_inside, carried_by(loop));
    Value *tensor = close_guard(rw, guard, loop_over_part(rw, step.transfer, buffers, split));
    if (guard && !part.value) {
        Rewriter otherwise = *rw;
        build_block(&otherwise, op_region(guard, 1), NULL, NO_TYPES);
        build_store(&otherwise, build_broadcast(&otherwise, step.transfer.vector, part.padding),
                    buffers.data, values_of(buffers.indices, depth + 1));
        build_yield(&otherwise, NO_VALUES);
    }
    return close_loop(rw, loop, tensor);
}

static bool loop_over_parts(Rewriter *rw, Op *op, Transfer whole, const TransferSplit *split)
{
    Block *scope = nearest_buffer_scope(op, whole.vector);
    if (!block_has_stack(scope))
        return false;
    Rewriter entry = *rw;
    rewriter_at_start(&entry, scope);
    Buffers buffers = {.data = build_buffer(&entry, whole.vector)};
    if (whole.mask) {
        buffers.mask = build_buffer(&entry, whole.mask->type);
        build_store(rw, whole.mask, buffers.mask, NO_VALUES);
    }
    if (whole.value)
        build_store(rw, whole.value, buffers.data, NO_VALUES);
    Value *tensor = loop_over_part(rw, whole, buffers, split);
    return replace_with(rw, op, whole.value ? tensor : build_load(rw, buffers.data, NO_VALUES));
}

static bool loop_over_lanes(Rewriter *rw, Op *op, Transfer whole)
{
    Op *loop = open_loop(rw, whole.vector, 0,
                         whole.value ? NULL : build_broadcast(rw, whole.vector, whole.padding));
    MixedList lane = MIXED(mixed_value(for_induction(loop)));
    TransferStep step = step_of(rw, &whole, whole.base, for_induction(loop));
    Value *is_selected = whole.mask ? build_extract(rw, whole.mask, lane) : NULL, *vector = NULL;
    Op *guard =
        open_guard(rw, build_conjunction(rw, step.is_inside, is_selected), carried_by(loop));
    if (whole.value)
        build_store(rw, build_extract(rw, whole.value, lane), whole.base, step.transfer.indices);
    else
        vector = build_insert(rw, build_load(rw, whole.base, step.transfer.indices),
                              carried_by(loop), lane);
    return replace_with(rw, op, close_loop(rw, loop, close_guard(rw, guard, vector)));
}

bool transfer_to_scf(Rewriter *rw, Op *op, const TransferLoopOptions *options)
{
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    int64_t rank = (int64_t)transfer_rank(&transfer);
    if (masking_op(op) || base->element != transfer.vector->element)
        return false;
    TransferSplit split = {options->target_rank, transfer.base};
    bool is_split =
        needs_splitting(&transfer, &split) && (!type_is_tensor(base) || options->lower_tensors);
    /* A mask is in base order, so only then do its parts go with those of the vector. */
    bool splits_mask =
        transfer.mask && (is_split || (rank == 1 && transfer_base_dimension(&transfer, 0) < 0));
    if ((!options->keeps_order || splits_mask) && reorder_transfer(rw, op))
        return true;
    if (rank == 1 && options->target_rank == 1 && base->kind == TYPE_MEMREF)
        return !(transfer_is_minor_identity(&transfer) && memref_has_unit_stride(base)) &&
               loop_over_lanes(rw, op, transfer);
    if (!is_split)
        return false;
    if (!options->full_unroll || row_count(transfer.vector) > MAX_UNROLLED_TRANSFERS)
        return loop_over_parts(rw, op, transfer, &split);
    if (!transfer.value && !transfer.mask && transfer_is_in_bounds(&transfer))
        return unroll_read_once(rw, op, transfer);
    Value *start = transfer.value ? updated_tensor(&transfer)
                                  : build_broadcast(rw, transfer.vector, transfer.padding);
    return replace_with(rw, op, unroll_part(rw, transfer, (Dims){0}, start, &split));
}

/* ---- vector.print ---- */

/* Prints the part of `vector` whose first lane is `first` in the flattened `lanes`. */
static void print_dimension(Rewriter *rw, Value *lanes, const Type *vector, size_t dimension,
                            Value *first)
{
    if (dimension == vector_rank(vector)) {
        build_print(rw, build_extract(rw, lanes, MIXED(mixed_value(first))), PUNCTUATION_NONE);
        return;
    }
    build_print(rw, NULL, PUNCTUATION_OPEN);
    Op *loop = open_loop(rw, vector, dimension, NULL);
    Value *index = for_induction(loop);
    Value *last = folded(rw, build_binary(rw, ARITH_SUBI, for_upper(loop), for_step(loop)));
    Value *stride = build_index(rw, lane_count(vector_part_type(vector, dimension + 1)));
    Value *offset = folded(rw, build_binary(rw, ARITH_MULI, index, stride));
    print_dimension(rw, lanes, vector, dimension + 1, build_index_sum(rw, first, offset));
    Op *guard = open_guard(rw, build_cmpi(rw, CMPI_ULT, index, last), NULL);
    build_print(rw, NULL, PUNCTUATION_COMMA);
    close_guard(rw, guard, NULL);
    close_loop(rw, loop, NULL);
    build_print(rw, NULL, PUNCTUATION_CLOSE);
}

bool print_to_scf(Rewriter *rw, Op *op)
{
    const Type *vector = op->operand_count != 0 ? op_operand(op, 0)->type : NULL;
    if (!vector || vector->kind != TYPE_VECTOR || lane_count(vector) > MAX_VECTOR_LANES ||
        (vector_rank(vector) > 1 && vector->flags != 0))
        return false;
    Value *lanes = op_operand(op, 0);
    if (vector_rank(vector) != 1)
        lanes = build_shape_cast(rw, type_vector(INTS(lane_count(vector)), vector->element), lanes);
    print_dimension(rw, lanes, vector_rank(vector) == 0 ? lanes->type : vector, 0,
                    build_index(rw, 0));
    rewriter_set_operands(rw, op, NO_VALUES);
    return true;
}
