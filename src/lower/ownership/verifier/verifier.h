/* The ownership verifier: on every path, each reference-counted value is alive where it is used,
 * and is released exactly once.
 *
 * It understands structured control flow, and retains and releases that have not been expanded. So
 * it skips a function that
 * - a schedule has outlined,
 * - branches between blocks, or selects a reference-counted value,
 * - reads or writes reference counts itself, as all do after `reussir-expand-counts`, or
 * - passes a box to a function that is skipped.
 */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_VERIFIER_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_VERIFIER_H

#include "passes/pass.h"

extern const Pass verify_ownership_pass;

/* Checks each function and closure in `root`, which is valid. Reports the first fault. */
MUST_USE bool verify_ownership(const Op *root);

/* Whether each function consumes or borrows its parameters, inferred from its body on demand and
 * cached. The IR must not change while the cache is in use. */
typedef struct Conventions Conventions;

Conventions *conventions_create(void);
void conventions_destroy(Conventions *conventions);

typedef enum Convention {
    CONVENTION_UNKNOWN,
    CONVENTION_CONSUMED, /* Or it holds nothing reference-counted. */
    CONVENTION_BORROWED,
} Convention;

Convention parameter_convention(Conventions *conventions, const Op *function, size_t index);
/* Whether the verifier can follow the function, and finds no fault in it. It reports nothing. */
bool function_is_sound(Conventions *conventions, const Op *function);

#endif
