"""What the benchmarks share: where things are, how a command is timed, and how a table looks."""
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("RRC_BUILD", "build")
RRC = BUILD / "rrc"
RRC_OPT = BUILD / "rrc-opt"

Command = Sequence[Union[str, Path]]


@dataclass
class Cost:
    """What one run of a command took."""
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def output_of(command: Command) -> str:
    """Runs a command that must succeed."""
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def cost_of(command: Command) -> Cost:
    """Runs a command that must succeed, and drops its output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def fastest_runs(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """Each command's fastest run. They alternate, so that noise affects all of them alike."""
    costs = [[cost_of(command) for command in commands] for _ in range(rounds)]
    return [min((row[index] for row in costs), key=lambda cost: cost.seconds)
            for index in range(len(commands))]


def duration(seconds: float) -> str:
    """Three digits and a unit."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In Markdown, ready for docs/performance.md."""
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    print(f"\n{title}\n")
    for row in (header, ["-" * width for width in widths], *rows):
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print(flush=True)
