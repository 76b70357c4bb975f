/* Libraries: modules of named sequences, which are loaded from files and merged by symbol name.
 * Whatever returns false or NULL here has reported an error, unless it says otherwise. */
#ifndef RRC_TRANSFORM_INTERPRETER_LIBRARY_H
#define RRC_TRANSFORM_INTERPRETER_LIBRARY_H

#include "ir/op.h"

/* An empty, detached module that may hold named sequences. */
Op *library_create(Context *context);

/* Parses and verifies a file, or each `*.mlir` file of a folder in order of name, and merges it. */
MUST_USE bool library_load(Op *library, const char *path);

/* Moves the symbols of `from` to the end of `into`. A declaration merges with a
 * definition of its name, a private symbol whose name is taken is renamed, and two
 * public definitions are an error. */
MUST_USE bool library_merge(Op *into, Op *from);

/* The first named sequence of that name in `root`, at any depth. NULL, without an error, if there
 * is none or if `root` is NULL. */
Op *find_named_sequence(const Op *root, const char *name);
/* The same in `payload` and then in `library`, which may be NULL. */
Op *find_entry_point(const Op *payload, const Op *library, const char *name);

/* Erases every transform op in `root`. The modules that held them stay. */
void erase_schedules(Op *root);

#endif
