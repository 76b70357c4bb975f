#!/usr/bin/env python3
"""Exports random kernels with random schedules, and calls them on buffers that are misaligned,
empty, read-only, beside unreadable pages or on top of each other. Each must give what it gives
without its schedule and unoptimized.
"""

import argparse
import random
from pathlib import Path

from cases import CASES, RRC, Failure, check_all, run
from random_kernels import FLOATS, INTEGERS, PRELUDE, Kernel
from test_random_kernels import KERNELS, schedules

C_TYPES = {"f32": "float", "f64": "double",
           **{name: f"{'u' * (name[0] == 'u')}int{name[1:]}_t" for name in INTEGERS}}


def library(seed: int) -> tuple:
    """Its kernels, and its source."""
    chance = random.Random(seed)
    element = chance.choice(FLOATS * 3 + INTEGERS)
    kernels = [Kernel(chance, element) for _ in range(KERNELS)]
    functions = "".join(kernel.text(f"kernel{n}") for n, kernel in enumerate(kernels))
    exported = functions.replace("#[transform_anchor]", "#[export] #[transform_anchor]")
    return kernels, PRELUDE + exported + schedules(chance)


def check(seed: int, scratch: Path) -> None:
    kernels, text = library(seed)
    source, plain, scheduled, host = (
        scratch / name for name in ("kernels.rr", "plain.so", "scheduled.so", "host"))
    source.write_text(text)
    steps = {
        "as written": [RRC, source, "--no-schedules", "-O", "none", "-o", plain],
        "scheduled": [RRC, source, "--verify-each", "-O", ["default", "aggressive"][seed % 2],
                      "-o", scheduled],
        "the host": ["cc", "-O1", f"-DELEMENT={C_TYPES[kernels[0].element]}",
                     CASES / "exports" / "placements.c", "-ldl", "-o", host],
        **{kernel.name: [host, plain, scheduled, f"__reussir_packed_{kernel.name}",
                         *(extent.replace("?", "0") for extent in kernel.extents)]
           for kernel in kernels}}
    for name, command in steps.items():
        if (outcome := run(command, seconds=200)).status:
            raise Failure(f"{name}: {outcome.brief()}", outcome.err[-1000:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=8, help=f"of libraries of {KERNELS} kernels")
    parser.add_argument("--show", action="store_true", help="only print the first library")
    options = parser.parse_args()
    if options.show:
        print(library(options.first)[1])
        return
    check_all(list(range(options.first, options.first + options.count)),
              lambda seed: f"seed {seed}", check)


if __name__ == "__main__":
    main()
