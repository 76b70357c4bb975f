/* Applies transform ops one after another, and handles their failures. */
#include "transform/interpreter/state.h"

#include "ir/parser.h"

/* A schedule may apply this many ops, and some more for each op of the payload. */
enum {
    BASE_STEPS = 1000000,
    STEPS_PER_PAYLOAD_OP = 1000,
};

/* ---- What ops may ask for ---- */

Context *interp_context(const Interp *interp)
{
    return interp->context;
}

Rewriter *interp_rewriter(Interp *interp)
{
    return &interp->rw;
}

Listener *interp_listener(Interp *interp)
{
    return &interp->listener;
}

Op *interp_payload(const Interp *interp)
{
    return interp->run->payload;
}

SymbolTables *interp_symbols(Interp *interp)
{
    return &interp->analysis.symbols;
}

void interp_write(Interp *interp, Str text)
{
    const ContextSettings *settings = context_settings(interp->context);
    if (settings->write_output)
        settings->write_output(settings->output_data, text);
}

Arena *interp_arena(Interp *interp)
{
    return &interp->scratch;
}

EntityList *interp_get_all(Interp *interp, Values handles)
{
    EntityList *lists = ARENA_ARRAY(&interp->scratch, EntityList, handles.count);
    for (size_t i = 0; i < handles.count; i++)
        lists[i] = interp_get(interp, values_at(handles, i));
    return lists;
}

/* ---- One op ---- */

static Outcome check_no_repeats(Interp *interp, const Op *op, size_t operand)
{
    HandleKind kind = handle_kind(op_operand(op, operand)->type);
    EntityList entities = interp_operand(interp, op, operand);
    if (kind == HANDLE_PARAMS || entities.count < 2)
        return OUTCOME_SUCCESS;
    Map seen = {0};
    size_t i = 0;
    while (i < entities.count && map_add(&seen, entities.items[i].op))
        i++;
    map_free(&seen);
    if (i == entities.count)
        return OUTCOME_SUCCESS;

    fail_silenceably(interp, op,
                     "a handle passed as operand #%zu and consumed by this operation points to a "
                     "payload entity more than once",
                     operand);
    if (kind == HANDLE_OPS)
        failure_note(interp, op_place(entities.items[i].op), "repeated target op");
    else
        failure_note(interp, value_place(entities.items[i].value), "repeated target value");
    return OUTCOME_SILENCEABLE;
}

static Outcome check_inner_ops_first(Interp *interp, const Op *op, EntityList targets)
{
    Map seen = {0};
    const Op *ancestor = NULL;
    size_t i = 0;
    for (; targets.count > 1 && i < targets.count && !ancestor; i++) {
        ancestor = op_parent(targets.items[i].op);
        while (ancestor && !map_has(&seen, ancestor))
            ancestor = op_parent(ancestor);
        map_add(&seen, targets.items[i].op);
    }
    map_free(&seen);
    if (!ancestor)
        return OUTCOME_SUCCESS;
    fail_definitely(interp, op,
                    "transform operation consumes a handle pointing to an ancestor payload "
                    "operation before its descendant");
    failure_note(interp, op_place(ancestor), "ancestor payload op");
    failure_note(interp, op_place(targets.items[i - 1].op), "descendant payload op");
    return OUTCOME_DEFINITE;
}

/* Left to right, so that consuming one operand can invalidate the next. */
static Outcome take_operands(Interp *interp, const Op *op, const TransformOp *transform)
{
    bool is_strict = !interp->run->skip_expensive_checks;
    bool allows_repeats = transform->flags & TRANSFORM_ALLOWS_REPEATS;
    for (size_t i = 0; allows_repeats && i < op->operand_count; i++)
        if (!handle_check(interp, op, op_operand(op, i), is_strict))
            return OUTCOME_DEFINITE;

    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < op->operand_count; i++) {
        if (!allows_repeats && !handle_check(interp, op, op_operand(op, i), is_strict))
            return OUTCOME_DEFINITE;
        if (!transform_consumes(op, i, interp_symbols(interp)))
            continue;
        handle_consume(interp, op, i);
        if (is_strict && !allows_repeats && outcome == OUTCOME_SUCCESS)
            outcome = check_no_repeats(interp, op, i);
    }
    return outcome;
}

