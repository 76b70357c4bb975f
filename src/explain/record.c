/* The observer that turns the interpreter's events into steps. */
#include "explain/trace.h"

#include "analysis/names.h"
#include "dialect/reussir/reussir.h"
#include "ir/symbols.h"
#include "transform/core/core.h"

enum {
    MAX_STEPS = 2000,   /* After these, only the way to a failure is kept. */
    MAX_REJECTIONS = 2, /* Failed matches shown for one op. The rest are only counted. */
    MAX_SCOPE = 200,    /* Handles shown in scope: the latest ones. */
    MAX_MESSAGES = 40,
    MAX_OP_LINES = 12,
};

/* Whether it is the body of the sequence that the front end makes to call the inline schedules.
 * The user did not write that, so the trace leaves it out. */
static bool is_generated(const Trace *trace, const Block *block)
{
    const Op *sequence = block_parent(block);
    return op_is(sequence, TRANSFORM_NAMED_SEQUENCE) &&
           symbol_name(sequence) == trace->inline_entry;
}

/* Whether the step is worth the payload's snapshots and the other handles' states. */
static bool is_detailed(const Step *step)
{
    return !step->is_matching && step->index < MAX_STEPS;
}

/* ---- Messages ---- */

static void add_message(Trace *trace, Step *step, Diag *diag)
{
    Message message = {diag->severity, diag->place,
                       arena_format(&trace->arena, "%s", text_string(&diag->message))};
    if (step->messages.count < MAX_MESSAGES)
        vec_push_in(&trace->arena, &step->messages, message);
    else
        step->hidden_messages++;
    for (size_t i = 0; i < diag->notes.count; i++)
        add_message(trace, step, diag->notes.items[i]);
}

/* Gives the open step whatever has been reported since the last event. */
static void take_diagnostics(Trace *trace)
{
    const DiagSink *sink = context_sink(trace->context);
    for (size_t i = trace->seen_diagnostics; trace->open && i < sink->diags.count; i++)
        add_message(trace, trace->open, sink->diags.items[i]);
    trace->seen_diagnostics = sink->diags.count;
}

/* ---- Steps ---- */

static Step *begin_step(Trace *trace, const Op *op, const Block *body)
{
    take_diagnostics(trace);
    Step *parent = trace->open, *step = ARENA_NEW(&trace->arena, Step);
    *step = (Step){op,
                   body,
                   parent,
                   trace->steps.count,
                   .depth = parent ? parent->depth + 1 : 0,
                   .is_matching = parent && parent->is_matching};
    vec_push(&trace->steps, step);
    trace->open = step;
    return step;
}

static bool is_kept(const Trace *trace, const Step *step)
{
    return step->index < trace->steps.count && trace->steps.items[step->index] == step;
}

/* If it lies past MAX_STEPS, drops a step that has just ended, with the steps inside it. */
static void hide_past_limit(Trace *trace, const Step *step)
{
    if (step->index < MAX_STEPS)
        return;
    for (size_t i = step->index; i < trace->steps.count; i++)
        trace->hidden_steps += !trace->steps.items[i]->body;
    trace->steps.count = step->index;
}

static void end_step(Trace *trace, Step *step, Outcome outcome)
{
    take_diagnostics(trace);
    step->outcome = outcome;
    step->after = is_detailed(step) ? payload_view(&trace->payload) : step->before;
    trace->open = step->parent;
    trace->last_ended = step;
    if (outcome == OUTCOME_SUCCESS)
        hide_past_limit(trace, step);
}

static View view_for(Trace *trace, const Step *step)
{
    return is_detailed(step) ? payload_view(&trace->payload) : trace->payload.view;
}

static void watch_handle(Trace *trace, Interp *interp, const Value *handle, bool may_change)
{
    OpVec ops = {0};
    if (is_detailed(trace->open))
        handle_ops(interp, handle, &ops);
    for (size_t i = 0; i < ops.count; i++)
        payload_watch(&trace->payload, ops.items[i], may_change);
    vec_free(&ops);
}

