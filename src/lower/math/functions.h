/* The expansion of each function. docs/language.md states their accuracy. */
#ifndef RRC_LOWER_MATH_FUNCTIONS_H
#define RRC_LOWER_MATH_FUNCTIONS_H

#include "lower/math/formula.h"

typedef Value *UnaryExpansion(MathBuilder *f, Value *x);
typedef Value *BinaryExpansion(MathBuilder *f, Value *x, Value *y);

/* exponentials.c */
UnaryExpansion expand_exp, expand_exp2, expand_expm1, expand_tanh, expand_sinh, expand_cosh,
    expand_erf;

/* logarithms.c */
UnaryExpansion expand_log, expand_log2, expand_log10, expand_log1p;
BinaryExpansion expand_pow; /* Only on f32. */

/* trigonometry.c */
UnaryExpansion expand_sin, expand_cos, expand_tan, expand_atan, expand_asin, expand_acos;
BinaryExpansion expand_atan2;

#endif
