"""Seeded random programs print what a reference evaluation says: at every -O level, under each flag
that changes how memory is handled, through the C back end, and from a dump. The ownership verifier
passes them after every pass, and valgrind finds no leak and no invalid access.
"""

import argparse
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, check_all, run, succeed
from random_programs import generate
from test_programs import VALGRIND
from through_c import build_through_c

SYSTEM_ALLOCATOR = ["--allocator", "system"]
# Every seed takes the first two, and one of the others.
FLAGS = [
    ["-O", "none"],
    ["-O", "default", *SYSTEM_ALLOCATOR],
    ["-O", "none", "--reuse-across-call", *SYSTEM_ALLOCATOR],
    ["-O", "aggressive", "--reuse-across-call"],
    ["-O", "size", "--nullary-variant-encoding", "boxed", "--no-pack-record-members",
     *SYSTEM_ALLOCATOR],
]


def expect(command: list, expected: list[str], how: object) -> None:
    ran = run(command, seconds=120)
    if ran.status:
        raise Failure(f"{how} ended with {ran.brief()}", ran.err[:2000])
    if ran.out.splitlines() != expected:
        raise Failure(f"{how} prints something else")


def check(seed: int, scratch: Path, options: argparse.Namespace) -> None:
    text, expected = generate(seed, options.size)
    source, program = scratch / "random.rr", scratch / "random"
    source.write_text(text)
    for flags in (*FLAGS[:2], FLAGS[2 + seed % 3]):
        built = run([RRC, source, *flags, "--verify-each", "--emit", "executable", "-o", program],
                    seconds=120)
        if built.status:
            raise Failure(f"{flags} does not compile ({built.brief()})", built.err[-2000:])
        under_valgrind = SYSTEM_ALLOCATOR[0] in flags and options.valgrind
        expect([*VALGRIND * under_valgrind, program], expected, flags)
    expect([build_through_c(source, options.cc.split())], expected, "the C back end")
    dump = scratch / "dump.mlir"
    succeed([RRC, source, "--emit", "mlir-kernel", "-o", dump])
    expect([RRC, "run", dump, "--verify-each"], expected, "the dump")
    # The verifier must not have passed over any function.
    succeed([RRC_OPT, dump, "--reussir-verify-ownership=complete"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=9)
    parser.add_argument("--size", type=int, default=12, help="the functions of each program")
    parser.add_argument("--cc", default="cc", help="the command for the C back end's output")
    parser.add_argument("--no-valgrind", dest="valgrind", action="store_false")
    options = parser.parse_args()
    check_all(list(range(options.first, options.first + options.count)),
              lambda seed: f"seed {seed}", lambda seed, scratch: check(seed, scratch, options))


main()
