/* The body is evaluated once for each loop that grows, with that loop past its old end. An operand
 * that the loop alone indexes then holds its padding value. Nothing is known about the others,
 * since the other loops may or may not be past their ends too. */
#include "rewrites/linalg/layout/extra_iterations.h"

#include "analysis/dependence/reduction.h"
#include "dialect/arith/constants.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "rewrites/loops/index_bounds.h"

enum {
    MAX_FOLDED_OPERANDS = 3,
};

/* What is known about a value in an extra iteration. */
typedef struct Knowledge {
    const Attr *constant;
    const Value *same; /* It equals this value, which may be itself. */
    const Op *sum;     /* But this op has added a zero to it, which may turn -0 into 0. */
    bool is_new;       /* It may differ from what it is in the loop's old iterations. */
    bool may_be_poison;
} Knowledge;

typedef struct Evaluation {
    LoopEditor *editor;
    const Op *op;
    size_t loop;
    Arena arena;
    Map facts;
} Evaluation;

AttrList zero_padding(const Op *op)
{
    const Attr **zeros =
        ARENA_ARRAY(context_arena(op_context(op)), const Attr *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        zeros[i] = zero_attr(type_scalar(op_operand(op, i)->type));
    return (AttrList){zeros, op->operand_count};
}

static Knowledge fact_of(const Evaluation *evaluation, const Value *value)
{
    const Knowledge *fact = map_get(&evaluation->facts, value);
    const Attr *constant = value_constant(value);
    return fact ? *fact : (Knowledge){attr_is_poison(constant) ? NULL : constant, .same = value};
}

static Knowledge operand_fact(const Evaluation *evaluation, const Op *op, size_t operand)
{
    return fact_of(evaluation, op_operand(op, operand));
}

static void record(Evaluation *evaluation, const Value *value, Knowledge fact)
{
    Knowledge *stored = ARENA_NEW(&evaluation->arena, Knowledge);
    *stored = fact;
    stored->same = fact.same ? fact.same : value;
    map_put(&evaluation->facts, value, stored);
}

static void record_elements(Evaluation *evaluation, Growth growth)
{
    const Op *op = evaluation->op;
    for (size_t i = 0; i < structured_body(op)->arguments.count; i++) {
        AffineMap map = structured_map(op, i);
        const Attr *padding = growth.values.items[i];
        Knowledge fact = {.is_new = affine_map_uses_dim(map, evaluation->loop) ||
                                    span_contains(op_init_positions(op), i)};
        for (size_t loop = 0; loop < map.dim_count && attr_is_poison(padding); loop++)
            fact.may_be_poison |= growth.loops[loop] && affine_map_uses_dim(map, loop);
        if (!fact.may_be_poison && affine_map_find_dim(map, evaluation->loop) >= 0)
            fact.constant = padding;
        record(evaluation, structured_element(op, i), fact);
    }
}

/* ---- Evaluating ---- */

static bool is_zero(const Attr *constant)
{
    return constant_is_int(constant, 0) || constant_is_float(constant, 0.0) ||
           constant_is_float(constant, -0.0);
}

/* A float times 0 may be a NaN or -0, unless the flags rule those out. */
static bool is_absorbed_by_zero(const Op *op)
{
    unsigned flags = FASTMATH_NNAN | FASTMATH_NINF | FASTMATH_NSZ;
    return op_is(op, ARITH_MULI) || op_is(op, ARITH_ANDI) ||
           (op_is(op, ARITH_MULF) && (op_fastmath(op) & flags) == flags);
}

/* Folds expect a lone constant on the right, and know nothing of sums with 0. */
static bool simplify_combiner(const Evaluation *evaluation, const Op *op, Knowledge *result)
{
    for (size_t i = 0; i < 2 && is_combiner(op_def(op)); i++) {
        Knowledge term = operand_fact(evaluation, op, i),
                  other = operand_fact(evaluation, op, 1 - i);
        if (!term.constant || other.constant)
            continue;
        if (is_zero(term.constant) && is_absorbed_by_zero(op) && !other.may_be_poison) {
            *result = term;
            return true;
        }
        if (op_is(op, ARITH_ADDF)
                ? is_zero(term.constant)
                : term.constant == identity_attr(op_def(op), type_scalar(op_result_type(op)))) {
            *result = other;
            if (op_is(op, ARITH_ADDF) && !constant_is_float(term.constant, -0.0))
                result->sum = op;
            return true;
        }
    }
    return false;
}

static bool fold_facts(const Evaluation *evaluation, const Op *op, Knowledge *result)
{
    const Attr *constants[MAX_FOLDED_OPERANDS] = {0};
    Folded answer = {0};
    if (!op_def(op)->fold || op->operand_count > MAX_FOLDED_OPERANDS)
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        constants[i] = operand_fact(evaluation, op, i).constant;
    if (!op_def(op)->fold(op, constants, &answer) || attr_is_poison(answer.constant) ||
        (answer.constant && result->may_be_poison))
        return false;
    *result = answer.value ? fact_of(evaluation, answer.value)
                           : (Knowledge){answer.constant, .is_new = result->is_new};
    return true;
}

/* What follows for an op's results from its operands, whatever it computes. */
static Knowledge inherited_fact(const Evaluation *evaluation, const Op *op)
{
    Knowledge fact = {0};
    FOR_EACH_NESTED_OP (inner, op) {
        fact.is_new |=
            op_is(inner, LINALG_INDEX) && op_int_attr(inner, "dim") == (int64_t)evaluation->loop;
        for (size_t i = 0; i < inner->operand_count; i++) {
            fact.is_new |= operand_fact(evaluation, inner, i).is_new;
            fact.may_be_poison |= operand_fact(evaluation, inner, i).may_be_poison;
        }
    }
    return fact;
}

static void evaluate(Evaluation *evaluation, const Op *op)
{
    Knowledge fact = inherited_fact(evaluation, op);
    /* A linalg.index would fold by the loop's old range. */
    if (op->result_count == 1 && op->region_count == 0 && !op_is(op, LINALG_INDEX) &&
        !simplify_combiner(evaluation, op, &fact))
        fold_facts(evaluation, op, &fact);
    for (size_t i = 0; i < op->result_count; i++)
        record(evaluation, op_result(op, i), fact);
}

/* ---- Traps ---- */

static bool may_trap(const Op *op)
{
    FOR_EACH_NESTED_OP (inner, op)
        if (op_trusts_tensor_bounds(inner) || op_is(inner, TENSOR_EXTRACT))
            return true;
    return !op_is(op, LINALG_INDEX) && !op_is_pure(op);
}

/* A loop that has no iterations is padded only if it is a tile that may be empty. */
static bool has_old_iterations(const Evaluation *evaluation)
{
    OperandDim source = structured_loop_source(evaluation->op, evaluation->loop);
    const Value *operand = op_operand(evaluation->op, source.operand);
    Mixed range;
    if (size_ceiling(operand, source.dim) == DYNAMIC || !find_size(operand, source.dim, &range))
        return true;
    return range.value ? ranges_prove_constant(editor_ranges(evaluation->editor), evaluation->op,
                                               CMPI_SGT, range.value, 0)
                       : range.constant > 0;
}

/* Whether the op as it was written computes this value too. */
static bool is_old(const Evaluation *evaluation, Knowledge fact)
{
    return !fact.is_new && !fact.may_be_poison && has_old_iterations(evaluation);
}

static bool is_safe_division(const Evaluation *evaluation, const Op *op)
{
    if (op->info->dialect != &arith_dialect || op->operand_count != 2)
        return false;
    Knowledge dividend = operand_fact(evaluation, op, 0), divisor = operand_fact(evaluation, op, 1);
    bool may_overflow =
        !constant_is_int(dividend.constant, 0) && !constant_is_int(dividend.constant, 1);
    if (!uniform_integer(divisor.constant))
        return is_old(evaluation, divisor) && !may_overflow;
    return !is_zero(divisor.constant) && !(constant_is_int(divisor.constant, -1) && may_overflow);
}

static bool is_safe_lookup(const Evaluation *evaluation, const Op *op)
{
    if (!op_is(op, TENSOR_EXTRACT) || operand_fact(evaluation, op, 0).is_new)
        return false;
    for (size_t i = 1; i < op->operand_count; i++) {
        Knowledge index = operand_fact(evaluation, op, i);
        int64_t size = op_operand(op, 0)->type->shape.items[i - 1];
        if (!is_old(evaluation, index) &&
            !(index.constant && attr_int(index.constant) >= 0 && attr_int(index.constant) < size))
            return false;
    }
    return true;
}

static bool require_no_trap(const Evaluation *evaluation, const Op *op)
{
    if (op_effects(op) & ~(unsigned)EFFECT_READ)
        return refuse(evaluation->editor, op,
                      "this has effects, which padded iterations would have too");
    if (!may_trap(op) || is_safe_division(evaluation, op) || is_safe_lookup(evaluation, op) ||
        is_old(evaluation, inherited_fact(evaluation, op)))
        return true;
    return refuse(evaluation->editor, op, "this may trap in the padded iterations of loop #%zu",
                  evaluation->loop);
}

/* ---- Results ---- */

/* Whether what an extra iteration writes lands in the init's own padding. */
static bool is_discarded(const Op *op, size_t operand, size_t loop)
{
    return affine_map_find_dim(structured_map(op, operand), loop) >= 0;
}

static bool require_same_results(const Evaluation *evaluation)
{
    const Op *op = evaluation->op;
    Span inits = op_init_positions(op);
    for (size_t i = 0; i < inits.count; i++) {
        if (is_discarded(op, inits.start + i, evaluation->loop))
            continue;
        Knowledge yielded = fact_of(evaluation, structured_yielded(op, i));
        if (yielded.same != structured_element(op, inits.start + i))
            return refuse(evaluation->editor, op,
                          "the padding of loop #%zu may reach init #%zu: on the padding values, "
                          "the body has to yield that init's element unchanged",
                          evaluation->loop, i);
        if (yielded.sum && !accept_rounding(evaluation->editor, yielded.sum, FASTMATH_NSZ))
            return false;
    }
    return true;
}

static bool require_harmless_loop(LoopEditor *editor, const Op *op, Growth growth, size_t loop)
{
    Evaluation evaluation = {editor, op, .loop = loop};
    record_elements(&evaluation, growth);
    bool is_harmless = true;
    for (const Op *inner = structured_body(op)->first; inner->next && is_harmless;
         inner = inner->next) {
        is_harmless = require_no_trap(&evaluation, inner);
        evaluate(&evaluation, inner);
    }
    is_harmless = is_harmless && require_same_results(&evaluation);
    map_free(&evaluation.facts);
    arena_free(&evaluation.arena);
    return is_harmless;
}

bool require_harmless_padding(LoopEditor *editor, const Op *op, Growth growth)
{
    for (size_t loop = 0; loop < structured_loop_count(op) && editor->checks != CHECKS_OFF; loop++)
        if (growth.loops[loop] && !require_harmless_loop(editor, op, growth, loop))
            return false;
    return true;
}

bool structured_may_trap(const Op *op)
{
    for (const Op *inner = structured_body(op)->first; inner->next; inner = inner->next)
        if (may_trap(inner))
            return true;
    return false;
}

bool ignores_padding_of(const Op *op, const bool *grown_loops, size_t operand)
{
    if (structured_may_trap(op))
        return false;
    AffineMap map = structured_map(op, operand);
    Span inits = op_init_positions(op);
    for (size_t loop = 0; loop < map.dim_count; loop++)
        for (size_t i = inits.start; i < inits.start + inits.count; i++)
            if (grown_loops[loop] && affine_map_uses_dim(map, loop) && !is_discarded(op, i, loop))
                return false;
    return true;
}
