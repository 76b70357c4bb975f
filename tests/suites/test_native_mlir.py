#!/usr/bin/env python3
"""Checks that MLIR compiled by rrc returns what it does under mlir-runner-22.

The programs are those of the safety cases, and some random ones. A structured schedule that must
apply is compiled too; other cases lose theirs. Each `@main` is renamed and called from C.
"""

import os
import re
from pathlib import Path

from cases import BUILD, CASES, ENTRY_HOST, RRC, Failure, check_all, split, succeed
from oracle import main_result
from random_modules import random_module

SCHEDULE = re.compile(r"^module attributes {transform.with_named_sequence}.*?^}", re.M | re.S)
RANDOM_SEEDS = range(101, 105)


def check(program: tuple, scratch: Path) -> None:
    _name, text, level, wanted = program
    payload = SCHEDULE.sub("", text)
    source, code, binary = scratch / "entry.mlir", scratch / "entry.o", scratch / "entry"
    is_scheduled = "// EXPECT: applied" in text and re.search(r"\btensor<|linalg\.", payload)
    source.write_text(re.sub(r'(?<=[@"])main\b', "entry", text if is_scheduled else payload))
    succeed([RRC, source, "-O", level, "-o", code])
    succeed([os.environ.get("CC", "cc"), ENTRY_HOST, code, BUILD / "libreussir_rt.a", "-lm",
             "-o", binary])
    got, wanted = succeed([binary]).strip(), wanted or main_result(payload)
    if got != wanted:
        raise Failure(f"{got} instead of {wanted}")


def main() -> None:
    cases = [case for file in sorted((CASES / "safety").glob("*.mlir")) for case in split(file)]
    if not cases:
        raise SystemExit("the safety cases are missing")
    programs = [(case.name, case.text, "default", case.header("VALUE"))
                for case in cases if "@main" in case.text]
    programs += [(f"seed {seed} at -O {level}", random_module(seed), level, "")
                 for seed in RANDOM_SEEDS for level in ("none", "default")]
    check_all(programs, lambda program: program[0], check)


if __name__ == "__main__":
    main()
