/* A trace as a page: web/page.html, with the style sheet, the scripts and the trace as JSON put in.
 */
#include "explain/trace.h"

#include "embedded.h"

enum {
    WHOLE_FILE_LINES = 1000, /* Of a longer file, only the lines that are pointed at are shown. */
    CONTEXT_LINES = 2,
    MAX_SOURCE_LINES = 5000,
    MAX_LINE_BYTES = 400,
    MAX_JUDGEMENTS = 20,
};

static const unsigned char page_html[] = {EMBEDDED_PAGE_HTML};
static const unsigned char page_css[] = {EMBEDDED_PAGE_CSS};
static const unsigned char *const scripts[] = {
    (const unsigned char[]){EMBEDDED_COMMON_JS},  (const unsigned char[]){EMBEDDED_TEXTS_JS},
    (const unsigned char[]){EMBEDDED_STORY_JS},   (const unsigned char[]){EMBEDDED_PAYLOAD_JS},
    (const unsigned char[]){EMBEDDED_PICTURE_JS}, (const unsigned char[]){EMBEDDED_STEPPING_JS},
};

typedef struct Page {
    Trace *trace;
    Text *out;
    Map wanted_lines; /* See line_key(). */
    Map handle_slots; /* From each state that some step shows to its position in `handles`. */
    VEC(const HandleState *) handles;
} Page;

/* ---- JSON ---- */

/* A comma, unless an array or object has just begun, or a key has just ended. */
static void separate(const Page *page)
{
    if (!strchr("[{:>", page->out->data[page->out->length - 1]))
        text_append_char(page->out, ',');
}

/* Numbers, keys and opening brackets. */
PRINTF_LIKE(2, 3) static void put(const Page *page, const char *format, ...)
{
    separate(page);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(page->out, format, arguments);
    va_end(arguments);
}

static void close_with(const Page *page, const char *brackets)
{
    text_append(page->out, brackets);
}

static void put_string(const Page *page, Str text)
{
    separate(page);
    text_append_json(page->out, text);
}

/* Nothing, for NULL. */
static void put_field(const Page *page, const char *key, const char *text)
{
    if (!text)
        return;
    put(page, "\"%s\":", key);
    put_string(page, str(text));
}

/* ---- Places ---- */

static const void *line_key(const Source *source, uint32_t line)
{
    return key_for(hash_mix(hash_mix(0, source->id), line));
}

static void want_lines(Page *page, const Source *source, uint32_t first, uint32_t last)
{
    for (uint32_t line = first - MIN(first, CONTEXT_LINES); source && line <= last + CONTEXT_LINES;
         line++)
        if (page->wanted_lines.count < MAX_SOURCE_LINES)
            map_add(&page->wanted_lines, line_key(source, line));
}

/* [file, line], with 0 for a file that is not at hand. */
static void put_place(Page *page, Place place)
{
    put(page, "[%u,%u]", place.source ? place.source->id : 0, place.line);
}

static void put_wanted_place(Page *page, Place place)
{
    put(page, "\"at\":");
    put_place(page, place);
    want_lines(page, place.source, place.line, place.line);
}

static void put_source(const Page *page, Source *source)
{
    uint32_t last_byte = source->length - MIN(source->length, 1);
    uint32_t count = source_place(source, last_byte, last_byte).line;
    put(page, "{");
    put_field(page, "name", source->name);
    put(page, "\"lines\":[");
    for (uint32_t line = 1; line <= count; line++) {
        if (count > WHOLE_FILE_LINES && !map_has(&page->wanted_lines, line_key(source, line)))
            continue;
        Str text = source_line(source, line);
        put(page, "[%u", line);
        put_string(page, (Str){text.data, MIN(text.length, MAX_LINE_BYTES)});
        close_with(page, text.length > MAX_LINE_BYTES ? ",true]" : "]");
    }
    close_with(page, "]}");
}

/* ---- Handles ---- */

static void put_item_fields(Page *page, HandleItem item)
{
    put(page, "\"op\":%lld", (long long)item.op);
    put_field(page, "label", item.label);
    put_wanted_place(page, item.place);
}

