#include "tools/rrc/inputs.h"

Words list_inputs(const Compilation *compilation)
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
