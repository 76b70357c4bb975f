/* Index-set splitting around a *pivot*: the one iteration that touches the element which all the
 * others touch too. In `d[i, j] = min(d[i, j], d[i, k] + d[k, j])` it is j = k. The iterations
 * before it are independent of each other, and so are those after it. */
#include "analysis/memory/accesses.h"
#include "dialect/scf/bounds.h"
#include "passes/licm.h"
#include "rewrites/loops/counters.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/trial.h"
#include "rewrites/loops/vectorize/vectorize.h"

enum {
    MAX_ACCESSES = 32,
};

/* The invariant value, among those that `value` is computed from, that reads as `form`. */
static Value *find_term(Model *model, const Op *loop, Value *value, Linear form, int depth)
{
    enum {
        MAX_DEPTH = 4,
    };
    if (value->type->width == INDEX_WIDTH && value_can_leave(value, loop) &&
        linear_equal(model_read(model, value, ITERATION_SHARED, READ_SUBSCRIPT), form))
        return value;
    const Op *op = depth < MAX_DEPTH ? value_op(value) : NULL;
    Value *term = NULL;
    for (size_t i = 0; op && i < op->operand_count && !term; i++)
        term = find_term(model, loop, op_operand(op, i), form, depth + 1);
    return term;
}

/* The counter's value at which a subscript of `moving` meets that of `fixed`; or NULL. */
static Value *find_meeting(LoopEditor *editor, const Op *loop, const Op *moving, const Op *fixed)
{
    if (access_buffer(moving) != access_buffer(fixed))
        return NULL;
    Model model = model_at(editor_ranges(editor), moving);
    Linear counter = model_counter(&model, for_induction(loop), ITERATION_SHARED);
    Value *pivot = NULL;
    for (size_t i = 0; i < access_indices(fixed).count && !pivot; i++) {
        Value *here = values_at(access_indices(moving), i);
        Value *there = values_at(access_indices(fixed), i);
        if (value_is_invariant(here, loop) || !value_is_invariant(there, loop))
            continue;
        Linear from = model_read(&model, here, ITERATION_SHARED, READ_SUBSCRIPT);
        Linear to = model_read(&model, there, ITERATION_SHARED, READ_SUBSCRIPT);
        pivot = find_term(&model, loop, there, linear_add(counter, linear_subtract(to, from)), 0);
    }
    model_free(&model);
    return pivot;
}

static Value *find_pivot(LoopEditor *editor, const Op *loop)
{
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, loop, loop, &accesses);
    size_t count = MIN(accesses.count, MAX_ACCESSES);
    Value *pivot = NULL;
    for (size_t i = 0; i < count * count && !pivot; i++) {
        const Access *moving = &accesses.items[i / count], *fixed = &accesses.items[i % count];
        if (moving->writes && !fixed->writes && op_is_plain_access(moving->op) &&
            op_is_plain_access(fixed->op))
            pivot = find_meeting(editor, loop, moving->op, fixed->op);
    }
    vec_free(&accesses);
    return pivot;
}

/* Leaves the iterations before the pivot in `loop`, and returns a loop of those after it. */
static Op *cut_out(Rewriter *rw, Op *loop, Value *pivot)
{
    hoist_value(rw, pivot, loop);
    rewriter_before(rw, loop);
    Value *lower = for_lower(loop), *upper = for_upper(loop);
    pivot = build_int_cast(rw, pivot, lower->type, true);
    Value *next = build_binary(rw, ARITH_ADDI, pivot, build_count(rw, loop, 1));
    Value *past = build_select(rw, build_cmpi(rw, CMPI_SLT, pivot, upper), next, upper);
    Value *start = build_binary(rw, ARITH_MAXSI, lower, pivot);
    Value *resumption = build_binary(rw, ARITH_MAXSI, lower, past);
    Value *end = build_binary(rw, ARITH_MINSI, upper, pivot);
    Op *single = append_continuation(rw, loop, start);
    Op *after = append_continuation(rw, single, resumption);
    rewriter_set_operand(rw, loop, 1, end);
    rewriter_set_operand(rw, single, 1, past);
    return after;
}

static bool vectorize_both_sides(LoopEditor *editor, Op *loop, Vectorization how, Op *vectorized[2])
{
    make_counter_plain(editor, loop);
    Value *pivot = find_pivot(editor, loop);
    if (!pivot || !spend_on_copies(editor, loop, 2))
        return false;
    Op *after = cut_out(editor->rw, loop, pivot);
    vectorized[0] = loop_vectorize(editor, loop, how);
    vectorized[1] = vectorized[0] ? loop_vectorize(editor, after, how) : NULL;
    return vectorized[1] != NULL;
}

static bool is_worth_cutting(LoopEditor *editor, const Op *loop, Vectorization how)
{
    if (!op_is(loop, SCF_FOR) || !find_pivot(editor, loop))
        return false;
    /* With the checks off, the whole loop would be accepted even though it needs the cut. */
    size_t conditions = editor->conditions.count;
    bool is_legal = editor->checks != CHECKS_OFF && loop_can_be_vectorized(editor, loop, how);
    editor->conditions.count = conditions;
    return !is_legal && can_make_counter_plain(editor, loop);
}

bool loop_vectorize_in_parts(LoopEditor *editor, Op *loop, Vectorization how, Op *vectorized[2])
{
    if (is_worth_cutting(editor, loop, how)) {
        Trial trial = trial_begin(editor, loop);
        if (trial_end(&trial, vectorize_both_sides(editor, trial.copy, how, vectorized)))
            return true;
    }
    /* If there is a reason to give, it is the one about the loop as written. */
    forget_reasons(editor);
    vectorized[0] = loop_vectorize(editor, loop, how);
    vectorized[1] = NULL;
    return vectorized[0] != NULL;
}
