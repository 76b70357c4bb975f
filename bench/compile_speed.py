"""The compiler's speed: compared with MLIR's tools, and as the input grows tenfold."""
import subprocess
import tempfile
from pathlib import Path
from typing import Callable, Iterator

import payloads
from measure import RRC, RRC_OPT, Command, Cost, duration, print_table, fastest_runs

MLIR_OPT = "mlir-opt-22"
INTERPRET = "--transform-interpreter"
BUFFERIZE = ["--canonicalize", "--one-shot-bufferize=bufferize-function-boundaries"]
# $1 is the input and $2 the object. Like rrc, it compiles for this processor.
MLIR_PIPE = (f'{MLIR_OPT} "$1" {INTERPRET} --test-transform-dialect-erase-schedule'
             " --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"
             " | mlir-translate-22 --mlir-to-llvmir | opt-22 -O2 -mtriple=$MACHTYPE -mcpu=native"
             ' | llc-22 -O2 -mcpu=native -filetype=obj -o "$2"')

# A long run is seldom free of noise, so it takes many rounds to find its fastest time.
LONG_RUN_ROUNDS = 15

Generator = Callable[[int], Iterator[str]]


def write(folder: Path, generate: Generator, count: int) -> Path:
    suffix = ".rr" if generate is payloads.long_program else ".mlir"
    path = folder / f"{generate.__name__}{count}{suffix}"
    with path.open("w") as file:
        file.writelines(generate(count))
    return path


def mebibytes(cost: Cost) -> str:
    return f"{cost.peak_bytes / 2**20:.0f} MiB"


def speed_row(work: str, ours: Cost, theirs: Cost) -> list[str]:
    return [work, duration(ours.seconds), duration(theirs.seconds),
            f"{theirs.seconds / ours.seconds:.1f} times as fast"]


def compare_with_mlir(folder: Path) -> None:
    big, small = (write(folder, payloads.many_functions, count) for count in (5000, 1))
    layers, apart = (write(folder, generate, 2000)
                     for generate in (payloads.linalg_layers, payloads.linalg_functions))
    code = folder / "kernel.o"
    through_mlir: Command = ["bash", "-o", "pipefail", "-c", MLIR_PIPE, "pipe", small, code]
    ours, theirs = fastest_runs([[RRC_OPT, big, INTERPRET], [MLIR_OPT, big, INTERPRET]],
                                LONG_RUN_ROUNDS)
    print_table("Beside MLIR", ["Work", "rrc", "MLIR", "Ratio"], [
        speed_row("schedule 5,000 kernels", ours, theirs),
        ["its peak memory", mebibytes(ours), mebibytes(theirs),
         f"{ours.peak_bytes / theirs.peak_bytes:.2f} as much"],
        speed_row("schedule one kernel",
                  *fastest_runs([[RRC_OPT, small, INTERPRET], [MLIR_OPT, small, INTERPRET]], 30)),
        speed_row("one scheduled kernel to an object",
                  *fastest_runs([[RRC, small, "-o", code], through_mlir], 30)),
        speed_row("canonicalize and bufferize 2,000 linalg layers",
                  *fastest_runs([[RRC_OPT, layers, *BUFFERIZE], [MLIR_OPT, layers, *BUFFERIZE]],
                                rounds=5)),
        speed_row("the same, with a function for each layer",
                  *fastest_runs([[RRC_OPT, apart, *BUFFERIZE], [MLIR_OPT, apart, *BUFFERIZE]],
                                LONG_RUN_ROUNDS)),
    ])


def growth(commands: list[Command], rounds: int) -> list[str]:
    small, large = fastest_runs(commands, rounds)
    return [duration(large.seconds), f"{large.seconds / small.seconds:.1f}",
            f"{large.peak_bytes / small.peak_bytes:.1f}"]


def show_scaling(folder: Path) -> None:
    rows = []
    for generate in (payloads.many_functions, payloads.one_long_function, payloads.many_handles):
        files = [write(folder, generate, count) for count in (500, 5000)]
        rows.append([generate.__name__.replace("_", " "),
                     *growth([[RRC_OPT, file, INTERPRET] for file in files], LONG_RUN_ROUNDS),
                     *growth([[MLIR_OPT, file, INTERPRET] for file in files], 1)])
    files = [write(folder, payloads.linalg_layers, count) for count in (500, 5000)]
    rows.append(["linalg layers",
                 *growth([[RRC_OPT, file, *BUFFERIZE] for file in files], LONG_RUN_ROUNDS),
                 *growth([[MLIR_OPT, file, *BUFFERIZE] for file in files], 1)])
    files = [write(folder, payloads.long_program, count) for count in (500, 5000)]
    rows.append(["a long .rr program, to the llvm dialect",
                 *growth([[RRC, file, "--emit", "mlir-llvm", "-o", "-"] for file in files],
                         LONG_RUN_ROUNDS),
                 "", "", ""])
    print_table("From 500 kernels, layers or types to 5,000: the larger run, and its ratio",
                ["Input", "rrc", "x time", "x memory", "MLIR", "x time", "x memory"], rows)


def canonicalizer_seconds(file: Path, pipeline: str) -> float:
    """The pass alone: reading and printing take far longer, and would hide its time."""
    command: Command = [RRC_OPT, file, "--verify-each=false", "--mlir-timing", "-p", pipeline]
    report = subprocess.run(command, check=True, text=True, stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE).stderr
    return next(float(line.split()[0]) for line in report.splitlines() if "Canonicalizer" in line)


def show_dialect_filter(folder: Path) -> None:
    file = write(folder, payloads.functions, 5000)
    rows = []
    for options in ("", "filter-dialects=arith,scf", "filter-dialects=arith"):
        stage = f"canonicalize{{{options}}}"
        pipelines = (f"builtin.module({stage})", f"builtin.module(func.func({stage}))")
        rows.append([options or "all dialects",
                     *(duration(min(canonicalizer_seconds(file, pipeline) for _ in range(7)))
                       for pipeline in pipelines)])
    print_table("Canonicalizing 5,000 kernels, without reading and writing them",
                ["Patterns", "On the module", "On each function"], rows)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compare_with_mlir(Path(scratch))
        show_scaling(Path(scratch))
        show_dialect_filter(Path(scratch))
