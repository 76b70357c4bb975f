#include "analysis/dependence/reduction.h"

#include <math.h>

#include "analysis/memory/hazards.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"

/* The search collects the partial results: every value that the carried value flows into. */
typedef struct ReductionSearch {
    Ranges *ranges;
    CarriedValue carried;
    Reduction *reduction;
    ValueVec partials;
    Map is_partial;
} ReductionSearch;

/* A select, or one result of an scf.if. */
typedef struct Fork {
    const Value *condition, *if_true, *if_false;
} Fork;

static Fork fork_of(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, ARITH_SELECT))
        return (Fork){op_operand(op, 0), op_operand(op, 1), op_operand(op, 2)};
    return (Fork){op_operand(op, 0), op_operand(if_then(op)->last, value->index),
                  op_operand(if_else(op)->last, value->index)};
}

static bool is_fork(const Op *op)
{
    return op_is(op, ARITH_SELECT) || op_is(op, SCF_IF);
}

/* ---- Where the carried value goes ---- */

bool is_combiner(const OpDef *def)
{
    static const OpDef *const associative[] = {
        ARITH_ADDI,  ARITH_MULI,     ARITH_ANDI,     ARITH_ORI,     ARITH_XORI,
        ARITH_MINSI, ARITH_MAXSI,    ARITH_MINUI,    ARITH_MAXUI,   ARITH_ADDF,
        ARITH_MULF,  ARITH_MINIMUMF, ARITH_MAXIMUMF, ARITH_MINNUMF, ARITH_MAXNUMF,
    };
    for (size_t i = 0; i < COUNT_OF(associative); i++)
        if (def == associative[i])
            return true;
    return false;
}

static const OpDef *combiner_of(const Use *use)
{
    if (is_combiner(op_def(use->op)))
        return op_def(use->op);
    if (use_index(use) != 0)
        return NULL;
    return op_is(use->op, ARITH_SUBI) ? ARITH_ADDI : op_is(use->op, ARITH_SUBF) ? ARITH_ADDF : NULL;
}

static void reach(ReductionSearch *search, Value *value)
{
    if (map_add(&search->is_partial, value))
        vec_push(&search->partials, value);
}

static bool combines_with(Reduction *reduction, const OpDef *combiner)
{
    if (!combiner || (reduction->combiner && combiner != reduction->combiner))
        return false;
    reduction->combiner = combiner;
    return true;
}

static bool add_step(Reduction *reduction, Op *step, const OpDef *combiner)
{
    /* A compare-and-select keeps an initial NaN and the min or max op does not, so the two kinds of
     * step cannot mix. */
    if (!combines_with(reduction, combiner) ||
        (reduction->steps.count != 0 &&
         op_is(step, ARITH_CMPF) != op_is(reduction->steps.items[0], ARITH_CMPF)))
        return false;
    vec_push(&reduction->steps, step);
    if (op_accepts_fastmath(step) && !(op_fastmath(step) & FASTMATH_REASSOC))
        reduction->strict_step = step;
    return true;
}

/* For a comparison that serves only to replace the partial result by a greater or a lesser term. It
 * must be one that a NaN term fails; otherwise the result depends on where that term comes. */
static const OpDef *extremum_of(const Use *use)
{
    const Op *comparison = use->op;
    const Value *condition = op_result(comparison, 0);
    if (!value_has_one_use(condition) || !op_is(condition->first_use->op, ARITH_SELECT))
        return NULL;
    size_t side = use_index(use);
    Fork fork = fork_of(op_result(condition->first_use->op, 0));
    if (fork.if_true != op_operand(comparison, 1 - side) ||
        fork.if_false != op_operand(comparison, side))
        return NULL;
    int64_t predicate = op_int_attr(comparison, "predicate");
    bool asks_if_greater = predicate == CMPF_OGT || predicate == CMPF_OGE;
    if (!asks_if_greater && predicate != CMPF_OLT && predicate != CMPF_OLE)
        return NULL;
    return asks_if_greater == (side == 1) ? ARITH_MAXNUMF : ARITH_MINNUMF;
}

/* Reordering changes the iterations in which each branch runs, so both must be
 * safe to speculate. */
static bool follow_condition(ReductionSearch *search, const Op *fork)
{
    if (fork->result_count != 1 ||
        (op_is(fork, SCF_IF) && !either_branch_may_run(search->ranges, fork)))
        return false;
    reach(search, op_result(fork, 0));
    return true;
}

static bool follow_carried(ReductionSearch *search, CarriedValue carried)
{
    if (value_op(carried.result) == value_op(search->carried.result))
        return carried.result == search->carried.result;
    reach(search, carried.current);
    reach(search, carried.result);
    return true;
}

/* For an operand of an scf.while, or of one of its terminators. */
static bool follow_through_while(ReductionSearch *search, const Op *loop, const Use *use)
{
    size_t index = use_index(use);
    if (use->op != while_before(loop)->last) {
        reach(search, block_argument(while_before(loop), index));
        return true;
    }
    if (index == 0)
        return false;
    reach(search, block_argument(while_after(loop), index - 1));
    reach(search, op_result(loop, index - 1));
    return true;
}

static bool follow(ReductionSearch *search, const Use *use)
{
    const Op *user = use->op, *parent = op_parent(user);
    size_t index = use_index(use);
    CarriedValue carried;
    const Op *owner = op_has_trait(user, TERMINATOR) ? parent : user;
    if (op_is(owner, SCF_WHILE))
        return follow_through_while(search, owner, use);
    if (find_carried_by_use(use, &carried))
        return follow_carried(search, carried);
    if (op_is(user, SCF_YIELD) && op_is(parent, SCF_IF))
        reach(search, op_result(parent, index));
    else if (is_fork(user) && index == 0)
        return follow_condition(search, user);
    else if (op_is(user, ARITH_CMPF))
        return add_step(search->reduction, use->op, extremum_of(use));
    else if (op_is(user, ARITH_SELECT) || add_step(search->reduction, use->op, combiner_of(use)))
        reach(search, op_result(user, 0));
    else
        return false;
    return true;
}

