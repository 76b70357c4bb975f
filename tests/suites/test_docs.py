"""Runs the ```console blocks of README.md and docs/, checks what the course quotes, and checks that
every link and every source path in a page leads somewhere.

In a console block, a line that starts with `$ ` is a command, which a final backslash continues.
The lines below it are what it prints on both streams, where `...` matches anything. It must
succeed, unless those lines tell of an error or a panic.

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

LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")
SOURCE_FOLDERS = "bench docs examples include m4 man runtime src tests".split()
SOURCES = [f"/{path.relative_to(ROOT)}" for folder in SOURCE_FOLDERS
           for path in [ROOT / folder, *(ROOT / folder).rglob("*")]]
FULL_PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(SOURCE_FOLDERS)})/(?:[\w./*-]*[\w*])?")
# A file or a folder that is named by the end of its path: `licm.c`, `ir/op.h`, `verifier/`.
SHORT_PATH = re.compile(r"`(\w[\w/-]*(?:\.(?:c|h|def|ll|py|am)|/))`")
NOT_SOURCES = {"bin/", "build/", "lib/", "llvm-c/", "share/"}
PLACEHOLDER = re.compile(r"\b(?:NAME|TARGET)\b|\*")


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


def is_source(path: str, is_full: bool) -> bool:
    pattern = "[^/]+".join(map(re.escape, PLACEHOLDER.split(path.rstrip("/"))))
    whole = re.compile(("/" if is_full else ".*/") + pattern)
    return any(map(whole.fullmatch, SOURCES))


def has_target(page: Path, file: str, anchor: str) -> bool:
    target = page.parent / file if file else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)$", target.read_text(), re.M)
    return anchor in (re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings)


def check_references(page: Path) -> None:
    text = page.read_text()
    missing = {path for path in FULL_PATH.findall(text) if not is_source(path, is_full=True)}
    missing |= {path for path in set(SHORT_PATH.findall(text)) - NOT_SOURCES
                if not is_source(path, is_full=False)}
    missing |= {f"{file}#{anchor}" for file, anchor in LINK.findall(BLOCK.sub("", text))
                if not has_target(page, file, anchor)}
    if missing:
        raise Failure(f"these do not exist: {', '.join(sorted(missing))}")


def check(page: Path, scratch: Path) -> None:
    check_references(page)
    preamble = prepare(scratch)
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            check_commands(block, preamble, scratch)
        elif page.parent == COURSE and language in ("mlir", "rust", "c"):
            check_quotation(block, page)


PAGES = [Path(name).resolve() for name in sys.argv[1:]] or [
    ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
check_all(PAGES, lambda page: os.path.relpath(page, ROOT), check)
