#!/usr/bin/env python3
"""Schedules ordinary nests over a flattened array, whose extents and offset come from all kinds of
places. No dependence stands in the way, so every rewrite must be applied, although the subscript
could wrap as far as the types tell. The results must stay the same, also with an offset that
fails the run-time test.
"""

import argparse
import random
from pathlib import Path

from cases import RRC, Failure, check_all, run
from test_random_schedules import OP

CELLS = 600
ROW = "memref<?xi64>"
SOURCES = {
    "argument": "{to} = arith.addi {arg}, %c0 : index",
    "quotient": "{to} = arith.divui {arg}, %one : index",
    "signed quotient": "{to} = arith.divsi {arg}, %one : index",
    "call": "{to} = func.call @same({arg}) : (index) -> index",
    "load": "memref.store {arg}, %cell[] : memref<index>\n"
            "{to} = memref.load %cell[] : memref<index>",
    "integer": "{to}a = func.call @same({arg}) : (index) -> index\n"
               "{to}b = arith.index_cast {to}a : index to i64\n"
               "{to} = arith.index_cast {to}b : i64 to index",
    "loop": "{to} = scf.while (%w = {arg}) : (index) -> index {{\n"
            "%again = arith.cmpi eq, %one, %c0 : index\nscf.condition(%again) %w : index\n"
            "}} do {{\n^bb0(%w: index):\nscf.yield %w : index\n}}",
}
# With one of these, the analysis can tell that the bounds which a rewrite leaves stay in a row.
NEVER_NEGATIVE = [
    "{to} = arith.maxsi {arg}, %c0 : index",
    "{to}n = arith.index_cast {arg} : index to i32\n"
    "{to} = arith.index_castui {to}n : i32 to index",
    "{to}m = memref.alloca({arg}) : memref<?xi8>\n{to} = memref.dim {to}m, %c0 : memref<?xi8>",
]
CONDITIONS = ["", "arith.cmpi sgt, %i1, %i0 : index", "arith.cmpi ne, %old, %five : i64"]
TIDY = f"""transform.apply_patterns to %f {{ transform.apply_patterns.canonicalization }}
    {{apply_cse}} : {OP}"""


def rewrite(results: str, text: str) -> str:
    return f"{results} = transform.rrc.{text} : ({OP}) -> ({', '.join([OP] * results.count('%'))})"


def chains(depth: int, is_conditional: bool, has_signs: bool) -> list:
    """%p and %q are the two innermost loops."""
    loops = rewrite(", ".join(["%top", "%p", "%q"][-depth:]), "loops %f")
    again = rewrite(", ".join(["%top2", "%p2", "%q2"][-depth:]), "loops %f")
    swap = rewrite("%x, %y", "interchange %p order [1, 0]")
    tile = rewrite("%s, %t, %x, %y", "tile %p sizes [4, 4]")
    jam = rewrite("%u", "unroll_and_jam %x factor 2")
    found = [
        [swap], [tile], [swap, jam], [rewrite("%u", "unroll_and_jam %p factor 3")],
        [swap, TIDY, again, rewrite("%s, %t, %v, %w", "tile %p2 sizes [2, 3]")],
        [rewrite("%x, %y", "split %p at 1"), rewrite("%u", "unroll_and_jam %y factor 2")],
    ]
    if depth == 3:
        found += [[rewrite("%r, %s, %t, %x, %y, %z", "tile %top sizes [2, 2, 4]")],
                  [swap, rewrite("%v, %w", "interchange %top order [1, 0]")],
                  [rewrite("%u", "unroll_and_jam %top factor 2")]]
    wide = rewrite("%v", "vectorize %y width 4")
    if not is_conditional:
        found += [[tile, wide]]
    if not has_signs:
        found += [[tile, jam], [tile, rewrite("%v, %w", "interchange %x order [1, 0]")]] * 2
    if not has_signs and not is_conditional:
        found += [[tile, wide, jam]] * 3
    if not has_signs and not is_conditional and depth == 2:
        found += [[rewrite("%v", "vectorize %q width 4"),
                   rewrite("%u", "unroll_and_jam %p factor 2")]] * 3
    return [[loops, *chain] for chain in found]


