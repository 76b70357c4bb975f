/* A trace as text: a heading for each step, and under it one labelled line for each fact. */
#include "explain/trace.h"

enum {
    MAX_LISTED = 6,
    INDENT = 2,
    LABEL_WIDTH = 12,
};

typedef struct TraceWriter {
    Trace *trace;
    Text *out;
    size_t depth;
    const char *main_file;
} TraceWriter;

static const char *outcome_text(Trace *trace, const Step *step)
{
    if (step->outcome == OUTCOME_SUCCESS)
        return step->is_rolled_back ? "success, but rolled back later" : "success";
    if (step->outcome == OUTCOME_DEFINITE)
        return "definite failure, which nothing can catch";
    if (!step->catcher)
        return "silenceable failure, not caught";
    return arena_format(&trace->arena, "silenceable failure, caught by %s (step %zu)",
                        step->catcher->title, step->catcher->number);
}

static void start_line(const TraceWriter *writer, const char *label)
{
    text_append_repeated(writer->out, ' ', (writer->depth + 1) * INDENT);
    text_format(writer->out, "%-*s", LABEL_WIDTH, label);
}

/* The input file goes without saying. */
static void write_place(const TraceWriter *writer, const char *before, Place place)
{
    if (place.line == 0)
        return;
    bool is_elsewhere = place.file && strcmp(place.file, writer->main_file) != 0;
    text_format(writer->out, "%s%s%s%u:%u", before, is_elsewhere ? place.file : "",
                is_elsewhere ? ":" : "", place.line, place.column);
}

static void write_items(const TraceWriter *writer, const HandleState *state)
{
    text_format(writer->out, "%s = %s", state->name, state->count == 0 ? "nothing" : "");
    for (size_t i = 0; i < MIN(state->count, MAX_LISTED); i++) {
        text_format(writer->out, "%s%s", i == 0 ? "" : ", ", state->items.items[i].label);
        write_place(writer, " at ", state->items.items[i].place);
    }
    if (state->count > MAX_LISTED)
        text_format(writer->out, ", and %zu more", state->count - MAX_LISTED);
}

static void write_handles(const TraceWriter *writer, const char *label, HandleStates states)
{
    for (size_t i = 0; i < states.count; i++) {
        const HandleState *state = states.items[i];
        start_line(writer, i == 0 ? label : "");
        if (state->why_stale)
            text_format(writer->out, "%s: %s", state->name, state->why_stale);
        else
            write_items(writer, state);
        text_append_char(writer->out, '\n');
    }
}

/* Neighbours that went stale for one reason share a line. */
static void write_invalidated(const TraceWriter *writer, HandleStates states)
{
    for (size_t first = 0, end = 0; first < states.count; first = end) {
        const char *relation = states.items[first]->relation;
        start_line(writer, first == 0 ? "invalidates" : "");
        for (; end < states.count && strcmp(states.items[end]->relation, relation) == 0; end++)
            text_format(writer->out, "%s, ", states.items[end]->name);
        text_format(writer->out, "which point%s %s\n", end - first == 1 ? "s" : "", relation);
    }
}

static void write_more(const TraceWriter *writer, const char *label, size_t count, const char *what)
{
    if (count == 0)
        return;
    start_line(writer, label);
    text_format(writer->out, "%zu more %s\n", count, what);
}

static void write_judgements(const TraceWriter *writer, const Step *step)
{
    size_t listed = MIN(step->judgements.count, MAX_LISTED);
    for (size_t i = 0; i < listed; i++) {
        Judgement judgement = step->judgements.items[i];
        start_line(writer, i == 0 ? "verdict" : "");
        text_format(writer->out, "%s, for %s", judgement.text, judgement.target.label);
        write_place(writer, " at ", judgement.target.place);
        text_append_char(writer->out, '\n');
    }
    write_more(writer, "", step->judgements.count - listed, "verdicts");
}

static void write_messages(const TraceWriter *writer, const Step *step)
{
    for (size_t i = 0; i < step->messages.count; i++) {
        Message message = step->messages.items[i];
        Str rest = str(message.text), first = str_split(&rest, '\n');
        start_line(writer, severity_name(message.severity));
        write_place(writer, "", message.place);
        text_format(writer->out, "%s%.*s\n", message.place.line != 0 ? ": " : "", STR_ARG(first));
        while (rest.length != 0) {
            start_line(writer, "");
            text_append_str(writer->out, str_split(&rest, '\n'));
            text_append_char(writer->out, '\n');
        }
    }
    write_more(writer, "", step->hidden_messages, "messages");
}

