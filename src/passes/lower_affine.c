#include "passes/lower_affine.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/builtin.h"
#include "ir/fold.h"
#include "passes/lower_dma.h"

#include <math.h>

typedef struct AffineLowering {
    Rewriter *rw;
    bool keeps_index_ops;
    OpVec replaced;
    ValueVec values; /* For the results of those ops, in order. */
} AffineLowering;

/* ---- Maps ---- */

/* `def` says which of the map's results to take: AFFINE_MIN or AFFINE_MAX. */
static Value *lower_extremum(const AffineLowering *self, const OpDef *def, AppliedMap applied)
{
    if (!self->keeps_index_ops)
        return affine_expand_extremum(self->rw, def, applied);
    return folded(self->rw,
                  build_affine(self->rw, applied.map.results.count == 1 ? AFFINE_APPLY : def,
                               applied.map, applied.operands));
}

static Value *lower_result(const AffineLowering *self, AppliedMap applied, size_t index)
{
    applied.map.results = (AffineExprList){&applied.map.results.items[index], 1};
    return lower_extremum(self, AFFINE_MIN, applied);
}

static void lower_results(const AffineLowering *self, AppliedMap applied, ValueVec *values)
{
    for (size_t i = 0; i < applied.map.results.count; i++)
        vec_push(values, lower_result(self, applied, i));
}

/* ---- Loops and conditionals ---- */

/* Moves the regions of `op` into a new op of the scf dialect. */
static Op *move_into(AffineLowering *self, Op *op, const OpDef *def, Values operands,
                     IntList segments)
{
    Rewriter *rw = self->rw;
    Op *lowered = build_op(rw, def, .operands = operands, .results = values_types(op_results(op)),
                           .segments = segments,
                           .dictionary = self->keeps_index_ops ? op_discardable_attrs(op) : NULL);
    for (size_t i = 0; i < op->region_count; i++)
        rewriter_move_blocks(rw, op_region(op, i), op_region(lowered, i), NULL);
    values_append(&self->values, op_results(lowered));
    return lowered;
}

static void lower_for(AffineLowering *self, Op *op)
{
    ValueVec operands = {0};
    vec_push(&operands, lower_extremum(self, AFFINE_MAX, affine_lower_bound(op, 0)));
    vec_push(&operands, lower_extremum(self, AFFINE_MIN, affine_upper_bound(op, 0)));
    vec_push(&operands, build_index(self->rw, op_int_attr(op, "step")));
    values_append(&operands, op_named_operands(op, "inits"));
    move_into(self, op, SCF_FOR, VALUES_IN(operands), (IntList){0});
    vec_free(&operands);
}

static void lower_if(AffineLowering *self, Op *op)
{
    Rewriter *rw = self->rw;
    const Attr *set = op_attr(op, "condition");
    Value *zero = build_index(rw, 0), *all = NULL;
    for (size_t i = 0; i < set->ints.count; i++) {
        Value *tested = lower_result(self, (AppliedMap){attr_map(set), op_operands(op)}, i);
        Value *holds = build_cmpi(rw, set->ints.items[i] ? CMPI_EQ : CMPI_SGE, tested, zero);
        all = all ? build_binary(rw, ARITH_ANDI, all, holds) : holds;
    }
    move_into(self, op, SCF_IF, VALUES(all), (IntList){0});
}

/* ---- Reductions ---- */

typedef struct Reducer {
    const OpDef *combine;
    int identity; /* Unless it is a float extremum. */
} Reducer;

/* The verifier lets the integer extrema have only signed or unsigned types, which arith lacks. */
static const Reducer reducers[ATOMIC_XORI + 1] = {
    [ATOMIC_ADDF] = {ARITH_ADDF, 0},       [ATOMIC_ADDI] = {ARITH_ADDI, 0},
    [ATOMIC_ANDI] = {ARITH_ANDI, -1},      [ATOMIC_MAXIMUMF] = {ARITH_MAXIMUMF, 0},
    [ATOMIC_MAXNUMF] = {ARITH_MAXNUMF, 0}, [ATOMIC_MINIMUMF] = {ARITH_MINIMUMF, 0},
    [ATOMIC_MINNUMF] = {ARITH_MINNUMF, 0}, [ATOMIC_MULF] = {ARITH_MULF, 1},
    [ATOMIC_MULI] = {ARITH_MULI, 1},       [ATOMIC_ORI] = {ARITH_ORI, 0},
    [ATOMIC_XORI] = {ARITH_XORI, 0},
};

static Reducer reducer_of(const Op *parallel, size_t result)
{
    return reducers[attr_int(op_attr(parallel, "reductions")->elements.items[result])];
}

static bool check_reductions(const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        const Type *type = op_result(op, i)->type;
        if (!reducer_of(op, i).combine || (type->kind != TYPE_FLOAT && !type_is_signless(type)))
            return op_fail(op, "cannot be lowered: no arith op does reduction #%zu on '%s'", i,
                           type_text(type));
    }
    return true;
}

