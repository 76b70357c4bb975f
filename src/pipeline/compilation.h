/* The compiler: one program on its way from source text to an output stage. Whatever fails here has
 * reported why to the client. */
#ifndef RRC_PIPELINE_COMPILATION_H
#define RRC_PIPELINE_COMPILATION_H

#include "pipeline/options.h"

typedef enum CompileStatus {
    COMPILE_SUCCESS,
    COMPILE_SOURCE_ERROR, /* The Reussir source has errors. */
    COMPILE_FAILURE,      /* Anything else, such as invalid MLIR or a schedule that fails. */
} CompileStatus;

/* Appends the program as the stage `options.to` to `out`. Takes ownership of `source`. */
MUST_USE CompileStatus compile(CompileOptions options, Source *source, Text *out);

/* ---- The same in steps, for a client that has work to do between them ---- */

typedef struct Compilation {
    const CompileOptions *options;
    Context *context;
    Source *source;
    Op *module;    /* NULL if the input is LLVM IR. */
    Words exports; /* The symbols that C may call. It grows in the context's arena. */
    bool has_entry_script, has_kernel_script;
    size_t steps_done;
} Compilation;

/* Parses and checks `source`, of which it takes ownership, and the scripts. An input in LLVM IR may
 * set the triple in `options`, which must outlive the compilation. Whatever this returns, end with
 * compilation_free(). */
CompileStatus compilation_load(Compilation *compilation, CompileOptions *options, Source *source);
/* Takes the module through the steps that still lie before `target`. See steps.c. */
MUST_USE bool compilation_lower(Compilation *compilation, Stage target);
/* Appends the module, which has been lowered to the stage `options->to`, as that stage. */
MUST_USE bool compilation_emit(Compilation *compilation, Text *out);
void compilation_free(Compilation *compilation);

/* A compilation that goes on from the same point with a copy of the module, under other options.
 * It starts with no exports, lives in the original's context, and is not freed. */
Compilation compilation_fork(const Compilation *original, const CompileOptions *options);

/* Hands the diagnostics that wait in the context to the client. */
void compilation_report(const Compilation *compilation);
/* The same, followed by an error that has no location. Returns false. */
PRINTF_LIKE(2, 3) bool compilation_fail(const Compilation *compilation, const char *format, ...);

bool compilation_has_entry_point(const Compilation *compilation);
/* The FILE of a script that is given as FILE or FILE@ANCHOR. */
Str script_path(const char *written);

#endif
