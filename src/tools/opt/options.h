/* The command line of rrc-opt, which is that of mlir-opt. */
#ifndef RRC_TOOLS_OPT_OPTIONS_H
#define RRC_TOOLS_OPT_OPTIONS_H

#include "passes/pass.h"

typedef struct OptOptions {
    const char *input, *output;
    Pipeline *pipeline;
    const char *pipeline_text;
    const char *schedule_checks;
    const char *split_marker; /* NULL unless the input is to be split. */
    const char *output_marker;
    const char *verify_diagnostics;
    const char *print_before, *print_after; /* Pass names, with commas between. */

    bool allow_unregistered, verify_each;
    /* Only if --verify-each is written out: a test of one pass need not release its boxes. */
    bool verify_ownership;
    bool print_generic, print_locations, print_local_scope, print_skip_regions;
    bool print_before_all, print_after_all, print_after_change, print_after_failure;
    bool print_module_scope, timing, transform_trace;
    bool show_dialects, list_ops, op_reference, help, version;
    bool ignored;
} OptOptions;

/* Returns false after reporting an error. */
MUST_USE bool opt_options_read(Context *context, char **arguments, OptOptions *options);
void opt_options_help(Context *context, Text *out);
/* The PrintFlag bits that the options ask for. */
unsigned opt_print_flags(const OptOptions *options);

#endif