static Value *build_identity(Rewriter *rw, Reducer reducer, const Type *type)
{
    const OpDef *def = reducer.combine;
    if (type->kind != TYPE_FLOAT)
        return build_int(rw, type, reducer.identity);
    if (def == ARITH_MAXNUMF || def == ARITH_MINNUMF)
        return build_float(rw, type, fabs(NAN));
    if (def == ARITH_MAXIMUMF || def == ARITH_MINIMUMF)
        return build_float(rw, type, def == ARITH_MAXIMUMF ? -INFINITY : INFINITY);
    return build_float(rw, type, reducer.identity);
}

static void reduce_instead_of_yielding(Rewriter *rw, const Op *parallel, Op *yield)
{
    rewriter_before(rw, yield);
    Op *reduce = build_op(rw, SCF_REDUCE, .operands = op_operands(yield),
                          .region_count = yield->operand_count ? yield->operand_count : NO_REGIONS);
    for (size_t i = 0; i < yield->operand_count; i++) {
        const Type *type = op_operand(yield, i)->type;
        Block *block = build_block(rw, op_region(reduce, i), NULL, TYPES(type, type));
        Value *both = build_binary(rw, reducer_of(parallel, i).combine, block_argument(block, 0),
                                   block_argument(block, 1));
        build_op(rw, SCF_REDUCE_RETURN, .operands = VALUES(both));
    }
    rewriter_erase_op(rw, yield);
}

static void lower_parallel(AffineLowering *self, Op *op)
{
    Rewriter *rw = self->rw;
    ValueVec operands = {0}, upper = {0};
    size_t rank = loop_rank(op);
    for (size_t i = 0; i < rank; i++) {
        vec_push(&operands, lower_extremum(self, AFFINE_MAX, affine_lower_bound(op, i)));
        vec_push(&upper, lower_extremum(self, AFFINE_MIN, affine_upper_bound(op, i)));
    }
    values_append(&operands, VALUES_IN(upper));
    for (size_t i = 0; i < rank; i++)
        vec_push(&operands, build_mixed(rw, loop_dimension(op, i).step));
    /* An scf.parallel needs a dimension, so a grid of one point gets the range from 0 to 1. */
    for (size_t i = 0; rank == 0 && i < FOR_CONTROL_OPERANDS; i++)
        vec_push(&operands, build_index(rw, i != 0));
    if (rank == 0)
        rewriter_add_argument(rw, op_body(op, 0), type_index(rw->context));
    for (size_t i = 0; i < op->result_count; i++)
        vec_push(&operands, build_identity(rw, reducer_of(op, i), op_result(op, i)->type));
    int64_t each = (int64_t)MAX(rank, 1);
    Op *lowered = move_into(self, op, SCF_PARALLEL, VALUES_IN(operands),
                            INTS(each, each, each, op->result_count));
    reduce_instead_of_yielding(rw, op, op_body(lowered, 0)->last);
    vec_free(&operands);
    vec_free(&upper);
}

/* ---- Accesses ---- */

static void lower_access(AffineLowering *self, Op *op)
{
    const OpDef *def = op_is(op, AFFINE_LOAD)           ? MEMREF_LOAD
                       : op_is(op, AFFINE_STORE)        ? MEMREF_STORE
                       : op_is(op, AFFINE_VECTOR_LOAD)  ? VECTOR_LOAD
                       : op_is(op, AFFINE_VECTOR_STORE) ? VECTOR_STORE
                                                        : MEMREF_PREFETCH;
    Rewriter *rw = self->rw;
    ValueVec operands = {0};
    values_append(&operands,
                  values_slice(op_operands(op), 0, describe_access(op).buffer_operand + 1));
    lower_results(self, op_applied_map(op), &operands);
    const Attr *attrs = dictionary_with(op->attrs, "map", NULL);
    NamedAttrList extra = op_discardable_attrs(op)->entries;
    for (size_t i = 0; i < extra.count && !self->keeps_index_ops; i++)
        attrs = dictionary_with(attrs, extra.items[i].name, NULL);
    Op *access = build_op(rw, def, .operands = VALUES_IN(operands),
                          .results = values_types(op_results(op)), .dictionary = attrs);
    values_append(&self->values, op_results(access));
    vec_free(&operands);
}

/* In memref.dma_start the number of elements comes before the tag, and in dma_wait after it. */
static void lower_dma_op(AffineLowering *self, Op *op)
{
    DmaParts parts = affine_dma_parts(op);
    bool starts = op_is(op, AFFINE_DMA_START);
    assert(parts.place_count <= COUNT_OF(parts.places));
    ValueVec operands = {0};
    for (size_t i = 0; i < parts.place_count; i++) {
        if (starts && i + 1 == parts.place_count)
            vec_push(&operands, values_at(parts.counts, 0));
        vec_push(&operands, parts.places[i].buffer);
        lower_results(self, parts.places[i].subscripts, &operands);
    }
    values_append(&operands, values_drop(parts.counts, starts));
    build_op(self->rw, starts ? MEMREF_DMA_START : MEMREF_DMA_WAIT,
             .operands = VALUES_IN(operands));
    vec_free(&operands);
}

