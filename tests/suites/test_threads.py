#!/usr/bin/env python3
"""Parallel loops: the pool alone, and compiled kernels on any number of threads, through both back
ends, from dumps, in a host, from Python, under valgrind and under ThreadSanitizer."""

import argparse
import os
import shutil
import signal
import tempfile
from functools import partial

import test_random_schedules as nests
from cases import BUILD, CASES, NUMPY_PYTHON, ROOT, RRC, RRC_OPT, Failure, check_all, run, succeed
from through_c import build_through_c, compilers_for

FOLDER = CASES / "threads"
LIBRARIES = ["-lm", "-pthread"]
# Each program, and how many of its loops must get threads.
PROGRAMS = {"kernels.rr": 9, "histograms.rr": 4, "grids.mlir": 4}
VALGRIND = ["valgrind", "-q", "--error-exitcode=99", "--leak-check=full", "--show-leak-kinds=all",
            "--errors-for-leak-kinds=all", "--fair-sched=yes"]
SANITIZED = ["cc", "-fsanitize=thread", "-O1", "-D_DEFAULT_SOURCE", f"-I{ROOT / 'runtime'}",
             *(ROOT / "runtime" / f"{name}.c" for name in (
                 "parallel", "workers", "panic", "memory", "scope", "allocator_system"))]
HOST_OUTPUT = """\
1 0 the index is 5003 but the extent is 2000
1 0 the index is 5039 but the extent is 2000
0 28940 \n""" * 2
FROM_PYTHON = """
import numpy, rrc, sys
library = rrc.load(sys.argv[1])
try:
    library.pick(numpy.arange(0, 4000, 100))
except rrc.Panic as panic:
    print(str(panic).rpartition(": ")[2], library.pick(numpy.arange(40)).sum())
"""
FAILS_EVERYWHERE = """
func.func @main() {
  scf.forall (%i) in (100000) {
    %never = arith.cmpi slt, %i, %i : index
    cf.assert %never, "each iteration fails"
  }
  return
}
"""


def on(threads, *command):
    """The command, with even the shortest loops shared among that many threads."""
    return ["env", "RRC_MIN_WORK=0", f"RRC_NUM_THREADS={threads}", *command]


def expect(got, wanted, what):
    if got != wanted:
        raise Failure(f"{what}: {got!r:.300} instead of {wanted!r:.300}")


def build(source, program, *flags):
    built = run([RRC, source, "--emit", "executable", *flags, "-o", program], seconds=100)
    expect((built.status, built.err), (0, ""), "compiling")
    return program


def as_written(source, scratch):
    return succeed(on(1, build(source, scratch / "plain", "--no-schedules", "-O", "none")))


def keeps_results(name, scratch):
    source = shutil.copyfile(FOLDER / name, scratch / name)
    wanted = as_written(source, scratch)
    dump = scratch / "scheduled.mlir"
    succeed([RRC, source, "--emit", "mlir-scheduled", "-o", dump])
    lowered = succeed([RRC, dump, "--verify-each", "--emit", "mlir-llvm", "-o", "-"])
    if (count := lowered.count("call @__reussir_parallel")) < PROGRAMS[name]:
        raise Failure(f"only {count} loops have threads")
    dump.write_text(lowered)
    for program in build(dump, scratch / "native"), build_through_c(source, compilers_for(name)[0]):
        for threads in 1, 2, 5:
            expect(succeed(on(threads, program)), wanted, f"{program.name} on {threads} threads")


def random_nests(numbers, scratch):
    """The suite of random schedules runs its nests on one thread."""
    samples = [nests.make_sample(number, with_threads=True) for number in numbers]
    scheduled = succeed([RRC_OPT, "--transform-interpreter", "--transform-erase-schedule",
                         "--rrc-outline-tasks=tiny-loops"], nests.module(samples))
    if scheduled.count("rrc.task") < len(samples) // 10:
        raise Failure("hardly any nest has become parallel")
    source = scratch / "nests.mlir"
    source.write_text(nests.with_callers(scheduled, samples))
    verdicts = succeed(on(3, build(source, scratch / "nests", "-O", "none")))
    expect([number for number, verdict in zip(numbers, verdicts.ljust(len(numbers)))
            if verdict != "1"], [], "the nests that differ")


