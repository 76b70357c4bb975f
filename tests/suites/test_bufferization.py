#!/usr/bin/env python3
"""Checks bufferization on random tensor programs.

The reference is a run that copies on every write. MLIR's runner must agree with it, and so
must `rrc` and the passes that work in place. Freed memory is overwritten, and every buffer has to
be freed.
"""

import argparse
import os
import re

from cases import BUILD, CASES, RRC, RRC_OPT, Failure, check_all, succeed
from oracle import main_result
from random_tensors import random_tensor_module

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
COPYING = BUFFERIZE + " copy-before-write"
IN_PLACE = [
    [BUFFERIZE],
    [BUFFERIZE + " analysis-heuristic=top-down"],
    [BUFFERIZE + " function-boundary-type-conversion=identity-layout-map"],
    ["--eliminate-empty-tensors", BUFFERIZE],
    ["--canonicalize", "--cse", "--fold-tensor-subset-ops", BUFFERIZE],
    ["--inline", "--linalg-fuse-elementwise-ops", "--empty-tensor-to-alloc-tensor", BUFFERIZE],
]
HOST = CASES / "faults" / "hosts" / "counting.c"


def native_result(module, level, scratch):
    source, code, binary = scratch / "entry.mlir", scratch / "entry.o", scratch / "entry"
    source.write_text(re.sub(r"@main\b", "@entry", module))
    succeed([RRC, source, "-O", level, "-o", code])
    succeed([os.environ.get("CC", "cc"), HOST, code, BUILD / "libreussir_rt.a", "-lm",
             "-Wl,--wrap=malloc,--wrap=free", "-o", binary])
    return succeed([binary]).strip()


def freed(module, passes):
    return succeed([RRC_OPT, *passes, "--buffer-deallocation-pipeline"], module)


def check(seed, scratch):
    module = random_tensor_module(seed)
    wanted = native_result(freed(module, [COPYING]), "none", scratch)
    passes = IN_PLACE[seed % len(IN_PLACE)]
    results = {"rrc": native_result(module, "none" if seed % 4 else "default", scratch),
               " ".join(passes): native_result(freed(module, passes), "none", scratch)}
    if seed % 4 == 0:
        # MLIR cannot bufferize some of these programs, so it gets ours, with no buffer freed.
        results["MLIR's runner"] = main_result(succeed([RRC_OPT, COPYING], module))
    for way, got in results.items():
        if got != wanted:
            raise Failure(f"{wanted} became {got} with {way}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=24)
    options = parser.parse_args()
    seeds = list(range(options.first, options.first + options.count))
    check_all(seeds, lambda seed: f"seed {seed}", check)


if __name__ == "__main__":
    main()
