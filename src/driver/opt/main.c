/* rrc-opt: parse, run passes, print. */
#include "driver/clock.h"
#include "driver/opt/expectations.h"
#include "driver/opt/options.h"
#include "driver/output.h"
#include "driver/registry.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "transform/interpreter.h"

#include <errno.h>
#include <stdio.h>

typedef struct Timing {
    const char *name;
    double seconds;
} Timing;

typedef struct Session {
    Context *context;
    OptOptions options;
    Text output;
    VEC(Timing) timings;
    double last_tick;
} Session;

static void flush_diagnostics(DiagSink *sink)
{
    Text text = {0};
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_render_plain(sink->diags.items[i], &text);
    fwrite(text_string(&text), 1, text.length, stderr);
    text_free(&text);
    diag_sink_clear(sink);
}

static void write_to_stdout(void *data, Str text)
{
    (void)data;
    fwrite(text.data, 1, text.length, stdout);
}

static unsigned print_flags(const OptOptions *options)
{
    return (options->print_generic ? PRINT_GENERIC : 0) |
           (options->print_locations ? PRINT_LOCATIONS : 0) |
           (options->print_local_scope ? PRINT_LOCAL_SCOPE : 0);
}

/* ---- Watching the passes ---- */

/* Books the time since the last call under `name`. */
static void tick(Session *session, const char *name)
{
    size_t i = 0;
    while (i < session->timings.count && strcmp(session->timings.items[i].name, name) != 0)
        i++;
    if (i == session->timings.count)
        vec_push(&session->timings, (Timing){name, 0});
    double now = clock_seconds();
    session->timings.items[i].seconds += now - session->last_tick;
    session->last_tick = now;
}

static void report_timings(const Session *session)
{
    const char *rule =
        "===-------------------------------------------------------------------------===";
    double total = 1e-9;
    for (size_t i = 0; i < session->timings.count; i++)
        total += session->timings.items[i].seconds;
    fprintf(stderr, "%s\n%25s... Execution time report ...\n%s\n", rule, "", rule);
    fprintf(stderr, "  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n",
            total);
    for (size_t i = 0; i <= session->timings.count; i++) {
        Timing row =
            i < session->timings.count ? session->timings.items[i] : (Timing){"Total", total};
        fprintf(stderr, "  %8.4f (%5.1f%%)  %s\n", row.seconds, 100 * row.seconds / total,
                row.name);
    }
}

static bool names_pass(const char *list, const Pass *pass)
{
    for (Str rest = str(list ? list : ""); rest.length != 0;) {
        if (str_is(str_split(&rest, ','), pass->name))
            return true;
    }
    return false;
}

static const char *title_of(const Pass *pass)
{
    return pass->title ? pass->title : pass->name;
}

static void dump(const PassRun *run, const char *when, const char *outcome, unsigned flags)
{
    Text text = {0};
    print_op(run->root, flags | (op_parent(run->root) ? PRINT_LOCAL_SCOPE : 0), &text);
    fprintf(stderr, "// -----// IR Dump %s %s%s (%s) //----- //\n%s\n\n", when, title_of(run->pass),
            outcome, run->pass->name, text_string(&text));
    text_free(&text);
}

static void before_pass(void *data, const PassRun *run)
{
    const OptOptions *options = &((Session *)data)->options;
    if (options->print_before_all || names_pass(options->print_before, run->pass))
        dump(run, "Before", "", print_flags(options));
}

static void after_pass(void *data, const PassRun *run, bool succeeded)
{
    const OptOptions *options = &((Session *)data)->options;
    tick(data, title_of(run->pass));
    if (options->print_after_all || names_pass(options->print_after, run->pass))
        dump(run, "After", succeeded ? "" : " Failed",
             print_flags(options) | (succeeded ? 0 : PRINT_GENERIC));
}

/* ---- The input ---- */

static bool transform_piece(Session *session, Source *source, uint32_t start, uint32_t end)
{
    const OptOptions *options = &session->options;
    Op *module = parse_module(session->context, source, start, end);
    bool is_valid = module && verify(module);
    tick(session, "Parser");
    PipelineHooks hooks = {options->verify_each, NULL, before_pass, after_pass, session};
    if (!is_valid || !pipeline_run(options->pipeline, module, hooks))
        return false;
    /* The custom printers rely on the verifier, so IR that it has not seen must not reach them. */
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(session->context, &ignored);
    is_valid = options->verify_each || verify(module);
    diag_sink_clear(context_redirect_sink(session->context, sink));
    print_op(module, print_flags(options) | (is_valid ? 0 : PRINT_GENERIC), &session->output);
    text_append_char(&session->output, '\n');
    tick(session, "Output");
    return true;
}

