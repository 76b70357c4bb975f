/* What a handle holds, in the words of the schedule's author. */
#include "explain/trace.h"

#include "analysis/names.h"
#include "dialect/scf/scf.h"
#include "ir/printer.h"
#include "ir/symbols.h"

enum {
    MAX_ITEMS = 100,
    MAX_LABEL_BYTES = 100,
};

static const char *handle_name(Trace *trace, const Value *handle)
{
    const char *name = written_name(handle);
    if (name)
        return name;
    /* An inline schedule does not write its argument out. */
    if (handle->is_argument && value_place(handle).source)
        return "%target";
    return arena_format(&trace->arena, "%s %u", handle->is_argument ? "argument" : "result",
                        (unsigned)handle->index);
}

/* ---- Items ---- */

/* The loops of a nest often share a place, so their trips tell them apart. */
static bool has_trips(const Op *op, uint64_t *trips)
{
    return op_is(op, SCF_FOR) && !op_is_erased(op) && for_constant_trips(op, trips);
}

static const char *label_for_op(Arena *arena, const Op *op)
{
    const char *counter = op_is_erased(op) ? NULL : loop_name(op);
    const char *title = counter ? arena_format(arena, "%s %s", op_name(op), counter) : op_name(op);
    uint64_t trips;
    if (has_trips(op, &trips))
        return arena_format(arena, "%s (%llu trip%s)", title, (unsigned long long)trips,
                            trips == 1 ? "" : "s");
    if (op_has_trait(op, FUNCTION_LIKE) && written_function_name(op))
        return arena_format(arena, "%s (%s)", op_name(op), written_function_name(op));
    const char *symbol = op_has_trait(op, SYMBOL) ? symbol_name(op) : NULL;
    return symbol ? arena_format(arena, "%s @%s", op_name(op), symbol) : title;
}

static HandleItem item_for_op(Trace *trace, const Op *op)
{
    return (HandleItem){op_number(&trace->payload, op), label_for_op(&trace->arena, op),
                        op_place(op)};
}

static HandleItem item_for_value(Trace *trace, const Value *value)
{
    HandleItem item = item_for_op(trace, value_owner(value));
    const char *name = value->type->kind == TYPE_MEMREF ? buffer_name(value)
                       : value->is_argument             ? written_name(value)
                                                        : NULL;
    item.label =
        arena_format(&trace->arena, "%s %u of %s", value->is_argument ? "argument" : "result",
                     (unsigned)value->index, item.label);
    if (name)
        item.label = arena_format(&trace->arena, "%s (%s)", name, item.label);
    item.place = value_place(value);
    return item;
}

static HandleItem item_for(Trace *trace, HandleKind kind, Entity entity)
{
    if (kind == HANDLE_OPS)
        return item_for_op(trace, entity.op);
    if (kind == HANDLE_VALUES)
        return item_for_value(trace, entity.value);
    const char *text = attr_text(entity.param);
    return (HandleItem){.label = arena_format(&trace->arena, "%.*s%s", MAX_LABEL_BYTES, text,
                                              strlen(text) > MAX_LABEL_BYTES ? "..." : "")};
}

void handle_ops(Interp *interp, const Value *handle, OpVec *ops)
{
    HandleKind kind = handle_kind(handle->type);
    EntityVec entities = {0};
    if (kind != HANDLE_PARAMS && !interp_inspect(interp, handle, &entities).consumer)
        for (size_t i = 0; i < entities.count; i++)
            vec_push(ops, kind == HANDLE_OPS ? entities.items[i].op
                                             : value_owner(entities.items[i].value));
    vec_free(&entities);
}

/* ---- States ---- */

static const HandleState *keep_state(Trace *trace, HandleState state)
{
    const HandleState *kept = arena_copy(&trace->arena, &state, sizeof state);
    map_put(&trace->latest_states, state.value, kept);
    return kept;
}

/* Differs if the handle would be shown differently. */
static uint64_t hash_contents(HandleKind kind, const EntityVec *entities)
{
    uint64_t hash = hash_bytes(0, entities->items, entities->count * sizeof(Entity)), trips;
    for (size_t i = 0; kind == HANDLE_OPS && i < MIN(entities->count, MAX_ITEMS); i++)
        if (has_trips(entities->items[i].op, &trips))
            hash = hash_mix(hash + i, trips);
    return hash;
}

static const HandleState *valid_state(Trace *trace, const Value *handle, const EntityVec *entities)
{
    uint64_t hash = hash_contents(handle_kind(handle->type), entities);
    const HandleState *last = map_get(&trace->latest_states, handle);
    if (last && !last->why_stale && last->hash == hash)
        return last;
    HandleState state = {.value = handle,
                         .name = last ? last->name : handle_name(trace, handle),
                         .place = value_place(handle),
                         .hash = hash,
                         .count = entities->count};
    for (size_t i = 0; i < MIN(entities->count, MAX_ITEMS); i++) {
        HandleItem item = item_for(trace, handle_kind(handle->type), entities->items[i]);
        vec_push_in(&trace->arena, &state.items, item);
    }
    return keep_state(trace, state);
}

/* Where a stale handle points, as seen from the other one that was consumed. */
static const char *relate(Trace *trace, const Value *handle, Staleness staleness)
{
    const Value *consumed = op_operand(staleness.consumer, staleness.operand);
    bool holds_ops = handle_kind(handle->type) == HANDLE_OPS;
    const char *relation;
    if (handle_kind(consumed->type) != HANDLE_OPS)
        relation = holds_ops ? "at the origin of a value of" : "at the same value as";
    else if (!holds_ops)
        relation = "at a value defined in";
    else if (staleness.ancestor && staleness.ancestor != staleness.entity.op)
        relation = "inside";
    else
        relation = "at the same op as";
    return arena_format(&trace->arena, "%s %s", relation, handle_name(trace, consumed));
}

static const HandleState *stale_state(Trace *trace, const HandleState *last, Staleness staleness)
{
    HandleState state = *last;
    const char *by = arena_format(&trace->arena, "%s at line %u", op_name(staleness.consumer),
                                  op_place(staleness.consumer).line);
    if (op_operand(staleness.consumer, staleness.operand) == last->value) {
        state.why_stale = arena_format(&trace->arena, "%s consumed it", by);
    } else {
        state.relation = relate(trace, last->value, staleness);
        state.why_stale =
            arena_format(&trace->arena, "it points %s, which %s consumed", state.relation, by);
    }
    Step *step = trace->open;
    while (step && (step->op != staleness.consumer || step->body))
        step = step->parent;
    state.spoiler = step;
    const HandleState *kept = keep_state(trace, state);
    if (step && state.relation)
        vec_push_in(&trace->arena, &step->invalidated, kept);
    return kept;
}

const HandleState *handle_now(Trace *trace, Interp *interp, const Value *handle)
{
    const HandleState *state = map_get(&trace->latest_states, handle);
    if (state && state->why_stale)
        return state;
    EntityVec entities = {0};
    Staleness staleness = interp_inspect(interp, handle, &entities);
    if (!state || !staleness.consumer)
        state = valid_state(trace, handle, &entities);
    vec_free(&entities);
    return staleness.consumer ? stale_state(trace, state, staleness) : state;
}

const HandleState *handle_bound(Trace *trace, Interp *interp, const Value *handle)
{
    map_remove(&trace->latest_states, handle);
    return handle_now(trace, interp, handle);
}