/* A result that the schedule does not even name. */
static bool is_unwanted(const Value *handle)
{
    return !handle->is_argument && !value_is_used(handle) &&
           op_has_trait(value_op(handle), OPTIONAL_TYPES) && !written_name(handle);
}

static void add_given(Trace *trace, Interp *interp, Values handles)
{
    for (size_t i = 0; i < handles.count; i++) {
        if (is_unwanted(values_at(handles, i)))
            continue;
        const HandleState *state = handle_bound(trace, interp, values_at(handles, i));
        vec_push_in(&trace->arena, &trace->open->given, state);
        watch_handle(trace, interp, values_at(handles, i), false);
    }
}

/* The results of an op around this step are in scope, but are still being filled. */
static bool is_bound(const Trace *trace, const Step *step, const Value *handle)
{
    for (step = step->parent; step; step = step->parent)
        if (step->op == value_op(handle))
            return false;
    return !is_generated(trace, value_block(handle));
}

static void survey_scope(Trace *trace, Interp *interp, Step *step)
{
    ValueVec live = {0};
    interp_live_handles(interp, &live);
    size_t room = is_detailed(step) ? MAX_SCOPE : 0;
    for (size_t i = live.count - MIN(live.count, room); i < live.count; i++) {
        bool is_missing = step->outcome == OUTCOME_DEFINITE && value_op(live.items[i]) == step->op;
        if (is_missing || is_unwanted(live.items[i]) || !is_bound(trace, step, live.items[i]))
            continue;
        const HandleState *state = handle_now(trace, interp, live.items[i]);
        vec_push_in(&trace->arena, &step->scope, state);
    }
    vec_free(&live);
}

/* ---- Ops ---- */

/* An op's text runs up to the next op, but for blank lines and comments, or to its first region. */
static uint32_t last_line_of(const Op *op, Place place)
{
    const Block *body = op->region_count != 0 ? op_body(op, 0) : NULL;
    bool is_container = body && body->last && op_has_trait(body->last, TERMINATOR);
    Place next = op_place(op->next);
    uint32_t line = place.line;
    while (!is_container && place.source && next.source == place.source && line + 1 < next.line &&
           line < place.line + MAX_OP_LINES) {
        Str text = str_trim(source_line(place.source, line + 1));
        if (text.length == 0 || str_starts_with(text, "//"))
            break;
        line++;
    }
    return line;
}

static void before_op(Observer *self, Interp *interp, const Op *op)
{
    Trace *trace = (Trace *)self;
    if (is_generated(trace, op->block))
        return;
    Step *step = begin_step(trace, op, NULL);
    step->title = op_name(op);
    step->place = op_place(op);
    step->last_line = last_line_of(op, step->place);
    bool is_reader = transform_interface(op)->flags & TRANSFORM_MATCHER;
    for (size_t i = 0; i < op->operand_count; i++) {
        bool consumes = transform_consumes(op, i, interp_symbols(interp));
        const HandleState *state = handle_now(trace, interp, op_operand(op, i));
        HandleStates *operands = consumes ? &step->consumed : &step->read;
        vec_push_in(&trace->arena, state->why_stale ? &step->stale : operands, state);
        watch_handle(trace, interp, op_operand(op, i),
                     consumes || (op->result_count == 0 && !is_reader));
    }
    step->before = view_for(trace, step);

    OpVec targets = {0};
    if (step->consumed.count != 0)
        handle_ops(interp, op_operand(op, 0), &targets);
    if (trace->form == TRACE_PAGE && is_detailed(step) && targets.count != 0 &&
        (transform_interface(op)->flags & TRANSFORM_LOOP_REWRITE))
        picture_begin(&trace->artist, &step->picture, targets.items[0]);
    for (size_t i = 0; op_is(op, TRANSFORM_ALTERNATIVES) && i < targets.count; i++)
        vec_push_in(&trace->arena, &step->originals, targets.items[i]);
    if (op_is(op, TRANSFORM_ALTERNATIVES) && op->operand_count == 0)
        vec_push_in(&trace->arena, &step->originals, interp_payload(interp));
    vec_free(&targets);
}

