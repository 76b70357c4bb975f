"""Runs the ```console blocks of README.md and docs/, and checks what the course quotes.

In such a block, a line that starts with `$ ` is a command, and goes on after a final backslash. The
lines below it are what it prints on both streams, where `...` matches anything. It must succeed,
unless those lines tell of an error or a panic.

The commands of one page run in order, in a mirror of the project's root, so that the files they
write are thrown away. There `build` is the build under test, and its programs are on the PATH.

usage: test_docs.py [PAGE]...
"""

import os
import re
import sys
from pathlib import Path

from cases import BUILD, ROOT, Failure, check_all, run

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
TELLS_OF_FAILURE = re.compile(r"\b([Ee]rror|Panic):")
COURSE = ROOT / "docs" / "learn"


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


def check_quotation(block: str, page: Path) -> None:
    """A lesson quotes the example files that have its number."""
    files = (ROOT / "examples" / "learn").glob(page.name.split("-")[0] + "-*")
    known = {line.strip() for file in files for line in file.read_text().split("\n")}
    for line in block.split("\n"):
        if line.strip() not in known | {"..."}:
            raise Failure(f"no example has the line `{line.strip()}`")


def check(page: Path, scratch: Path) -> None:
    preamble = prepare(scratch)
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            check_commands(block, preamble, scratch)
        elif page.parent == COURSE and language in ("mlir", "rust", "c"):
            check_quotation(block, page)


PAGES = [Path(name).resolve() for name in sys.argv[1:]] or [
    ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
check_all(PAGES, lambda page: os.path.relpath(page, ROOT), check)
