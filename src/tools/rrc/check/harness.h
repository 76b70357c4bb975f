/* An entry point for a program that has none: it calls one function on seeded inputs, and
 * records the result. runtime/check.c is its other half. */
#ifndef RRC_TOOLS_RRC_CHECK_HARNESS_H
#define RRC_TOOLS_RRC_CHECK_HARNESS_H

#include "ir/op.h"

enum {
    HARNESS_INPUT_SETS = 3, /* The sets of inputs differ in the range of their integers. */
};

/* A function after the schedules, and the type that it was written with. */
typedef struct Callee {
    Op *function;
    const Type *written;
} Callee;

typedef VEC(Callee) Callees;

/* Of a boxed array, a ranked tensor or a strided memref: the type with its shape and its element.
 * NULL for any other type. */
const Type *harness_array_type(const Type *type);

/* Whether the function takes only scalars, structs of them and arrays of either, and returns those
 * or tuples of those. */
bool harness_can_call(const Op *function);
/* Whether its type has changed in nothing but tensors that became buffers. */
bool harness_can_still_call(Callee callee);
bool harness_passes_integers(const Op *function);
/* The bytes in the arrays that it takes and returns, if `extent` stands for each `?`. */
double harness_array_bytes(const Op *function, int64_t extent);

/* Adds REUSSIR_MAIN_SYMBOL, which knows each function by its position in the list. The record holds
 * the results, and then the arguments that were written as memrefs. It has a tuple's members in
 * order, and an array's extents before its elements. Each number takes eight bytes: integers are
 * sign-extended, and floats are doubles. `extent` stands for each `?` and each `index` argument. */
void harness_add(Op *module, Callees functions, int64_t extent);

#endif