/* A container passes on the errors of what it ran. They are shown where they arose. */
static bool is_passed_on(const Trace *trace, const Step *step, Diag *error)
{
    for (size_t i = step->index + 1; i < trace->steps.count; i++) {
        const Step *inner = trace->steps.items[i];
        for (size_t k = 0; !inner->catcher && k < inner->messages.count; k++)
            if (str_is(text_str(&error->message), inner->messages.items[k].text))
                return true;
    }
    return false;
}

static void after_op(Observer *self, Interp *interp, const Op *op, Outcome outcome,
                     const DiagSink *failure)
{
    Trace *trace = (Trace *)self;
    if (is_generated(trace, op->block))
        return;
    Step *step = trace->open;
    step->outcome = outcome;
    take_diagnostics(trace);
    for (size_t i = 0; i < failure->diags.count && outcome == OUTCOME_SILENCEABLE; i++)
        if (!is_passed_on(trace, step, failure->diags.items[i]))
            add_message(trace, step, failure->diags.items[i]);
    if (outcome != OUTCOME_DEFINITE)
        add_given(trace, interp, op_results(op));
    survey_scope(trace, interp, step);
    picture_finish(&trace->artist, &step->picture);
    end_step(trace, step, outcome);
}

static const char *verdict_text(Trace *trace, Verdict verdict, const char *conditions)
{
    if (verdict == VERDICT_TESTED)
        return arena_format(&trace->arena, "legal under a run-time test that %s", conditions);
    if (verdict == VERDICT_ROUNDS)
        return "legal, but rounding may change";
    return verdict == VERDICT_LEGAL ? "proved legal" : "refused";
}

static void on_judged(Observer *self, Interp *interp, const Op *op, const Op *target,
                      Verdict verdict, const char *conditions, BrokenDependence broken)
{
    (void)interp;
    Trace *trace = (Trace *)self;
    Step *step = trace->open;
    if (!step || step->op != op)
        return;
    /* The label has no trip count, which would be the one after the rewrite. */
    Judgement judgement = {verdict,
                           verdict_text(trace, verdict, conditions),
                           {op_number(&trace->payload, target), op_name(target), op_place(target)}};
    vec_push_in(&trace->arena, &step->judgements, judgement);
    if (verdict == VERDICT_REFUSED && trace->form == TRACE_PAGE && is_detailed(step) &&
        (transform_interface(op)->flags & TRANSFORM_LOOP_REWRITE))
        picture_refusal(&trace->artist, &step->picture, op, target, broken);
}

/* ---- Blocks ---- */

static const char *title_of_run(Trace *trace, const Step *step, bool is_matcher)
{
    const Op *owner = block_parent(step->body);
    Arena *arena = &trace->arena;
    if (!step->parent && step->op != owner)
        return "inline schedule";
    if (op_is(owner, TRANSFORM_NAMED_SEQUENCE))
        return arena_format(arena, "%s @%s",
                            step->op == owner ? "schedule"
                            : is_matcher      ? "matcher"
                                              : "sequence",
                            symbol_name(owner));
    if (op_is(owner, TRANSFORM_FOREACH) && step->parent)
        return arena_format(arena, "iteration %zu", step->parent->runs);
    return owner->region_count == 1
               ? "body"
               : arena_format(arena, "alternative %zu", region_index(step->body->region) + 1);
}

static void note_copies(Trace *trace, Interp *interp, const Step *step)
{
    OpVec copies = {0};
    const OpVec *originals = &step->parent->originals;
    if (originals->count != 0)
        handle_ops(interp, block_argument(step->body, 0), &copies);
    for (size_t i = 0; i < MIN(copies.count, originals->count); i++)
        payload_note_copy(&trace->payload, originals->items[i], copies.items[i]);
    vec_free(&copies);
}

