#!/usr/bin/env python3
"""Divisions that round up or down, and remainders, are right at the ends of the range: at run time
and when folded, as written and after each pass that rewrites them, through both back ends."""

import itertools
from pathlib import Path

from cases import ENTRY_HOST, RRC, RRC_OPT, Failure, check_all, succeed

LOWEST, HIGHEST = -2 ** 63, 2 ** 63 - 1
DIVIDENDS = [LOWEST, LOWEST + 1, -7, 0, 7, HIGHEST - 1, HIGHEST]
DIVISORS = [1, 3, 4, HIGHEST]
# Each op with its value. `{b}` is the divisor as a literal.
OPS = [
    ("arith.ceildivsi %a, %b : index", lambda a, b: -(-a // b)),
    ("arith.floordivsi %a, %b : index", lambda a, b: a // b),
    ("arith.ceildivui %a, %b : index", lambda a, b: -(-(a % 2 ** 64) // b)),
    *((f"affine.apply affine_map<(d0)[s0] -> ({text})>(%a)[%b]", value) for text, value in [
        ("d0 ceildiv s0", lambda a, b: -(-a // b)),
        ("d0 ceildiv {b}", lambda a, b: -(-a // b)),
        ("d0 floordiv s0", lambda a, b: a // b),
        ("d0 mod s0", lambda a, b: a % b),
        ("d0 mod {b} + 1", lambda a, b: a % b + 1),
        ("((d0 mod 5) * 2 + 1) floordiv {b}", lambda a, b: (a % 5 * 2 + 1) // b),
        ("(d0 mod {b}) ceildiv 2", lambda a, b: -(-(a % b) // 2)),
        ("(d0 floordiv {b}) mod 6", lambda a, b: a // b % 6),
    ]),
]
SAMPLES = list(itertools.product(OPS, DIVIDENDS, DIVISORS))


def signed(number: int) -> int:
    return (number - LOWEST) % 2 ** 64 + LOWEST


def module_text(is_constant: bool) -> str:
    """@entry gives the number of the last sample that goes wrong, counting from 1, or 0."""
    functions, body = {}, ["%last0 = arith.constant 0 : i64"]
    for n, ((text, value), a, b) in enumerate(SAMPLES, 1):
        op = text.replace("{b}", str(b))
        body += [f"%a{n} = arith.constant {a} : index", f"%b{n} = arith.constant {b} : index"]
        if is_constant:
            body.append(f"%r{n} = " + op.replace("%a", f"%a{n}").replace("%b", f"%b{n}"))
        else:
            name = functions.setdefault(op, f"@f{len(functions)}")
            body.append(f"%r{n} = call {name}(%a{n}, %b{n}) : (index, index) -> index")
        body += [f"%wanted{n} = arith.constant {signed(value(a, b))} : index",
                 f"%wrong{n} = arith.cmpi ne, %r{n}, %wanted{n} : index",
                 f"%n{n} = arith.constant {n} : i64",
                 f"%last{n} = arith.select %wrong{n}, %n{n}, %last{n - 1} : i64"]
    return "\n".join([
        *(f"func.func {name}(%a: index, %b: index) -> index attributes {{no_inline}} {{\n"
          f"%r = {op}\nreturn %r : index }}" for op, name in functions.items()),
        "func.func @entry() -> i64 {", *body, f"return %last{len(SAMPLES)} : i64 }}"])


def check(item: tuple, scratch: Path) -> None:
    operands, passes, output = item
    text = succeed([RRC_OPT, *passes.split()], module_text(operands == "constants"))
    succeed([RRC, "-x", "mlir", "-", "-o", scratch / output], text)
    succeed(["cc", ENTRY_HOST, scratch / output, "-lm", "-o", scratch / "main"])
    if wrong := int(succeed([scratch / "main"])):
        (op, _), a, b = SAMPLES[wrong - 1]
        raise Failure(f"{op} is wrong for {a} and {b}")


if __name__ == "__main__":
    check_all(list(itertools.product(
        ["arguments", "constants"],
        ["", "--canonicalize", "--sccp", "--lower-affine --canonicalize"],
        ["ops.o", "ops.c"])), " ".join, check)
