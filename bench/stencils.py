"""The time loop of examples/jacobi.rr, tiled in time, beside the same schedule without its tiles.

`rrc check` fails if either schedule changes a bit of the result.
"""
import re
import tempfile
from pathlib import Path

from kernels import example, fastest, time_ours
from measure import duration, print_table

ROUNDS = 3
UNTILED = """transform [{
    %j = transform.rrc.loop "j" in %target
    %left, %rest = transform.rrc.split %j at 16
    %middle, %right = transform.rrc.split %rest at -16
    transform.rrc.vectorize %middle width 16
    transform.yield
}];"""


def run() -> None:
    tiled = example("jacobi")
    untiled = re.sub(r"transform \[\{.*\}\];", UNTILED, tiled, flags=re.S)
    with tempfile.TemporaryDirectory() as folder:
        rounds = [[time_ours(source, 0, Path(folder))[1] for source in (tiled, untiled)]
                  for _ in range(ROUNDS)]
    with_tiles, without = fastest(rounds)
    print_table("Stencils", ["Kernel", "Tiled in time", "Untiled vectors", "Speed-up", "Target"],
                [["Jacobi 4000x4000, 100 steps", duration(with_tiles), duration(without),
                  f"{without / with_tiles:.2f}", "2"]])