static void put_handle(Page *page, const HandleState *state)
{
    put(page, "{\"count\":%zu", state->count);
    put_field(page, "name", state->name);
    put_field(page, "stale", state->why_stale);
    put_field(page, "relation", state->relation);
    put(page, "\"spoiler\":%zu", state->spoiler ? state->spoiler->number : 0);
    put_wanted_place(page, state->place);
    put(page, "\"items\":[");
    for (size_t i = 0; i < state->items.count; i++) {
        put(page, "{");
        put_item_fields(page, state->items.items[i]);
        close_with(page, "}");
    }
    close_with(page, "]}");
}

static void put_handle_list(Page *page, const char *key, HandleStates states)
{
    put(page, "\"%s\":[", key);
    for (size_t i = 0; i < states.count; i++) {
        if (!map_has(&page->handle_slots, states.items[i])) {
            map_put_int(&page->handle_slots, states.items[i], (int64_t)page->handles.count);
            vec_push(&page->handles, states.items[i]);
        }
        put(page, "%lld", (long long)map_get_int(&page->handle_slots, states.items[i]));
    }
    close_with(page, "]");
}

/* ---- The payload ---- */

static void put_listing(Page *page, const char *key, const Listing *listing)
{
    put(page, "\"%s\":{\"hidden\":%zu,\"lines\":[", key, listing->hidden);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const Line *line = &listing->lines.items[i];
        put(page, "[%lld,%lld", (long long)line->op, (long long)line->version);
        put_place(page, line->place);
        put_string(page, str(line->text));
        close_with(page, "]");
    }
    close_with(page, "]}");
}

/* For each function of this run of a schedule, its snapshots before and after; -1 for none. */
static void put_views(const Page *page, const Step *step)
{
    const Step *root = step;
    while (root->parent)
        root = root->parent;
    put(page, "\"views\":[");
    for (size_t i = root->after.first; i < root->after.first + root->after.count; i++) {
        const Snapshot *before = snapshot_in(&page->trace->payload, step->before, i);
        const Snapshot *after = snapshot_in(&page->trace->payload, step->after, i);
        put(page, "[%lld,%lld]", before ? (long long)before->number : -1,
            after ? (long long)after->number : -1);
    }
    close_with(page, "]");
}

static void put_axis(Page *page, const char *key, const Axis *axis)
{
    put(page, "\"%s\":{\"drawn\":%zu,\"trips\":%llu,\"lower\":%lld,\"step\":%lld", key, axis->drawn,
        (unsigned long long)axis->trips, (long long)axis->lower, (long long)axis->step);
    put_field(page, "name", axis->name);
    put_wanted_place(page, axis->place);
    close_with(page, "}");
}

static void put_order(const Page *page, const char *key, const Grid *grid, Order order)
{
    if (!order)
        return;
    put(page, "\"%s\":[", key);
    for (size_t i = 0; i < grid->rows.drawn * grid->columns.drawn; i++)
        put(page, "%u", order[i]);
    close_with(page, "]");
}

static void put_picture(Page *page, const Picture *picture)
{
    put(page, "\"picture\":{\"refused\":%d", picture->is_refusal);
    put_axis(page, "rows", &picture->grid->rows);
    put_axis(page, "columns", &picture->grid->columns);
    put_order(page, "before", picture->grid, picture->before);
    put_order(page, "after", picture->grid, picture->after);
    if (picture->broken.depth != 0)
        put(page, "\"distance\":[%lld,%lld],\"certain\":%d",
            (long long)picture->broken.distances[0], (long long)picture->broken.distances[1],
            picture->broken.is_certain);
    close_with(page, "}");
}

/* ---- Steps ---- */

static void put_findings(Page *page, const Step *step)
{
    put(page, "\"judged\":%zu,\"verdicts\":[", step->judgements.count);
    for (size_t i = 0; i < MIN(step->judgements.count, MAX_JUDGEMENTS); i++) {
        put(page, "{\"verdict\":%d", (int)step->judgements.items[i].verdict);
        put_field(page, "text", step->judgements.items[i].text);
        put_item_fields(page, step->judgements.items[i].target);
        close_with(page, "}");
    }
    close_with(page, "]");
    put(page, "\"hiddenMessages\":%zu,\"messages\":[", step->hidden_messages);
    for (size_t i = 0; i < step->messages.count; i++) {
        put(page, "{");
        put_field(page, "severity", severity_name(step->messages.items[i].severity));
        put_field(page, "text", step->messages.items[i].text);
        put_wanted_place(page, step->messages.items[i].place);
        close_with(page, "}");
    }
    close_with(page, "]");
}