def kernel(chance: random.Random, depth: int, condition: str, has_signs: bool) -> str:
    lines = ["%cell = memref.alloca() : memref<index>", f"memref.store %five, %a[%c0] : {ROW}"]
    for name in ("n0", "n1", "n2", "skip", "back"):
        steps = [chance.choice(list(SOURCES.values()))]
        if name.startswith("n") and not has_signs:
            steps = [steps[0].replace("{to}", "{to}s"),
                     chance.choice(NEVER_NEGATIVE).replace("{arg}", "{to}s")]
        lines += [step.format(to=f"%{name}", arg=f"%given_{name}") for step in steps]
    lines += [f"scf.for %i{k} = %c0 to %n{k} step %c1 {{" for k in range(depth)]
    position = "%i0"
    for k in range(1, depth):
        lines += [f"%row{k} = arith.muli {position}, %n{k} : index",
                  f"%at{k} = arith.addi %row{k}, %i{k} : index"]
        position = f"%at{k}"
    if chance.random() < 0.5:
        lines += [f"%far = arith.addi {position}, %skip : index",
                  "%near = arith.subi %far, %back : index"]
        position = "%near"
    load = f"%old = memref.load %a[{position}] : {ROW}"
    update = ["%new = arith.muli %old, %five : i64", f"memref.store %new, %a[{position}] : {ROW}"]
    test = [f"%holds = {condition}", "scf.if %holds {"]
    lines += ([load, *update] if not condition else [load, *test, *update, "}"]
              if "%old" in condition else [*test, load, *update, "}"])
    return "\n".join(lines + ["}"] * depth)


def module(seed: int) -> str:
    """Its @main returns 0 if the scheduled kernel does what the plain one does."""
    chance = random.Random(seed)
    depth, condition = chance.choice([2, 2, 3]), chance.choice(CONDITIONS)
    has_signs = chance.random() < 0.5
    body = kernel(chance, depth, condition, has_signs)
    steps = "\n".join(chance.choice(chains(depth, bool(condition), has_signs)))
    constants = """%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %five = arith.constant 5 : i64"""
    types = f"({ROW}, {', '.join(['index'] * 6)}) -> ()"
    kernels = "".join(f"""
      func.func @{name}(%a: {ROW}, %given_n0: index, %given_n1: index, %given_n2: index,
                        %given_skip: index, %given_back: index, %one: index) {{
        {constants}
        {body}
        return
      }}""" for name in ("plain", "scheduled"))
    calls = "".join(f"""
        func.call @{name}(%{name}, %n0, %n1, %n2, %n0, %c1, %c1) : {types}
        func.call @{name}(%{name}, %n2, %n0, %n1, %vast, %vast, %c1) : {types}"""
                    for name in ("plain", "scheduled"))
    sizes = "\n".join(f"%n{k} = arith.constant {chance.randint(1, 8)} : index" for k in range(3))
    return f"""module attributes {{transform.with_named_sequence}} {{
      func.func @same(%x: index) -> index {{ return %x : index }}
      {kernels}
      func.func @main() -> i32 {{
        {constants}
        {sizes}
        %vast = arith.constant {2 ** 62} : index
        %cells = arith.constant {CELLS} : index
        %plain = memref.alloca(%cells) : {ROW}
        %scheduled = memref.alloca(%cells) : {ROW}
        scf.for %i = %c0 to %cells step %c1 {{
          %value = arith.index_cast %i : index to i64
          memref.store %value, %plain[%i] : {ROW}
          memref.store %value, %scheduled[%i] : {ROW}
        }}
        {calls}
        %none = arith.constant false
        %differs = scf.for %i = %c0 to %cells step %c1 iter_args(%before = %none) -> i1 {{
          %x = memref.load %plain[%i] : {ROW}
          %y = memref.load %scheduled[%i] : {ROW}
          %here = arith.cmpi ne, %x, %y : i64
          %either = arith.ori %before, %here : i1
          scf.yield %either : i1
        }}
        %status = arith.extui %differs : i1 to i32
        return %status : i32
      }}
      transform.named_sequence @__transform_main(%root: {OP}) {{
        %f = transform.structured.match ops{{["func.func"]}} attributes {{sym_name = "scheduled"}}
            in %root : ({OP}) -> {OP}
        {steps}
        transform.yield
      }}
    }}"""


def check(seed: int, scratch: Path) -> None:
    source = scratch / "nest.mlir"
    source.write_text(module(seed))
    done = run([RRC, "run", source, "--verify-each", "-O", "none"])
    if done.status:
        raise Failure(done.brief() if done.err else "MISCOMPILED", done.err)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60, help="how many nests to try")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one nest's module")
    options = parser.parse_args()
    if options.show is not None:
        print(module(options.show))
        return
    check_all(list(range(options.count)), lambda seed: f"seed {seed}", check)


if __name__ == "__main__":
    main()
