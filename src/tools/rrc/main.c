/* rrc: the compiler. */
#include "explain/explain.h"
#include "pipeline/compilation.h"
#include "tools/output.h"
#include "tools/rrc/commands.h"
#include "tools/rrc/depfile.h"
#include "tools/rrc/inputs.h"
#include "tools/rrc/link.h"
#include "tools/rrc/process.h"
#include "tools/signals.h"

/* The output gets its name last, so that it never appears if anything else has failed. */
static bool deliver(const Compilation *compilation, Text *product, Output *output)
{
    const CompilerOptions *options = compilation->options;
    if (options->to > STAGE_OBJECT && !link_in_place(options, product))
        return false;
    output_append(output, text_str(product));
    if (output->error == 0 && options->depfile && !write_depfile(compilation))
        return false;
    return output_finish(output, str("")) || fail_to_write(options->output);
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
    Output output = {.path = options->output, .is_executable = options->to > STAGE_STATIC_LIBRARY};
    Text product = {0};
    int status;
    if (!compilation_lower(compilation, options->to) ||
        !compilation_emit(compilation, &product, &output))
        status = STATUS_FAILURE;
    else if (options->command == COMMAND_RUN)
        status = run(options, text_str(&product));
    else
        status = deliver(compilation, &product, &output) ? STATUS_SUCCESS : STATUS_FAILURE;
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

/* Linked in, LLVM is tens of megabytes of code, and even a small program leads all over it. In
 * small pages that means hundreds of faults, and a steady run of misses in the TLB. */
static void map_code_in_huge_pages(void)
{
#if defined __linux__ && defined __GNUC__
    /* NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's. */
    extern char __executable_start[], etext[];
    prefer_huge_pages(__executable_start, (uintptr_t)etext - (uintptr_t)__executable_start);
#endif
}

static int compile(CompilerOptions *options)
{
    static int (*const commands[])(Compilation *compilation) = {
        [COMMAND_BUILD] = build,           [COMMAND_RUN] = build,
        [COMMAND_CHECK] = check_schedules, [COMMAND_TUNE] = tune_schedules,
        [COMMAND_EXPLAIN] = explain,
    };
    if (options->to >= STAGE_LLVM_IR)
        map_code_in_huge_pages();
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
        text_format(&text, "rrc " PACKAGE_VERSION " (%s)\n", native_backend.name);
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
