#include "explain/views.h"

#include "analysis/names.h"
#include "ir/printer.h"
#include "ir/symbols.h"
#include "ir/verifier.h"
#include "rewrites/loops/scheduling.h"
#include "transform/interpreter/transform_op.h"

enum {
    MAX_NAMED_UNITS = 8,
    MAX_UNITS = 64,
    MAX_LOOP_LINES = 100,
    MAX_IR_LINES = 1500,          /* In one snapshot. */
    MAX_PRINTED_OPS = 20000,      /* A larger function is not printed at all. */
    MAX_TOTAL_LINES = 30000,      /* After these, no more IR is listed. */
    MAX_TOTAL_LOOP_LINES = 40000, /* And after these, no more loops. */
    MAX_LINE_BYTES = 400,
};

int64_t op_number(Payload *payload, const Op *op)
{
    if (!map_has(&payload->numbers, op))
        map_put_int(&payload->numbers, op, (int64_t)payload->numbers.count + 1);
    return map_get_int(&payload->numbers, op);
}

Op *function_around(const Op *op)
{
    const Op *function = NULL;
    for (; op; op = op_parent(op))
        if (op_has_trait(op, FUNCTION_LIKE) && !transform_interface(op))
            function = op;
    return (Op *)function;
}

/* ---- Taking a snapshot ---- */

static int64_t version_of(Payload *payload, const Op *op)
{
    uint64_t hash = hash_pointer(0, op->attrs);
    for (size_t i = 0; i < op->operand_count; i++) {
        const Value *operand = op_operand(op, i);
        const Op *owner = value_owner(operand);
        hash = hash_mix(hash_mix(hash, (uint64_t)op_number(payload, owner)), operand->index);
        hash = hash_pointer(hash, operand->type);
    }
    if (!map_has(&payload->versions, key_for(hash)))
        map_put_int(&payload->versions, key_for(hash), (int64_t)payload->versions.count);
    return map_get_int(&payload->versions, key_for(hash));
}

static void add_line(Payload *payload, Listing *listing, size_t limit, const Op *op, Str text)
{
    if (listing->lines.count >= limit) {
        listing->hidden++;
        return;
    }
    const char *kept = arena_format(payload->arena, "%.*s%s", (int)MIN(text.length, MAX_LINE_BYTES),
                                    text.data, text.length > MAX_LINE_BYTES ? "..." : "");
    Line line = {op_number(payload, op), version_of(payload, op), op_place(op), kept};
    vec_push_in(payload->arena, &listing->lines, line);
    payload->printed_lines++;
}

static void list_loops(Payload *payload, const Op *function, Listing *listing)
{
    bool has_room = payload->printed_lines < MAX_TOTAL_LOOP_LINES;
    Text text = {0};
    if (has_room)
        describe_loops(function, &text);
    else
        text_append(&text, function_title(function));
    Str rest = text_str(&text);
    FOR_EACH_NESTED_OP (op, function)
        if (is_in_outline(op))
            add_line(payload, listing, has_room ? MAX_LOOP_LINES : 1, op, str_split(&rest, '\n'));
    text_free(&text);
}

/* The custom printers rely on the verifier, and a schedule may pass through invalid IR. */
static bool is_valid(const Op *op)
{
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(op_context(op), &ignored);
    bool holds = verify((Op *)op);
    diag_sink_clear(context_redirect_sink(op_context(op), sink));
    return holds;
}

static void list_ir(Payload *payload, const Op *function, Listing *listing)
{
    size_t size = op_count_nested(function);
    if (size > MAX_PRINTED_OPS || payload->printed_lines > MAX_TOTAL_LINES) {
        listing->hidden = size;
        return;
    }
    Text text = {0};
    OpSpans spans = {0};
    print_op_with_spans(function, PRINT_LOCAL_SCOPE | (is_valid(function) ? 0 : PRINT_GENERIC),
                        &text, &spans);
    OpSpans open = {0};
    size_t next = 0;
    for (Str rest = text_str(&text); rest.length != 0;) {
        size_t start = text.length - rest.length;
        Str line = str_split(&rest, '\n');
        while (open.count != 0 && vec_last(&open).end <= start)
            open.count--;
        while (next < spans.count && spans.items[next].start < start + line.length)
            vec_push(&open, spans.items[next++]);
        add_line(payload, listing, MAX_IR_LINES, open.count != 0 ? vec_last(&open).op : function,
                 line);
    }
    vec_free(&open);
    vec_free(&spans);
    text_free(&text);
}

