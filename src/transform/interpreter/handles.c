/* What each handle holds, and when it may no longer be used. */
#include "transform/interpreter/state.h"

/* Most entities in handles are never consumed or replaced. They share this empty history. */
static const EntityHistory untouched;

static Handle *find_handle(const Interp *interp, const Value *value)
{
    Handle *handle = map_get(&interp->handles, value);
    assert(handle != NULL);
    return handle;
}

Handle *handle_open(Interp *interp, const Value *value)
{
    Handle *handle = map_get(&interp->handles, value);
    if (!handle) {
        handle = ARENA_NEW(&interp->arena, Handle);
        map_put(&interp->handles, value, handle);
        vec_push(&interp->all_handles, handle);
    }
    EntityVec items = handle->items;
    items.count = 0;
    *handle = (Handle){value, handle_kind(value->type), items, .is_live = true};
    vec_push(&interp->live_handles, handle);
    return handle;
}

void handle_clear(Interp *interp, const Value *value)
{
    find_handle(interp, value)->items.count = 0;
}

void handles_close(Interp *interp, size_t count)
{
    while (interp->live_handles.count > count)
        vec_pop(&interp->live_handles)->is_live = false;
}

void handles_free(Interp *interp)
{
    for (size_t i = 0; i < interp->all_handles.count; i++)
        vec_free(&interp->all_handles.items[i]->items);
    vec_free(&interp->all_handles);
    vec_free(&interp->live_handles);
    map_free(&interp->handles);
    map_free(&interp->histories);
}

void interp_live_handles(const Interp *interp, ValueVec *handles)
{
    for (size_t i = 0; i < interp->live_handles.count; i++)
        vec_push(handles, (Value *)interp->live_handles.items[i]->value);
}

static void hold(Interp *interp, HandleKind kind, Entity entity)
{
    if (kind == HANDLE_PARAMS)
        return;
    interp->holds_values |= kind == HANDLE_VALUES;
    if (!map_has(&interp->histories, entity.op))
        map_put(&interp->histories, entity.op, &untouched);
}

EntityHistory *history_of(Interp *interp, const void *entity)
{
    EntityHistory *history = map_get(&interp->histories, entity);
    if (history == &untouched) {
        history = ARENA_NEW(&interp->arena, EntityHistory);
        map_put(&interp->histories, entity, history);
    }
    return history;
}

void interp_add_all(Interp *interp, const Value *result, EntityList entities)
{
    Handle *handle = find_handle(interp, result);
    for (size_t i = 0; i < entities.count; i++) {
        assert(entities.items[i].op != NULL);
        hold(interp, handle->kind, entities.items[i]);
        vec_push(&handle->items, entities.items[i]);
    }
}

void interp_add(Interp *interp, const Value *result, Entity entity)
{
    interp_add_all(interp, result, (EntityList){&entity, 1});
}

bool handle_seal(Interp *interp, const Value *value)
{
    Handle *handle = find_handle(interp, value);
    handle->bound_at = interp->clock;
    handle->checked_at = 0;
    if (handle->kind == HANDLE_NONE) {
        error_at(interp->context, value_location(value),
                 "expected a handle or a parameter, got '%s'", type_text(value->type));
        return false;
    }
    const HandleType *type = TYPE_INTERFACE(value->type, HandleType);
    for (size_t i = 0; type->admits && i < handle->items.count; i++)
        if (!type->admits(value->type, handle->items.items[i], value_location(value)))
            return false;
    return true;
}

/* ---- Catching up ---- */

static bool is_gone(HandleKind kind, Entity entity)
{
    if (kind == HANDLE_OPS)
        return op_is_erased(entity.op);
    const Value *value = entity.value;
    if (!value->is_argument)
        return op_is_erased(value_op(value));
    const Block *block = value_block(value);
    const Op *parent = block_parent(block);
    return !parent || op_is_erased(parent) || value->index >= block->arguments.count ||
           block_argument(block, value->index) != value;
}

static void invalidate(Handle *handle, const Consumption *consumption, Entity entity,
                       bool is_unusable)
{
    if (!handle->stale_by || (is_unusable && !handle->is_unusable)) {
        handle->stale_by = consumption;
        handle->stale_entity = entity;
    }
    handle->is_unusable |= is_unusable;
}

/* Follows an item through its replacements. Returns false if nothing is left of it. */
static bool follow(Interp *interp, Handle *handle, Entity *entity)
{
    /* `foreach` may bind what an earlier iteration consumed and erased. */
    bool was_bound_late = handle->checked_at == 0 && handle->value->is_argument;
    uint64_t since = handle->bound_at;
    for (;;) {
        const EntityHistory *history = map_get(&interp->histories, entity->op);
        bool gone = is_gone(handle->kind, *entity);
        if (history->consumption &&
            (history->consumption->time > since || (gone && was_bound_late)))
            invalidate(handle, history->consumption, *entity, gone);
        if (!gone)
            return true;
        if (!history->replacement.op)
            return false;
        *entity = history->replacement;
        since = MAX(since, history->replaced_at);
    }
}

void handle_catch_up(Interp *interp, Handle *handle)
{
    if (handle->kind == HANDLE_PARAMS || handle->checked_at == interp->clock)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < handle->items.count; i++) {
        Entity entity = handle->items.items[i];
        if (follow(interp, handle, &entity))
            handle->items.items[kept++] = entity;
    }
    handle->items.count = kept;
    handle->bound_at = handle->checked_at = interp->clock;
}

