/* rrc-opt: parse, run passes, print. */
#include "api/disk.h"
#include "explain/explain.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "lower/ownership/verifier/verifier.h"
#include "pipeline/registry.h"
#include "tools/opt/expectations.h"
#include "tools/opt/reference.h"
#include "tools/opt/watch.h"
#include "tools/output.h"
#include "tools/signals.h"
#include "transform/interpreter/interpreter.h"

#include <errno.h>
#include <stdio.h>

typedef struct Session {
    Context *context;
    OptOptions options;
    Watch watch;
    Text output; /* What has not gone to `destination` yet. */
    Output destination;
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

/* What is left concerns the command line or a file as a whole, so the program is its place. */
static void flush_last_diagnostics(DiagSink *sink)
{
    for (size_t i = 0; i < sink->diags.count; i++) {
        if (!sink->diags.items[i]->place.file)
            sink->diags.items[i]->place = (Place){"rrc-opt", .line = NO_LINE};
    }
    flush_diagnostics(sink);
}

static void write_to_stdout(void *data, Str text)
{
    (void)data;
    fwrite(text.data, 1, text.length, stdout);
}

/* ---- The input ---- */

/* The custom printers rely on the verifier, so IR that it has not seen must not reach them. */
static bool is_printable(Session *session, const Op *module)
{
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(session->context, &ignored);
    bool is_valid = session->options.verify_each || verify(module);
    diag_sink_clear(context_redirect_sink(session->context, sink));
    return is_valid;
}

static bool transform_piece(Session *session, Source *source, uint32_t start, uint32_t end)
{
    const OptOptions *options = &session->options;
    Op *module = parse_module(session->context, source, start, end);
    /* Otherwise the text is read on, and the run may still fail, after this has printed. */
    bool is_last_step = !options->split_marker && !options->verify_diagnostics;
    if (module && is_last_step)
        source_set_aside(source); /* The passes can use its memory. */
    bool is_valid =
        module && verify(module) && (!options->verify_ownership || verify_ownership(module));
    watch_tick(&session->watch, "Parser");
    if (!is_valid || !pipeline_run(options->pipeline, module, watch_hooks(&session->watch)))
        return false;
    unsigned flags = opt_print_flags(options) | (is_printable(session, module) ? 0 : PRINT_GENERIC);
    print_op_draining(module, flags, &session->output, is_last_step ? output_drain : NULL,
                      &session->destination);
    text_append_char(&session->output, '\n');
    watch_tick(&session->watch, "Output");
    return true;
}

static void report_trace(Trace *trace)
{
    Text text = {0};
    trace_finish(trace, &text);
    fwrite(text_string(&text), 1, text.length, stderr);
    text_free(&text);
}

static bool process_piece(Session *session, Source *source, uint32_t start, uint32_t end)
{
    Trace *trace =
        session->options.transform_trace ? trace_start(session->context, TRACE_TEXT) : NULL;
    bool succeeded = transform_piece(session, source, start, end);
    if (trace)
        report_trace(trace);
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
        if (*session->options.output_marker)
            text_format(&session->output, "%s\n", session->options.output_marker);
        start = end + (uint32_t)strlen(marker);
    }
}

static bool process_input(Session *session)
{
    Context *context = session->context;
    const char *checks = session->options.schedule_checks;
    context_settings(context)->allow_unregistered_dialects = session->options.allow_unregistered;
    context_settings(context)->files = &disk_files;
    context_settings(context)->write_output = write_to_stdout;
    if (checks && !schedule_checks_parse(str(checks), &schedule_settings(context)->checks))
        return false;

    session->watch = watch_start(&session->options);
    Text problem = {0};
    Source *source = source_read(&disk_files, session->options.input, &problem);
    if (!source) {
        error_at(context, UNKNOWN_LOCATION, "%s", text_string(&problem));
        text_free(&problem);
        return false;
    }
    context_add_source(context, source);
    bool succeeded = process_source(session, source);
    watch_finish(&session->watch);
    return succeeded;
}

/* ---- The program ---- */

static void list_names(Session *session, const char *category, const char *separator)
{
    RegistryList list = context_list_sorted(session->context, category);
    for (size_t i = 0; i < list.count; i++)
        text_format(&session->output, "%s%s", list.items[i].name,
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
    } else if (options->op_reference) {
        return write_op_reference(session->context, &session->output);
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
    session->destination.path = path;
    bool succeeded = answer(session);
    /* The pieces of a split input that did work still reach a pipe, as lit tests expect. */
    if ((succeeded || strcmp(path, "-") == 0) &&
        !output_finish(&session->destination, text_str(&session->output))) {
        error_at(session->context, UNKNOWN_LOCATION, "cannot write output file '%s': %s", path,
                 strerror(errno));
        return false;
    }
    return succeeded;
}

int main(int argc, char **argv)
{
    handle_fatal_signals();
    Session session = {.context = context_create()};
    register_everything(session.context);
    bool succeeded = argc > 0 && run(&session, argv + 1);
    flush_last_diagnostics(context_sink(session.context));
    text_free(&session.output);
    context_destroy(session.context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