static bool process_piece(Session *session, Source *source, uint32_t start, uint32_t end)
{
    bool succeeded = transform_piece(session, source, start, end);
    DiagSink *sink = context_sink(session->context);
    const char *mode = session->options.verify_diagnostics;
    if (mode) {
        DiagSink problems = {0};
        check_expectations(source, start, end, sink, strcmp(mode, "only-expected") == 0, &problems);
        succeeded = problems.diags.count == 0;
        diag_sink_clear(sink);
        diag_sink_move(&problems, sink);
    }
    flush_diagnostics(sink);
    return succeeded;
}

static bool process_source(Session *session, Source *source)
{
    const char *marker = session->options.split_marker;
    bool succeeded = true;
    for (uint32_t start = 0;;) {
        const char *found = marker ? strstr(source->text + start, marker) : NULL;
        uint32_t end = found ? (uint32_t)(found - source->text) : source->length;
        succeeded &= process_piece(session, source, start, end);
        if (!found)
            return succeeded;
        text_append(&session->output, "// -----\n");
        start = end + (uint32_t)strlen(marker);
    }
}

static bool process_input(Session *session)
{
    Context *context = session->context;
    const char *checks = session->options.schedule_checks;
    context_settings(context)->allow_unregistered_dialects = session->options.allow_unregistered;
    context_settings(context)->write_output = write_to_stdout;
    if (checks && !schedule_checks_parse(str(checks), &schedule_settings(context)->checks))
        return false;

    Text problem = {0};
    Source *source = source_read(session->options.input, &problem);
    if (!source) {
        error_at(context, UNKNOWN_LOCATION, "%s", text_string(&problem));
        text_free(&problem);
        return false;
    }
    context_add_source(context, source);
    bool succeeded = process_source(session, source);
    if (session->options.timing)
        report_timings(session);
    return succeeded;
}

/* ---- The program ---- */

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const RegistryEntry *)left)->name, ((const RegistryEntry *)right)->name);
}

static void list_names(Session *session, const char *category, const char *separator)
{
    RegistryList list = context_list(session->context, category);
    RegistryEntry *sorted =
        arena_copy(context_arena(session->context), list.items, list.count * sizeof *sorted);
    qsort(sorted, list.count, sizeof *sorted, compare_names);
    for (size_t i = 0; i < list.count; i++)
        text_format(&session->output, "%s%s", sorted[i].name,
                    i + 1 < list.count ? separator : "\n");
}

static bool answer(Session *session)
{
    const OptOptions *options = &session->options;
    if (options->help) {
        opt_options_help(session->context, &session->output);
    } else if (options->version) {
        text_append(&session->output, "rrc-opt " PACKAGE_VERSION "\n");
    } else if (options->show_dialects) {
        text_append(&session->output, "Available Dialects: ");
        list_names(session, REGISTRY_DIALECTS, ",");
    } else if (options->list_ops) {
        list_names(session, REGISTRY_OPS, "\n");
    } else {
        return process_input(session);
    }
    return true;
}

static bool run(Session *session, char **arguments)
{
    if (!opt_options_read(session->context, arguments, &session->options))
        return false;
    const char *path = session->options.output;
    bool succeeded = answer(session);
    /* The pieces of a split input that did work still reach a pipe, as lit tests expect. */
    if ((succeeded || strcmp(path, "-") == 0) && !output_write(path, text_str(&session->output))) {
        error_at(session->context, UNKNOWN_LOCATION, "cannot write output file '%s': %s", path,
                 strerror(errno));
        return false;
    }
    return succeeded;
}

int main(int argc, char **argv)
{
    Session session = {context_create(), .last_tick = clock_seconds()};
    register_everything(session.context);
    bool succeeded = argc > 0 && run(&session, argv + 1);
    flush_diagnostics(context_sink(session.context));
    text_free(&session.output);
    vec_free(&session.timings);
    context_destroy(session.context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
