/* The rule that tells make or ninja which files an output was made from. */
#ifndef RRC_TOOLS_RRC_DEPFILE_H
#define RRC_TOOLS_RRC_DEPFILE_H

#include "pipeline/compilation.h"
#include "tools/rrc/options.h"

/* Returns false after printing why it failed. */
MUST_USE bool write_depfile(const CommandLine *line, const Compilation *compilation);

#endif
