/* The names that a program's source gives to values, so that a schedule and its messages can use
 * them. They are kept beside the IR: no pass sees them, and they cannot change the code.
 *
 * A copy of a value has the same names, and a value that replaces another takes them over. */
#ifndef RRC_IR_VALUE_NAMES_H
#define RRC_IR_VALUE_NAMES_H

#include "ir/op.h"

/* One declaration, in a list that starts with the latest. Lists are shared, and never change. */
typedef struct ValueName {
    const char *text; /* Interned. */
    Location location;
    const struct ValueName *next;
} ValueName;

/* NULL if it has none. */
const ValueName *value_names(const Value *value);
void value_add_name(Value *value, Str text, Location location);
void value_clear_names(Value *value);
/* Makes `copy` go by the names of `original`. An argument also takes the location of an argument,
 * because that is where its name in MLIR text is read from. */
void value_copy_names(Value *copy, const Value *original);
void values_copy_names(Values copies, Values originals);
/* For the rewriter, when `to` replaces `from`. */
void value_pass_names(Value *from, Value *to);

/* Whether it is an integer argument. Its name may be a loop's, so it neither passes that on nor
 * takes another. */
bool value_may_be_counter(const Value *value);
bool same_declaration(const ValueName *a, const ValueName *b);

/* Whether the parser found names as attributes in that text. If so it is a dump, whose `%names` a
 * printer has made up. */
bool source_stores_names(const Context *context, const Source *source);

#endif
