#!/usr/bin/env python3
"""Gives random pipelines of several stages random schedules: tiles, inlined and fused stages,
rolling buffers, vectors and threads. Each program must print the same as without its schedule, on
one thread and on three. The seed picks the back end and the level.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, check_all, run, succeed
from random_kernels import FLOATS, INTEGERS
from random_pipelines import Pipeline, Schedule
from through_c import build_through_c

KERNELS = 8  # In one program.
MOVES = {"inline", "compute_at", "store_at"}


def program(seed: int) -> str:
    """It prints one line for each kernel."""
    chance = random.Random(seed)
    pipelines = [Pipeline(chance, chance.choice(FLOATS * 3 + INTEGERS)) for _ in range(KERNELS)]
    return "\n".join([
        *(pipeline.text(f"kernel{n}") for n, pipeline in enumerate(pipelines)),
        "fn main() {", *(pipeline.call(f"kernel{n}") for n, pipeline in enumerate(pipelines)), "}",
        "transform [{",
        *(Schedule(pipeline, n).text(f"_RC7kernel{n}") for n, pipeline in enumerate(pipelines)),
        "transform.yield", "}];"])


def build(seed: int, source: Path, applied: list) -> Path:
    """Even the shortest parallel loops become tasks."""
    scheduled = run([RRC, source, "--verify-each", "--emit", "mlir-scheduled", "-o", "-"],
                    seconds=200)
    if scheduled.status:
        raise Failure(f"does not compile ({scheduled.brief()})", scheduled.err[-1000:])
    applied += re.findall(r"remark: applied (\S+) (\d+)", scheduled.err)
    dump, executable = source.with_suffix(".mlir"), source.with_suffix(".exe")
    succeed([RRC_OPT, "--rrc-outline-tasks=tiny-loops", "-o", dump], scheduled.out)
    if seed % 8 == 2:
        return build_through_c(dump, ["cc"])
    level = ["none", "default", "none", "aggressive"][seed % 4]
    succeed([RRC, dump, "-O", level, "--emit", "executable", "-o", executable])
    return executable


def check(seed: int, scratch: Path, applied: list) -> None:
    source = scratch / "pipelines.rr"
    source.write_text(program(seed))
    wanted = succeed([RRC, "run", source, "--no-schedules", "-O", "none"]).splitlines()
    executable = build(seed, source, applied)
    for threads in 1, 3:
        outcome = run(["env", "RRC_MIN_WORK=0", f"RRC_NUM_THREADS={threads}", executable])
        if outcome.status or outcome.out.count("\n") != KERNELS:
            raise Failure(f"ends with status {outcome.status}", outcome.err[-1000:])
        for number, line in enumerate(outcome.out.splitlines()):
            if line != wanted[number]:
                raise Failure(f"MISCOMPILED: kernel{number}, with RRC_NUM_THREADS={threads}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=4, help=f"of programs of {KERNELS} kernels")
    parser.add_argument("--show", action="store_true", help="only print the first program")
    options = parser.parse_args()
    if options.show:
        print(program(options.first))
        return
    applied: dict = {seed: [] for seed in range(options.first, options.first + options.count)}
    try:
        check_all(list(applied), lambda seed: f"seed {seed}",
                  lambda seed, scratch: check(seed, scratch, applied[seed]))
    finally:
        names = Counter(name for made in applied.values() for name, _ in made)
        moved = sum(len({kernel for name, kernel in made if name in MOVES})
                    for made in applied.values())
        print(f"{options.count * KERNELS} kernels, {moved} with a stage moved; applied",
              ", ".join(f"{name} {times}" for name, times in names.most_common()))
        if not MOVES | {"parallel"} <= names.keys():
            raise SystemExit("some kind of step was never applied")


if __name__ == "__main__":
    main()
