"""Compiles each Reussir program with rrc, runs it, and compares what it prints.

`// EXPECT:` is one of
  run    at every -O level: exit 0, and stdout equals the `// OUT:` lines
  panic  the same output, then an abort whose message holds the `// ERR:` text
  error  rrc exits 1, its message holds the `// ERR:` text and points at the line marked `// HERE`
`// ERRORS: N` also asks for exactly N errors, which shows that none cascades.
With VALGRIND=1 in the environment, `run` cases are built with `--allocator system` and must also
be free of leaks and memory errors. LEVELS names fewer -O levels.
"""

import os
import re
import signal
from pathlib import Path

from cases import CASES, RRC, Case, Failure, main, run

LEVELS = os.environ.get("LEVELS", "none default aggressive").split()
VALGRIND = ["valgrind", "-q", "--error-exitcode=99", "--leak-check=full",
            "--errors-for-leak-kinds=all"]
# Under the usual limit a program gets 1 GiB, which would hide a stack that should be bounded.
SMALL_STACK = ["sh", "-c", 'ulimit -s 7900 && exec "$0"']


def check_error(case: Case, tool: str, source: Path) -> None:
    built = run([tool, source, "--emit", "obj", "-o", source.with_suffix(".o")])
    if built.status != 1 or case.header("ERR") not in built.err:
        raise Failure(f"expected `{case.header('ERR')}`, got {built.brief()}", built.err)
    marked = [number for number, line in enumerate(case.text.split("\n"), 1) if "// HERE" in line]
    named = re.search(r"case\.rr:(\d+):\d+", built.err)
    if marked and (not named or int(named[1]) not in marked):
        raise Failure(f"the error does not point at line {marked[0]}", built.err)
    count = len(re.findall(r"^Error: ", built.err, re.M))
    if case.header("ERRORS") not in ("", str(count)):
        raise Failure(f"{count} errors, not {case.header('ERRORS')}", built.err)


def check_run(case: Case, tool: str, source: Path, level: str) -> None:
    panics = case.header("EXPECT") == "panic"
    under_valgrind = bool(os.environ.get("VALGRIND")) and not panics
    program = source.with_suffix("")
    built = run([tool, source, "-O", level, "--verify-each", "--emit", "executable", "-o", program,
                 *(["--allocator", "system"] if under_valgrind else [])], seconds=60)
    if built.status:
        raise Failure(f"-O {level} does not compile ({built.brief()})", built.err)
    ran = run([*VALGRIND, program], seconds=300) if under_valgrind else run([*SMALL_STACK, program])
    if ran.status != (-signal.SIGABRT if panics else 0) or case.header("ERR") not in ran.err:
        raise Failure(f"-O {level} ended with {ran.brief()}", ran.err)
    if ran.out.splitlines() != re.findall(r"^// OUT: ?(.*)$", case.text, re.M):
        raise Failure(f"-O {level} prints something else", ran.out)


def check(case: Case, tool: str, scratch: Path) -> None:
    source = scratch / "case.rr"
    source.write_text(case.text)
    if case.header("EXPECT") == "error":
        check_error(case, tool, source)
        return
    for level in LEVELS:
        check_run(case, tool, source, level)


if __name__ == "__main__":
    main(__doc__, RRC, sorted((CASES / "programs").glob("*.rr")), check)
