#!/usr/bin/env python3
"""Applies random loop transforms and passes to nests of structured ops, and compares what the nests
compute before and after. SEEDS=1-100 tries other nests.
"""

import os
import random
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, check_all, run, succeed
from random_structured_nests import GRID, Nest
from test_random_schedules import COUNT, OP, TRANSFORMS, step

KERNELS = 12
REORDERING = ["rrc.tile", "rrc.interchange", "rrc.unroll_and_jam", "fuse_sibling", "rrc.vectorize"]
PASSES = ["--canonicalize", "--cse", "--loop-invariant-code-motion", "--sccp", "--inline",
          "--lower-affine", "--fold-memref-alias-ops", "--expand-strided-metadata",
          "--rrc-kernel-point", "--convert-vector-to-scf"]
CHECKER = f"""func.func private @renew(%grid: {GRID}, %seed: i32) {{
  %prime = arith.constant 31 : i32
  %flat = memref.collapse_shape %grid [[0, 1]] : {GRID} into memref<144xi32>
  %digest = affine.for %k = 0 to 144 iter_args(%sum = %seed) -> i32 {{
    %old = affine.load %flat[%k] : memref<144xi32>
    %position = arith.index_cast %k : index to i32
    %new = arith.addi %position, %seed : i32
    affine.store %new, %flat[%k] : memref<144xi32>
    %scaled = arith.muli %sum, %prime : i32
    %next = arith.addi %scaled, %old : i32
    affine.yield %next : i32
  }}
  vector.print %digest : i32
  return
}}"""
RENEW = "\n".join(f"func.call @renew(%{x}, %seed_{x}) : ({GRID}, i32) -> ()" for x in "ab")


def payload(chance: random.Random) -> str:
    kernels = "\n".join(f"func.func @kernel{k}(%a: {GRID} {'{llvm.noalias}' * (k % 2)}, "
                        f"%b: {GRID}, %n: index) attributes {{no_inline}} "
                        f"{{\n{Nest(chance).text()}\n}}"
                        for k in range(KERNELS))
    signature = f"({GRID}, {GRID}, index) -> ()"
    calls = "\n".join(f"func.call @kernel{k}(%a, %b, %n{n}) : {signature}\n{RENEW}"
                      for k in range(KERNELS) for n in (0, 3))
    return f"""{CHECKER}\n{kernels}
        func.func @main() {{
          %n0 = arith.constant 0 : index
          %n3 = arith.constant 3 : index
          %seed_a = arith.constant 1 : i32
          %seed_b = arith.constant 1000 : i32
          %a = memref.alloca() : {GRID}
          %b = memref.alloca() : {GRID}
          linalg.fill ins(%seed_a : i32) outs(%a : {GRID})
          linalg.fill ins(%seed_b : i32) outs(%b : {GRID})
          {RENEW}\n{calls}
          return
        }}"""


def schedule(chance: random.Random) -> str:
    steps = "\n".join(f"""transform.sequence %root : {OP} failures(suppress) {{
        ^bb0(%module: {OP}):
          %function = transform.structured.match attributes {{sym_name = "kernel{k}"}} in %module
              : ({OP}) -> {OP}
          {step(chance, k, chance.choice(names), TRANSFORMS)}
        }}""" for k in range(KERNELS) for names in (REORDERING, REORDERING, list(TRANSFORMS)))
    return f"""module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: {OP}) {{
          %one = transform.param.constant 1 : i64 -> {COUNT}
          {steps}
          transform.yield
        }} }}"""


def printed(source: Path, level: str) -> list:
    return succeed([RRC, "run", source, "-O", level, "--no-schedules", "--verify-each"]).split()


def check(seed: int, scratch: Path) -> None:
    chance = random.Random(seed)
    plain, before, after = payload(chance), scratch / "before.mlir", scratch / "after.mlir"
    before.write_text(plain)
    passes = chance.sample(PASSES, 4)
    scheduled = run([RRC_OPT, "--transform-interpreter", "--rrc-erase-schedules", *passes,
                     "-o", after], plain + schedule(chance))
    if scheduled.status != 0:
        raise Failure(f"the schedule or {passes} failed", scheduled.err[-2000:])
    if not any(f"applied {name}" in scheduled.err for name in REORDERING):
        raise Failure("every reordering was refused")
    wanted, got = printed(before, "none"), printed(after, "none" if seed % 4 else "default")
    for line, (ours, theirs) in enumerate(zip(got + [""], wanted)):
        if ours != theirs:
            raise Failure(f"kernel {(line - 2) // 4} differs after its schedule and {passes}")


if __name__ == "__main__":
    first, last = map(int, os.environ.get("SEEDS", "1-8").split("-"))
    check_all(list(range(first, last + 1)), lambda seed: f"seed {seed}", check)
