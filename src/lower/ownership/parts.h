/* Local facts about reference-counted values: where each was read from, which tag it has, and which
 * ops its retain may move past. */
#ifndef RRC_LOWER_OWNERSHIP_PARTS_H
#define RRC_LOWER_OWNERSHIP_PARTS_H

#include "ir/op.h"

/* A `Nullable` is treated as an enum, whose second case holds the pointer. */
enum {
    CASE_NULL,
    CASE_PRESENT,
};

/* Where a value was read from: a field that never changes, of a box or of another value. */
typedef struct FieldSource {
    Value *whole; /* NULL if the value was not read from such a field. */
    size_t tag, index;
} FieldSource;

FieldSource value_field_source(const Value *value);
/* The outermost value that `value` was read out of, or `value` itself. */
const Value *value_root(const Value *value);
/* Whether the two are one value, or were read from the same place. */
bool values_are_same(const Value *a, const Value *b);

/* Whether a record, its box or a nullable pointer is certain to have one tag where `at` runs: it
 * has only one, or was just built, or a branch around `at` has tested it. */
MUST_USE bool find_known_tag(const Value *value, const Op *at, size_t *tag);

/* Whether the op and those inside it neither decrement nor read a reference count. A retain may
 * move past such an op. Each op takes one from `*budget`; the answer is false once that is 0. */
bool op_ignores_refcounts(const Op *op, int *budget);

/* Appends the retains of fields of `whole` that could move down to `release`, nearest first. */
void find_retained_parts(const Op *release, const Value *whole, OpVec *retains);

#endif
