/* rrc: the compiler. */
#include "driver/compiler/compilation.h"
#include "driver/compiler/link.h"
#include "driver/compiler/process.h"
#include "driver/output.h"
#include "lower/llvm_emitter/emitter.h"

#include <errno.h>

static bool fail_to_write(const char *path)
{
    return complain("failed to write %s: %s", path, strerror(errno));
}

static bool write_file(const char *path, Str contents)
{
    return output_write(path, contents) || fail_to_write(path);
}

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
    const char *path = temporary_file(NULL, "");
    int status;
    bool has_run = (path || fail_to_write("a temporary file")) &&
                   link_object(options, object, path) &&
                   (output_install(path, path, true) || fail_to_write(path)) &&
                   process_run((const char *[]){path, NULL}, &status);
    return has_run ? status : STATUS_FAILURE;
}

static int compile(const CompilerOptions *options)
{
    Compilation compilation;
    Text product = {0};
    int status = compilation_load(&compilation, options);
    if (status == STATUS_SUCCESS) {
        if (!compilation_lower(&compilation) || !compilation_emit(&compilation, &product))
            status = STATUS_FAILURE;
        else if (options->command == COMMAND_RUN)
            status = run(options, text_str(&product));
        else
            status = deliver(&compilation, text_str(&product)) ? STATUS_SUCCESS : STATUS_FAILURE;
    }
    text_free(&product);
    compilation_free(&compilation);
    return status;
}

static int describe(Command command)
{
    Text text = {0};
    if (command == COMMAND_HELP)
        compiler_options_help(&text);
    else
        text_format(&text, "rrc " PACKAGE_VERSION " (LLVM %s)\n", native_backend_version());
    bool was_written = write_file("-", text_str(&text));
    text_free(&text);
    return was_written ? STATUS_SUCCESS : STATUS_FAILURE;
}

int main(int argc, char **argv)
{
    CompilerOptions options = {0};
    int status = STATUS_FAILURE;
    if (argc > 0 && compiler_options_read(argv, &options))
        status = options.command >= COMMAND_HELP ? describe(options.command) : compile(&options);
    arena_free(&options.arena);
    return status;
}