/* MLIR's verifier lets the subscripts of a DMA differ in number from its buffer's dimensions. */
static bool check_dma_ranks(const Op *op)
{
    DmaParts parts = affine_dma_parts(op);
    for (size_t i = 0; i < parts.place_count; i++)
        if (parts.places[i].subscripts.map.results.count !=
            parts.places[i].buffer->type->shape.count)
            return op_fail(op, "affine map num results must equal memref rank");
    return true;
}

/* ---- The walk ---- */

static bool is_dma(const Op *op)
{
    return op_is(op, AFFINE_DMA_START) || op_is(op, AFFINE_DMA_WAIT);
}

static bool only_computes(const Op *op)
{
    return op_has_trait(op, NO_EFFECTS) && !op_is(op, AFFINE_YIELD);
}

/* Builds what takes the place of an affine op, and appends its results. */
static bool build_replacement(AffineLowering *self, Op *op)
{
    if (!affine_check_divisors(op) || (op_is(op, AFFINE_PARALLEL) && !check_reductions(op)) ||
        (is_dma(op) && !check_dma_ranks(op)))
        return false;
    if (only_computes(op))
        affine_expand(self->rw, op, &self->values);
    else if (op_is(op, AFFINE_YIELD))
        build_yield(self->rw, op_operands(op));
    else if (op_is(op, AFFINE_FOR))
        lower_for(self, op);
    else if (op_is(op, AFFINE_IF))
        lower_if(self, op);
    else if (op_is(op, AFFINE_PARALLEL))
        lower_parallel(self, op);
    else if (is_dma(op))
        lower_dma_op(self, op);
    else
        lower_access(self, op);
    return true;
}

/* MLIR's pass also folds the math ops that it comes across. */
static bool is_concerned(const AffineLowering *self, const Op *op)
{
    if (op->info->dialect == &affine_dialect)
        return !self->keeps_index_ops || !only_computes(op) || op_is(op, AFFINE_LINEARIZE_INDEX);
    return op->info->dialect == &math_dialect && !self->keeps_index_ops;
}

static bool folds_away(AffineLowering *self, Op *op)
{
    rewriter_before(self->rw, op);
    return fold_op(self->rw, op, &self->values) ||
           (op->info->dialect == &affine_dialect && normalize_op(self->rw, op) &&
            fold_op(self->rw, op, &self->values));
}

/* A replacement may itself be replaced. Holding them as the operands of a detached op keeps them
 * current. */
static void replace_all(AffineLowering *self)
{
    Rewriter detached = {.context = self->rw->context};
    Op *holder = build_op(&detached, BUILTIN_CAST, .operands = VALUES_IN(self->values));
    for (size_t i = 0, next = 0; i < self->replaced.count; i++) {
        Op *op = self->replaced.items[i];
        Values values = values_slice(op_operands(holder), next, op->result_count);
        next += op->result_count;
        rewriter_replace_op(self->rw, op, values);
    }
    rewriter_erase_op(&detached, holder);
}

/* Like MLIR's pass, this replaces nothing until the end, so that one fold never leads to another.
 */
static bool lower_all(AffineLowering self, Op *root)
{
    OpVec ops = {0};
    for (Op *op = op_next_preorder(root, root); op; op = op_next_preorder(op, root))
        if (is_concerned(&self, op))
            vec_push(&ops, op);
    bool succeeded = true;
    const Op *folded_loop = NULL;
    for (size_t i = 0; i < ops.count && succeeded; i++) {
        Op *op = ops.items[i];
        if (op_is_erased(op) || (folded_loop && op_contains(folded_loop, op)))
            continue;
        if (folds_away(&self, op)) {
            folded_loop = op->region_count != 0 ? op : NULL;
            vec_push(&self.replaced, op);
        } else if (op->info->dialect == &affine_dialect) {
            succeeded = build_replacement(&self, op);
            if (succeeded)
                vec_push(&self.replaced, op);
        }
    }
    replace_all(&self);
    vec_free(&ops);
    vec_free(&self.replaced);
    vec_free(&self.values);
    return succeeded;
}

bool lower_affine(Rewriter *rw, Op *root)
{
    return lower_all((AffineLowering){.rw = rw}, root);
}

bool lower_affine_structure(Rewriter *rw, Op *root)
{
    return lower_all((AffineLowering){.rw = rw, .keeps_index_ops = true}, root) &&
           lower_dma(rw, root);
}
