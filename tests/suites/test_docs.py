"""Checks that every link and every source path in README.md and docs/ leads somewhere.

usage: test_docs.py [PAGE]...
"""

import os
import re
import sys
from pathlib import Path

from cases import ROOT, Failure, check_all

BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)
PAGES = [Path(name).resolve() for name in sys.argv[1:]] or [
    ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *sorted(ROOT.glob("*/README.md"))]

LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")
SOURCE_FOLDERS = "bench docs editors examples include m4 man python runtime src tests".split()
SOURCES = [f"/{path.relative_to(ROOT)}" for folder in SOURCE_FOLDERS
           for path in [ROOT / folder, *(ROOT / folder).rglob("*")]]
FULL_PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(SOURCE_FOLDERS)})/(?:[\w./*-]*[\w*])?")
# A file or a folder that is named by the end of its path: `licm.c`, `ir/op.h`, `verifier/`.
SHORT_PATH = re.compile(r"`(\w[\w/-]*(?:\.(?:c|h|def|ll|py|am)|/))`")
NOT_SOURCES = {"bin/", "build/", "lib/", "llvm-c/", "share/"}
PLACEHOLDER = re.compile(r"\b(?:NAME|TARGET)\b|\*")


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


if __name__ == "__main__":
    check_all(PAGES, lambda page: os.path.relpath(page, ROOT),
              lambda page, _: check_references(page))
