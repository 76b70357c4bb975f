/* An entry point for a program that has none: it calls one anchored function on seeded inputs, and
 * records the result. runtime/check.c is its other half. */
#ifndef RRC_TOOLS_RRC_CHECK_HARNESS_H
#define RRC_TOOLS_RRC_CHECK_HARNESS_H

#include "ir/op.h"

enum {
    HARNESS_INPUT_SETS = 3, /* The sets of inputs differ in the range of their integers. */
};

/* Whether the function takes only scalars, structs of them and arrays of either, and returns those
 * or tuples of those.
 */
bool harness_can_call(const Op *function);
bool harness_passes_integers(const Op *function);
/* The bytes in the arrays that it takes and returns, if `extent` stands for each `?`. */
double harness_array_bytes(const Op *function, int64_t extent);

/* Adds REUSSIR_MAIN_SYMBOL, which knows each function by its position in the list. The record holds
 * a tuple's members in order, and an array's extents before its elements. Each number takes eight
 * bytes: integers are sign-extended, and floats are doubles. `extent` stands for each `?`. */
void harness_add(Op *module, OpVec functions, int64_t extent);

#endif
