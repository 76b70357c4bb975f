/* One program on its way from the input file to an output stage. */
#ifndef RRC_DRIVER_COMPILER_COMPILATION_H
#define RRC_DRIVER_COMPILER_COMPILATION_H

#include "driver/compiler/messages.h"
#include "driver/compiler/options.h"
#include "ir/op.h"

typedef struct Compilation {
    const CompilerOptions *options;
    Context *context;
    Source *source;
    Op *module;    /* NULL if the input is LLVM IR. */
    Words exports; /* The trampolines of a Reussir program. */
    bool has_entry_script, has_kernel_script;
} Compilation;

/* All of these print their diagnostics, and why they fail. */

/* Reads and checks the input. Whatever it returns, end with compilation_free(). */
Status compilation_load(Compilation *compilation, const CompilerOptions *options);
/* Loads the scripts, and takes the module through the steps up to `options->to`. See steps.c. */
MUST_USE bool compilation_lower(Compilation *compilation);
/* Appends the text of that stage; for a stage that is linked, the object. */
MUST_USE bool compilation_emit(Compilation *compilation, Text *out);
void compilation_free(Compilation *compilation);

#endif
