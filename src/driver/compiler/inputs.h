/* The files that a compilation reads. Which they are is known only once it is loaded. */
#ifndef RRC_DRIVER_COMPILER_INPUTS_H
#define RRC_DRIVER_COMPILER_INPUTS_H

#include "driver/compiler/compilation.h"

/* Both print why they fail. */

/* Fails if an output would overwrite one of them. */
MUST_USE bool spares_inputs(const Compilation *compilation);
/* Writes the rule for make and ninja that `--depfile` asks for. */
MUST_USE bool write_depfile(const Compilation *compilation);

#endif
