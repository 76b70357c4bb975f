/* A stencil's tests for the border of its array, such as `x - 1 >= 0`, come out the same way in
 * nearly all iterations. This gives a vector loop's body a second copy without them, and so without
 * their masks and branches. One test for each iteration chooses the copy.
 *
 * It comes after the schedules, because the test would keep the loops inside from being jammed. */
#include "dialect/arith/constants.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/attr_names.h"
#include "lower/kernel/kernel.h"
#include "rewrites/loops/symbolic_ir.h"
#include "rewrites/loops/versions.h"

enum {
    WIDEST_BORDER = 64,
    MAX_BODY_OPS = 20000,
};

typedef struct InteriorPlan {
    Symbolic symbolic;   /* At the start of the body. */
    VEC(Linear) margins; /* In the interior, none is negative. */
    OpVec decided;       /* Comparisons. */
    Map truths;          /* Of those. */
} InteriorPlan;

/* ---- Deciding the comparisons ---- */

static SymbolicRange constant_range(const Attr *lanes)
{
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = 0; i < lanes->elements.count; i++) {
        int64_t lane = attr_int(lanes->elements.items[i]);
        least = MIN(least, lane);
        most = MAX(most, lane);
    }
    return (SymbolicRange){linear_constant(least), linear_constant(most)};
}

/* Over all lanes, and over the loops inside the body. */
static SymbolicRange range_of(Symbolic *symbolic, Value *value)
{
    unsigned width = type_scalar(value->type)->width;
    if (width > 64 || width == 1)
        return ANY_RANGE;
    if (value->type->kind != TYPE_VECTOR)
        return symbolic_range(symbolic, value);
    const Op *op = value_op(value);
    const Attr *constant = value_constant(value);
    if (constant && constant->kind == ATTR_DENSE)
        return constant_range(constant);
    if (op && op_is(op, VECTOR_BROADCAST))
        return range_of(symbolic, op_operand(op, 0));
    if (!op || !op_is(op, ARITH_ADDI) || !value_constant(op_operand(op, 1)))
        return ANY_RANGE;
    SymbolicRange a = range_of(symbolic, op_operand(op, 0)),
                  b = range_of(symbolic, op_operand(op, 1));
    SymbolicRange sum = {linear_add(a.low, b.low), linear_add(a.high, b.high)};
    return symbolic_fits(symbolic, sum.low, width) && symbolic_fits(symbolic, sum.high, width)
               ? sum
               : ANY_RANGE;
}

/* How far below 0 a margin may be, if it is no more than a border's width. A margin that is always
 * negative leaves no interior. */
static int64_t border_width(Symbolic *symbolic, Linear margin)
{
    int64_t width;
    bool is_narrow = linear_is_known(margin) &&
                     symbolic_ceiling(symbolic, linear_scale(margin, -1), WIDEST_BORDER, &width) &&
                     symbolic_fits(symbolic, margin, INDEX_WIDTH) &&
                     !symbolic_at_most(symbolic, margin, linear_constant(-1));
    return is_narrow ? width : INT64_MAX;
}

/* Of two margins that differ by a constant, only the lesser needs a test. */
static void require_margin(InteriorPlan *plan, Linear margin)
{
    for (size_t i = 0; i < plan->margins.count; i++) {
        int64_t excess;
        if (!linear_to_int(linear_subtract(plan->margins.items[i], margin), &excess))
            continue;
        if (excess > 0)
            plan->margins.items[i] = margin;
        return;
    }
    vec_push(&plan->margins, margin);
}

static bool holds_for(IntPredicate predicate, int64_t a, int64_t b)
{
    return cmpi_holds(predicate, wide_from_signed(8, a), wide_from_signed(8, b));
}

