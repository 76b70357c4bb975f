/* The command line of rrc-opt, which is that of mlir-opt. */
#ifndef RRC_TOOLS_OPT_OPTIONS_H
#define RRC_TOOLS_OPT_OPTIONS_H

#include "pipeline/optimizer.h"

typedef struct OptCommandLine {
    const char *input, *output;
    OptimizeOptions optimize;
    /* Each of these asks a question, and then no input is read. */
    bool show_dialects, list_ops, op_reference, help, version;
} OptCommandLine;

/* Fills in all of `line` but the client, and the settings of the context. Returns false after
 * reporting an error to the context. */
MUST_USE bool opt_command_line_read(Context *context, char **arguments, OptCommandLine *line);
void opt_help(Context *context, Text *out);

#endif
