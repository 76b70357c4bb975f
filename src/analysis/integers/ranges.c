/* Each query assumes the negation of its claim, and looks for a contradiction. */
#include "analysis/integers/ranges.h"

#include "analysis/integers/model.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"

enum {
    MAX_CONJUNCTION_DEPTH = 8,
};

void ranges_free(Ranges *ranges)
{
    arena_free(&ranges->arena);
    map_free(&ranges->guards);
}

static bool refute(Model *model)
{
    bool is_refuted = !model_is_possible(model);
    model_free(model);
    return is_refuted;
}

bool ranges_prove(Ranges *ranges, const Op *at, IntPredicate predicate, const Value *a,
                  const Value *b)
{
    Model model = model_at(ranges, at);
    model_assume_compared(&model, cmpi_negated(predicate), a, b, ITERATION_SHARED);
    return refute(&model);
}

bool ranges_prove_constant(Ranges *ranges, const Op *at, IntPredicate predicate, const Value *a,
                           int64_t b)
{
    Model model = model_at(ranges, at);
    bool is_unsigned = predicate >= CMPI_ULT;
    Number bound = is_unsigned ? number_from_unsigned(low_bits((uint64_t)b, a->type->width))
                               : number_from(sign_extend((uint64_t)b, a->type->width));
    Linear form =
        model_read(&model, a, ITERATION_SHARED, is_unsigned ? READ_UNSIGNED : READ_SIGNED);
    model_assume_comparison(&model, cmpi_negated(predicate), form, linear_number(bound));
    return refute(&model);
}

static bool is_certain(Model *model, const Value *condition, bool truth, unsigned depth)
{
    /* The parts of a conjunction are proved one by one, so that each has the solver to itself. */
    const Op *op = value_op_if(condition, truth ? ARITH_ANDI : ARITH_ORI);
    if (op && depth < MAX_CONJUNCTION_DEPTH &&
        is_certain(model, op_operand(op, 0), truth, depth + 1) &&
        is_certain(model, op_operand(op, 1), truth, depth + 1))
        return true;
    ModelMark mark = model_mark(model);
    model_assume_condition(model, condition, !truth, ITERATION_SHARED);
    bool is_refuted = !model_is_possible(model);
    model_rewind(model, mark);
    return is_refuted;
}

Truth ranges_decide(Ranges *ranges, const Op *at, const Value *condition)
{
    Model model = model_at(ranges, at);
    Truth truth = is_certain(&model, condition, true, 0)    ? TRUTH_ALWAYS
                  : is_certain(&model, condition, false, 0) ? TRUTH_NEVER
                                                            : TRUTH_UNKNOWN;
    model_free(&model);
    return truth;
}

bool ranges_prove_entered(Ranges *ranges, const Op *loop)
{
    if (op_is(loop, SCF_FOR))
        return ranges_prove(ranges, loop, for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT,
                            for_lower(loop), for_upper(loop));
    if (!op_is(loop, AFFINE_FOR))
        return false;
    AppliedMap lower = affine_lower_bound(loop, 0), upper = affine_upper_bound(loop, 0);
    Model model = model_at(ranges, loop);
    bool is_proved = true;
    for (size_t i = 0; i < lower.map.results.count; i++) {
        for (size_t k = 0; k < upper.map.results.count && is_proved; k++) {
            Linear from =
                model_index(&model, map_result(lower.map, i, lower.operands), ITERATION_SHARED);
            Linear to =
                model_index(&model, map_result(upper.map, k, upper.operands), ITERATION_SHARED);
            is_proved = model_proves_at_most(&model, linear_offset(from, 1), to);
        }
    }
    model_free(&model);
    return is_proved;
}
