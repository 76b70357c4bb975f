/* Computing with constants, for the folds of every dialect that has numbers. A constant
 * is a scalar, dense data or poison. Wherever one is taken it may be NULL, for a value
 * that is not known. */
#ifndef RRC_DIALECT_ARITH_CONSTANTS_H
#define RRC_DIALECT_ARITH_CONSTANTS_H

#include "ir/fold.h"

typedef bool FoldHook(const Op *op, const Attr *const *constants, Folded *results);

/* Computes one lane of a result, whose scalar type is `type`, or returns NULL to decline. */
typedef const Attr *LaneFold(const Op *op, const Attr *const *operands, const Type *type);

/* Folds one result of an op with at most three operands, lane by lane, if all are known. Poison in
 * any of them makes it poison. */
bool fold_lanes(const Op *op, const Attr *const *constants, Folded *results, size_t result,
                LaneFold *fold);

/* The number in every lane of a constant, if it is of that kind; otherwise NULL. */
const Attr *uniform_integer(const Attr *constant);
const Attr *uniform_float(const Attr *constant);
/* Whether every lane holds the low bits of `value`. */
bool constant_is_int(const Attr *constant, int64_t value);
/* The same for floats, where the two zeros differ. */
bool constant_is_float(const Attr *constant, double value);

/* `value` in every lane of an integer type. NULL if no constant can have that type. */
const Attr *constant_filled(const Type *type, int64_t value);

/* The 0 of a float or a signless integer type, or of index. NULL for any other type. */
const Attr *zero_attr(const Type *type);
/* The result of a float operation. A NaN result is the first NaN operand, or else the positive
 * quiet NaN, whichever NaN the host would produce. */
const Attr *float_result(const Type *type, double value, AttrList operands);
uint64_t float_sign_bit(const Type *type);

#endif