static Outcome apply_to_each(Interp *interp, const Op *op, const TransformOp *transform)
{
    EntityList targets = interp_operand(interp, op, 0);
    if (targets.count == 0 && (transform->flags & TRANSFORM_NEEDS_TARGET))
        return fail_on_empty_handle(interp, op, 0);
    if (!interp->run->skip_expensive_checks && transform_consumes(op, 0, interp_symbols(interp)) &&
        check_inner_ops_first(interp, op, targets) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;

    Outcome worst = OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && worst != OUTCOME_DEFINITE; i++) {
        Op *target = targets.items[i].op;
        if (op_is_erased(target))
            continue;
        if (target->block)
            rewriter_before(&interp->rw, target);
        Outcome outcome = transform->apply_each(interp, op, target);
        worst = MAX(worst, outcome);
    }
    return worst;
}

static Outcome apply_once(Interp *interp, const Op *op, const TransformOp *transform)
{
    Outcome outcome = transform->apply(interp, op);
    if (outcome == OUTCOME_SILENCEABLE && !(transform->flags & TRANSFORM_KEEPS_RESULTS))
        for (size_t i = 0; i < op->result_count; i++)
            handle_clear(interp, op_result(op, i));
    return outcome;
}

static void warn_if_no_loops(Interp *interp, const Op *op)
{
    if (!schedule_settings(interp->context)->extra_warnings ||
        interp_operand(interp, op, 0).count != 0)
        return;
    Diag *warning = diag_warning(context_sink(interp->context), op_place(op),
                                 "'%s' got an empty handle, so it changes nothing", op_name(op));
    diag_note(warning, value_place(op_operand(op, 0)), "the handle comes from here");
}

static Outcome dispatch(Interp *interp, const Op *op, const TransformOp *transform)
{
    Outcome outcome = take_operands(interp, op, transform);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    if (transform->flags & TRANSFORM_LOOP_REWRITE) {
        if (!(transform->flags & TRANSFORM_NEEDS_TARGET))
            warn_if_no_loops(interp, op);
        analysis_forget_callees(&interp->analysis);
    }

    interp->untracked.count = 0;
    outcome =
        transform->apply ? apply_once(interp, op, transform) : apply_to_each(interp, op, transform);
    if (outcome == OUTCOME_SUCCESS && interp->untracked.count != 0 &&
        (transform->flags & TRANSFORM_REPORTS_TRACKING) &&
        !op_has_attr(op, SILENCE_TRACKING_FAILURES))
        outcome = check_tracking(interp, op);
    return outcome;
}

/* Sequences cannot recurse, but a few that each include the next twice would still run for years.
 * Most schedules never pass the base, so the payload is measured only then. */
static Outcome count_step(Interp *interp, const Op *op)
{
    ScheduleSettings *settings = schedule_settings(interp->context);
    if (++settings->steps <= BASE_STEPS)
        return OUTCOME_SUCCESS;
    if (settings->step_limit == 0)
        settings->step_limit =
            BASE_STEPS + ((uint64_t)STEPS_PER_PAYLOAD_OP * op_count_nested(interp_payload(interp)));
    if (settings->steps <= settings->step_limit)
        return OUTCOME_SUCCESS;
    return fail_definitely(interp, op, "the schedule applies more than its limit of %llu ops",
                           (unsigned long long)settings->step_limit);
}

