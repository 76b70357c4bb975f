#!/usr/bin/env python3
"""Checks that random programs in the vector dialect print the values that Python computes.

Each program takes one route to machine code. SEEDS=1-500 tries other programs.
"""

import os
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, check_all, succeed
from random_vectors import random_vector_program
from through_c import build_through_c, compilers_for

LENGTH = 40
# The passes that run first, and the -O level; None goes through C.
ROUTES = [([], "none"), ([], "default"), ([], None),
          (["--canonicalize=test-convergence", "--cse"], "none"),
          (["--canonicalize=test-convergence"], None),
          (["--convert-vector-to-scf"], "none"),
          (["--convert-vector-to-scf=full-unroll"], "aggressive")]


def check(seed: int, scratch: Path) -> None:
    text, wanted = random_vector_program(seed, LENGTH)
    passes, level = ROUTES[seed % len(ROUTES)]
    source = scratch / "program.mlir"
    source.write_text(succeed([RRC_OPT, *passes], text))
    if level:
        printed = [succeed([RRC, "run", source, "-O", level, "--verify-each"])]
    else:
        printed = [succeed([build_through_c(source, compiler)])
                   for compiler in compilers_for(str(seed))]
    for output in printed:
        for number, (got, line) in enumerate(zip(output.splitlines() + [""], wanted), 1):
            if got != line:
                raise Failure(f"print {number} differs", f"{got}\ninstead of\n{line}")


def main() -> None:
    first, last = map(int, os.environ.get("SEEDS", "1-14").split("-"))
    check_all(list(range(first, last + 1)), lambda seed: f"seed {seed}", check)


if __name__ == "__main__":
    main()
