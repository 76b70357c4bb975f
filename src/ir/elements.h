/* The elements of a constant, in whichever way they were written. */
#ifndef RRC_IR_ELEMENTS_H
#define RRC_IR_ELEMENTS_H

#include "ir/attrs.h"

enum {
    MAX_EXPANDED_SPARSE_ELEMENTS = 1 << 24,
};

/* The number that starts at `first_bit` of the little-endian bytes that `digits` spell. */
const Attr *attr_from_hex(Str digits, size_t first_bit, const Type *type);

/* Dense elements as they are, and sparse ones or a resource as dense ones. The last two must hold
 * numbers. NULL for too large a sparse constant, and for a resource whose data is missing or has
 * another size than its type. */
const Attr *attr_as_dense(const Attr *elements);

#endif