static void on_entered(Observer *self, Interp *interp, const Op *container, const Block *body,
                       bool is_matcher)
{
    Trace *trace = (Trace *)self;
    if (is_generated(trace, body))
        return;
    if (!trace->open)
        payload_restart(&trace->payload);
    Step *step = begin_step(trace, container, body);
    step->is_matching |= is_matcher;
    if (step->parent) {
        step->parent->runs++;
        note_copies(trace, interp, step);
    }
    step->title = title_of_run(trace, step, is_matcher);
    const Op *owner = block_parent(body);
    bool has_label = body->arguments.count != 0 && !op_is(owner, TRANSFORM_NAMED_SEQUENCE);
    step->place = has_label ? value_place(block_argument(body, 0)) : op_place(owner);
    step->last_line = step->place.line;
    add_given(trace, interp, block_arguments(body));
    survey_scope(trace, interp, step);
    step->before = view_for(trace, step);
}

static void on_left(Observer *self, Interp *interp, const Block *body, Outcome outcome)
{
    Trace *trace = (Trace *)self;
    if (is_generated(trace, body))
        return;
    Step *step = trace->open;
    /* A schedule that never names a function is still shown beside its payload. */
    if (!step->parent && trace->payload.units.count == trace->payload.view.first)
        payload_watch(&trace->payload, interp_payload(interp), true);
    end_step(trace, step, outcome);
}

static void on_silenced(Observer *self, Interp *interp, const Op *container,
                        const DiagSink *failure)
{
    (void)interp, (void)failure;
    Trace *trace = (Trace *)self;
    Step *failed = trace->last_ended, *catcher = trace->open;
    if (!catcher || !failed || !is_kept(trace, failed))
        return;
    while (catcher->body && catcher->parent)
        catcher = catcher->parent;
    for (size_t i = failed->index; i < trace->steps.count; i++) {
        Step *step = trace->steps.items[i];
        step->is_rolled_back |= op_is(container, TRANSFORM_ALTERNATIVES);
        if (step->outcome == OUTCOME_SILENCEABLE && !step->catcher)
            step->catcher = catcher;
    }
    if (failed->body && failed->is_matching && !catcher->is_matching &&
        ++catcher->rejections > MAX_REJECTIONS) {
        catcher->hidden_rejections++;
        trace->steps.count = failed->index;
    } else {
        hide_past_limit(trace, failed);
    }
}

static void on_changed(Observer *self, Op *op)
{
    payload_note_change(&((Trace *)self)->payload, op);
}

/* ---- The whole ---- */

Trace *trace_start(Context *context, TraceForm form)
{
    Trace *trace = xcalloc(1, sizeof *trace);
    *trace = (Trace){
        .observer = {.before = before_op,
                     .after = after_op,
                     .entered = on_entered,
                     .left = on_left,
                     .judged = on_judged,
                     .silenced = on_silenced,
                     .changed = on_changed},
        .context = context,
        .form = form,
        .inline_entry = context_intern(context, str(INLINE_TRANSFORM_ENTRY)),
        .payload = {.arena = &trace->arena, .wants_ir = form == TRACE_PAGE},
        .artist = {.arena = &trace->arena},
    };
    schedule_settings(context)->observer = &trace->observer;
    return trace;
}

bool trace_finish(Trace *trace, Text *out)
{
    schedule_settings(trace->context)->observer = NULL;
    for (size_t i = 0, number = 0; i < trace->steps.count; i++)
        trace->steps.items[i]->number = trace->steps.items[i]->body ? 0 : ++number;
    (trace->form == TRACE_PAGE ? write_page : write_text)(trace, out);
    bool has_steps = trace->steps.count != 0;

    vec_free(&trace->steps);
    map_free(&trace->latest_states);
    payload_free(&trace->payload);
    artist_free(&trace->artist);
    arena_free(&trace->arena);
    free(trace);
    return has_steps;
}
