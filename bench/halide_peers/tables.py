"""Prints the tables of `./dev bench pipelines`.

BENCH_ONLY, a regular expression, selects among rows such as "one thread: blur", "two cores:
attention" and "autoschedulers: softmax". The last kind takes minutes.
"""
import itertools
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import numpy

from contest import Array, Call, fastest_calls, load_halide, load_ours, make_arrays
from measure import ROOT, RRC, duration, print_table
from peers import PEERS

SECONDS = 1.0  # For each contender.
AUTOSCHEDULERS = ["Adams2019", "Adams2019/16", "Mullapudi2016"]
TOLERANCE = 1e-5  # As a share of the result's largest element.
PARALLEL = re.compile(r"^ *transform.rrc.parallel .*\n", re.M)
END = "    transform.yield"


@dataclass
class Row:
    title: str
    name: str
    keeps_bits: bool
    last_step: str = ""  # Added to the example's schedule.

    @property
    def source(self) -> str:
        text = (ROOT / "examples" / f"{self.name}.rr").read_text()
        return text.replace(END, f"{self.last_step}\n{END}")


AGAINST_HALIDE = [
    Row("blur", "blur", True),
    Row("Harris corners", "harris", True),
    Row("convolution", "convolution", True),
    Row("convolution, contract", "convolution", False, "transform.rrc.fastmath %target [contract]"),
    Row("softmax, reassociated", "softmax", False),
    Row("attention, reassociated", "attention", False),
    Row("i8 matrix product", "matmul_i8", True),
]
ON_TWO_CORES = [
    Row("f64 matrix product", "matmul", True, "transform.rrc.parallel %panel"),
    Row("convolution", "convolution", True),
    Row("attention", "attention", True),
]


def require_agreement(row: Row, calls: list[Call], result: Array) -> None:
    results = []
    for call in calls:
        result[...] = 0
        call()
        results.append(result.astype(numpy.float64))
    allowed = 0 if row.keeps_bits else TOLERANCE * numpy.abs(results[0]).max()
    if not all(numpy.abs(other - results[0]).max() <= allowed for other in results):
        raise SystemExit(f"bench: the results of {row.title} differ")


def race_halide(row: Row, libraries: Iterator[Path]) -> list[str]:
    peer = PEERS[row.name]
    arrays = make_arrays(peer.arrays)
    calls = [load_ours(RRC, PARALLEL.sub("", row.source), row.name, arrays, next(libraries)),
             *(load_halide(peer, knobs, row.keeps_bits, arrays, next(libraries))
               for knobs in peer.knobs)]
    require_agreement(row, calls, arrays[-1])
    ours, *theirs = fastest_calls(calls, SECONDS)
    return [row.title, duration(ours), duration(min(theirs)), f"{min(theirs) / ours:.2f}", "1"]


def race_autoschedulers(name: str, libraries: Iterator[Path]) -> list[str]:
    """Shows that the schedules by hand are good ones. All may round as they like."""
    peer = PEERS[name]
    arrays = make_arrays(peer.arrays)
    schedules: list[tuple[int, ...] | str] = [*peer.knobs, *AUTOSCHEDULERS]
    calls = [load_halide(peer, schedule, False, arrays, next(libraries)) for schedule in schedules]
    require_agreement(Row(name, name, False), calls, arrays[-1])
    times = fastest_calls(calls, SECONDS)
    by_hand, automatic = min(times[:len(peer.knobs)]), min(times[len(peer.knobs):])
    return [name, duration(by_hand), duration(automatic), f"{automatic / by_hand:.2f}"]


def race_cores(row: Row, libraries: Iterator[Path]) -> list[str]:
    shapes = PEERS[row.name].arrays if row.name in PEERS else [("float64", (512, 512))] * 3
    arrays = make_arrays(shapes)
    calls = [load_ours(RRC, source, row.name, arrays, next(libraries))
             for source in (PARALLEL.sub("", row.source), row.source)]
    require_agreement(row, calls, arrays[-1])
    one, two = fastest_calls(calls, 2 * SECONDS)
    return [row.title, duration(one), duration(two), f"{one / two:.2f}", "1.7"]


def main() -> None:
    only = re.compile(os.environ.get("BENCH_ONLY", ""))
    os.environ.update(HL_NUM_THREADS="1", RRC_NUM_THREADS="2", HL_DEBUG_AUTOSCHEDULE="-1")
    with tempfile.TemporaryDirectory() as folder:
        libraries = (Path(folder, f"kernel{number}.so") for number in itertools.count())
        print_table("Pipelines on one thread", ["Kernel", "rrc", "Halide", "Ratio", "Target"],
                    [race_halide(row, libraries) for row in AGAINST_HALIDE
                     if only.search(f"one thread: {row.title}")])
        print_table("Two cores", ["Kernel", "Without `parallel`", "With it", "Ratio", "Target"],
                    [race_cores(row, libraries) for row in ON_TWO_CORES
                     if only.search(f"two cores: {row.title}")])
        print_table("Halide's schedules", ["Kernel", "By hand", "Best autoscheduler", "Ratio"],
                    [race_autoschedulers(name, libraries) for name in PEERS
                     if only.search(f"autoschedulers: {name}")])


if __name__ == "__main__":
    main()
