#!/usr/bin/env python3
"""Runs each case through rrc-opt and through mlir-opt-22, and compares.

A case gives its flags in `// ARGS:` (%S is its folder) and one of these in `// MATCH:`
  exact      exit 0, the same bytes on stdout, the same remarks and warnings
  error      exit 1, and the first error has the same position and message
  canonical  exit 0, the same IR once both are canonicalized, and no more ops than the oracle left
"""

import difflib
import re
import shlex
from pathlib import Path

from cases import CASES, RRC_OPT, Case, Failure, main, run
from oracle import MLIR_OPT, ask, normal_form, reprint

DIAGNOSTIC = re.compile(r"^(?:.*?:(\d+:\d+): )?(error|warning|remark): (.*)$", re.M)


def diagnostics(stderr: str, *severities: str) -> list:
    return [" ".join(found) for found in DIAGNOSTIC.findall(stderr) if found[1] in severities]


def same(what: str, ours: list, theirs: list) -> None:
    if ours != theirs:
        diff = difflib.unified_diff(theirs, ours, "oracle", "ours", lineterm="")
        raise Failure(f"{what} differs", "\n".join(diff))


def op_count(ir: str) -> int:
    """Constants do not count, so a fold that was missed shows as one op more."""
    names = re.findall(r'"(\w+\.[\w.]+)"\(', reprint(ir, "--mlir-print-op-generic"))
    return len(names) - names.count("arith.constant")


def check(case: Case, tool: str, _scratch: Path) -> None:
    flags = [word.replace("%S", str(case.file.parent)) for word in shlex.split(case.header("ARGS"))]
    match = case.header("MATCH")
    status = {"exact": 0, "canonical": 0, "error": 1}[match]
    theirs, ours = ask([MLIR_OPT, *flags], case.text), run([tool, *flags], case.text)
    if theirs.status != status:
        raise Failure(f"bad case: the oracle gave {theirs.brief()}")
    if ours.status != status:
        raise Failure(f"expected exit {status}, got {ours.brief()}", ours.err)
    if match == "error":
        same("the first error", *(diagnostics(r.err, "error")[:1] for r in (ours, theirs)))
    elif match == "exact":
        same("the output", ours.out.split("\n"), theirs.out.split("\n"))
        same("a remark or warning",
             *(diagnostics(r.err, "remark", "warning") for r in (ours, theirs)))
    elif ours.out != theirs.out:
        same("the canonical form", *(normal_form(r.out, "--canonicalize") for r in (ours, theirs)))
        if op_count(ours.out) > op_count(theirs.out):
            raise Failure("more ops are left than the oracle leaves", ours.out)


if __name__ == "__main__":
    main(__doc__, RRC_OPT, sorted((CASES / "conformance").glob("*.mlir")), check)
