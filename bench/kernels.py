"""The kernels in examples/, as written and scheduled, beside clang and OpenBLAS on one thread.

`rrc check` gives our two times, and fails if the schedule changes the result. BENCH_ONLY, a
regular expression, selects rows.
"""
import os
import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from measure import BUILD, ROOT, RRC, duration, output_of, print_table

ROUNDS = 6
SIZES = (512, 1000, 1024)
CONTRACT = "transform.rrc.fastmath %target [contract] : !transform.any_op\n transform.yield"
UNITS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


@dataclass
class Kernel:
    title: str
    source: str
    baseline: str  # The kernel of kernel_baselines.c that the schedule is measured against.
    target: float
    naive_baseline: str  # The same for the kernel as written; empty to leave that out.
    size: int = SIZES[0]


def example(name: str) -> str:
    return (ROOT / "examples" / f"{name}.rr").read_text()


def kernels() -> list[Kernel]:
    sized = {size: example("matmul").replace("512", str(size)) for size in SIZES}
    return [
        *(Kernel(f"matmul {size}", sized[size], "dgemm", 0.9, "matmul", size) for size in SIZES),
        *(Kernel(f"matmul {size}, contract", sized[size].replace("transform.yield", CONTRACT),
                 "dgemm", 1.0, "", size) for size in SIZES),
        *(Kernel(f"matmul {size}, run-time extents", example("matmul_any_size"), "dgemm", 0.8,
                 "matmul", size) for size in SIZES),
        *(Kernel(f"matmul {size}, run-time extents, contract",
                 example("matmul_any_size").replace("transform.yield", CONTRACT), "dgemm", 0.8, "",
                 size) for size in SIZES),
        Kernel("transpose 2048", example("transpose"), "transpose", 10, "transpose"),
        Kernel("matvec 2048", example("matvec"), "matvec", 3, "matvec"),
        Kernel("dot 4096, reassociated", example("dot"), "sdot", 0.9, "dot"),
        Kernel("Life 64x64", example("life"), "life", 4, "life"),
    ]


def time_ours(source: str, size: int, scratch: Path) -> tuple[float, float]:
    """The kernel's time in seconds, without and with its schedule."""
    path = scratch / "kernel.rr"
    path.write_text(source)
    report = output_of([RRC, "check", path, "--extent", str(size)])
    written, scheduled = (float(number) * UNITS[unit] for number, unit
                          in re.findall(r"^  (?:as written|scheduled) +(\S+) (\w+)", report, re.M))
    return written, scheduled


def time_baseline(name: str, size: int, scratch: Path) -> float:
    program, record = scratch / f"baselines-{size}", scratch / "record"
    if not program.exists():
        output_of(["clang-22", "-O3", "-march=native", "-ffp-contract=off", f"-DMATRIX={size}",
                   ROOT / "bench" / "kernel_baselines.c", BUILD / "libreussir_rt.a",
                   "-lopenblas", "-lm", "-o", program])
    # OpenBLAS has to choose its own kernels for this processor.
    settings = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS")}
    settings.update(OPENBLAS_NUM_THREADS="1", REUSSIR_CHECK=f"0 0 {record}")
    subprocess.run([program, name], check=True, env=settings)
    return float(struct.unpack("d", record.read_bytes())[0])


def fastest(rounds: Sequence[Sequence[float]]) -> list[float]:
    return [min(times[index] for times in rounds) for index in range(len(rounds[0]))]


def measure(kernel: Kernel, scratch: Path) -> list[str]:
    rounds = [(*time_ours(kernel.source, kernel.size, scratch),
               time_baseline(kernel.baseline, kernel.size, scratch),
               time_baseline(kernel.naive_baseline, kernel.size, scratch)
               if kernel.naive_baseline else 0.0)
              for _ in range(ROUNDS)]
    written, scheduled, baseline, naive_baseline = fastest(rounds)
    name = "clang" if kernel.baseline == kernel.naive_baseline else "OpenBLAS"
    return [kernel.title, duration(scheduled), f"{baseline / scheduled:.2f} of {name}",
            f"{kernel.target:g}", duration(written) if naive_baseline else "",
            f"{naive_baseline / written:.2f}" if naive_baseline else ""]


def compare_tuned(scratch: Path) -> list[str]:
    tuned = scratch / "tuned.rr"
    subprocess.run([RRC, "tune", ROOT / "examples" / "matmul_tunable.rr", "-o", tuned],
                   check=True, capture_output=True)
    sources = (tuned.read_text(), example("matmul"))
    rounds = [[time_ours(source, 0, scratch)[1] for source in sources]
              for _ in range(2 * ROUNDS)]
    found, written = fastest(rounds)
    return ["matmul 512, from `rrc tune`", duration(found),
            f"{written / found:.2f} of the written schedule", "0.95", "", ""]


def run() -> None:
    only = re.compile(os.environ.get("BENCH_ONLY", ""))
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(kernel, Path(folder)) for kernel in kernels() if only.search(kernel.title)]
        if only.search("tune"):
            rows.append(compare_tuned(Path(folder)))
    print_table("Kernels", ["Kernel", "Scheduled", "Speed", "Target", "As written",
                            "Relative to clang"], rows)
