/* Follows the rewriter's changes to the payload, for the handles, the analyses and the host. */
#include "transform/interpreter/state.h"

/* ---- Host state ---- */

static void destroy_state(HostState host)
{
    if (host.kind->destroy)
        host.kind->destroy(host.state);
}

void interp_attach_state(Interp *interp, const StateKind *kind, void *state)
{
    for (size_t i = 0; i < interp->states.count; i++) {
        HostState *host = &interp->states.items[i];
        if (host->kind != kind)
            continue;
        if (host->state != state)
            destroy_state(*host);
        host->state = state;
        return;
    }
    vec_push(&interp->states, (HostState){kind, state});
}

void *interp_find_state(const Interp *interp, const StateKind *kind)
{
    for (size_t i = 0; i < interp->states.count; i++)
        if (interp->states.items[i].kind == kind)
            return interp->states.items[i].state;
    return NULL;
}

void *interp_require_state(Interp *interp, const Op *self, const StateKind *kind)
{
    void *state = interp_find_state(interp, kind);
    if (!state)
        fail_definitely(interp, self, "'%s' needs the state '%s', which the host has not attached",
                        op_name(self), kind->name);
    return state;
}

void host_states_free(Interp *interp)
{
    while (interp->states.count != 0)
        destroy_state(vec_pop(&interp->states));
    vec_free(&interp->states);
}

/* ---- The listener ---- */

static Op *common_defining_op(Values values)
{
    Op *op = values.count != 0 ? value_op(values_at(values, 0)) : NULL;
    for (size_t i = 1; i < values.count; i++)
        if (value_op(values_at(values, i)) != op)
            return NULL;
    return op;
}

/* The op that a handle to `op` should hold instead: a constant or one of the same name, perhaps
 * behind casts. */
static Op *find_replacement(const Op *op, Values values)
{
    for (Op *found = common_defining_op(values); found;
         found = common_defining_op(op_operands(found))) {
        if (found->info == op->info || op_has_trait(found, CONSTANT_LIKE))
            return found != op ? found : NULL;
        if (!op_has_trait(found, CAST_LIKE))
            break;
    }
    return NULL;
}

static void set_replacement(Interp *interp, EntityHistory *history, Entity replacement)
{
    history->replacement = replacement;
    history->replaced_at = interp->clock;
    if (!map_has(&interp->histories, replacement.op))
        map_put(&interp->histories, replacement.op, ARENA_NEW(&interp->arena, EntityHistory));
}

void track_replacement(Interp *interp, Op *op, Op *replacement)
{
    EntityHistory *history = history_of(interp, op);
    if (history)
        set_replacement(interp, history, (Entity){.op = replacement});
    for (size_t i = 0; i < interp->states.count; i++) {
        HostState host = interp->states.items[i];
        if (host.kind->replaced)
            host.kind->replaced(host.state, op, replacement);
    }
}

static void tell_observer(const Interp *interp, Op *op)
{
    if (interp->observer && interp->observer->changed)
        interp->observer->changed(interp->observer, op);
}

static void on_replacing(Listener *self, Op *op, Values values)
{
    Interp *interp = (Interp *)self;
    for (size_t i = 0; interp->holds_values && i < op->result_count; i++) {
        EntityHistory *history = history_of(interp, op_result(op, i));
        if (history && values_at(values, i) && values_at(values, i) != op_result(op, i))
            set_replacement(interp, history, (Entity){.value = values_at(values, i)});
    }

    Op *replacement = find_replacement(op, values);
    if (replacement)
        track_replacement(interp, op, replacement);
    else if (map_has(&interp->histories, op))
        vec_push(&interp->untracked, op);
    Listener *outer = interp->run->listener;
    if (outer && outer->replacing)
        outer->replacing(outer, op, values);
}

static void on_erasing(Listener *self, Op *op)
{
    Interp *interp = (Interp *)self;
    interp->clock++;
    for (size_t i = 0; i < interp->states.count; i++) {
        HostState host = interp->states.items[i];
        if (host.kind->erased)
            host.kind->erased(host.state, op);
    }
    tell_observer(interp, op);
    Listener *outer = interp->run->listener;
    if (outer && outer->erasing)
        outer->erasing(outer, op);
}

static void on_inserted(Listener *self, Op *op)
{
    Interp *interp = (Interp *)self;
    analysis_note_inserted(&interp->analysis, op);
    tell_observer(interp, op);
    Listener *outer = interp->run->listener;
    if (outer && outer->inserted)
        outer->inserted(outer, op);
}

static void on_modified(Listener *self, Op *op)
{
    Interp *interp = (Interp *)self;
    /* A block argument that a handle holds may have been erased. */
    interp->clock += interp->holds_values;
    analysis_note_modified(&interp->analysis, op);
    tell_observer(interp, op);
    Listener *outer = interp->run->listener;
    if (outer && outer->modified)
        outer->modified(outer, op);
}

Listener tracking_listener(void)
{
    return (Listener){on_inserted, on_modified, on_replacing, on_erasing, NULL};
}

/* ---- Handles that could not follow ---- */

static bool is_used_later(const Interp *interp, const Value *handle)
{
    const Block *block = value_block(handle);
    const Op *current = NULL;
    for (size_t i = 0; i < interp->running.count; i++)
        if (interp->running.items[i]->block == block)
            current = interp->running.items[i];
    FOR_EACH_USE (use, handle) {
        const Op *user = op_ancestor_in(use->op, block);
        if (current && user && use->op != current && !op_is_before(user, current))
            return true;
    }
    return false;
}

/* The first of the `lost` ops that the handle holds, perhaps by way of replacements. */
static const Op *find_lost(const Interp *interp, const Handle *handle, const Map *lost)
{
    for (size_t i = 0; i < handle->items.count; i++) {
        for (const Op *op = handle->items.items[i].op; op;) {
            if (map_has(lost, op))
                return op;
            op = ((const EntityHistory *)map_get(&interp->histories, op))->replacement.op;
        }
    }
    return NULL;
}

Outcome check_tracking(Interp *interp, const Op *op)
{
    Map lost = {0};
    for (size_t i = 0; i < interp->untracked.count; i++)
        map_add(&lost, interp->untracked.items[i]);

    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < interp->live_handles.count && outcome == OUTCOME_SUCCESS; i++) {
        const Handle *handle = interp->live_handles.items[i];
        if (handle->kind != HANDLE_OPS || !is_used_later(interp, handle->value))
            continue;
        const Op *replaced = find_lost(interp, handle, &lost);
        if (!replaced)
            continue;
        outcome = fail_silenceably(interp, op,
                                   "tracking listener failed to find replacement op during "
                                   "application of this transform op");
        failure_note(interp, value_place(handle->value),
                     "replacement is required because this handle must be updated");
        failure_note(interp, op_place(replaced), "replaced op");
    }
    map_free(&lost);
    return outcome;
}
