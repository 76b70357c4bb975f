#include "driver/compiler/inputs.h"

/* The caller frees the list. The main input comes first. */
static Words list_inputs(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Context *context = compilation->context;
    Words inputs = {0};
    Map seen = {0};
    for (uint32_t id = 1; id <= context_source_count(context); id++) {
        const char *path = context_intern(context, str(context_source(context, id)->name));
        if (map_add(&seen, path))
            vec_push(&inputs, path);
    }
    /* A folder of scripts changes when a file is added, and `--emit mlir` loads no script. */
    for (size_t i = 0; i < options->scripts.count; i++) {
        const char *path = context_intern(context, script_path(options->scripts.items[i]));
        if (map_add(&seen, path))
            vec_push(&inputs, path);
    }
    for (size_t i = 0; i < options->link_libraries.count; i++)
        vec_push(&inputs, options->link_libraries.items[i]);
    map_free(&seen);
    return inputs;
}

bool spares_inputs(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Words inputs = list_inputs(compilation);
    bool spares = true;
    for (size_t i = 0; spares && i < inputs.count; i++)
        spares = spares_file(options->output, inputs.items[i]) &&
                 spares_file(options->depfile, inputs.items[i]);
    vec_free(&inputs);
    return spares;
}

static void append_for_make(Text *rule, const char *path, const char *ending)
{
    for (const char *c = path; *c; c++) {
        if (strchr(" \t#:$", *c))
            text_append_char(rule, *c == '$' ? '$' : '\\');
        /* Even after a backslash, make would take this for an assignment. */
        text_append_str(rule, *c == '=' ? str("$(strip =)") : (Str){c, 1});
    }
    text_append(rule, ending);
}

bool write_depfile(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Words inputs = list_inputs(compilation);
    Text rules = {0};
    append_for_make(&rules, options->output, ":");
    for (size_t i = strcmp(options->input, "-") == 0 ? 1 : 0; i < inputs.count; i++) {
        text_append(&rules, " ");
        append_for_make(&rules, inputs.items[i], "");
    }
    text_append(&rules, "\n");
    /* With an empty rule of its own, a file that has since been deleted does not stop make. */
    for (size_t i = 1; i < inputs.count; i++)
        append_for_make(&rules, inputs.items[i], ":\n");
    bool was_written = write_file(options->depfile, text_str(&rules));
    text_free(&rules);
    vec_free(&inputs);
    return was_written;
}
