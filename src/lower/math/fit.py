"""Derives the polynomials of the math expansions, and prints polynomials.c.

Each is fitted by Lawson's algorithm, which reweights a least-squares fit until its greatest error
is least. The coefficients are then rounded one at a time, from the lowest, and the others fitted
again to make up for it. Format the output with clang-format.
"""

import math
import struct
from decimal import Decimal, getcontext
from typing import Callable, NamedTuple

getcontext().prec = 120
Function = Callable[[Decimal], Decimal]
POINTS = 200
ROUNDS = 25
ONE = Decimal(1)
LN2, LN10 = Decimal(2).ln(), Decimal(10).ln()


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """The sum of terms, each of which is `ratio` times the one before."""
    total, term, count = first, first, 0
    while abs(term) > Decimal("1e-100"):
        count += 1
        term *= ratio(count)
        total += term
    return total


def sin(x: Decimal) -> Decimal:
    return series(x, lambda k: -x * x / (2 * k * (2 * k + 1)))


def cos(x: Decimal) -> Decimal:
    return series(ONE, lambda k: -x * x / (2 * k * (2 * k - 1)))


def atan(x: Decimal) -> Decimal:
    return series(x / (1 + x * x), lambda k: 2 * k * x * x / ((2 * k + 1) * (1 + x * x)))


PI = 4 * atan(ONE)


def erf(x: Decimal) -> Decimal:
    return 2 / PI.sqrt() * (-x * x).exp() * series(x, lambda k: 2 * x * x / (2 * k + 1))


def sinh(x: Decimal) -> Decimal:
    return (x.exp() - (-x).exp()) / 2


def tanh(x: Decimal) -> Decimal:
    return 1 - 2 / ((2 * x).exp() + 1)


class Fit(NamedTuple):
    name: str
    degrees: tuple[int, int]  # For f32 and for f64.
    interval: tuple[float, float]
    value: Function  # What the polynomial should be.
    weight: Function  # From an error in that to the relative error of the result.


def odd(name: str, degrees: tuple[int, int], limit: float, f: Function) -> Fit:
    """f(x) = x + x^3 P(x^2)"""
    return Fit(name, degrees, (0, limit * limit), lambda s: (f(s.sqrt()) / s.sqrt() - 1) / s,
               lambda s: s * s.sqrt() / f(s.sqrt()))


def logarithm(name: str, unit: Decimal) -> Fit:
    """log(1 + f) = f / unit + f^2 P(f)"""
    return Fit(name, (8, 20), (-0.293, 0.4143), lambda f: ((1 + f).ln() - f) / (unit * f * f),
               lambda f: f * f / (1 + f).ln())


FITS = [
    Fit("exp", (4, 10), (-0.3467, 0.3467), lambda r: (r.exp() - 1 - r) / (r * r),
        lambda r: r * r / r.exp()),
    Fit("exp2", (5, 11), (-0.5, 0.5), lambda r: ((r * LN2).exp() - 1) / r,
        lambda r: r / (r * LN2).exp()),
    logarithm("log", ONE),
    logarithm("log2", LN2),
    logarithm("log10", LN10),
    odd("tanh", (6, 15), 1, tanh),
    odd("sinh", (3, 7), 1, sinh),
    odd("sin", (3, 6), 0.8, sin),
    Fit("cos", (3, 6), (0, 0.64), lambda s: (cos(s.sqrt()) - 1) / s, lambda s: s),
    odd("atan", (8, 19), 1, atan),
    Fit("erf", (6, 12), (0, 1), lambda s: erf(s.sqrt()) / s.sqrt() - 1, lambda s: ONE),
    Fit("erfc", (6, 17), (0, 5), lambda t: (1 - erf(t + 1)).ln(),
        lambda t: max(1 - erf(t + 1), Decimal("1e-12"))),
]


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for i, _ in enumerate(rows):
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [pivot if j == i else [a - row[i] * b for a, b in zip(row, pivot)]
                for j, row in enumerate(rows)]
    return [row[-1] for row in rows]


def least_squares(moments: list[Decimal], sums: list[Decimal],
                  fixed: list[Decimal]) -> list[Decimal]:
    """All the coefficients, given the lowest."""
    free = range(len(fixed), len(sums))
    return fixed + solve([[*(moments[i + j] for j in free),
                           sums[i] - sum(c * moments[i + j] for j, c in enumerate(fixed))]
                          for i in free])


def coefficients(fit: Fit, degree: int, format: str) -> list[float]:
    low, high = fit.interval
    xs = [Decimal((low + high + (high - low) * math.cos(math.pi * (i + 0.5) / POINTS)) / 2)
          for i in range(POINTS)]
    points = [([x ** k for k in range(2 * degree + 1)], fit.value(x), abs(fit.weight(x)))
              for x in xs]
    emphasis = [w * w for _, _, w in points]
    for _ in range(ROUNDS):
        moments = [sum((e * p[k] for e, (p, _, _) in zip(emphasis, points)), Decimal(0))
                   for k in range(2 * degree + 1)]
        sums = [sum((e * p[k] * y for e, (p, y, _) in zip(emphasis, points)), Decimal(0))
                for k in range(degree + 1)]
        best = least_squares(moments, sums, [])
        emphasis = [e * w * abs(sum(c * power for c, power in zip(best, p)) - y)
                    for e, (p, y, w) in zip(emphasis, points)]
    rounded: list[float] = []
    for k in range(degree + 1):
        exact = least_squares(moments, sums, [Decimal(c) for c in rounded])[k]
        rounded.append(struct.unpack(format, struct.pack(format, exact))[0])
    return rounded


def main() -> None:
    print('/* Printed by fit.py. */\n#include "lower/math/polynomials.h"')
    for fit in FITS:
        single = ", ".join(f"{c:#.9g}F" for c in coefficients(fit, fit.degrees[0], "f"))
        double = ", ".join(map(repr, coefficients(fit, fit.degrees[1], "d")))
        print(f"\nconst Polynomial {fit.name}_polynomial = {{TERMS({single}), TERMS({double})}};")


if __name__ == "__main__":
    main()