/* The first and last lines of a block. Its terminator may be implicit, and so have no place. */
static void put_extent(const Page *page, const Step *step)
{
    uint32_t last = step->place.line;
    FOR_EACH_OP (op, step->body)
        FOR_EACH_NESTED_OP (inner, op)
            if (op_place(inner).source == step->place.source)
                last = MAX(last, op_place(inner).line);
    put(page, "\"extent\":[%u,%u]", step->place.line, last);
}

static void put_step(Page *page, const Step *step)
{
    put(page, "{\"number\":%zu,\"depth\":%zu,\"outcome\":%d,\"rolledBack\":%d,\"matching\":%d",
        step->number, step->depth, (int)step->outcome, step->is_rolled_back, step->is_matching);
    put(page, "\"parent\":%lld,\"catcher\":%lld,\"hiddenRejections\":%zu,\"lastLine\":%u",
        step->parent ? (long long)step->parent->index : -1,
        step->catcher ? (long long)step->catcher->index : -1, step->hidden_rejections,
        step->last_line);
    put_field(page, "title", step->title);
    put_field(page, "summary", step->body ? NULL : op_def(step->op)->summary);
    put_wanted_place(page, step->place);
    want_lines(page, step->place.source, step->place.line, step->last_line);
    if (step->body)
        put_extent(page, step);
    put_handle_list(page, "stale", step->stale);
    put_handle_list(page, "read", step->read);
    put_handle_list(page, "consumed", step->consumed);
    put_handle_list(page, "invalidated", step->invalidated);
    put_handle_list(page, "given", step->given);
    put_handle_list(page, "scope", step->scope);
    put_findings(page, step);
    put_views(page, step);
    if (step->picture.grid)
        put_picture(page, &step->picture);
    close_with(page, "}");
}

/* Steps come first, as they decide which handles and source lines are needed. */
static void put_trace(Page *page)
{
    const Trace *trace = page->trace;
    put(page, "{\"hiddenSteps\":%zu,\"hiddenFunctions\":%zu,\"hidesPictures\":%d,\"steps\":[",
        trace->hidden_steps, trace->payload.unwatched.count, trace->artist.has_given_up);
    for (size_t i = 0; i < trace->steps.count; i++)
        put_step(page, trace->steps.items[i]);
    close_with(page, "],\"handles\":[");
    for (size_t i = 0; i < page->handles.count; i++)
        put_handle(page, page->handles.items[i]);
    close_with(page, "],\"snapshots\":[");
    for (size_t i = 0; i < trace->payload.snapshots.count; i++) {
        put(page, "{");
        put_listing(page, "loops", &trace->payload.snapshots.items[i]->loops);
        put_listing(page, "ir", &trace->payload.snapshots.items[i]->ir);
        close_with(page, "}");
    }
    close_with(page, "],\"files\":[null");
    for (uint32_t id = 1; id <= context_source_count(trace->context); id++)
        put_source(page, context_source(trace->context, id));
    close_with(page, "]}");
}

void write_page(Trace *trace, Text *out)
{
    Page page = {.trace = trace, .out = out};
    /* Between each pair of these marks stands the name of a part. */
    for (Str rest = str((const char *)page_html); rest.length != 0;) {
        text_append_str(out, str_split(&rest, '@'));
        Str part = str_split(&rest, '@');
        if (str_is(part, "trace"))
            put_trace(&page);
        if (str_is(part, "style"))
            text_append(out, (const char *)page_css);
        for (size_t i = 0; str_is(part, "script") && i < COUNT_OF(scripts); i++)
            text_append(out, (const char *)scripts[i]);
    }
    map_free(&page.wanted_lines);
    map_free(&page.handle_slots);
    vec_free(&page.handles);
}
