#!/usr/bin/env python3
"""MLIR text that is oddly encoded, or is very long or very deep: the rules of docs/limits.md.

Each run has the default stack, and 2 GiB of address space unless a sanitizer needs more.
"""

import os
from functools import partial
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, Outcome, check_all, run
from large_modules import (DEEP, LONG, attribute, call_chain, doubling_aliases, doubling_calls,
                           lines)

IS_SANITIZED = bool(os.environ.get("RRC_SANITIZER_FLAGS"))
LENGTH = 2000 if IS_SANITIZED else 10000
PASSES = ["--cse", "--sccp", "--loop-invariant-code-motion", "--canonicalize", "--symbol-dce",
          "--lower-affine", "--convert-scf-to-cf", "--canonicalize", "--mlir-print-debuginfo"]

CLEAN = """\
// Größe: 大
func.func @twice(%x: i32) -> i32 attributes {llvm.note = "π"} {
  %y = arith.addi %x, %x : i32 // Double.
  return %y : i32
}
"""
SAME = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "both": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "a final comment": (CLEAN + "// é").encode(),
    "Latin-1 in a comment": b"// \xe9\n" + CLEAN.encode(),
}
REFUSED = {
    "UTF-16": (CLEAN.encode("utf-16"), "UTF-16"),
    "UTF-16 LE without a mark": (CLEAN.encode("utf-16-le"), "UTF-16"),
    "UTF-16 BE without a mark": (CLEAN.encode("utf-16-be"), "UTF-16"),
    "no-break space": (CLEAN.replace("  return ", "  return\u00a0").encode(), "no-break space"),
    "no-break indent": (CLEAN.replace("  %y", "\u00a0 %y").encode(), "no-break space"),
    "bytecode": (b"ML\xefR\x0dMLIR22\x00\x01", "bytecode"),
}
PROGRAMS = {"rrc-opt": [RRC_OPT], "rrc": [RRC, "--emit", "mlir-llvm", "-o", "-"]}


def opt(text: str, *flags: str) -> Outcome:
    limits = "ulimit -s 8192" if IS_SANITIZED else "ulimit -s 8192; ulimit -v 2097152"
    return run(["sh", "-c", f'{limits}; exec "$@"', "sh", RRC_OPT, "--allow-unregistered-dialect",
                *flags], text, seconds=200)


def expect(done: Outcome, status: int, message: str = "") -> None:
    if done.status != status or message not in done.err:
        raise Failure(f"expected exit {status} and '{message}', got {done.brief()}")


def compile_bytes(program: list, contents: bytes, scratch: Path) -> Outcome:
    file = scratch / "ein Maß.mlir"
    file.write_bytes(contents)
    return run([*program, file])


def gives_the_clean_result(program: list, contents: bytes, scratch: Path) -> None:
    done = compile_bytes(program, contents, scratch)
    expect(done, 0)
    if "twice" not in done.out or done != compile_bytes(program, CLEAN.encode(), scratch):
        raise Failure("the result differs from the clean file's", done.out)


def names_the_cause(program: list, contents: bytes, cause: str, scratch: Path) -> None:
    expect(compile_bytes(program, contents, scratch), 2 if program[0] == RRC else 1, cause)


def long_works(generate, _scratch: Path) -> None:
    expect(opt(generate(LENGTH), *PASSES), 0)


def deep_works_up_to_the_limit(generate, _scratch: Path) -> None:
    expect(opt(generate(990), *PASSES), 0)
    expect(opt(generate(20000)), 1, "deeper than the limit of 1000")


def aliases_do_not_explode(_scratch: Path) -> None:
    expect(opt(doubling_aliases(10)), 0)
    expect(opt(doubling_aliases(60)), 1, "limit of 64 MiB")
    expect(opt(doubling_aliases(20) + attribute("#a20") * 100), 1, "limit of 1 GiB")
    locations = lines("#l¶ = loc(callsite(#l§ at #l§))", 60)
    expect(opt(f"#l0 = loc(unknown)\n{locations}\n{attribute('#l60')}"), 1, "limit of 64 MiB")


