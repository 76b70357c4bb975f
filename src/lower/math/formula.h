/* The notation in which the expansions are written. Each function builds ops, on a scalar or on
 * all lanes of a vector alike.
 *
 * C leaves the order of a call's arguments open, so at most one of them may build anything. Else
 * the output would depend on the compiler that built rrc. That is why constants are passed as
 * numbers. */
#ifndef RRC_LOWER_MATH_FORMULA_H
#define RRC_LOWER_MATH_FORMULA_H

#include "dialect/arith/arith.h"
#include "ir/symbols.h"
#include "lower/math/polynomials.h"
#include "target/target.h"

typedef struct MathBuilder {
    Rewriter *rw;
    const Type *type; /* f32, f64, or a vector of either. */
    const Target *target;
    SymbolTables *symbols;
    /* An expansion sets this to a condition if it is wrong in the lanes where that holds. */
    Value *is_beyond;
} MathBuilder;

/* The one of two numbers that is meant for the builder's format. */
double by_format(const MathBuilder *f, double for_f32, double for_f64);
/* The nearest number that the format holds. */
double in_format(const MathBuilder *f, double number);
unsigned fraction_bits(const MathBuilder *f);
int exponent_bias(const MathBuilder *f);

Value *number(MathBuilder *f, double value);
Value *plus(MathBuilder *f, Value *a, Value *b);
Value *minus(MathBuilder *f, Value *a, Value *b);
Value *times(MathBuilder *f, Value *a, Value *b);
Value *over(MathBuilder *f, Value *a, Value *b);
Value *absolute(MathBuilder *f, Value *x);
Value *has_sign_bit(MathBuilder *f, Value *x);
Value *with_sign_of(MathBuilder *f, Value *size, Value *sign);

/* a * b + c, rounded once. Without an instruction for that, an f32 is computed in f64, which rounds
 * twice but hardly ever differs; and an f64 product is rounded. */
Value *fused(MathBuilder *f, Value *a, Value *b, Value *c);
Value *evaluate(MathBuilder *f, const Polynomial *polynomial, Value *x);
/* x + x^3 P(x^2) */
Value *evaluate_odd(MathBuilder *f, const Polynomial *polynomial, Value *x);

Value *compare(MathBuilder *f, Value *x, FloatPredicate predicate, double bound);
Value *choose(MathBuilder *f, Value *condition, Value *if_true, Value *if_false);
/* `instead` where the condition holds, and elsewhere `x`. */
Value *except(MathBuilder *f, Value *x, Value *condition, double instead);
/* These two pass on a NaN. */
Value *at_most(MathBuilder *f, Value *x, double bound);
Value *at_least(MathBuilder *f, Value *x, double bound);

Value *to_bits(MathBuilder *f, Value *x);
Value *from_bits(MathBuilder *f, Value *bits);
/* An integer op with a constant on the right. */
Value *on_bits(MathBuilder *f, Value *bits, const OpDef *def, int64_t constant);

/* A number that has been rounded to an integer. */
typedef struct Rounded {
    Value *value;
    Value *bits; /* The low ones are that integer plus the `offset`. */
} Rounded;

/* The integer nearest to x * factor, which must be far below 2^22 in magnitude. */
Rounded round_product(MathBuilder *f, Value *x, double factor, int offset);

#endif
