/* What can be told about a counted value from the code around it. */
#ifndef RRC_LOWER_OWNERSHIP_PARTS_H
#define RRC_LOWER_OWNERSHIP_PARTS_H

#include "ir/op.h"

/* A `Nullable` counts as an enum, whose second case holds the pointer. */
enum {
    CASE_NULL,
    CASE_PRESENT,
};

/* Where a value was read from: a field that never changes, of a box or of another value. */
typedef struct FieldSource {
    Value *whole; /* NULL if it has none. */
    size_t tag, index;
} FieldSource;

FieldSource value_field_source(const Value *value);
/* The outermost value that it was read out of; or itself. */
const Value *value_root(const Value *value);
/* Whether the two are one value, or were read from the same place. */
bool values_are_same(const Value *a, const Value *b);

/* Whether a record, its box or a nullable pointer is certain to have one tag where `at` runs: it
 * has only one, or was just built, or a branch around `at` has tested it. */
MUST_USE bool find_known_tag(const Value *value, const Op *at, size_t *tag);

/* Whether the op, and all that it holds, neither lowers a count nor looks at one. A retain may move
 * past such an op. Looking costs `*budget` one for each op, and fails when that has run out. */
bool op_ignores_counts(const Op *op, int *budget);

/* Appends the retains of fields of `whole` that could move down to `release`, nearest first. */
void find_retained_parts(const Op *release, const Value *whole, OpVec *retains);

#endif
