#include "analysis/reduction.h"

#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"

/* The search gathers the partial results: every value that the carried one flows into. */
typedef struct Search {
    const Op *loop;
    size_t index;
    Reduction *reduction;
    ValueVec partials;
    Map is_partial;
} Search;

static const OpDef *combiner_of(const Use *use)
{
    static const OpDef *const associative[] = {
        ARITH_ADDI,  ARITH_MULI,     ARITH_ANDI,     ARITH_ORI,     ARITH_XORI,
        ARITH_MINSI, ARITH_MAXSI,    ARITH_MINUI,    ARITH_MAXUI,   ARITH_ADDF,
        ARITH_MULF,  ARITH_MINIMUMF, ARITH_MAXIMUMF, ARITH_MINNUMF, ARITH_MAXNUMF,
    };
    for (size_t i = 0; i < COUNT_OF(associative); i++)
        if (op_is(use->op, associative[i]))
            return associative[i];
    if (use_index(use) != 0)
        return NULL;
    return op_is(use->op, ARITH_SUBI) ? ARITH_ADDI : op_is(use->op, ARITH_SUBF) ? ARITH_ADDF : NULL;
}

static void reach(Search *search, Value *value)
{
    if (map_add(&search->is_partial, value))
        vec_push(&search->partials, value);
}

static bool follow_step(Search *search, const Use *use)
{
    Reduction *reduction = search->reduction;
    const OpDef *combiner = combiner_of(use);
    if (!combiner || (reduction->combiner && combiner != reduction->combiner))
        return false;
    reduction->combiner = combiner;
    vec_push(&reduction->steps, use->op);
    if (op_accepts_fastmath(use->op) && !(op_fastmath(use->op) & FASTMATH_REASSOC))
        reduction->strict_step = use->op;
    reach(search, op_result(use->op, 0));
    return true;
}

static void reach_carried(Search *search, const Op *loop, size_t index)
{
    reach(search, values_at(for_iter_args(loop), index));
    reach(search, op_result(loop, index));
}

static bool follow(Search *search, const Use *use)
{
    const Op *user = use->op, *parent = op_parent(user);
    size_t index = use_index(use);
    if (op_is(user, SCF_YIELD) && parent == search->loop)
        return index == search->index;
    if (op_is(user, SCF_YIELD) && op_is(parent, SCF_FOR))
        reach_carried(search, parent, index);
    else if (op_is(user, SCF_YIELD) && op_is(parent, SCF_IF))
        reach(search, op_result(parent, index));
    else if (op_is(user, SCF_FOR) && index >= FOR_CONTROL_OPERANDS)
        reach_carried(search, user, index - FOR_CONTROL_OPERANDS);
    else if (op_is(user, ARITH_SELECT) && index != 0)
        reach(search, op_result(user, 0));
    else
        return follow_step(search, use);
    return true;
}

static bool is_partial(const Search *search, const Value *value)
{
    return map_has(&search->is_partial, value);
}

/* Whether the value holds the carried one exactly once, whichever way control went. */
static bool holds_it_once(const Search *search, const Value *value)
{
    const Op *op = value_op(value);
    size_t index = value->index;
    if (!op)
        return true;
    if (op_is(op, SCF_FOR))
        return is_partial(search, values_at(for_inits(op), index)) &&
               is_partial(search, values_at(for_yielded(op), index));
    if (op_is(op, SCF_IF))
        return is_partial(search, op_operand(if_then(op)->last, index)) &&
               is_partial(search, op_operand(if_else(op)->last, index));
    if (op_is(op, ARITH_SELECT))
        return is_partial(search, op_operand(op, 1)) && is_partial(search, op_operand(op, 2));
    return is_partial(search, op_operand(op, 0)) != is_partial(search, op_operand(op, 1));
}

bool find_reduction(const Op *loop, size_t index, Reduction *reduction)
{
    *reduction = (Reduction){0};
    Search search = {.loop = loop, .index = index, .reduction = reduction};
    reach(&search, values_at(for_iter_args(loop), index));
    bool holds = true;
    for (size_t i = 0; i < search.partials.count && holds; i++)
        FOR_EACH_USE (use, search.partials.items[i])
            holds = holds && follow(&search, use);
    for (size_t i = 0; i < search.partials.count && holds; i++)
        holds = holds_it_once(&search, search.partials.items[i]);
    holds = holds && is_partial(&search, values_at(for_yielded(loop), index));

    vec_free(&search.partials);
    map_free(&search.is_partial);
    if (!holds)
        vec_free(&reduction->steps);
    return holds;
}

Value *build_neutral(Rewriter *rw, const Reduction *reduction, Value *initial)
{
    const OpDef *combiner = reduction->combiner;
    if (combiner == ARITH_ADDI || combiner == ARITH_XORI || combiner == ARITH_MULI)
        return build_int(rw, initial->type, combiner == ARITH_MULI);
    if (combiner == ARITH_ADDF || combiner == ARITH_MULF)
        return build_float(rw, initial->type, combiner == ARITH_MULF ? 1.0 : -0.0);
    /* The others do not mind meeting a term twice. */
    return initial;
}

void reduction_allow_overflow(Rewriter *rw, const Reduction *reduction)
{
    for (size_t i = 0; i < reduction->steps.count; i++)
        if (op_overflow(reduction->steps.items[i]) != 0)
            set_overflow(rw, reduction->steps.items[i], 0);
}