/* Leaves the errors of a silenceable failure in the container's sink. */
static Outcome apply_op(Interp *interp, const Op *op)
{
    const TransformOp *transform = transform_interface(op);
    if (!transform || !(transform->apply || transform->apply_each))
        return fail_definitely(interp, op, "'%s' is not an op that a schedule can run",
                               op_name(op));
    if (interp->running.count >= MAX_NESTING)
        return fail_definitely(interp, op, "the schedule nests more than %d deep", MAX_NESTING);
    if (count_step(interp, op) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;

    Observer *observer = interp->observer;
    if (observer && observer->before)
        observer->before(observer, interp, op);
    Arena scratch = interp->scratch;
    DiagSink earlier = interp->failure;
    interp->failure = (DiagSink){0};
    vec_push(&interp->running, op);
    for (size_t i = 0; i < op->result_count; i++)
        handle_open(interp, op_result(op, i));

    Outcome outcome = dispatch(interp, op, transform);
    for (size_t i = 0; i < op->result_count && outcome != OUTCOME_DEFINITE; i++)
        if (!handle_seal(interp, op_result(op, i)))
            outcome = OUTCOME_DEFINITE;
    drop_repeated_failures(interp);

    if (observer && observer->after)
        observer->after(observer, interp, op, outcome, &interp->failure);
    interp->running.count--;
    if (outcome == OUTCOME_SILENCEABLE)
        diag_sink_move(&interp->failure, &earlier);
    diag_sink_clear(&interp->failure);
    interp->failure = earlier;
    interp->last_error = NULL;
    arena_rewind(&interp->scratch, scratch);
    return outcome;
}

/* ---- One block ---- */

static Outcome bind_arguments(Interp *interp, const Op *container, const Block *body,
                              const EntityList *arguments)
{
    for (size_t i = 0; i < interp->running.count; i++)
        if (interp->running.items[i]->block == body)
            return fail_definitely(interp, container, "recursion not allowed in named sequences");
    for (size_t i = 0; i < body->arguments.count; i++) {
        const Value *argument = block_argument(body, i);
        Handle *handle = handle_open(interp, argument);
        interp_add_all(interp, argument, arguments[i]);
        if (!handle_seal(interp, argument))
            return OUTCOME_DEFINITE;
        handle_catch_up(interp, handle);
    }
    return OUTCOME_SUCCESS;
}

static bool is_matcher(const Op *op)
{
    const TransformOp *transform = transform_interface(op);
    return transform && (transform->flags & TRANSFORM_MATCHER);
}

/* For the op that has failed, and those after it, which do not run. */
static void empty_results_from(Interp *interp, const Op *failed)
{
    for (const Op *op = failed; op; op = op->next)
        for (size_t i = 0; i < op->result_count; i++)
            if (op == failed)
                handle_clear(interp, op_result(op, i));
            else
                handle_open(interp, op_result(op, i));
}

static Outcome run_ops(Interp *interp, const Op *container, const Block *body, BodyMode mode,
                       EntityList **yielded)
{
    Outcome result = OUTCOME_SUCCESS;
    const Op *op = body->first;
    for (; op != body->last; op = op->next) {
        if (mode == BODY_MATCHES && !is_matcher(op))
            return fail_definitely(
                interp, op, "expected operations in the match part to implement MatchOpInterface");
        Outcome outcome = apply_op(interp, op);
        if (outcome == OUTCOME_SILENCEABLE && mode == BODY_STOPS) {
            silence_failure(interp, container);
            empty_results_from(interp, op);
            op = body->last;
            break;
        }
        if (outcome == OUTCOME_SILENCEABLE && mode == BODY_SUPPRESSES)
            silence_failure(interp, container);
        else if (outcome == OUTCOME_SILENCEABLE && mode == BODY_COLLECTS)
            result = outcome;
        else if (outcome != OUTCOME_SUCCESS)
            return outcome;
    }
    for (size_t i = 0; i < op->operand_count; i++)
        if (!handle_check(interp, op, op_operand(op, i), false))
            return OUTCOME_DEFINITE;
    *yielded = interp_get_all(interp, op_operands(op));
    return result;
}

Outcome run_body(Interp *interp, const Op *container, const Block *body,
                 const EntityList *arguments, BodyMode mode, EntityList **yielded)
{
    size_t outer_handles = interp->live_handles.count;
    Outcome outcome = bind_arguments(interp, container, body, arguments);
    if (outcome == OUTCOME_SUCCESS) {
        Observer *observer = interp->observer;
        if (observer && observer->entered)
            observer->entered(observer, interp, container, body, mode == BODY_MATCHES);
        outcome = run_ops(interp, container, body, mode, yielded);
        if (observer && observer->left)
            observer->left(observer, interp, body, outcome);
    }
    handles_close(interp, outer_handles);
    return outcome;
}

Outcome run_body_for_results(Interp *interp, const Op *container, const Block *body,
                             const EntityList *arguments, BodyMode mode)
{
    EntityList *yielded = NULL;
    Outcome outcome = run_body(interp, container, body, arguments, mode, &yielded);
    for (size_t i = 0; yielded && i < container->result_count; i++)
        interp_add_all(interp, op_result(container, i), yielded[i]);
    return outcome;
}

void add_pattern_table(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    pattern_set_add(patterns, op_def(self)->data);
}
