/* The ownership verifier: on every path, each counted value is alive where it is used, and is
 * released exactly once.
 *
 * It follows structured control flow, and whole retains and releases. So it passes over a function
 * that a schedule has outlined, that branches between blocks, selects a counted value, or reads and
 * writes reference counts itself, as all do after `reussir-expand-counts`; and over one that gives
 * such a function a box.
 */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_VERIFIER_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_VERIFIER_H

#include "passes/pass.h"

extern const Pass verify_ownership_pass;

/* Checks each function and closure in `root`, which is valid. Reports the first fault. */
MUST_USE bool verify_ownership(const Op *root);

/* What each function does with its parameters, worked out from its body when that is first asked.
 * The IR must not change meanwhile. */
typedef struct Conventions Conventions;

Conventions *conventions_create(void);
void conventions_destroy(Conventions *conventions);

typedef enum Convention {
    CONVENTION_UNKNOWN,
    CONVENTION_CONSUMED, /* Or there is nothing in it to count. */
    CONVENTION_BORROWED,
} Convention;

Convention parameter_convention(Conventions *conventions, const Op *function, size_t index);
/* Whether the verifier can follow the function, and finds no fault in it. It reports nothing. */
bool function_is_sound(Conventions *conventions, const Op *function);

#endif
