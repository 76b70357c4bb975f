/* rrc: the compiler. */
#include "explain/explain.h"
#include "pipeline/compilation.h"
#include "tools/console.h"
#include "tools/rrc/commands.h"
#include "tools/rrc/depfile.h"
#include "tools/rrc/flags.h"
#include "tools/rrc/inputs.h"
#include "tools/rrc/link.h"
#include "tools/rrc/messages.h"
#include "tools/rrc/process.h"
#include "tools/signals.h"

#include <errno.h>
#include <stdio.h>

/* The output gets its name last, so that it never appears if anything else has failed. */
static bool deliver(const CommandLine *line, const Compilation *compilation, Text *product,
                    Output *output)
{
    if (line->compile.to > STAGE_OBJECT && !link_in_place(line, product))
        return false;
    output_append(output, text_str(product));
    if (output->error == 0 && line->depfile && !write_depfile(line, compilation))
        return false;
    if (!output_finish(output, str("")))
        return fail_to_write(line->output);
    if (line->is_object_by_default)
        fprintf(stderr, "note: `%s` is an object file; for a program, add `--emit executable`\n",
                line->output);
    return true;
}

/* Returns the program's own status. */
static int run(const CommandLine *line, Str object)
{
    const char *path = link_temporary_program(line, object);
    Arena arena = {0};
    Words command = {0};
    ADD_WORDS(&arena, &command, path);
    add_words(&arena, &command, line->arguments.items, line->arguments.count);
    ADD_WORDS(&arena, &command, NULL);
    int status;
    bool has_run = path && process_run(command.items, &status);
    arena_free(&arena);
    return has_run ? status : STATUS_FAILURE;
}

static int build(const CommandLine *line, Compilation *compilation, Output *output)
{
    Text product = {0};
    int status;
    if (!compilation_lower(compilation, line->compile.to) ||
        !compilation_emit(compilation, &product))
        status = STATUS_FAILURE;
    else if (line->command == COMMAND_RUN)
        status = run(line, text_str(&product));
    else
        status = deliver(line, compilation, &product, output) ? STATUS_SUCCESS : STATUS_FAILURE;
    text_free(&product);
    return status;
}

/* A schedule that fails is still shown, up to its failure. */
static int explain(const CommandLine *line, Compilation *compilation)
{
    const char *path = line->output;
    bool is_page = path && path_has_extension(path, "html htm");
    Trace *trace = trace_start(compilation->context, is_page ? TRACE_PAGE : TRACE_TEXT);
    bool succeeded = compilation_lower(compilation, STAGE_MLIR_SCHEDULED);
    Text text = {0};
    bool has_steps = trace_finish(trace, &text);
    if (succeeded || has_steps)
        succeeded &= write_file(path ? path : "-", text_str(&text));
    text_free(&text);
    return succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

static int run_command(const CommandLine *line, Compilation *compilation, Output *output)
{
    if (!spares_inputs(line, compilation))
        return STATUS_FAILURE;
    switch (line->command) {
    case COMMAND_CHECK:
        return check_schedules(line, compilation);
    case COMMAND_TUNE:
        return tune_schedules(line, compilation);
    case COMMAND_EXPLAIN:
        return explain(line, compilation);
    default:
        return build(line, compilation, output);
    }
}

/* A static LLVM is tens of megabytes of code, and compiling even a small program touches much of
 * it. In small pages that costs hundreds of page faults, and many misses in the TLB. */
static void map_code_in_huge_pages(void)
{
#if defined __linux__ && defined __GNUC__
    /* NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's. */
    extern char __executable_start[], etext[];
    prefer_huge_pages(__executable_start, (uintptr_t)etext - (uintptr_t)__executable_start);
#endif
}

static Source *read_input(const CommandLine *line)
{
    Text problem = {0};
    Source *source = source_read(line->compile.client.files, line->input, &problem);
    if (!source)
        complain("failed to read %s: %s", line->input,
                 errno != 0 ? strerror(errno) : text_string(&problem));
    text_free(&problem);
    return source;
}

static int process_input(CommandLine *line, Output *output)
{
    Source *source = read_input(line);
    if (!source)
        return STATUS_FAILURE;
    if (line->compile.to >= STAGE_LLVM_IR)
        map_code_in_huge_pages();
    Compilation compilation;
    CompileStatus loaded = compilation_load(&compilation, &line->compile, source);
    int status = loaded == COMPILE_SUCCESS        ? run_command(line, &compilation, output)
                 : loaded == COMPILE_SOURCE_ERROR ? STATUS_SOURCE_ERROR
                                                  : STATUS_FAILURE;
    compilation_free(&compilation);
    return status;
}

static int describe(Command command)
{
    Text text = {0};
    if (command == COMMAND_HELP)
        compiler_help(&text);
    else
        text_format(&text, "rrc " PACKAGE_VERSION " (%s)\n", native_backend.name);
    bool was_written = write_file("-", text_str(&text));
    text_free(&text);
    return was_written ? STATUS_SUCCESS : STATUS_FAILURE;
}

int main(int argc, char **argv)
{
    handle_fatal_signals();
    CommandLine line = {0};
    int status = STATUS_FAILURE;
    if (argc > 0 && command_line_read(argv, &line)) {
        Output output = {line.output, .is_executable = line.compile.to > STAGE_STATIC_LIBRARY};
        line.compile.client = console_client(&output);
        line.compile.backend = &native_backend;
        status =
            line.command >= COMMAND_HELP ? describe(line.command) : process_input(&line, &output);
    }
    arena_free(&line.arena);
    return status;
}
