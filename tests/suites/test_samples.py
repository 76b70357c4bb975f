"""Runs the samples in README.md and the manual. What a block must do depends on its language:

console  A line that starts with `$ ` is a command, which a final backslash continues. The lines
         below it are what it prints on both streams, where `...` matches anything. It must succeed,
         unless those lines tell of an error or a panic.
rust     It compiles without a warning. With a `main` it runs, and with anchors `rrc check` passes.
python   It runs, after the page's earlier ones.
mlir     It is a valid file, or a part of a schedule that applies to a small function.
c        It is a file that a command of the page compiles, or quotes the project's source.
sh       It builds or installs rrc, which distribution.py tests. It must be valid bash.

A block whose first line is a comment with a file's name is saved under that name. The course
instead quotes the example files that its commands run. A block without a language is no sample.

The blocks of one page run in order, in a mirror of the project's root, so that the files they
write are thrown away. There `build` is the build under test, and its programs are on the PATH.

usage: test_samples.py [PAGE]...
"""

import os
import re
import textwrap
from functools import cache
from pathlib import Path

from cases import BUILD, NUMPY_PYTHON, ROOT, RRC, RRC_OPT, Failure, check_all, run, succeed
from test_docs import BLOCK, PAGES

COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
FILE_NAME = re.compile(r"(?://|/\*) (\w+\.(?:rr|c|mlir))(?: \*/)?\n")
TELLS_OF_FAILURE = re.compile(r"\b([Ee]rror|Panic):")
COURSE = ROOT / "docs" / "learn"
SCHEDULE = """func.func @f(%buffer: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 { memref.store %i, %buffer[%i] : memref<8xindex> }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    SAMPLE
    transform.yield
  }
}""".replace("!op", "!transform.any_op")


def mirror(folder: Path, into: Path, without: str = "") -> None:
    into.mkdir()
    for entry in folder.iterdir():
        if entry.name != without:
            (into / entry.name).symlink_to(entry)


def prepare(scratch: Path) -> str:
    """Returns the shell's preamble. A host of librrc has to be compiled as the library was."""
    mirror(ROOT, scratch / "root", without="build")
    mirror(BUILD, scratch / "root" / "build")
    return ('cd "$1/root"; PATH=$2:$PATH; exec 2>&1; set -o pipefail\n'
            'cc() { command ${CC:-cc} $RRC_SANITIZER_FLAGS "$@"; }\n')


def trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


def matches(expected: str, printed: str) -> bool:
    """A `...` that has a line to itself may also stand for no lines."""
    pieces = re.split(r"(^ *\.\.\.\n|\.\.\.)", trimmed(expected) + "\n", flags=re.M)
    pattern = "".join(re.escape(piece) if index % 2 == 0 else r"(?:.*?\n)??" if "\n" in piece
                      else ".*?" for index, piece in enumerate(pieces))
    return re.fullmatch(pattern, trimmed(printed) + "\n", re.S) is not None


def check_commands(block: str, preamble: str, scratch: Path) -> None:
    before, *parts = COMMAND.split(block)
    if before or not parts:
        raise Failure("a console block must start with a command", block)
    for command, expected in zip(parts[::2], parts[1::2]):
        outcome = run(["bash", "-c", preamble + command, "docs", scratch, BUILD], seconds=300)
        if not matches(expected, outcome.out):
            raise Failure(f"`{command}` prints something else:", outcome.out + outcome.err)
        if bool(outcome.status) != bool(TELLS_OF_FAILURE.search(expected)):
            raise Failure(f"`{command}` ends with status {outcome.status}")


@cache
def lines_of(folder: Path, pattern: str) -> set:
    return {line.strip() for file in folder.glob(pattern) for line in file.read_text().split("\n")}


def lines_of_lesson(page: Path) -> set:
    """Those of the examples that have its number, or that it links to."""
    linked = re.findall(r"\(\.\./\.\./examples/([\w.]+)\)", page.read_text())
    patterns = [f"learn/{page.name.split('-')[0]}-*", *linked]
    return {line for pattern in patterns for line in lines_of(ROOT / "examples", pattern)}


def check_quotation(block: str, known: set) -> None:
    for line in block.split("\n"):
        if line.strip() not in known | {"..."}:
            raise Failure(f"no source has the line `{line.strip()}`")


def check_c(block: str, page: Path) -> None:
    if not (named := FILE_NAME.match(block)):
        sources = "examples/*/*.c", "src/**/*.h", "src/**/*.def"
        check_quotation(block, {line for pattern in sources for line in lines_of(ROOT, pattern)})
    elif not re.search(rf"^\$ cc .*\b{named[1]}\b", page.read_text(), re.M):
        raise Failure(f"no command compiles {named[1]}")


def check_reussir(block: str, scratch: Path) -> None:
    source = scratch / "sample.rr"
    source.write_text(block)
    action = (["run"] if re.search(r"\bfn main\b|#\[main\]", block) else
              ["check"] if "#[transform_anchor]" in block else ["-o", scratch / "sample.so"])
    outcome = run([RRC, *action, source], seconds=300)
    if outcome.status or "warning" in outcome.err.lower():
        raise Failure(f"this sample fails:\n{block}", outcome.err)


def check_python(script: str, scratch: Path) -> None:
    if not NUMPY_PYTHON:
        print("SKIP a Python sample: `./dev packages` installs NumPy")
        return
    outcome = run(["env", "-C", scratch / "root", f"RRC={RRC}", f"RRC_CACHE={scratch}/cache",
                   f"PYTHONPATH={ROOT}/python", NUMPY_PYTHON, "-B", "-c", script], seconds=300)
    if outcome.status:
        raise Failure("a Python sample fails", outcome.err)


def check_shell(block: str) -> None:
    if not re.search(r"\./dev|\./configure|pkg-config|\bcp\b|\bln\b", block):
        raise Failure("commands that use rrc belong in a console block", block)
    succeed(["bash", "-n"], block)


def check(page: Path, scratch: Path) -> None:
    preamble, script = prepare(scratch), ""
    for _, language, indented in BLOCK.findall(page.read_text()):
        block = textwrap.dedent(indented)
        if named := FILE_NAME.match(block):
            (scratch / "root" / named[1]).write_text(block)
        if page.parent == COURSE and language in ("mlir", "rust", "c"):
            check_quotation(block, lines_of_lesson(page))
        elif language == "console":
            check_commands(block, preamble, scratch)
        elif language == "rust":
            check_reussir(block, scratch)
        elif language == "python":
            check_python(script := script + block, scratch)
        elif language == "mlir":
            succeed(*([[RRC_OPT], block] if named else
                      [[RRC_OPT, "--transform-interpreter"], SCHEDULE.replace("SAMPLE", block)]))
        elif language == "c":
            check_c(block, page)
        elif language == "sh":
            check_shell(block)
        elif language:
            raise Failure(f"nothing runs a `{language}` block")


check_all(PAGES, lambda page: os.path.relpath(page, ROOT), check)
