/* What the source calls a value, a loop or a function. The front end records the names of Reussir
 * variables (ir/value_names.h); any other name is read back from the source, at the location of
 * what it names. Each function returns NULL if there is no name. The context owns all results. */
#ifndef RRC_ANALYSIS_NAMES_H
#define RRC_ANALYSIS_NAMES_H

#include "ir/value_names.h"

/* How a schedule asks for what a function returns. */
#define RESULT_NAME "result"

/* `%a`, `%a#1` or `a`, as it stands in the text. A result has that name only while its op is the
 * one that was parsed, or a copy of it. */
const char *written_name(const Value *value);

/* Every name by which a schedule may ask for the value, without a `%`. Those that a printer makes
 * up, such as `%0` and `%arg0`, are none. */
const ValueName *source_names(const Value *value);
typedef VEC(const ValueName *) ValueNameVec;
/* Appends the same, latest first, but each text only once: `let out` in a helper and in its caller
 * may both name one value. */
void distinct_names(const Value *value, ValueNameVec *names);
/* The one of them to show. */
const ValueName *main_name(const Value *value);
/* Names something that a rewrite has derived from `origin`: `j.tile`, for the role "tile". */
void name_after(Value *derived, const Value *origin, const char *role);
/* The same for a copy, which then no longer goes by its original's names. */
void rename_after(Value *copy, const char *role);

/* The name of a counted loop's first counter. */
const char *loop_name(const Op *loop);
/* For a loop that a linalg op has become: the tensor that this op made, as `source_names` would. */
const ValueName *lowered_tensor_name(const Op *loop);
/* For a message about one of its carried values: `sum` in backquotes, or "carried value #0". */
const char *carried_title(const Op *loop, size_t index);

/* The array that a buffer is a view of. If that is just the outcome of updating another in place,
 * with no name of its own, it is the other one. */
const Value *array_behind(const Value *buffer);
/* Whether its function returns the value. */
bool value_is_returned(const Value *value);
/* What to call the array behind a buffer. If it has no name, `array@7:12` says where it is made. */
const char *buffer_name(const Value *buffer);

/* Writes the names in `module` into attributes, from which the parser restores them. Do this last,
 * before the module is printed. */
void store_names(Op *module);

/* The name of a Reussir function, whose symbol is mangled. */
const char *written_function_name(const Op *function);
/* How to show a function; never NULL. `@f` in MLIR, and `fn f` in Reussir, followed by the symbol
 * if the name could stand for several, as that of a generic function or a method can. */
const char *function_title(const Op *function);

#endif
