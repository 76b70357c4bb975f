#include "rewrites/vector/to_scf.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/fold.h"
#include "rewrites/vector/transfers.h"

enum {
    MAX_UNROLLED_TRANSFERS = 1 << 16, /* For one op. A larger one becomes a loop. */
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

/* The context owns the step's indices. */
static TransferStep step_of(Rewriter *rw, const Transfer *whole, Value *index)
{
    Context *context = rw->context;
    AffineMap map = attr_map(whole->map);
    int64_t along = transfer_base_dimension(whole, 0);
    Value **indices = ARENA_ARRAY(context_arena(context), Value *, whole->indices.count);
    for (size_t i = 0; i < whole->indices.count; i++)
        indices[i] = values_at(whole->indices, i);
    const AffineExpr *sum =
        affine_binary(AFFINE_ADD, affine_dim(context, 0), affine_dim(context, 1));
    indices[along] =
        build_mixed(rw, build_folded_affine(rw, AFFINE_APPLY, (AffineMap){2, 0, {&sum, 1}},
                                            mixed_list_of(VALUES(indices[along], index))));

    TransferStep step = {*whole, NULL};
    map.results = (AffineExprList){map.results.items + 1, map.results.count - 1};
    step.transfer.map = attr_affine_map(context, map);
    step.transfer.indices = values_of(indices, whole->indices.count);
    step.transfer.vector = vector_part_type(whole->vector, 1);
    step.transfer.in_bounds >>= 1;
    if (!has_bit(whole->in_bounds, 0))
        step.is_inside = build_is_inside(rw, whole->base, along, indices[along]);
    return step;
}

/* A write's tensor, which each step passes to the next; NULL for a read or a memref. */
static Value *updated_tensor(const Transfer *transfer)
{
    return transfer->value && type_is_tensor(transfer->base->type) ? transfer->base : NULL;
}

/* Both build one transfer under the step's condition. */

static Value *build_read_step(Rewriter *rw, TransferStep step)
{
    Transfer part = step.transfer;
    Op *guard = open_guard(rw, step.is_inside,
                           step.is_inside ? build_broadcast(rw, part.vector, part.padding) : NULL);
    return close_guard(rw, guard, op_result(build_transfer(rw, part), 0));
}

static Value *build_write_step(Rewriter *rw, TransferStep step)
{
    Op *guard = open_guard(rw, step.is_inside, updated_tensor(&step.transfer));
    const Op *write = build_transfer(rw, step.transfer);
    return close_guard(rw, guard, write->result_count != 0 ? op_result(write, 0) : NULL);
}

static bool replace_transfer(Rewriter *rw, Op *op, Value *result)
{
    rewriter_replace_op(rw, op, result ? VALUES(result) : NO_VALUES);
    return true;
}

/* ---- Unrolled ---- */

static Value *build_part(Rewriter *rw, Value *vector, int64_t index)
{
    return vector ? folded(rw, build_extract_at(rw, vector, INTS(index))) : NULL;
}

static bool unroll_transfer(Rewriter *rw, Op *op, Transfer whole)
{
    Value *result = whole.value ? NULL : build_broadcast(rw, whole.vector, whole.padding);
    for (int64_t i = 0; i < whole.vector->shape.items[0]; i++) {
        TransferStep step = step_of(rw, &whole, build_index(rw, i));
        step.transfer.mask = build_part(rw, whole.mask, i);
        step.transfer.value = build_part(rw, whole.value, i);
        result = whole.value ? build_write_step(rw, step)
                             : build_insert_at(rw, build_read_step(rw, step), result, INTS(i));
        if (updated_tensor(&whole))
            whole.base = result;
    }
    return replace_transfer(rw, op, result);
}

/* ---- As a loop, which can index a vector only while that is in memory ---- */

typedef struct Spill {
    Value *whole; /* A memref of rank 0. */
    Value *parts; /* The same, with the vector's first dimension as its own. */
} Spill;

/* The buffer is allocated once, at the start of the function, unless a loop between them may run
 * its iterations at the same time. `initial` may be NULL. */
static Spill build_spill(Rewriter *rw, const Op *op, const Type *vector, Value *initial)
{
    const Op *inner = op;
    while (!op_has_trait(op_parent(inner), ISOLATED) && !op_is(op_parent(inner), SCF_PARALLEL) &&
           !op_is(op_parent(inner), SCF_FORALL) && !op_is(op_parent(inner), MEMREF_ALLOCA_SCOPE))
        inner = op_parent(inner);
    Rewriter entry = *rw;
    rewriter_at_start(&entry, inner->block->region->first);
    Value *whole = build_allocation(&entry, MEMREF_ALLOCA,
                                    type_memref((IntList){0}, vector, NULL, NULL), NO_VALUES, 0);
    if (initial)
        build_store(rw, initial, whole, NO_VALUES);
    const Type *parts =
        type_memref(INTS(vector->shape.items[0]), vector_part_type(vector, 1), NULL, NULL);
    return (Spill){whole, build_value(rw, VECTOR_TYPE_CAST, parts, VALUES(whole))};
}

static bool loop_over_parts(Rewriter *rw, Op *op, Transfer whole)
{
    Spill data = build_spill(rw, op, whole.vector, whole.value);
    Spill mask = whole.mask ? build_spill(rw, op, whole.mask->type, whole.mask) : (Spill){0};
    Op *loop = open_loop(rw, whole.vector, 0, updated_tensor(&whole));
    Value *index = for_induction(loop), *tensor = NULL;
    if (carried_by(loop))
        whole.base = carried_by(loop);
    TransferStep step = step_of(rw, &whole, index);
    if (whole.mask)
        step.transfer.mask = build_load(rw, mask.parts, VALUES(index));
    if (whole.value) {
        step.transfer.value = build_load(rw, data.parts, VALUES(index));
        tensor = build_write_step(rw, step);
    } else {
        build_store(rw, build_read_step(rw, step), data.parts, VALUES(index));
    }
    tensor = close_loop(rw, loop, tensor);
    return replace_transfer(rw, op, whole.value ? tensor : build_load(rw, data.whole, NO_VALUES));
}

static bool loop_over_lanes(Rewriter *rw, Op *op, Transfer whole)
{
    Op *loop = open_loop(rw, whole.vector, 0,
                         whole.value ? NULL : build_broadcast(rw, whole.vector, whole.padding));
    MixedList lane = MIXED(mixed_value(for_induction(loop)));
    TransferStep step = step_of(rw, &whole, for_induction(loop));
    Value *is_selected = whole.mask ? build_extract(rw, whole.mask, lane) : NULL, *vector = NULL;
    Op *guard =
        open_guard(rw, build_conjunction(rw, step.is_inside, is_selected), carried_by(loop));
    if (whole.value)
        build_store(rw, build_extract(rw, whole.value, lane), whole.base, step.transfer.indices);
    else
        vector = build_insert(rw, build_load(rw, whole.base, step.transfer.indices),
                              carried_by(loop), lane);
    return replace_transfer(rw, op, close_loop(rw, loop, close_guard(rw, guard, vector)));
}

bool transfer_to_scf(Rewriter *rw, Op *op, const TransferLoopOptions *options)
{
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    int64_t rank = (int64_t)transfer_rank(&transfer);
    if (masking_op(op) || base->element != transfer.vector->element)
        return false;
    if (reorder_transfer(rw, op))
        return true;
    if (rank == 1 && options->target_rank == 1 && base->kind == TYPE_MEMREF)
        return !(transfer_is_minor_identity(&transfer) && memref_has_unit_stride(base)) &&
               loop_over_lanes(rw, op, transfer);
    if (rank <= MAX(options->target_rank, 1) || dimension_is_scalable(transfer.vector, 0) ||
        (type_is_tensor(base) && !options->lower_tensors))
        return false;
    int64_t rows = lane_count(transfer.vector) / transfer.vector->shape.items[rank - 1];
    if (options->full_unroll && rows <= MAX_UNROLLED_TRANSFERS)
        return unroll_transfer(rw, op, transfer);
    return loop_over_parts(rw, op, transfer);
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
    Op *guard = open_guard(rw, build_cmpi(rw, CMPI_NE, index, for_lower(loop)), NULL);
    build_print(rw, NULL, PUNCTUATION_COMMA);
    close_guard(rw, guard, NULL);
    Value *stride = build_index(rw, lane_count(vector_part_type(vector, dimension + 1)));
    Value *offset = folded(rw, build_binary(rw, ARITH_MULI, index, stride));
    print_dimension(rw, lanes, vector, dimension + 1, build_index_sum(rw, first, offset));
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
