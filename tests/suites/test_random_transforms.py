#!/usr/bin/env python3
"""Applies random chains of structured transforms to random linalg programs, and compares what the
programs compute before and after. Each module holds 20 programs, and is made from one seed."""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from cases import RRC, RRC_OPT, run, succeed
from random_structured_programs import HELPERS, Kernel
from random_transforms import random_step

PROGRAMS = 20
LONGEST_FUNCTION = 1500  # In lines. A longer one takes too long to compile.
SEEDS_WITHOUT_CHECKS = range(3)


@dataclass
class Chain:
    kernel: Kernel
    function: str
    history: list = field(default_factory=list)


@dataclass
class Report:
    asked: Counter = field(default_factory=Counter)
    applied: Counter = field(default_factory=Counter)
    changed: int = 0
    faults: list = field(default_factory=list)


def function_in(module: str) -> str:
    inside = module.removeprefix("module {\n").rstrip().removesuffix("}")
    return inside.split("  module attributes")[0]


def transform(chance: random.Random, chain: Chain, checks: str, report: Report) -> None:
    kind, schedule = random_step(chance, chain.function)
    source = chain.function + schedule
    done = run([RRC_OPT, "--transform-interpreter", "--mlir-print-local-scope",
                f"--schedule-checks={checks}"], source)
    report.asked[kind] += 1
    # The step may refuse, but it must not crash, be misspelt, or leave IR that does not verify.
    if done.status not in (0, 1) or (done.status and ("the step ended" in done.err or
                                                      run([RRC_OPT], source).status)):
        report.faults.append(f"{chain.kernel.name}: {kind} failed ({done.brief()})\n{source}")
    elif not done.status and function_in(done.out) != chain.function:
        if done.out.count("\n") < LONGEST_FUNCTION:
            report.applied[kind] += 1
            chain.history.append(source)
            chain.function = function_in(done.out)


def results(chains: list, functions: list, scratch: Path) -> list:
    """What each program prints, or why they could not run."""
    calls = "".join(f"func.call @call_{chain.kernel.name}() : () -> ()\n" for chain in chains)
    source = scratch / "programs.mlir"
    source.write_text(HELPERS + "".join(functions) + "".join(c.kernel.caller() for c in chains) +
                      f"func.func @main() {{\n{calls}return\n}}\n")
    done = run([RRC, "run", source, "-O", "none"], seconds=120)
    if not done.status:
        return done.out.split()
    if len(chains) == 1:
        return [done.brief()]
    return [results([chain], [text], scratch)[0] for chain, text in zip(chains, functions)]


def try_seed(seed: int, checks: str) -> Report:
    report, chains = Report(), []
    for number in range(PROGRAMS):
        chance = random.Random(seed * PROGRAMS + number)
        kernel = Kernel(chance, f"kernel_{seed}_{number}")
        printed = succeed([RRC_OPT, "--mlir-print-local-scope"], kernel.text())
        chain = Chain(kernel, function_in(printed))
        for _ in range(chance.randint(2, 6)):
            transform(chance, chain, checks, report)
        chains += [chain] * bool(chain.history)
    report.changed = len(chains)
    with TemporaryDirectory() as scratch:
        wanted = results(chains, [chain.kernel.text() for chain in chains], Path(scratch))
        got = results(chains, [chain.function for chain in chains], Path(scratch))
    for chain, before, after in zip(chains, wanted, got, strict=True):
        if before != after or before.startswith("exit"):
            steps = "\n// -----\n".join([*chain.history, chain.function])
            report.faults.append(f"{chain.kernel.name}: {before} became {after}\n{steps}")
    return report


def try_seeds(seeds: range, checks: str) -> Report:
    total = Report()
    with ProcessPoolExecutor() as pool:
        for report in pool.map(try_seed, seeds, [checks] * len(seeds)):
            total.asked += report.asked
            total.applied += report.applied
            total.changed += report.changed
            total.faults += report.faults
    print(f"checks {checks}: {len(seeds) * PROGRAMS} programs, {total.changed} changed; "
          f"{total.asked.total()} steps, {total.applied.total()} applied; "
          f"{len(total.faults)} faults")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=160, help="how many programs")
    parser.add_argument("--seed", type=int, default=0, help="that of the first module")
    parser.add_argument("--checks", choices=["on", "off"], help="run only with these")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(options.count // PROGRAMS, 1))
    total = try_seeds(seeds, options.checks or "on")
    print(", ".join(f"{kind} {total.applied[kind]}/{n}" for kind, n in sorted(total.asked.items())))
    print(*(f"FAIL {fault}" for fault in total.faults), sep="\n")
    if not options.checks:
        assert total.applied.total() > total.asked.total() // 3, "too few steps apply"
        unchecked = try_seeds(SEEDS_WITHOUT_CHECKS, "off")
        assert any("became" in fault for fault in unchecked.faults), "the test finds nothing"
    sys.exit(bool(total.faults))


if __name__ == "__main__":
    main()
