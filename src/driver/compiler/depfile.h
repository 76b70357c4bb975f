/* The rule that tells make or ninja which files an output was made from. */
#ifndef RRC_DRIVER_COMPILER_DEPFILE_H
#define RRC_DRIVER_COMPILER_DEPFILE_H

#include "driver/compiler/compilation.h"

/* Returns false after printing why it failed. */
MUST_USE bool write_depfile(const Compilation *compilation);

#endif