EntityList interp_get(Interp *interp, const Value *handle)
{
    Handle *found = find_handle(interp, handle);
    handle_catch_up(interp, found);
    size_t count = found->items.count;
    if (count == 0)
        return (EntityList){0};
    return (EntityList){arena_copy(&interp->scratch, found->items.items, count * sizeof(Entity)),
                        count};
}

Staleness interp_inspect(Interp *interp, const Value *handle, EntityVec *entities)
{
    Handle copy = *find_handle(interp, handle);
    for (size_t i = 0; i < copy.items.count; i++) {
        Entity entity = copy.items.items[i];
        if (copy.kind == HANDLE_PARAMS || follow(interp, &copy, &entity))
            vec_push(entities, entity);
    }
    const Consumption *by = copy.stale_by;
    return by ? (Staleness){by->consumer, by->operand, by->ancestor, copy.stale_entity}
              : (Staleness){0};
}

/* ---- Consuming ---- */

static void mark_consumed(Interp *interp, const void *entity, const Consumption *consumption)
{
    EntityHistory *history = history_of(interp, entity);
    if (history)
        history->consumption = consumption;
}

static void mark_values_consumed(Interp *interp, const Op *op, const Consumption *consumption)
{
    for (size_t i = 0; i < op->result_count; i++)
        mark_consumed(interp, op_result(op, i), consumption);
    for (size_t r = 0; r < op->region_count; r++)
        FOR_EACH_BLOCK (block, op_region(op, r))
            for (size_t i = 0; i < block->arguments.count; i++)
                mark_consumed(interp, block_argument(block, i), consumption);
}

static const Consumption *record(Interp *interp, Consumption consumption)
{
    return arena_copy(&interp->arena, &consumption, sizeof consumption);
}

static const Consumption *consume_op(Interp *interp, Consumption consumption, const Op *root)
{
    consumption.ancestor = root;
    const Consumption *recorded = record(interp, consumption);
    FOR_EACH_NESTED_OP (op, root) {
        mark_consumed(interp, op, recorded);
        if (interp->holds_values)
            mark_values_consumed(interp, op, recorded);
    }
    return recorded;
}

/* Consuming a value also consumes what defines it: its op, or every op of its block. */
static const Consumption *consume_value(Interp *interp, Consumption consumption, const Value *value)
{
    consumption.value = value;
    if (value->is_argument) {
        FOR_EACH_OP (op, value_block(value))
            consume_op(interp, consumption, op);
    } else {
        consume_op(interp, consumption, value_op(value));
    }
    const Consumption *recorded = record(interp, consumption);
    mark_consumed(interp, value, recorded);
    return recorded;
}

void handle_consume(Interp *interp, const Op *consumer, size_t operand)
{
    Handle *handle = find_handle(interp, op_operand(consumer, operand));
    if (handle->kind == HANDLE_PARAMS)
        return;
    handle_catch_up(interp, handle);
    Consumption consumption = {++interp->clock, consumer, operand, NULL, NULL};
    if (handle->items.count == 0)
        invalidate(handle, record(interp, consumption), (Entity){0}, true);
    for (size_t i = 0; i < handle->items.count; i++) {
        Entity entity = handle->items.items[i];
        invalidate(handle,
                   handle->kind == HANDLE_OPS ? consume_op(interp, consumption, entity.op)
                                              : consume_value(interp, consumption, entity.value),
                   entity, true);
    }
}

/* ---- Reporting a stale handle ---- */

static void explain_stale_payload(Diag *error, const Handle *handle)
{
    const Consumption *by = handle->stale_by;
    bool holds_ops = handle->kind == HANDLE_OPS;
    diag_note(error, value_place(handle->value), "%s",
              holds_ops ? "handle to invalidated ops" : "invalidated handle");
    diag_note(error, op_place(by->consumer),
              "invalidated by this transform op that consumes its operand #%zu and invalidates %s",
              by->operand,
              by->ancestor ? "all handles to payload IR entities associated with this operand and "
                             "entities nested in them"
                           : "handles to the same values as associated with it");
    if (by->ancestor)
        diag_note(error, op_place(by->ancestor), "%s",
                  holds_ops ? "ancestor payload op"
                            : "ancestor op associated with the consumed handle");
    if (holds_ops)
        diag_note(error, op_place(handle->stale_entity.op), "nested payload op");
    else
        diag_note(error, value_place(handle->stale_entity.value), "payload value");
    if (by->value && by->ancestor)
        diag_note(error, value_place(by->value), "consumed handle points to this payload value");
}

bool handle_check(Interp *interp, const Op *user, const Value *value, bool strictly)
{
    Handle *handle = find_handle(interp, value);
    handle_catch_up(interp, handle);
    if (!handle->stale_by || !(strictly || handle->is_unusable))
        return true;

    bool is_empty = handle->stale_entity.op == NULL;
    Diag *error = error_at(interp->context, user->location,
                           "op uses a handle %sinvalidated by a previously executed transform op",
                           is_empty ? "associated with empty payload and " : "");
    if (is_empty) {
        diag_note(error, op_place(handle->stale_by->consumer),
                  "invalidated by this transform op that consumes its operand #%zu",
                  handle->stale_by->operand);
        diag_note(error, value_place(value), "invalidated handle");
    } else {
        explain_stale_payload(error, handle);
    }
    return false;
}
