/* The arith dialect: integer and float arithmetic, on scalars and lane by lane.
 *
 * Any binary op or cast can be built with build_binary() or build_cast(). The builders here build
 * exactly what they are asked for; those of ir/fold.h fold first. */
#ifndef RRC_DIALECT_ARITH_ARITH_H
#define RRC_DIALECT_ARITH_ARITH_H

#include "ir/mixed.h"
#include "ir/rewriter.h"

extern const Dialect arith_dialect;

#define OP DECLARE_OP
#include "dialect/arith/ops.def"
#undef OP

/* The attribute `predicate` of arith.cmpi. */
typedef enum IntPredicate {
    CMPI_EQ,
    CMPI_NE,
    CMPI_SLT,
    CMPI_SLE,
    CMPI_SGT,
    CMPI_SGE,
    CMPI_ULT,
    CMPI_ULE,
    CMPI_UGT,
    CMPI_UGE,
} IntPredicate;

/* That of arith.cmpf. With a NaN operand an ordered one is false, and an unordered one true. */
typedef enum FloatPredicate {
    CMPF_FALSE,
    CMPF_OEQ,
    CMPF_OGT,
    CMPF_OGE,
    CMPF_OLT,
    CMPF_OLE,
    CMPF_ONE,
    CMPF_ORD,
    CMPF_UEQ,
    CMPF_UGT,
    CMPF_UGE,
    CMPF_ULT,
    CMPF_ULE,
    CMPF_UNE,
    CMPF_UNO,
    CMPF_TRUE,
} FloatPredicate;

/* The attribute `fastmath`. */
typedef enum FastMath {
    FASTMATH_REASSOC = 1 << 0,
    FASTMATH_NNAN = 1 << 1,
    FASTMATH_NINF = 1 << 2,
    FASTMATH_NSZ = 1 << 3,
    FASTMATH_ARCP = 1 << 4,
    FASTMATH_CONTRACT = 1 << 5,
    FASTMATH_AFN = 1 << 6,
    FASTMATH_FAST = (1 << 7) - 1,
} FastMath;

/* The attribute `overflowFlags`. */
typedef enum Overflow {
    OVERFLOW_NSW = 1 << 0,
    OVERFLOW_NUW = 1 << 1,
} Overflow;

/* The attribute `roundingmode`. */
typedef enum RoundingMode {
    ROUND_TO_NEAREST_EVEN,
    ROUND_DOWNWARD,
    ROUND_UPWARD,
    ROUND_TOWARD_ZERO,
    ROUND_TO_NEAREST_AWAY,
} RoundingMode;

extern const AttrDef arith_fastmath_attr;
extern const AttrDef arith_overflow_attr;

/* 0 for an op without such flags. Both serve the ops of other dialects too. */
unsigned op_fastmath(const Op *op);
unsigned op_overflow(const Op *op);
bool op_accepts_fastmath(const Op *op);
void set_fastmath(Rewriter *rw, Op *op, unsigned flags);
void set_overflow(Rewriter *rw, Op *op, unsigned flags);

/* The negation of `predicate`, and the predicate that is equivalent with the operands swapped. */
IntPredicate cmpi_negated(IntPredicate predicate);
IntPredicate cmpi_swapped(IntPredicate predicate);
bool cmpi_holds(IntPredicate predicate, WideInt a, WideInt b);

/* `value` is an integer, a float or dense data. */
Value *build_constant(Rewriter *rw, const Attr *value);
/* With a vector type, these three fill every lane. */
Value *build_int(Rewriter *rw, const Type *type, int64_t value);
Value *build_float(Rewriter *rw, const Type *type, double value);
Value *build_zero(Rewriter *rw, const Type *type);
Value *build_index(Rewriter *rw, int64_t value);
/* The value, or else a new `index` constant. */
Value *build_mixed(Rewriter *rw, Mixed mixed);
Value *build_bool(Rewriter *rw, bool value);

/* For any op, of any dialect, whose result has the type of its operands. */
Value *build_unary(Rewriter *rw, const OpDef *def, Value *operand);
Value *build_binary(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs);
Value *build_with_overflow(Rewriter *rw, const OpDef *def, Value *lhs, Value *rhs, unsigned flags);
Value *build_cast(Rewriter *rw, const OpDef *def, Value *operand, const Type *type);
/* Between any two of the signless integers and index: whichever cast it takes, or none. */
Value *build_int_cast(Rewriter *rw, Value *operand, const Type *type, bool is_signed);
Value *build_cmpi(Rewriter *rw, IntPredicate predicate, Value *lhs, Value *rhs);
Value *build_cmpf(Rewriter *rw, FloatPredicate predicate, Value *lhs, Value *rhs);
/* The negation of an i1; and the i1 that `condition` is the negation of, or NULL. */
Value *build_not(Rewriter *rw, Value *condition);
Value *negated_condition(const Value *condition);
Value *build_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false);

/* The `materialize_constant` of every dialect whose folds yield numbers or poison. */
Value *arith_materialize(Rewriter *rw, const Attr *value, const Type *type);

#endif
