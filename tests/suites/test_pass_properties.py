#!/usr/bin/env python3
"""Checks rrc-opt on random modules.

Printing, parsing and printing again changes nothing, in custom and in generic form, and gives the
bytes that mlir-opt-22 does. Each pass keeps the result of `@main`, as mlir-runner-22 computes it.
Inlining does not multiply recursive functions.
"""

import argparse
import random
from functools import lru_cache
from typing import Callable

from cases import RRC_OPT, Failure, check_all, succeed
from oracle import MLIR_OPT, answer, main_result
from random_modules import random_module, recursive_function
from random_tensors import random_tensor_module

FORMS = ["", "--mlir-print-op-generic", "--mlir-print-debuginfo"]
PIPELINES = [
    "--canonicalize",
    "--canonicalize=top-down=false",
    "--canonicalize=filter-dialects=arith,cf",
    "--cse",
    "--loop-invariant-code-motion",
    "--inline",
    "--symbol-dce",
    "--sccp",
    "--lower-affine",
    "--lower-affine=structure-only --canonicalize",
    "--lower-affine=structure-only --convert-scf-to-cf",
    "--lower-affine=structure-only --convert-scf-to-cf --sccp "
    "--canonicalize=region-simplify=aggressive --cse",
    "--inline --sccp --lower-affine --loop-invariant-code-motion --canonicalize --symbol-dce",
]


def rrc_opt(flags: str, ir: str) -> str:
    return succeed([RRC_OPT, *flags.split()], ir)


def fixed_point(module: str) -> str:
    """MLIR simplifies an affine map a little further each time that it parses it."""
    while (reread := answer([MLIR_OPT], module)) != module:
        module = reread
    return module


def check_round_trip(seed: int, flags: str, generate: Callable = random_module) -> None:
    module = generate(seed)
    if rrc_opt(flags, module) != answer([MLIR_OPT, *flags.split()], module):
        raise Failure("the oracle prints something else")
    module = fixed_point(module)
    printed = rrc_opt(flags, module)
    if rrc_opt(flags, printed) != printed:
        raise Failure("the second printing differs from the first")
    if rrc_opt("", printed) != module:
        raise Failure("the printed form reads back as another module")


def check_tensor_round_trip(seed: int, flags: str) -> None:
    check_round_trip(seed, flags, random_tensor_module)


@lru_cache(maxsize=None)
def expected_result(seed: int) -> str:
    return main_result(random_module(seed))


def check_result(seed: int, flags: str) -> None:
    # In generic form, because MLIR cannot read its own `cf.switch` if the default takes `%a#1`.
    got = main_result(rrc_opt(flags + " --mlir-print-op-generic", random_module(seed)))
    if got != expected_result(seed):
        raise Failure(f"{expected_result(seed)} became {got}")


def check_growth(seed: int, flags: str) -> None:
    """Every member of a large group of recursive functions calls up to three others."""
    rng, group = random.Random(seed), [f"r{number}" for number in range(20)]
    module = "".join(recursive_function(rng, name, group, []) for name in group)
    module = rrc_opt("", module.replace("func.func private", "func.func"))
    before, after = module.count("\n"), rrc_opt(flags, module).count("\n")
    if after > 3 * before:
        raise Failure(f"{before} lines became {after}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=3, help="how many to try")
    options = parser.parse_args()
    checks = [(check_round_trip, flags) for flags in FORMS]
    # With locations, MLIR also defines aliases for some that it does not print.
    checks += [(check_tensor_round_trip, flags) for flags in FORMS[:2]]
    checks += [(check_result, flags) for flags in PIPELINES]
    checks.append((check_growth, "--inline"))
    items = [(check, seed, flags) for seed in range(options.first, options.first + options.seeds)
             for check, flags in checks]
    check_all(items, lambda item: f"{item[0].__name__} seed {item[1]} {item[2]}",
              lambda item, _scratch: item[0](*item[1:]), verbose=False)


if __name__ == "__main__":
    main()
