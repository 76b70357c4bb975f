#include "pipeline/optimizer.h"

#include "analysis/names.h"
#include "explain/explain.h"
#include "ir/parser.h"
#include "ir/verifier.h"
#include "lower/ownership/verifier/verifier.h"
#include "pipeline/expectations.h"
#include "pipeline/watch.h"

typedef struct Optimizer {
    Context *context;
    const OptimizeOptions *options;
    Source *source;
    PassWatch watch;
    Text *out;
} Optimizer;

/* The custom printers rely on the verifier, so IR that it has not seen must not reach them. */
static bool is_printable(const Optimizer *optimizer, const Op *module)
{
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(optimizer->context, &ignored);
    bool is_valid = optimizer->options->verify_each || verify(module);
    diag_sink_clear(context_redirect_sink(optimizer->context, sink));
    return is_valid;
}

static bool transform_piece(Optimizer *optimizer, uint32_t start, uint32_t end)
{
    const OptimizeOptions *options = optimizer->options;
    Op *module = parse_module(optimizer->context, optimizer->source, start, end);
    /* Otherwise the text is still needed, and the run may yet fail, after this has printed. */
    bool is_last_step =
        !options->split_marker && options->diagnostic_check == DIAGNOSTICS_UNCHECKED;
    if (module && is_last_step)
        source_set_aside(optimizer->source); /* The passes can use its memory. */
    bool is_valid =
        module && verify(module) && (!options->verify_ownership || verify_ownership(module));
    watch_tick(&optimizer->watch, "Parser");
    if (!is_valid || !pipeline_run(options->pipeline, module, watch_hooks(&optimizer->watch)))
        return false;
    if (source_stores_names(op_context(module), optimizer->source))
        store_names(module);
    unsigned flags = options->print_flags | (is_printable(optimizer, module) ? 0 : PRINT_GENERIC);
    print_op_draining(module, flags, optimizer->out, is_last_step ? options->client.drain : NULL,
                      options->client.data);
    text_append_char(optimizer->out, '\n');
    watch_tick(&optimizer->watch, "Output");
    return true;
}

/* Replaces the piece's diagnostics by their differences from its comments. */
static bool meets_expectations(const Optimizer *optimizer, uint32_t start, uint32_t end)
{
    DiagSink *sink = context_sink(optimizer->context), problems = {0};
    bool only_expected = optimizer->options->diagnostic_check == DIAGNOSTICS_ONLY_EXPECTED;
    check_expectations(optimizer->source, start, end, sink, only_expected, &problems);
    diag_sink_clear(sink);
    diag_sink_move(&problems, sink);
    return sink->diags.count == 0;
}

static bool process_piece(Optimizer *optimizer, uint32_t start, uint32_t end)
{
    const OptimizeOptions *options = optimizer->options;
    Trace *trace = options->transform_trace ? trace_start(optimizer->context, TRACE_TEXT) : NULL;
    bool succeeded = transform_piece(optimizer, start, end);
    if (trace) {
        Text text = {0};
        trace_finish(trace, &text);
        client_log(&options->client, &text);
    }
    if (options->diagnostic_check != DIAGNOSTICS_UNCHECKED)
        succeeded = meets_expectations(optimizer, start, end);
    client_report(&options->client, context_sink(optimizer->context), diag_render_plain);
    return succeeded;
}

static bool process_pieces(Optimizer *optimizer)
{
    const Source *source = optimizer->source;
    const char *marker = optimizer->options->split_marker;
    bool succeeded = true;
    for (uint32_t start = 0;;) {
        const char *found = marker ? strstr(source->text + start, marker) : NULL;
        uint32_t end = found ? (uint32_t)(found - source->text) : source->length;
        succeeded &= process_piece(optimizer, start, end);
        if (!found)
            return succeeded;
        if (optimizer->options->output_marker)
            text_format(optimizer->out, "%s\n", optimizer->options->output_marker);
        start = end + (uint32_t)strlen(marker);
    }
}

bool optimize(Context *context, const OptimizeOptions *options, Source *source, Text *out)
{
    assert(!options->split_marker || *options->split_marker);
    context_add_source(context, source);
    Optimizer optimizer = {context, options, source, watch_start(options), out};
    bool succeeded = process_pieces(&optimizer);
    watch_finish(&optimizer.watch);
    return succeeded;
}