static void refresh(Payload *payload, Unit *unit)
{
    while (unit->stand_ins.count != 0 && op_is_erased(vec_last(&unit->stand_ins)))
        unit->stand_ins.count--;
    unit->has_changed = false;
    unit->latest = NULL;
    if (unit->stand_ins.count == 0)
        return;
    Snapshot *snapshot = ARENA_NEW(payload->arena, Snapshot);
    snapshot->number = payload->snapshots.count;
    vec_push(&payload->snapshots, snapshot);
    list_loops(payload, vec_last(&unit->stand_ins), &snapshot->loops);
    if (payload->wants_ir)
        list_ir(payload, vec_last(&unit->stand_ins), &snapshot->ir);
    unit->latest = snapshot;
}

/* ---- Which functions are watched ---- */

static Unit *find_unit(const Payload *payload, const Op *function)
{
    return map_get(&payload->unit_of, key_for((uint64_t)map_get_int(&payload->numbers, function)));
}

/* Returns NULL if it is watched already, or if there is no room. */
static Unit *add_unit(Payload *payload, Op *function, size_t limit)
{
    if (find_unit(payload, function))
        return NULL;
    if (payload->units.count - payload->view.first >= limit) {
        map_add(&payload->unwatched, function);
        return NULL;
    }
    map_remove(&payload->unwatched, function);
    Unit *unit = ARENA_NEW(payload->arena, Unit);
    unit->name = function_title(function);
    vec_push_in(payload->arena, &unit->stand_ins, function);
    vec_push(&payload->units, unit);
    map_put(&payload->unit_of, key_for((uint64_t)op_number(payload, function)), unit);
    refresh(payload, unit);
    payload->is_view_current = false;
    return unit;
}

static void watch_created(Payload *payload)
{
    for (size_t i = 0; i < payload->created.count; i++)
        if (!op_is_erased(payload->created.items[i]) && payload->created.items[i]->block)
            add_unit(payload, payload->created.items[i], MAX_UNITS);
    payload->created.count = 0;
}

static void watch_function(Payload *payload, Op *function, size_t limit)
{
    Unit *unit = add_unit(payload, function, limit);
    if (unit)
        unit->initial = unit->latest;
}

void payload_watch(Payload *payload, const Op *op, bool may_change)
{
    watch_created(payload);
    Op *function = function_around(op);
    if (function) {
        watch_function(payload, function, may_change ? MAX_UNITS : MAX_NAMED_UNITS);
        return;
    }
    for (const Op *inner = op; inner && may_change;) {
        function = function_around(inner);
        if (function && op_body(function, 0))
            watch_function(payload, function, MAX_UNITS);
        inner = function ? op_next_skipping(inner, op) : op_next_preorder(inner, op);
    }
}

void payload_restart(Payload *payload)
{
    map_clear(&payload->unit_of);
    payload->created.count = 0;
    payload->view = (View){.first = payload->units.count};
}

void payload_note_copy(Payload *payload, const Op *original, Op *copy)
{
    Op *twin = copy;
    FOR_EACH_NESTED_OP (op, original) {
        map_put_int(&payload->numbers, twin, op_number(payload, op));
        Unit *unit = find_unit(payload, op);
        if (unit)
            vec_push_in(payload->arena, &unit->stand_ins, twin);
        twin = op_next_preorder(twin, copy);
    }
}

void payload_note_change(Payload *payload, Op *op)
{
    Op *function = function_around(op);
    Unit *unit = function ? find_unit(payload, function) : NULL;
    if (unit) {
        unit->has_changed = true;
        payload->is_view_current = false;
    } else if (function == op && !map_has(&payload->unwatched, op)) {
        vec_push(&payload->created, op);
    }
}

/* ---- Views ---- */

View payload_view(Payload *payload)
{
    watch_created(payload);
    if (payload->is_view_current)
        return payload->view;
    size_t first = payload->view.first, count = payload->units.count - first;
    const Snapshot **snapshots = ARENA_ARRAY(payload->arena, const Snapshot *, count);
    for (size_t i = 0; i < count; i++) {
        Unit *unit = payload->units.items[first + i];
        if (unit->has_changed)
            refresh(payload, unit);
        snapshots[i] = unit->latest;
    }
    payload->is_view_current = true;
    payload->view = (View){first, count, snapshots};
    return payload->view;
}

const Snapshot *snapshot_in(const Payload *payload, View view, size_t unit)
{
    return unit - view.first < view.count ? view.snapshots[unit - view.first]
                                          : payload->units.items[unit]->initial;
}

void payload_free(Payload *payload)
{
    map_free(&payload->numbers);
    map_free(&payload->versions);
    map_free(&payload->unit_of);
    map_free(&payload->unwatched);
    vec_free(&payload->units);
    vec_free(&payload->created);
    vec_free(&payload->snapshots);
}