/* ---- The loops ---- */

static bool has_same_loops(const Snapshot *a, const Snapshot *b)
{
    if (!a || !b || a->loops.lines.count != b->loops.lines.count ||
        a->loops.hidden != b->loops.hidden)
        return false;
    for (size_t i = 0; i < a->loops.lines.count; i++)
        if (strcmp(a->loops.lines.items[i].text, b->loops.lines.items[i].text) != 0)
            return false;
    return true;
}

static void write_loops(const TraceWriter *writer, const char *label, const Snapshot *snapshot)
{
    for (size_t i = 0; snapshot && i < snapshot->loops.lines.count; i++) {
        start_line(writer, i == 0 ? label : "");
        text_format(writer->out, "%s\n", snapshot->loops.lines.items[i].text);
    }
    write_more(writer, "", snapshot ? snapshot->loops.hidden : 0, "loops");
}

static void write_changes(const TraceWriter *writer, const Step *step)
{
    const Payload *payload = &writer->trace->payload;
    for (size_t i = step->after.first; i < step->after.first + step->after.count; i++) {
        const Snapshot *before = snapshot_in(payload, step->before, i);
        const Snapshot *after = snapshot_in(payload, step->after, i);
        if (before == after)
            continue;
        if (!after || has_same_loops(before, after)) {
            start_line(writer, after ? "changes" : "erases");
            text_format(writer->out, "%s%s\n", payload->units.items[i]->name,
                        after && after->loops.hidden == 0 ? ", but not its loop outline" : "");
            continue;
        }
        write_loops(writer, "before", before);
        write_loops(writer, before ? "after" : "adds", after);
    }
}

/* ---- Steps ---- */

static void write_beginning(TraceWriter *writer, const Step *step)
{
    Text *out = writer->out;
    writer->depth = step->depth;
    text_append_repeated(out, ' ', step->depth * INDENT);
    if (step->body) {
        text_append(out, step->title);
        write_place(writer, " at ", step->place);
    } else {
        Str line = step->place.source ? str_trim(source_line(step->place.source, step->place.line))
                                      : str(step->title);
        text_format(out, "step %zu", step->number);
        write_place(writer, " at ", step->place);
        text_format(out, ": %.*s", STR_ARG(line));
    }
    text_append_char(out, '\n');
    write_handles(writer, "stale", step->stale);
    write_handles(writer, "reads", step->read);
    write_handles(writer, "consumes", step->consumed);
    write_invalidated(writer, step->invalidated);
    if (step->body)
        write_handles(writer, "binds", step->given);
}

static void write_end(TraceWriter *writer, const Step *step)
{
    writer->depth = step->depth;
    write_more(writer, "rejects", step->hidden_rejections, "times in its matchers");
    write_judgements(writer, step);
    write_messages(writer, step);
    if (!step->body)
        write_handles(writer, "gives", step->given);
    if (!step->body && step->runs == 0)
        write_changes(writer, step);
    if (step->body && step->catcher && step->catcher == step->parent &&
        step->parent->originals.count != 0) {
        start_line(writer, "rolled back");
        text_append(writer->out, "the payload is as it was before this alternative\n");
    } else if (!step->body || !step->parent) {
        start_line(writer, step->body ? "result" : "outcome");
        text_format(writer->out, "%s\n", outcome_text(writer->trace, step));
    }
}

void write_text(Trace *trace, Text *out)
{
    bool has_source = context_source_count(trace->context) != 0;
    TraceWriter writer = {trace, out, 0, has_source ? context_source(trace->context, 1)->name : ""};
    const Step *open = NULL;
    for (size_t i = 0; i <= trace->steps.count; i++) {
        const Step *step = i < trace->steps.count ? trace->steps.items[i] : NULL;
        for (; open && (!step || open != step->parent); open = open->parent)
            write_end(&writer, open);
        if (step)
            write_beginning(&writer, step);
        open = step;
    }
    if (trace->steps.count == 0)
        text_append(out, "no schedule ran\n");
    if (trace->hidden_steps != 0)
        text_format(out, "left out: %zu later steps\n", trace->hidden_steps);
    if (trace->payload.unwatched.count != 0)
        text_format(out, "left out: the loops of %zu functions\n", trace->payload.unwatched.count);
}
