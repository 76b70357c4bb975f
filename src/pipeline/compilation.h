/* One program on its way from the input file to an output stage. */
#ifndef RRC_PIPELINE_COMPILATION_H
#define RRC_PIPELINE_COMPILATION_H

#include "ir/op.h"
#include "tools/output.h"
#include "tools/rrc/messages.h"
#include "tools/rrc/options.h"

typedef struct Compilation {
    const CompilerOptions *options;
    Context *context;
    Source *source;
    Op *module;    /* NULL if the input is LLVM IR. */
    Words exports; /* The trampolines of a Reussir program. */
    bool has_entry_script, has_kernel_script;
    size_t steps_done;
} Compilation;

/* All of these print their diagnostics, and why they fail. */

/* Reads and checks the input and the scripts. LLVM IR may set the target in `options`.
 * Whatever it returns, end with compilation_free(). */
Status compilation_load(Compilation *compilation, CompilerOptions *options);
/* Takes the module through the steps that still lie before `target`. See steps.c. */
MUST_USE bool compilation_lower(Compilation *compilation, Stage target);
/* Appends the text of the stage `options->to`; for a stage that is linked, the object. Given an
 * `output`, it may write the earlier parts of MLIR text there instead. */
MUST_USE bool compilation_emit(Compilation *compilation, Text *out, Output *output);
void compilation_free(Compilation *compilation);

bool compilation_has_entry_point(const Compilation *compilation);
/* The FILE of a script that is given as FILE or FILE@ANCHOR. */
Str script_path(const char *written);

#endif
