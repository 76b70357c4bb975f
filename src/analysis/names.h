/* The source-level name of a value or a function. The IR keeps no names, so they are read back from
 * the source at the value's location. Each function returns NULL if no name stands there, and
 * otherwise a string that the context owns. */
#ifndef RRC_ANALYSIS_NAMES_H
#define RRC_ANALYSIS_NAMES_H

#include "ir/op.h"

/* `%a`, `%a#1` or `a`. A result has its name only while its op is the one that was parsed: a
 * rewrite hands locations on to other ops. */
const char *written_name(const Value *value);

/* The name of the argument or global that a buffer is, or is a view of. */
const char *buffer_name(const Value *buffer);

/* The name of a Reussir function, whose symbol is mangled. */
const char *written_function_name(const Op *function);
/* How to show a function; never NULL. `@f` in MLIR, and `fn f` in Reussir, followed by the symbol
 * if the name could stand for several, as that of a generic function or a method can. */
const char *function_title(const Op *function);

#endif
