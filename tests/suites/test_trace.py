#!/usr/bin/env python3
"""Watching a schedule does not change what it does.

Every case that runs a schedule gives the same status, output and diagnostics with
--transform-trace as without. Each valid safety case also gets a page, whose trace must be JSON.
"""

import json
import re
import shlex
from pathlib import Path

from cases import CASES, RRC, RRC_OPT, Case, Failure, check_all, run, split

TRACE = re.compile(r'<script id="trace" type="application/json">(.*?)</script>', re.S)


def flags_of(case: Case) -> list:
    written = case.header("ARGS") or "--transform-interpreter"
    return [word.replace("%S", str(case.file.parent)) for word in shlex.split(written)]


def check_text(case: Case, source: Path) -> None:
    plain = run([RRC_OPT, source, *flags_of(case)])
    traced = run([RRC_OPT, source, *flags_of(case), "--transform-trace"])
    if (traced.status, traced.out) != (plain.status, plain.out):
        raise Failure(f"the trace changes the result ({traced.brief()})", traced.err)
    traced_lines = iter(traced.err.splitlines())
    if not all(line in traced_lines for line in plain.err.splitlines()):
        raise Failure("the trace changes the diagnostics", traced.err)
    if plain.status == 0 and not re.search(r"^  result +success$", traced.err, re.M):
        raise Failure("the trace does not show the schedule's success", traced.err)


def check_page(source: Path, page: Path) -> None:
    done = run([RRC, "explain", source, "-o", page])
    if done.status not in (0, 2) or not page.exists():
        raise Failure(f"no page ({done.brief()})", done.err)
    try:
        steps = json.loads(TRACE.search(page.read_text())[1])["steps"]
    except ValueError as error:
        raise Failure(f"the page's trace is not JSON: {error}") from None
    if not steps:
        raise Failure("the page has no steps")


def check(case: Case, scratch: Path) -> None:
    source = scratch / "case.mlir"
    source.write_text(case.text)
    check_text(case, source)
    if case.header("EXPECT") not in ("", "faulty"):
        check_page(source, scratch / "page.html")


if __name__ == "__main__":
    cases = [case for folder in ("conformance", "safety")
             for file in sorted((CASES / folder).glob("*.mlir")) for case in split(file)
             if "--transform-interpreter" in " ".join(flags_of(case))]
    check_all(cases, lambda case: case.name, check)
