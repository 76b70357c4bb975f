"""Runs the image filter of examples/ from C and from Python, and checks that each kernel there
compiles to the very code that its longhand twin in tests/cases/longhand does, or else keeps its
result under its schedule."""

import re
import shutil
from functools import partial

from cases import CASES, NUMPY_PYTHON, ROOT, RRC, Failure, check_all, run, succeed
from test_exports import VALGRIND
from through_c import STRICT

FILTER = ROOT / "examples" / "filter"
PLACE = re.compile(r"<stdin>:\d+:\d+|constant\.\w+")
WIDTH, HEIGHT = 96, 64  # Of checks.pgm.


def check_filter(program, scratch):
    image = (FILTER / "checks.pgm").read_bytes()[-WIDTH * HEIGHT:]
    wanted = b"P5\n%d %d\n255\n" % (WIDTH - 2, HEIGHT - 2) + bytes(
        (sum(image[(y + dy) * WIDTH + x + dx] for dy in range(3) for dx in range(3)) + 4) // 9
        for y in range(HEIGHT - 2) for x in range(WIDTH - 2))
    outcome = run([*program, FILTER / "checks.pgm", scratch / "out.pgm"], seconds=200)
    if outcome.status or (scratch / "out.pgm").read_bytes() != wanted:
        raise Failure(f"it gives another image ({outcome.brief()})", outcome.err)
    (scratch / "short.pgm").write_bytes(wanted[:-1])
    outcome = run([*program, scratch / "short.pgm", scratch / "out.pgm"], seconds=200)
    if outcome.status != 1 or "not a binary PGM" not in outcome.err:
        raise Failure(f"it accepts half an image ({outcome.brief()})", outcome.err)


def filter_from_c(scratch):
    for output in "blur.h", "blur.a":
        succeed([RRC, FILTER / "blur.rr", "-O3", "--allocator", "system", "-o", scratch / output])
    succeed(["cc", *STRICT, "-I", scratch, FILTER / "main.c", scratch / "blur.a", "-lm", "-pthread",
             "-o", scratch / "blur"])
    check_filter([*(VALGRIND if shutil.which("valgrind") else []), scratch / "blur"], scratch)


def filter_from_python(scratch):
    check_filter(["env", f"RRC={RRC}", f"RRC_CACHE={scratch}", f"PYTHONPATH={ROOT}/python",
                  NUMPY_PYTHON, "-B", FILTER / "main.py"], scratch)


def same_code(longhand, scratch):
    """The twin has no export, and its panics name other lines."""
    short = (ROOT / "examples" / longhand.name).read_text().replace("#[export]", "")
    for flags in [], ["--no-schedules"]:
        codes = {PLACE.sub("", succeed([RRC, "-", "-O3", *flags, "-t", "asm", "-o", "-"], text))
                 for text in (short, longhand.read_text())}
        if len(codes) != 1:
            raise Failure(f"the two differ {' '.join(flags)}")


def same_result(name, changes, scratch):
    """At a small size, with tiles to match."""
    source = (ROOT / "examples" / name).read_text()
    for old, new in changes.items():
        if old not in source:
            raise Failure(f"`{old}` is no longer there")
        source = source.replace(old, new)
    (scratch / name).write_text(source)
    verdict = "the largest error is" if "reassociate" in source else "bit for bit"
    if verdict not in succeed([RRC, "check", scratch / name]):
        raise Failure("the schedule changes the result")


SHRUNK = {"jacobi.rr": {"= 4000": "= 150", "[50, 16, 1024]": "[6, 16, 64]"},
          "cholesky.rr": {"= 1000": "= 100"},
          "blur.rr": {"= 2400": "= 37", "= 3200": "= 50"},
          "harris.rr": {"= 1536": "= 19", "= 2048": "= 35"},
          "softmax.rr": {"= 1000": "= 9", "= 2003": "= 131"},
          "attention.rr": {"= 384": "= 50"},
          "convolution.rr": {"= 56": "= 15"},
          "matmul_i8.rr": {"1024": "70"}}
CHECKS = {"filter from C": filter_from_c,
          **({"filter from Python": filter_from_python} if NUMPY_PYTHON else {}),
          **{name: partial(same_result, name, changes) for name, changes in SHRUNK.items()},
          **{file.name: partial(same_code, file) for file in (CASES / "longhand").glob("*.rr")}}
check_all(sorted(CHECKS), str, lambda name, scratch: CHECKS[name](scratch))
