/* Monomorphization: which functions and types a checked program needs, for which type arguments.
 *
 * This is the last stage that can report an error in the program's code. What depends on a type
 * argument, such as whether a literal fits, is checked here for each instance. */
#ifndef RRC_FRONTEND_CHECK_INSTANCES_H
#define RRC_FRONTEND_CHECK_INSTANCES_H

#include "frontend/check/program.h"

typedef struct Instance {
    Function *function;
    TyList arguments;
    const char *symbol;
    Site requested_at;
    size_t depth; /* How many instances with extent arguments led to it, itself included. */
} Instance;

typedef struct Instances {
    Program *program;
    VEC(Instance *) all; /* Sorted by symbol. */
    HashSet by_key;
    Map by_symbol;
} Instances;

/* Errors are counted in the session. */
void instances_collect(Instances *instances);
void instances_free(Instances *instances);

/* The instance that a use of `function` calls. A trait's method resolves to that of its impl. NULL
 * for a comparison method of a primitive, which is an operation rather than a function. */
const Instance *instance_for(Instances *instances, Function *function, TyList arguments);
/* The trait's method behind a comparison operator. */
Function *comparison_method(Program *program, Operator operator);

/* ---- Symbols, in a subset of Rust's v0 scheme. The context owns them. ---- */

const char *mangle_function(Program *program, const Function *function, TyList arguments);
/* A record's name in the IR, or, given a `variant`, the name of that variant's payload. */
const char *mangle_record(Program *program, const Ty *record, const char *variant);

#endif
