/* The files that a compilation reads. Which they are is known only once it is loaded. */
#ifndef RRC_TOOLS_RRC_INPUTS_H
#define RRC_TOOLS_RRC_INPUTS_H

#include "pipeline/compilation.h"
#include "tools/rrc/options.h"

/* The main input comes first. The caller frees the list. */
Words list_inputs(const CommandLine *line, const Compilation *compilation);
/* Returns false after printing an error if an output would overwrite one of them. */
MUST_USE bool spares_inputs(const CommandLine *line, const Compilation *compilation);

#endif
