/* What a handle holds, in the words of the schedule's author. */
#include "driver/explain/trace.h"

#include "ir/printer.h"
#include "ir/symbols.h"

enum {
    MAX_ITEMS = 100,
    MAX_LABEL_BYTES = 100,
};

/* ---- Names. The IR keeps none, so they are read back from the source. ---- */

static bool is_name_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.' || c == '-';
}

/* These move *end back over what they accept. */
static bool accept_before(const char *text, size_t *end, char wanted)
{
    size_t at = *end;
    while (at > 0 && strchr(" \t\n", text[at - 1]))
        at--;
    if (at == 0 || text[at - 1] != wanted)
        return false;
    *end = at - 1;
    return true;
}

static Str word_before(const char *text, size_t *end)
{
    while (*end > 0 && strchr(" \t\n", text[*end - 1]))
        --*end;
    size_t last = *end;
    while (*end > 0 && is_name_character(text[*end - 1]))
        --*end;
    return (Str){text + *end, last - *end};
}

/* An op is located at its name, which follows `%a, %b:2 =`. */
static const char *result_name(Arena *arena, const char *text, size_t end, const Value *result)
{
    int64_t first = value_op(result)->result_count;
    for (char separator = '='; accept_before(text, &end, separator); separator = ',') {
        Str name = word_before(text, &end);
        int64_t count = 1;
        if (accept_before(text, &end, ':') && str_to_int(name, &count))
            name = word_before(text, &end);
        if (!accept_before(text, &end, '%'))
            break;
        first -= count;
        if (result->index >= first && count == 1)
            return arena_format(arena, "%%%.*s", STR_ARG(name));
        if (result->index >= first)
            return arena_format(arena, "%%%.*s#%d", STR_ARG(name), (int)(result->index - first));
    }
    return NULL;
}

static const char *argument_name(Arena *arena, const char *text)
{
    /* The one argument that is not written out is that of an inline schedule. */
    if (text[0] != '%')
        return "%target";
    size_t length = 1;
    while (is_name_character(text[length]))
        length++;
    return arena_string(arena, text, length);
}

static const char *handle_name(Trace *trace, const Value *handle)
{
    Location location = value_location(handle);
    const char *text =
        location.source != 0 ? context_source(trace->context, location.source)->text : NULL;
    const char *name = !text ? NULL
                       : handle->is_argument
                           ? argument_name(&trace->arena, text + location.offset)
                           : result_name(&trace->arena, text, location.offset, handle);
    return name ? name
                : arena_format(&trace->arena, "%s %u", handle->is_argument ? "argument" : "result",
                               (unsigned)handle->index);
}

/* ---- Items ---- */

Item item_for_op(Trace *trace, const Op *op)
{
    const char *symbol = op_has_trait(op, SYMBOL) ? symbol_name(op) : NULL;
    return (Item){op_number(&trace->payload, op),
                  symbol ? arena_format(&trace->arena, "%s @%s", op_name(op), symbol) : op_name(op),
                  op_place(op)};
}

static Op *owner_of(const Value *value)
{
    return value->is_argument ? block_parent(value_block(value)) : value_op(value);
}

static Item item_for(Trace *trace, HandleKind kind, Entity entity)
{
    if (kind == HANDLE_OPS)
        return item_for_op(trace, entity.op);
    if (kind == HANDLE_PARAMS) {
        const char *text = attr_text(entity.param);
        return (Item){.label = arena_format(&trace->arena, "%.*s%s", MAX_LABEL_BYTES, text,
                                            strlen(text) > MAX_LABEL_BYTES ? "..." : "")};
    }
    const Value *value = entity.value;
    Item owner = item_for_op(trace, owner_of(value));
    return (Item){owner.op,
                  arena_format(&trace->arena, "%s %u of %s",
                               value->is_argument ? "argument" : "result", (unsigned)value->index,
                               owner.label),
                  value_place(value)};
}

void handle_ops(Interp *interp, const Value *handle, OpVec *ops)
{
    HandleKind kind = handle_kind(handle->type);
    EntityVec entities = {0};
    if (kind != HANDLE_PARAMS && !interp_inspect(interp, handle, &entities).consumer)
        for (size_t i = 0; i < entities.count; i++)
            vec_push(ops,
                     kind == HANDLE_OPS ? entities.items[i].op : owner_of(entities.items[i].value));
    vec_free(&entities);
}

/* ---- States ---- */

static const HandleState *keep_state(Trace *trace, HandleState state)
{
    const HandleState *kept = arena_copy(&trace->arena, &state, sizeof state);
    map_put(&trace->latest_states, state.value, kept);
    return kept;
}

static const HandleState *valid_state(Trace *trace, const Value *handle, const EntityVec *entities)
{
    uint64_t hash = hash_bytes(0, entities->items, entities->count * sizeof(Entity));
    const HandleState *last = map_get(&trace->latest_states, handle);
    if (last && !last->why_stale && last->hash == hash)
        return last;
    HandleState state = {.value = handle,
                         .name = last ? last->name : handle_name(trace, handle),
                         .place = value_place(handle),
                         .hash = hash,
                         .count = entities->count};
    for (size_t i = 0; i < MIN(entities->count, MAX_ITEMS); i++) {
        Item item = item_for(trace, handle_kind(handle->type), entities->items[i]);
        vec_push_in(&trace->arena, &state.items, item);
    }
    return keep_state(trace, state);
}

static const char *explain_staleness(Trace *trace, const Value *handle, Staleness staleness)
{
    const Value *consumed = op_operand(staleness.consumer, staleness.operand);
    Arena *arena = &trace->arena;
    const char *by = arena_format(arena, "%s at line %u consumed", op_name(staleness.consumer),
                                  op_place(staleness.consumer).line);
    if (consumed == handle)
        return arena_format(arena, "%s it", by);
    const char *name = handle_name(trace, consumed);
    if (handle_kind(handle->type) != HANDLE_OPS)
        return arena_format(arena, "%s %s, which defines one of its values", by, name);
    if (!staleness.ancestor || staleness.ancestor == staleness.entity.op)
        return arena_format(arena, "%s %s, which held the same %s", by, name,
                            op_name(staleness.entity.op));
    return arena_format(arena, "%s %s, and its %s is inside that %s", by, name,
                        op_name(staleness.entity.op), op_name(staleness.ancestor));
}

static const HandleState *stale_state(Trace *trace, const HandleState *last, Staleness staleness)
{
    HandleState state = *last;
    state.why_stale = explain_staleness(trace, last->value, staleness);
    const HandleState *kept = keep_state(trace, state);
    Step *step = trace->open;
    while (step && step->op != staleness.consumer)
        step = step->parent;
    while (step && step->body)
        step = step->parent;
    if (step && op_operand(staleness.consumer, staleness.operand) != last->value)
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