/* ---- Where each partial result comes from ---- */

static bool is_partial(const ReductionSearch *search, const Value *value)
{
    return map_has(&search->is_partial, value);
}

/* Whether the value is the absorbing constant: `true` in a chain of `||`, or
 * `false` in one of `&&`. */
static bool is_absorbing(const ReductionSearch *search, const Value *value, bool truth)
{
    const Op *broadcast = value_op_if(value, VECTOR_BROADCAST);
    value = broadcast ? op_operand(broadcast, 0) : value;
    int64_t constant;
    return type_is_bool(value->type) && value_constant_int(value, &constant) &&
           (constant != 0) == truth &&
           combines_with(search->reduction, truth ? ARITH_ORI : ARITH_ANDI);
}

static bool is_partial_or_absorbing(const ReductionSearch *search, const Value *side)
{
    return is_partial(search, side) || is_absorbing(search, side, true) ||
           is_absorbing(search, side, false);
}

static bool fork_contributes_once(const ReductionSearch *search, Fork fork)
{
    if (is_partial(search, fork.condition))
        return !is_partial(search, fork.if_true) && !is_partial(search, fork.if_false) &&
               (is_absorbing(search, fork.if_true, true) ||
                is_absorbing(search, fork.if_false, false));
    /* A comparison that uses a partial result has already been accepted by extremum_of(). */
    const Op *comparison = value_op_if(fork.condition, ARITH_CMPF);
    if (comparison && (is_partial(search, op_operand(comparison, 0)) ||
                       is_partial(search, op_operand(comparison, 1))))
        return !is_partial(search, fork.if_true);
    return is_partial_or_absorbing(search, fork.if_true) &&
           is_partial_or_absorbing(search, fork.if_false);
}

/* Whether the carried value contributes to this value exactly once on every path. */
static bool contributes_once(const ReductionSearch *search, const Value *value)
{
    const Op *op = value_op(value);
    const Op *owner = op ? op : block_parent(value_block(value));
    CarriedValue carried;
    /* What the condition forwards has only the one source through which it was reached. */
    if (op_is(owner, SCF_WHILE))
        return value_block(value) != while_before(owner) ||
               (is_partial(search, op_operand(owner, value->index)) &&
                is_partial(search, op_operand(while_after(owner)->last, value->index)));
    if (!op)
        return true;
    if (find_carried_value(value, &carried))
        return is_partial(search, carried.initial) && is_partial(search, carried.next);
    if (is_fork(op))
        return fork_contributes_once(search, fork_of(value));
    return is_partial(search, op_operand(op, 0)) != is_partial(search, op_operand(op, 1));
}

bool find_reduction(Ranges *ranges, const Op *loop, size_t index, Reduction *reduction)
{
    *reduction = (Reduction){0};
    ReductionSearch search = {ranges, loop_carried_value(loop, index), .reduction = reduction};
    reach(&search, search.carried.current);
    bool holds = true;
    for (size_t i = 0; i < search.partials.count && holds; i++)
        FOR_EACH_USE (use, search.partials.items[i])
            holds = holds && follow(&search, use);
    for (size_t i = 0; i < search.partials.count && holds; i++)
        holds = contributes_once(&search, search.partials.items[i]);
    holds = holds && is_partial(&search, search.carried.next);

    vec_free(&search.partials);
    map_free(&search.is_partial);
    if (!holds)
        vec_free(&reduction->steps);
    return holds;
}

/* ---- Splitting one ---- */

static const Attr *float_identity(const OpDef *combiner, const Type *type)
{
    if (combiner == ARITH_MINNUMF || combiner == ARITH_MAXNUMF)
        return attr_float(type, copysign(NAN, combiner == ARITH_MINNUMF ? 1 : -1));
    if (combiner == ARITH_MINIMUMF || combiner == ARITH_MAXIMUMF)
        return attr_float(type, combiner == ARITH_MINIMUMF ? INFINITY : -INFINITY);
    return attr_float(type, combiner == ARITH_MULF);
}

const Attr *identity_attr(const OpDef *combiner, const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return float_identity(combiner, type);
    if (combiner == ARITH_MAXSI || combiner == ARITH_MINSI) {
        WideInt least = wide_signed_min(type->width);
        return attr_wide_integer(type, combiner == ARITH_MAXSI ? least : wide_not(least));
    }
    bool is_all_ones = combiner == ARITH_ANDI || combiner == ARITH_MINUI;
    return attr_integer(type, is_all_ones ? -1 : combiner == ARITH_MULI);
}

Value *build_neutral(Rewriter *rw, const Reduction *reduction, Value *initial)
{
    const OpDef *combiner = reduction->combiner;
    if (combiner == ARITH_ADDI || combiner == ARITH_XORI || combiner == ARITH_MULI)
        return build_int(rw, initial->type, combiner == ARITH_MULI);
    if (combiner == ARITH_ADDF || combiner == ARITH_MULF)
        return build_float(rw, initial->type, combiner == ARITH_MULF ? 1.0 : -0.0);
    /* The other combiners are idempotent, so the initial value may be combined twice. */
    return initial;
}

void allow_overflow(Rewriter *rw, const OpVec *steps)
{
    for (size_t i = 0; i < steps->count; i++)
        if (op_overflow(steps->items[i]) != 0)
            set_overflow(rw, steps->items[i], 0);
}
