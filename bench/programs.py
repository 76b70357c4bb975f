"""The programs in programs/ beside their Rust versions, which must print the same.

The Rust is plain: `Rc`, the system allocator, borrowed arguments and `None` for an empty tree.
Each Reussir program is also timed with one setting changed, to show what that setting is worth.
"""
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import RRC, Cost, duration, output_of, print_table, fastest_runs

SOURCES = sorted((Path(__file__).resolve().parent / "programs").glob("*.rr"))
ROUNDS = 3
RUST_FLAGS = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native",
              "-C", "codegen-units=1", "-C", "panic=abort"]
SETTINGS: dict[str, list[str]] = {
    "rrc": ["--reuse-across-call"],
    "without --reuse-across-call": [],
    "with --allocator system": ["--reuse-across-call", "--allocator", "system"],
}


def measure(source: Path, scratch: Path) -> list[Cost]:
    """The cost of the Rust version, and then of ours under each setting."""
    programs = [scratch / f"program{number}" for number in range(1 + len(SETTINGS))]
    output_of(["rustc", source.with_suffix(".rs"), *RUST_FLAGS, "-o", programs[0]])
    for program, flags in zip(programs[1:], SETTINGS.values()):
        output_of([RRC, source, "-O", "aggressive", *flags, "--emit", "executable", "-o", program])
    if output_of([programs[0]]) != output_of([programs[1]]):
        sys.exit(f"bench: the two versions of {source.stem} print different things")
    return fastest_runs([[program] for program in programs], ROUNDS)


def run() -> None:
    if not shutil.which("rustc"):
        print("programs: skipped, as there is no rustc to compare with")
        return
    rows, speedups = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for source in SOURCES:
            rust, *ours = [cost.cpu_seconds for cost in measure(source, Path(scratch))]
            speedups.append([rust / seconds for seconds in ours])
            rows.append([source.stem, duration(rust),
                         *(f"{duration(seconds)} ({rust / seconds:.1f}x)" for seconds in ours)])
    rows.append(["geometric mean", "",
                 *(f"{statistics.geometric_mean(column):.1f}x" for column in zip(*speedups))])
    print_table("Functional programs at -O aggressive: CPU time, and speed relative to Rust",
                ["program", "Rust", *SETTINGS], rows)
