/* What rrc-opt does: parse MLIR, run passes on it, and print it. */
#ifndef RRC_PIPELINE_OPTIMIZER_H
#define RRC_PIPELINE_OPTIMIZER_H

#include "passes/pass.h"
#include "pipeline/client.h"

/* How the diagnostics are compared with the input's `expected-*` comments. If they are, the client
 * gets only the differences, and those decide whether the run succeeds. */
typedef enum DiagnosticCheck {
    DIAGNOSTICS_UNCHECKED,
    DIAGNOSTICS_ALL_EXPECTED,
    DIAGNOSTICS_ONLY_EXPECTED, /* One that no comment mentions is ignored. */
} DiagnosticCheck;

/* The passes that something applies to. */
typedef struct PassFilter {
    bool has_all;
    VEC(const Pass *) passes;
} PassFilter;

/* Zero is the default for every field but `pipeline`. */
typedef struct OptimizeOptions {
    Client client;
    Pipeline *pipeline;
    unsigned print_flags; /* PrintFlag bits. */
    bool verify_each;
    bool verify_ownership; /* Of the input and, with `verify_each`, after each pass. */
    DiagnosticCheck diagnostic_check;
    const char *split_marker;  /* If not NULL, each piece between two of these is a module. */
    const char *output_marker; /* If not NULL, a line to write between the pieces' results. */

    /* These go to the client's log. */
    PassFilter dump_before, dump_after;
    bool dump_only_changes;
    bool dump_only_failures; /* Of any pass, whatever `dump_after` says. */
    bool dump_whole_module;  /* Not just the op that the pass ran on. */
    bool timing, transform_trace;
} OptimizeOptions;

/* Appends the result to `out`. Returns false after reporting an error, and `out` then has the
 * results of the pieces that did succeed. `context`, which owns the pipeline, comes from
 * client_create_context(). It takes ownership of `source`. */
MUST_USE bool optimize(Context *context, const OptimizeOptions *options, Source *source, Text *out);

#endif
