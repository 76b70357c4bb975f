#!/usr/bin/env python3
"""Checks that a second clamp to the same bound is not optimized away: it changes NaN and -0.

Each pair of comparisons and orders of arms is compiled by LLVM and, through C, by Clang.
"""

import itertools
import math
import operator
import shutil
from pathlib import Path

from cases import RRC, Failure, check_all, succeed

RELATIONS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}
# A clamp is a predicate, and whether the bound is chosen when that holds.
CLAMPS = [(kind + relation, picks_bound) for kind in "ou" for relation in RELATIONS
          for picks_bound in (False, True)]
SAMPLES = [(first, second, bound) for first, second in itertools.product(CLAMPS, repeat=2)
           for bound in (0.0, 1.0)
           if ("g" in first[0]) ^ first[1] == ("g" in second[0]) ^ second[1]]
INPUTS = [math.nan, -0.0, 0.5]
SHAPES = [("f64", "select"), ("f32", "branch"), ("f32", "call"), ("f16", "call"),
          ("vector<4xf32>", "select"), ("vector<4xf64>", "call")]
HOST = r"""
#include <math.h>
#include <stdio.h>
void clamp_all(double);
void show(double x) { printf("%.1f\n", x != x ? NAN : x); }
int main(void) { clamp_all(NAN), clamp_all(-0.0), clamp_all(0.5); }
"""


def clamped(value: float, clamp: tuple, bound: float) -> float:
    predicate, picks_bound = clamp
    holds = predicate[0] == "u" if math.isnan(value) else RELATIONS[predicate[1:]](value, bound)
    return bound if holds == picks_bound else value


def clamp_text(result: str, value: str, clamp: tuple, type_: str, branches: bool) -> str:
    arms = ["%bound", value] if clamp[1] else [value, "%bound"]
    test = f"{result}_holds = arith.cmpf {clamp[0]}, {value}, %bound : {type_}\n"
    if branches:
        return test + (f"{result} = scf.if {result}_holds -> {type_} {{ scf.yield {arms[0]} : "
                       f"{type_} }} else {{ scf.yield {arms[1]} : {type_} }}\n")
    mask = type_[:-4] + "i1>" if "<" in type_ else "i1"
    return test + f"{result} = arith.select {result}_holds, {', '.join(arms)} : {mask}, {type_}\n"


def helper_text(clamp: tuple, type_: str) -> str:
    """In the llvm dialect, so that only LLVM can inline it."""
    return (f"llvm.func internal @{clamp[0]}{clamp[1]}(%x: {type_}, %bound: {type_}) -> {type_}\n"
            f"{{{clamp_text('%y', '%x', clamp, type_, False)} llvm.return %y : {type_} }}\n")


def sample_text(name: str, sample: tuple, type_: str, form: str) -> str:
    def step(result: str, value: str, clamp: tuple) -> str:
        if form != "call":
            return clamp_text(result, value, clamp, type_, form == "branch")
        return (f"{result} = llvm.call @{clamp[0]}{clamp[1]}({value}, %bound) : "
                f"({type_}, {type_}) -> {type_}\n")
    bound = f"dense<{sample[2]}>" if "<" in type_ else sample[2]
    return (f"func.func @{name}(%x: {type_}) -> {type_} attributes {{no_inline}} {{\n"
            f"%bound = arith.constant {bound} : {type_}\n{step('%y', '%x', sample[0])}"
            f"{step('%z', '%y', sample[1])} return %z : {type_} }}\n")


def module_text(type_: str, form: str) -> str:
    is_vector = "<" in type_
    scalar = type_[-4:-1] if is_vector else type_
    narrow, widen = ("bitcast", "bitcast") if scalar == "f64" else ("truncf", "extf")
    lines = [f"%s = arith.{narrow} %in : f64 to {scalar}"]
    if is_vector:
        lines.append(f"%v = vector.broadcast %s : {scalar} to {type_}")
    for n in range(len(SAMPLES)):
        lines.append(f"%r{n} = call @t{n}({'%v' if is_vector else '%s'}) : ({type_}) -> {type_}")
        if is_vector:
            lines.append(f"%l{n} = vector.extract %r{n}[2] : {scalar} from {type_}")
        lines.append(f"%w{n} = arith.{widen} %{'l' if is_vector else 'r'}{n} : {scalar} to f64")
        lines.append(f"call @show(%w{n}) : (f64) -> ()")
    return "".join([*(helper_text(clamp, type_) for clamp in CLAMPS),
                    *(sample_text(f"t{n}", each, type_, form) for n, each in enumerate(SAMPLES)),
                    "func.func private @show(f64)\nfunc.func @clamp_all(%in: f64) {\n",
                    "\n".join(lines), "\nreturn }\n"])


def check(item: tuple, scratch: Path) -> None:
    type_, form, output = item
    (scratch / "host.c").write_text(HOST)
    (scratch / "clamps.mlir").write_text(module_text(type_, form))
    succeed([RRC, scratch / "clamps.mlir", "-o", scratch / output])
    succeed(["clang-22" if output.endswith(".c") else "cc", "-O2", scratch / "host.c",
             scratch / output, "-lm", "-o", scratch / "clamps"])
    printed = succeed([scratch / "clamps"]).split()
    for (value, sample), got in itertools.zip_longest(itertools.product(INPUTS, SAMPLES), printed):
        first, second, bound = sample
        wanted = f"{clamped(clamped(value, first, bound), second, bound):.1f}"
        if got != wanted:
            raise Failure(f"{sample} of {value} gave {got}, not {wanted}")


if __name__ == "__main__":
    outputs = ["clamps.o", "clamps.c"] if shutil.which("clang-22") else ["clamps.o"]
    check_all([(*shape, output) for shape in SHAPES for output in outputs], " ".join, check)
