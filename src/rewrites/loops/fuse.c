/* Fusion of two sibling loops. The target moves to the source, past whatever stands between them,
 * and then their iterations interleave. Both steps must keep every dependence. */
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "ir/fold.h"
#include "ir/interfaces/ownership.h"
#include "ir/value_names.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/ordering.h"

static bool is_defined_before(const Value *value, const Op *op)
{
    return value->is_argument || value_block(value) != op->block ||
           op_is_before(value_op(value), op);
}

const char *sibling_obstacle(const Op *target, const Op *source, const Op **at)
{
    *at = NULL;
    if (target == source)
        return "target and source need to be different loops";
    if (!target->block || target->block != source->block)
        return "target and source are not in the same block";
    for (size_t i = 0; op_is_before(target, source) && i < target->result_count; i++) {
        FOR_EACH_USE (use, op_result(target, i)) {
            const Op *user = op_ancestor_in(use->op, source->block);
            *at = use->op == source ? target : use->op;
            if (user && (user == source || op_is_before(user, source)))
                return "user of results of target should be properly dominated by source";
        }
    }
    FOR_EACH_NESTED_OP (op, target) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Value *operand = op_operand(op, i);
            if (is_defined_before(operand, source) && value_op(operand) != source)
                continue;
            *at = op == target ? value_op(operand) : op;
            return op == target ? "operands of target should be properly dominated by source"
                                : "values used inside regions of target should be properly "
                                  "dominated by source";
        }
    }
    return NULL;
}

bool must_fuse_downward(const Op *target, const Op *source)
{
    const Op *at;
    if (!sibling_obstacle(target, source, &at) || sibling_obstacle(source, target, &at))
        return false;
    for (const Op *op = source; op && op_is_before(op, target); op = op->next)
        if (op->result_count == 1 && type_is_copy_on_write(op_result_type(op)))
            return true;
    return false;
}

/* ---- Deciding ---- */

