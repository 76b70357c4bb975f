/* rrc-opt: parse, run passes, print. */
#include "ir/op.h"
#include "tools/console.h"
#include "tools/opt/options.h"
#include "tools/opt/reference.h"
#include "tools/signals.h"

#include <errno.h>
#include <stdio.h>

static bool process_input(Context *context, const OptCommandLine *line, Text *out)
{
    Text problem = {0};
    Source *source = source_read(line->optimize.client.files, line->input, &problem);
    if (!source)
        error_at(context, UNKNOWN_LOCATION, "%s", text_string(&problem));
    text_free(&problem);
    return source && optimize(context, &line->optimize, source, out);
}

static void list_names(Context *context, const char *category, const char *separator, Text *out)
{
    RegistryList list = context_list_sorted(context, category);
    for (size_t i = 0; i < list.count; i++)
        text_format(out, "%s%s", list.items[i].name, i + 1 < list.count ? separator : "\n");
}

static bool answer(Context *context, const OptCommandLine *line, Text *out)
{
    if (line->help) {
        opt_help(context, out);
    } else if (line->version) {
        text_append(out, "rrc-opt " PACKAGE_VERSION "\n");
    } else if (line->show_dialects) {
        text_append(out, "Available Dialects: ");
        list_names(context, REGISTRY_DIALECTS, ",", out);
    } else if (line->list_ops) {
        context_load_ops(context);
        list_names(context, REGISTRY_OPS, "\n", out);
    } else if (line->op_reference) {
        return write_op_reference(context, out);
    } else {
        return process_input(context, line, out);
    }
    return true;
}

static bool run(Context *context, const OptCommandLine *line, Output *output)
{
    output->path = line->output;
    Text text = {0};
    bool succeeded = answer(context, line, &text);
    /* The pieces of a split input that did work still reach a pipe, as lit tests expect. */
    if ((succeeded || strcmp(line->output, "-") == 0) && !output_finish(output, text_str(&text))) {
        error_at(context, UNKNOWN_LOCATION, "cannot write output file '%s': %s", line->output,
                 strerror(errno));
        succeeded = false;
    }
    text_free(&text);
    return succeeded;
}

/* The optimizer has reported the diagnostics about the input. What is left concerns the command
 * line or a file as a whole, so the program's name stands for its location. */
static void report_own_errors(const Client *client, DiagSink *sink)
{
    for (size_t i = 0; i < sink->diags.count; i++) {
        if (!sink->diags.items[i]->place.file)
            sink->diags.items[i]->place = (Place){"rrc-opt", .line = NO_LINE};
    }
    client_report(client, sink, diag_render_plain);
}

static void write_to_stdout(void *data, Str text)
{
    (void)data;
    fwrite(text.data, 1, text.length, stdout);
}

int main(int argc, char **argv)
{
    handle_fatal_signals();
    Output output = {0};
    Client client = console_client(&output);
    client.print = write_to_stdout; /* As in mlir-opt. */
    Context *context = client_create_context(&client);
    OptCommandLine line = {.optimize.client = client};
    bool succeeded =
        argc > 0 && opt_command_line_read(context, argv + 1, &line) && run(context, &line, &output);
    report_own_errors(&client, context_sink(context));
    context_destroy(context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