def inlining_stops_at_the_budget(_scratch: Path) -> None:
    done = opt(doubling_calls(8), "--inline")
    if done.err or done.out.count("call @") != 256:
        raise Failure("a small tree of calls is not inlined", done.err)
    expect(opt(doubling_calls(60), "--inline=default-pipeline="), 0, "is not inlined")


def inlined_code_can_be_read_again(_scratch: Path) -> None:
    nest = "scf.if %p {\n" * 600 + "CALL" + "\n}" * 600
    done = opt(call_chain(nest)(3), "--inline=default-pipeline=")
    expect(done, 0, "is not inlined")
    expect(opt(done.out), 0)
    expect(opt(opt(LONG["calls"](2000), "--inline", "--mlir-print-debuginfo").out), 0)


def handles_do_not_explode(_scratch: Path) -> None:
    merges = lines("%h¶ = transform.merge_handles %h§, %h§ : !transform.any_op", 60)
    schedule = ("module attributes {transform.with_named_sequence} {\n"
                "transform.named_sequence @__transform_main(%h0: !transform.any_op) {\n"
                f"{merges}\ntransform.yield\n}}\n}}")
    expect(opt(schedule, "--transform-interpreter"), 1, "merged beyond 16777216 items")


def doubling_includes(depth: int) -> str:
    head = "transform.named_sequence @NAME(%h: !transform.any_op {transform.readonly}) {\n"
    include = "transform.include @s§ failures(suppress) (%h) : (!transform.any_op) -> ()\n"
    sequences = lines(head.replace("NAME", "s¶") + include * 2 + "transform.yield\n}", depth)
    return ("module attributes {transform.with_named_sequence} {\n" + head.replace("NAME", "s0")
            + "transform.yield\n}\n" + sequences.replace(f"@s{depth}(", "@__transform_main(") + "}")


def schedules_stop_at_the_step_limit(_scratch: Path) -> None:
    expect(opt(doubling_includes(15), "--transform-interpreter"), 0)
    expect(opt(doubling_includes(60), "--transform-interpreter"), 1, "limit of 1243000 ops")


def long_output_is_whole(scratch: Path) -> None:
    """The output is streamed, unless the definition of an alias has to come first."""
    for last in ("1", "affine_map<(d) -> (d)>", 'tensor<1xi1, loc("a")>', "distinct[0]<1>"):
        text = LONG["sums"](LENGTH) + attribute(last)
        expect(opt(text, "-o", scratch / "out"), 0)
        if (scratch / "out").read_text() != opt(text, "--split-input-file").out:
            raise Failure(f"the output differs when it ends in {last}")
    expect(opt(LONG["sums"](LENGTH), "-o", "/dev/full"), 1, "No space left on device")


def running_out_of_memory_is_reported(scratch: Path) -> None:
    script = 'ulimit -v 100000; exec "$0" /dev/zero -o "$1"'
    expect(run(["sh", "-c", script, RRC_OPT, scratch / "out"]), 2, "out of memory")
    if list(scratch.iterdir()):
        raise Failure("a file is left behind")


def a_huge_file_is_refused(scratch: Path) -> None:
    with open(scratch / "huge.mlir", "wb") as file:
        file.truncate(3 << 30)
    expect(opt("", scratch / "huge.mlir"), 1, "limit of 1 GiB")


def main() -> None:
    checks = [aliases_do_not_explode, inlining_stops_at_the_budget, inlined_code_can_be_read_again,
              a_huge_file_is_refused, long_output_is_whole, handles_do_not_explode,
              schedules_stop_at_the_step_limit]
    if not IS_SANITIZED:
        checks.append(running_out_of_memory_is_reported)
    rows = [(check.__name__, check) for check in checks]
    for tool, program in PROGRAMS.items():
        rows += [(f"{tool}: {name}", partial(gives_the_clean_result, program, contents))
                 for name, contents in SAME.items()]
        rows += [(f"{tool}: {name}", partial(names_the_cause, program, *row))
                 for name, row in REFUSED.items()]
    rows += [(f"many {name}", partial(long_works, make)) for name, make in LONG.items()]
    rows += [(f"deep {name}", partial(deep_works_up_to_the_limit, make))
             for name, make in DEEP.items()]
    check_all(rows, lambda row: row[0], lambda row, scratch: row[1](scratch))


if __name__ == "__main__":
    main()
