"""Whole linalg schedules: the code that they give, and the time that they take, beside MLIR's."""
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import (BUILD, ROOT, RRC, RRC_OPT, Command, duration, fastest_runs, output_of,
                     print_table)

INTERPRET = "--transform-interpreter"
# $1 is the input and $2 the object. Like rrc, it compiles for this processor.
MLIR_PIPE = (f'mlir-opt-22 "$1" {INTERPRET} --test-transform-dialect-erase-schedule --canonicalize'
             " --cse --expand-strided-metadata --lower-affine --convert-scf-to-cf"
             " --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"
             " | mlir-translate-22 --mlir-to-llvmir | opt-22 -O2 -mtriple=$MACHTYPE -mcpu=native"
             ' | llc-22 -O2 -mcpu=native -relocation-model=pic -filetype=obj -o "$2"')
COPIES = 1000
ROUNDS = 15


@dataclass
class Kernel:
    title: str
    source: Path
    function: str
    shapes: list[str]


KERNELS = [
    Kernel("matmul", ROOT / "examples" / "linalg_matmul.mlir", "matmul", ["512x512"] * 3),
    Kernel("convolution", ROOT / "examples" / "linalg_convolution.mlir", "convolve",
           ["1x58x58x64", "3x3x64x64", "1x56x56x64"]),
]


def row(work: str, ours: float, theirs: float) -> list[str]:
    return [work, duration(ours), duration(theirs), f"{theirs / ours:.2f} times as fast"]


def run_times(kernel: Kernel, objects: list[Path]) -> list[float]:
    """The inputs are small integers, so both must give the very same sum."""
    programs = [code.with_suffix("") for code in objects]
    for code, program in zip(objects, programs):
        output_of(["cc", "-O2", f"-DKERNEL=_mlir_ciface_{kernel.function}",
                   ROOT / "bench" / "hosts" / "three_buffers.c", code, BUILD / "libreussir_rt.a",
                   "-lm", "-pthread", "-o", program])
    rounds = [[output_of([program, *kernel.shapes]).split() for program in programs]
              for _ in range(ROUNDS)]
    if len({total for each in rounds for _, total in each}) != 1:
        raise SystemExit(f"bench: the two builds of the {kernel.title} disagree")
    return [min(int(each[i][0]) for each in rounds) * 1e-9 for i in range(len(programs))]


def write_copies(kernel: Kernel, path: Path) -> Path:
    """MLIR's transform.structured.match takes only one root."""
    payload, schedule = kernel.source.read_text().split("module attributes")
    aliases, function = payload.split("func.func", 1)
    with path.open("w") as file:
        file.write(aliases)
        for number in range(COPIES):
            file.write("func.func" + function.replace(f"@{kernel.function}", f"@kernel{number}"))
        file.write("module attributes" + schedule.replace(" in %fn", " in %root"))
    return path


def rows_for(kernel: Kernel, folder: Path) -> list[list[str]]:
    objects = [folder / "ours.o", folder / "theirs.o"]
    builds: list[Command] = [
        [RRC, kernel.source, "-o", objects[0]],
        ["bash", "-o", "pipefail", "-c", MLIR_PIPE, "pipe", kernel.source, objects[1]]]
    copies = write_copies(kernel, folder / "copies.mlir")
    compiled = fastest_runs(builds, ROUNDS)
    scheduled = fastest_runs([[RRC_OPT, copies, INTERPRET], ["mlir-opt-22", copies, INTERPRET]], 3)
    return [row(f"run the {kernel.title}", *run_times(kernel, objects)),
            row("compile it to an object", *(cost.seconds for cost in compiled)),
            row(f"schedule {COPIES:,} of it", *(cost.seconds for cost in scheduled))]


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table("Linalg schedules, beside MLIR", ["Work", "rrc", "MLIR", "Ratio"],
                    [each for kernel in KERNELS for each in rows_for(kernel, Path(scratch))])