def pool_alone(scratch):
    pool = scratch / "pool"
    succeed(["cc", FOLDER / "pool.c", BUILD / "libreussir_rt.a",
             *LIBRARIES, "-o", pool])
    succeed(on(4, pool, "share"))
    succeed(on(4, pool, "fork"))
    panicked = run(on(4, pool, "panic"))
    expect((panicked.status, panicked.err), (-signal.SIGABRT, "Panic: 0\n"), "a panic")
    allowed = os.sched_getaffinity(0)
    counts = {"3": 3, "1": 1, "99999999999999999999": 256,
              **dict.fromkeys(["", "0", "-2", "many", "3.5"], min(len(allowed), 256))}
    for text, count in counts.items():
        expect(succeed(on(text, pool, "count")), f"{count}\n", f"RRC_NUM_THREADS={text}")
    expect(succeed(on("", "taskset", "-c", min(allowed), pool, "count")), "1\n", "one processor")


def assertion_fails_once(scratch):
    source = scratch / "fails.mlir"
    source.write_text(FAILS_EVERYWHERE)
    failed = run(on(4, build(source, scratch / "fails", "-O", "none")))
    expect((failed.status, failed.out), (-signal.SIGABRT, "each iteration fails\n"), "a failure")


def in_host(scratch):
    succeed(["cc", FOLDER / "host.c", "-ldl", "-o", scratch / "host"])
    checked = VALGRIND if shutil.which("valgrind") else []
    for allocator, tool in ([], []), (["--allocator", "system"], checked):
        succeed([RRC, FOLDER / "library.rr", *allocator, "-o", scratch / "library.so"])
        expect(succeed(on(3, *tool, scratch / "host", scratch / "library.so")), HOST_OUTPUT, "host")


def from_python(scratch):
    printed = succeed(on(2, f"RRC={RRC}", f"PYTHONPATH={ROOT / 'python'}", NUMPY_PYTHON, "-B", "-c",
                         FROM_PYTHON, FOLDER / "library.rr"))
    expect(printed, "the index is 2000 but the extent is 2000 28940\n", "Python")


def under_sanitizer(scratch):
    """A race makes the program fail."""
    succeed([*SANITIZED, FOLDER / "pool.c", *LIBRARIES, "-o", scratch / "pool"])
    succeed(on(4, scratch / "pool", "share"))
    code = scratch / "kernels.c"
    code.write_text(succeed([RRC, FOLDER / "kernels.rr", "--emit", "c", "-o", "-"]) +
                    "int main(void) { __reussir_main(); }\n")
    succeed([*SANITIZED, code, BUILD / "libreussir_rt_system.a", *LIBRARIES, "-o", scratch / "all"])
    succeed(on(3, scratch / "all"))


def can_sanitize():
    with tempfile.TemporaryDirectory() as scratch:
        built = run(["cc", "-fsanitize=thread", "-x", "c", "-", "-o", f"{scratch}/probe"],
                    "int main(void) { return 0; }")
        return not built.status and not run([f"{scratch}/probe"]).status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed of the random nests")
    parser.add_argument("--count", type=int, default=40, help="of random nests")
    options = parser.parse_args()
    checks = {name: partial(keeps_results, name) for name in PROGRAMS}
    checks["nests"] = partial(random_nests, range(options.first, options.first + options.count))
    has_pool = "workers" in succeed(["ar", "t", BUILD / "libreussir_rt.a"])
    for check, can_run in ((assertion_fails_once, True), (in_host, True), (pool_alone, has_pool),
                           (from_python, NUMPY_PYTHON), (under_sanitizer, can_sanitize())):
        if can_run:
            checks[check.__name__] = check
    check_all(list(checks), str, lambda name, scratch: checks[name](scratch))


if __name__ == "__main__":
    main()
