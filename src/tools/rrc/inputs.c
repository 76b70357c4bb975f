#include "tools/rrc/inputs.h"

Words list_inputs(const CommandLine *line, const Compilation *compilation)
{
    Context *context = compilation->context;
    Words inputs = {0};
    Map seen = {0};
    for (uint32_t id = 1; id <= context_source_count(context); id++) {
        const char *path = context_intern(context, str(context_source(context, id)->name));
        if (map_add(&seen, path))
            vec_push(&inputs, path);
    }
    /* A folder of scripts changes when a file is added, and `--emit mlir` loads no script. */
    for (size_t i = 0; i < line->compile.scripts.count; i++) {
        const char *path = context_intern(context, script_path(line->compile.scripts.items[i]));
        if (map_add(&seen, path))
            vec_push(&inputs, path);
    }
    for (size_t i = 0; i < line->link_libraries.count; i++)
        vec_push(&inputs, line->link_libraries.items[i]);
    map_free(&seen);
    return inputs;
}

bool spares_inputs(const CommandLine *line, const Compilation *compilation)
{
    Words inputs = list_inputs(line, compilation);
    bool spares = true;
    for (size_t i = 0; spares && i < inputs.count; i++)
        spares = spares_file(line->output, inputs.items[i]) &&
                 spares_file(line->depfile, inputs.items[i]);
    vec_free(&inputs);
    return spares;
}