static bool same_lists(MixedList a, MixedList b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!mixed_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

static bool have_same_bounds(const Op *first, const Op *second)
{
    if (op_def(first) != op_def(second) || (!op_is(first, SCF_FOR) && !op_is(first, SCF_FORALL)))
        return false;
    LoopBounds a = loop_bounds(first), b = loop_bounds(second);
    return same_lists(a.lower, b.lower) && same_lists(a.upper, b.upper) &&
           same_lists(a.step, b.step) &&
           type_lists_equal(values_types(a.inductions), values_types(b.inductions)) &&
           op_find_attr(first, "unsignedCmp") == op_find_attr(second, "unsignedCmp") &&
           op_find_attr(first, "mapping") == op_find_attr(second, "mapping");
}

static Linear read_for(Model *model, const Op *loop, const Value *bound)
{
    return model_read(model, bound, ITERATION_SHARED,
                      for_is_unsigned(loop) ? READ_UNSIGNED : READ_SIGNED);
}

static Linear read_span(Model *model, const Op *loop)
{
    Linear lower = read_for(model, loop, for_lower(loop));
    return linear_subtract(read_for(model, loop, for_upper(loop)), lower);
}

bool loops_have_same_iterations(Ranges *ranges, const Op *target, const Op *source)
{
    if (have_same_bounds(target, source))
        return true;
    int64_t step, other_step;
    uint64_t trips, other_trips;
    if (!op_is(target, SCF_FOR) || !op_is(source, SCF_FOR) || !for_scaled_step(target, 1, &step) ||
        !for_scaled_step(source, 1, &other_step))
        return false;
    if (for_constant_trips(target, &trips) && for_constant_trips(source, &other_trips))
        return trips == other_trips;
    Model model = model_at(ranges, source);
    Linear a = linear_scale(read_span(&model, target), other_step);
    Linear b = linear_scale(read_span(&model, source), step);
    bool is_same = model_proves_at_most(&model, a, b) && model_proves_at_most(&model, b, a);
    model_free(&model);
    return is_same;
}

/* A positive multiple of how many iterations the later loop is ahead of the earlier one. */
static Linear iterations_ahead(Model *model, const Op *earlier, const Op *later, size_t dimension)
{
    const Value *first = loop_dimension(earlier, dimension).counter;
    const Value *second = loop_dimension(later, dimension).counter;
    int64_t step, later_step;
    if (have_same_bounds(earlier, later))
        return model_distance(model, first, second);
    if (!for_scaled_step(earlier, 1, &step) || !for_scaled_step(later, 1, &later_step))
        return UNKNOWN_LINEAR;
    Linear a = model_counter(model, first, ITERATION_FIRST);
    Linear b = model_counter(model, second, ITERATION_SECOND);
    a = linear_subtract(a, read_for(model, earlier, for_lower(earlier)));
    b = linear_subtract(b, read_for(model, later, for_lower(later)));
    return linear_combine(&b, step, &a, -later_step);
}

/* After fusion, iteration i of the later loop runs before the earlier loop's iterations after
 * i; in a parallel loop, perhaps before any but i. `data` says whether the later loop's body
 * is to come first. */
static bool fusion_swaps(const Reordering *self, Model *model, const Access *first,
                         const Access *second)
{
    (void)first, (void)second;
    Linear zero = linear_constant(0);
    for (size_t i = 0; i < loop_rank(self->scopes[0]); i++) {
        Linear ahead = iterations_ahead(model, self->scopes[0], self->scopes[1], i);
        if (try_below(model, ahead, zero) ||
            (op_is_parallel_loop(self->scopes[0]) && try_below(model, zero, ahead)))
            return true;
        model_assume_equal(model, ahead, zero);
    }
    return *(const bool *)self->data && order_is_possible(model);
}

/* An array, or a box that holds it, is released right after the last loop that reads it. That can
 * wait until the fused loop has run: at worst, an update in between then copies the array. */
static bool is_release(const Op *op)
{
    return released_value(op) && op->result_count == 0;
}

static bool may_pass_ops_between(LoopEditor *editor, const Op *target, const Op *earlier,
                                 const Op *later)
{
    for (const Op *op = earlier->next; op != later; op = op->next) {
        if (is_release(op))
            continue;
        Reordering move = {{target == earlier ? target : op, target == earlier ? op : target},
                           always_swaps,
                           .mixes_iterations = true,
                           .start = earlier};
        if (!require_order_kept(editor, &move))
            return refuse(editor, op, "this stands between the two loops");
    }
    return true;
}

/* The later loop moves ahead of the earlier loop's guards. Whichever loop moves also crosses the
 * ops between the two. */
static bool may_pass_guards(LoopEditor *editor, const Op *target, const Op *earlier,
                            const Op *later)
{
    const Op *guard = find_guard_in(editor, earlier);
    for (const Op *op = earlier->next; op != later; op = op->next) {
        if (target == later && !guard)
            guard = find_guard_in(editor, op);
        else if (target == earlier && guard && !is_release(op) &&
                 !require_independent_of_guard(editor, guard, op, earlier))
            return false;
    }
    return !guard ||
           require_independent_of_guard(editor, guard, later, target == earlier ? later : earlier);
}

/* MLIR puts the target's body first even if it was the later loop. So do we, where that is right
 * and needs no further test. */
static bool may_fuse(LoopEditor *editor, const Op *target, const Op *source, bool *target_leads)
{
    bool is_earlier = op_is_before(target, source);
    const Op *earlier = is_earlier ? target : source, *later = is_earlier ? source : target;
    bool later_leads = false;
    Reordering fusion = {{earlier, later}, fusion_swaps, true, .data = &later_leads};
    if (!require_order_kept(editor, &fusion) ||
        !may_pass_ops_between(editor, target, earlier, later) ||
        !may_pass_guards(editor, target, earlier, later))
        return false;
    later_leads = true;
    Conflict conflict;
    size_t conditions = editor->conditions.count;
    *target_leads = is_earlier || (!find_conflict(editor, &fusion, &conflict) &&
                                   editor->conditions.count == conditions);
    editor->conditions.count = conditions;
    return true;
}

/* ---- Rewriting ---- */

/* Makes `loop` count as `model` does, which has as many iterations. */
static void adopt_bounds(Rewriter *rw, Op *loop, const Op *model)
{
    Value *lower = for_lower(loop), *step = for_step(loop);
    Value *counter = begin_recount(rw, loop, for_lower(model), for_upper(model), for_step(model));
    Value *number =
        build_int_cast(rw, build_iterations_before(rw, model, counter), lower->type, false);
    Value *offset = folded(rw, build_binary(rw, ARITH_MULI, number, step));
    finish_recount(rw, loop, folded(rw, build_binary(rw, ARITH_ADDI, offset, lower)));
}

/* Moves a loop's ops to the end of the fused body, and appends what it yields. */
static void move_body(Rewriter *rw, Op *loop, Op *fused, size_t first_carried, ValueVec *yielded)
{
    Block *from = op_body(loop, 0), *into = op_body(fused, 0);
    size_t inductions = from->arguments.count - loop->result_count;
    for (size_t i = 0; i < from->arguments.count; i++)
        rewriter_replace_uses(rw, block_argument(from, i),
                              block_argument(into, i < inductions ? i : first_carried + i));
    rewriter_in_body(rw, into);
    while (from->first != from->last)
        rewriter_move(rw, from->first);
    values_append(yielded, op_operands(from->last));
    if (!op_is(loop, SCF_FORALL))
        return;
    rewriter_at_end(rw, op_body(into->last, 0));
    while (op_body(from->last, 0)->first)
        rewriter_move(rw, op_body(from->last, 0)->first);
}

/* Moves the releases between the two loops to after the later one. */
static void delay_releases(Rewriter *rw, const Op *earlier, Op *later)
{
    for (Op *op = later->previous, *previous; op != earlier; op = previous) {
        previous = op->previous;
        if (is_release(op)) {
            rewriter_after(rw, later);
            rewriter_move(rw, op);
        }
    }
}

static Op *build_empty_fused(Rewriter *rw, const Op *first, const Op *second, const Op *source)
{
    ValueVec inits = {0};
    values_append(&inits,
                  values_drop(op_operands(first), first->operand_count - first->result_count));
    values_append(&inits,
                  values_drop(op_operands(second), second->operand_count - second->result_count));
    Op *fused;
    if (op_is(source, SCF_FORALL)) {
        LoopBounds bounds = loop_bounds(source);
        fused = build_forall(rw, bounds.lower, bounds.upper, bounds.step, VALUES_IN(inits));
        rewriter_set_attr(rw, fused, "mapping", op_attr(source, "mapping"));
    } else {
        fused =
            build_for(rw, for_lower(source), for_upper(source), for_step(source), VALUES_IN(inits));
        for_set_unsigned(rw, fused, for_is_unsigned(source));
        if (op_is_marked_parallel(first) || op_is_marked_parallel(second))
            rewriter_set_attr(rw, fused, PARALLEL_ATTR, attr_unit(rw->context));
        value_copy_names(for_induction(fused), for_induction(source));
    }
    vec_free(&inits);
    return fused;
}

Op *loop_fuse(LoopEditor *editor, Op *target, Op *source)
{
    bool target_leads;
    if (!may_fuse(editor, target, source, &target_leads))
        return NULL;
    bool is_earlier = op_is_before(target, source);
    keep_as_written(editor, is_earlier ? target : source, is_earlier ? source : target);
    Rewriter *rw = editor->rw;
    if (is_earlier)
        delay_releases(rw, target, source);
    if (!have_same_bounds(target, source))
        adopt_bounds(rw, target, source);
    Op *first = target_leads ? target : source, *second = target_leads ? source : target;
    rewriter_after(rw, source);
    Op *fused = build_empty_fused(rw, first, second, source);

    ValueVec yielded = {0};
    size_t count = first->result_count;
    move_body(rw, first, fused, 0, &yielded);
    move_body(rw, second, fused, count, &yielded);
    if (yielded.count != 0)
        build_yield(rw, VALUES_IN(yielded));
    vec_free(&yielded);
    rewriter_replace_op(rw, first, values_slice(op_results(fused), 0, count));
    rewriter_replace_op(rw, second, values_drop(op_results(fused), count));
    return fused;
}