/* The interior lies on the side of the comparison that leaves the narrower border. */
static void plan_comparison(InteriorPlan *plan, Op *comparison)
{
    Symbolic *symbolic = &plan->symbolic;
    IntPredicate predicate = (IntPredicate)op_int_attr(comparison, "predicate");
    SymbolicRange sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = range_of(symbolic, op_operand(comparison, i));
    Linear margins[2];
    int64_t widths[2];
    bool truths[2];
    for (int greater = 0; greater < 2; greater++) {
        truths[greater] = holds_for(predicate, !greater, greater);
        bool is_strict = truths[greater] != holds_for(predicate, 0, 0);
        margins[greater] =
            linear_offset(linear_subtract(sides[greater].low, sides[!greater].high), -is_strict);
        widths[greater] = border_width(symbolic, margins[greater]);
    }
    size_t greater = widths[1] < widths[0];
    /* Unsigned numbers compare as signed ones do, as long as the lesser is not negative. */
    int64_t below_zero = predicate >= CMPI_ULT ? border_width(symbolic, sides[!greater].low) : 0;
    if (widths[greater] == INT64_MAX || below_zero == INT64_MAX)
        return;
    if (below_zero != 0)
        require_margin(plan, sides[!greater].low);
    if (widths[greater] != 0)
        require_margin(plan, margins[greater]);
    vec_push(&plan->decided, comparison);
    map_put_int(&plan->truths, comparison, truths[greater]);
}

/* ---- Copying the body ---- */

static Value *build_is_interior(Rewriter *rw, const InteriorPlan *plan)
{
    Value *holds = build_bool(rw, true);
    for (size_t i = 0; i < plan->symbolic.assumed.count; i++) {
        Value *assumed = build_available(rw, plan->symbolic.assumed.items[i]);
        holds = build_binary(rw, ARITH_ANDI, holds, build_is_small(rw, assumed, SMALL_BITS));
    }
    for (size_t i = 0; i < plan->margins.count; i++) {
        Value *margin = build_symbolic(rw, &plan->symbolic, plan->margins.items[i]);
        holds = build_binary(rw, ARITH_ANDI, holds,
                             build_cmpi(rw, CMPI_SGE, margin, build_index(rw, 0)));
    }
    return holds;
}

static void copy_body(Rewriter *rw, Op *loop, const InteriorPlan *plan)
{
    Op *first = for_body(loop)->first, *yield = for_yield(loop);
    rewriter_before(rw, first);
    Op *test = build_if(rw, values_types(op_results(loop)), build_is_interior(rw, plan), true);
    Map mapping = {0};
    for (Op *op = first, *next; op != yield; op = next) {
        next = op->next;
        rewriter_in_body(rw, if_else(test));
        rewriter_clone(rw, op, &mapping);
        rewriter_in_body(rw, if_then(test));
        rewriter_move(rw, op);
    }
    if (loop->result_count != 0) {
        build_yield(rw, op_operands(yield));
        rewriter_in_body(rw, if_else(test));
        rewriter_clone(rw, yield, &mapping);
        rewriter_set_operands(rw, yield, op_results(test));
    }
    map_free(&mapping);
    for (size_t i = 0; i < plan->decided.count; i++) {
        Op *comparison = plan->decided.items[i];
        rewriter_before(rw, comparison);
        Value *truth =
            build_int(rw, op_result_type(comparison), map_get_int(&plan->truths, comparison));
        rewriter_replace_op(rw, comparison, VALUES(truth));
    }
}

static void separate_interior(Rewriter *rw, Op *loop)
{
    Ranges ranges = {0};
    InteriorPlan plan = {.symbolic = symbolic_at(&ranges, for_body(loop)->first, true)};
    size_t size = 0;
    FOR_EACH_NESTED_OP (op, loop) {
        if (++size <= MAX_BODY_OPS && op_is(op, ARITH_CMPI))
            plan_comparison(&plan, op);
    }
    if (size <= MAX_BODY_OPS && plan.margins.count != 0)
        copy_body(rw, loop, &plan);
    symbolic_free(&plan.symbolic);
    vec_free(&plan.margins);
    vec_free(&plan.decided);
    map_free(&plan.truths);
    ranges_free(&ranges);
}

void separate_interiors(Rewriter *rw, Op *module)
{
    OpVec loops = {0};
    if (op_may_exist(rw->context, VECTOR_BROADCAST))
        op_collect(module, SCF_FOR, &loops);
    for (size_t i = 0; i < loops.count; i++) {
        if (!op_find_attr(loops.items[i], BORDERS_ATTR))
            continue;
        rewriter_set_attr(rw, loops.items[i], BORDERS_ATTR, NULL);
        separate_interior(rw, loops.items[i]);
    }
    vec_free(&loops);
}
