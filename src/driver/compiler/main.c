/* rrc: the compiler. */
#include "driver/compiler/compilation.h"
#include "driver/compiler/link.h"
#include "driver/compiler/process.h"
#include "driver/explain/explain.h"
#include "driver/output.h"
#include "driver/signals.h"
#include "driver/trials/commands.h"

static void append_for_make(Text *rule, const char *path)
{
    for (const char *c = path; *c; c++) {
        if (strchr(" \t#:$", *c))
            text_append_char(rule, *c == '$' ? '$' : '\\');
        text_append_char(rule, *c);
    }
}

static bool write_depfile(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Text rule = {0};
    append_for_make(&rule, options->output);
    text_append(&rule, ":");
    uint32_t first = strcmp(options->input, "-") == 0 ? 2 : 1;
    for (uint32_t id = first; id <= context_source_count(compilation->context); id++) {
        text_append(&rule, " ");
        append_for_make(&rule, context_source(compilation->context, id)->name);
    }
    for (size_t i = 0; i < options->link_libraries.count; i++) {
        text_append(&rule, " ");
        append_for_make(&rule, options->link_libraries.items[i]);
    }
    text_append(&rule, "\n");
    bool was_written = write_file(options->depfile, text_str(&rule));
    text_free(&rule);
    return was_written;
}

/* The output comes last, so that it never appears if anything else has failed. */
static bool deliver(const Compilation *compilation, Str product)
{
    const CompilerOptions *options = compilation->options;
    bool is_linked = options->to > STAGE_OBJECT;
    const char *linked = is_linked ? temporary_file(options->output, ".tmp") : NULL;
    if (is_linked &&
        !(linked ? link_object(options, product, linked) : fail_to_write(options->output)))
        return false;
    if (options->depfile && !write_depfile(compilation))
        return false;
    if (!is_linked)
        return write_file(options->output, product);
    return output_install(linked, options->output, options->to != STAGE_STATIC_LIBRARY) ||
           fail_to_write(options->output);
}

/* Returns the program's own status. */
static int run(const CompilerOptions *options, Str object)
{
    const char *path = link_temporary_program(options, object);
    int status;
    return path && process_run((const char *[]){path, NULL}, &status) ? status : STATUS_FAILURE;
}

static int build(Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Text product = {0};
    int status;
    if (!compilation_lower(compilation, options->to) || !compilation_emit(compilation, &product))
        status = STATUS_FAILURE;
    else if (options->command == COMMAND_RUN)
        status = run(options, text_str(&product));
    else
        status = deliver(compilation, text_str(&product)) ? STATUS_SUCCESS : STATUS_FAILURE;
    text_free(&product);
    return status;
}

/* A schedule that fails is still shown, up to its failure. */
static int explain(Compilation *compilation)
{
    const char *path = compilation->options->output;
    bool is_page = path && (str_ends_with(str(path), ".html") || str_ends_with(str(path), ".htm"));
    Trace *trace = trace_start(compilation->context, is_page ? TRACE_PAGE : TRACE_TEXT);
    bool succeeded = compilation_lower(compilation, STAGE_MLIR_SCHEDULED);
    Text text = {0};
    bool has_steps = trace_finish(trace, &text);
    if (succeeded || has_steps)
        succeeded &= write_file(path ? path : "-", text_str(&text));
    text_free(&text);
    return succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

/* Which modules and scripts there are is known only once they are loaded. */
static bool spares_inputs(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Words inputs = {0};
    for (uint32_t id = 1; id <= context_source_count(compilation->context); id++)
        vec_push(&inputs, context_source(compilation->context, id)->name);
    for (size_t i = 0; i < options->link_libraries.count; i++)
        vec_push(&inputs, options->link_libraries.items[i]);
    /* `--emit mlir` stops short of loading these. */
    for (size_t i = 0; i < options->scripts.count; i++)
        vec_push(&inputs, options->scripts.items[i]);
    bool spares = true;
    for (size_t i = 0; spares && i < inputs.count; i++)
        spares = spares_file(options->output, inputs.items[i]) &&
                 spares_file(options->depfile, inputs.items[i]);
    vec_free(&inputs);
    return spares;
}

static int compile(const CompilerOptions *options)
{
    static int (*const commands[])(Compilation *compilation) = {
        [COMMAND_BUILD] = build,           [COMMAND_RUN] = build,
        [COMMAND_CHECK] = check_schedules, [COMMAND_TUNE] = tune_schedules,
        [COMMAND_EXPLAIN] = explain,
    };
    Compilation compilation;
    int status = compilation_load(&compilation, options);
    if (status == STATUS_SUCCESS)
        status =
            spares_inputs(&compilation) ? commands[options->command](&compilation) : STATUS_FAILURE;
    compilation_free(&compilation);
    return status;
}

static int describe(Command command)
{
    Text text = {0};
    if (command == COMMAND_HELP)
        compiler_options_help(&text);
    else
        text_format(&text, "rrc " PACKAGE_VERSION " (%s)\n", native_backend_name());
    bool was_written = write_file("-", text_str(&text));
    text_free(&text);
    return was_written ? STATUS_SUCCESS : STATUS_FAILURE;
}

int main(int argc, char **argv)
{
    handle_fatal_signals();
    CompilerOptions options = {0};
    int status = STATUS_FAILURE;
    if (argc > 0 && compiler_options_read(argv, &options))
        status = options.command >= COMMAND_HELP ? describe(options.command) : compile(&options);
    arena_free(&options.arena);
    return status;
}
