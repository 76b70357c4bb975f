"""Seeded random programs print what a reference evaluation says, at every -O level and under each
flag that changes how memory is handled, and valgrind finds no leak and no invalid access.

usage: test_random_programs.py [FIRST_SEED COUNT]
"""

import sys
from pathlib import Path

from cases import RRC, Failure, check_all, run
from random_programs import generate
from test_programs import VALGRIND

WATCHED = ["--allocator", "system"]
# Every seed takes the first two, and one of the others.
FLAGS = [
    ["-O", "none"],
    ["-O", "default", *WATCHED],
    ["-O", "none", "--reuse-across-call", *WATCHED],
    ["-O", "aggressive", "--reuse-across-call"],
    ["-O", "size", "--nullary-variant-encoding", "boxed", "--no-pack-record-members", *WATCHED],
]


def check(seed: int, scratch: Path) -> None:
    text, expected = generate(seed)
    source, program = scratch / "random.rr", scratch / "random"
    source.write_text(text)
    for flags in (*FLAGS[:2], FLAGS[2 + seed % 3]):
        built = run([RRC, source, *flags, "--emit", "executable", "-o", program], seconds=120)
        if built.status:
            raise Failure(f"{flags} does not compile ({built.brief()})", built.err[-2000:])
        ran = run([*(VALGRIND if WATCHED[0] in flags else []), program], seconds=120)
        if ran.status:
            raise Failure(f"{flags} ended with {ran.brief()}", ran.err[:2000])
        if ran.out.splitlines() != expected:
            raise Failure(f"{flags} prints something else")


first, count = map(int, sys.argv[1:] or (0, 9))
check_all(list(range(first, first + count)), lambda seed: f"seed {seed}", check)
