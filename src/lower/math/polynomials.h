/* The polynomials of the expansions. fit.py derives them. */
#ifndef RRC_LOWER_MATH_POLYNOMIALS_H
#define RRC_LOWER_MATH_POLYNOMIALS_H

#include <stddef.h>

/* The coefficients, from the constant one up. */
typedef struct Terms {
    const double *items;
    size_t count;
} Terms;

#define TERMS(...) {(const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)}

typedef struct Polynomial {
    Terms f32, f64;
} Polynomial;

extern const Polynomial exp_polynomial;  /* exp(r) = 1 + r + r^2 P(r), for |r| <= log(2) / 2 */
extern const Polynomial exp2_polynomial; /* exp2(r) = 1 + r P(r), for |r| <= 1/2 */

/* log(1 + f) = f log(e) + f^2 P(f) in each base, for 1 + f from sqrt(1/2) to sqrt(2) */
extern const Polynomial log_polynomial, log2_polynomial, log10_polynomial;

/* f(x) = x + x^3 P(x^2), for |x| <= 1; the sine for |x| <= 0.8 */
extern const Polynomial tanh_polynomial, sinh_polynomial, atan_polynomial, sin_polynomial;

extern const Polynomial cos_polynomial;  /* cos(x) = 1 + x^2 P(x^2), for |x| <= 0.8 */
extern const Polynomial erf_polynomial;  /* erf(x) = x + x P(x^2), for |x| <= 1 */
extern const Polynomial erfc_polynomial; /* erfc(x) = exp(P(x - 1)), for x from 1 to 6 */

#endif
