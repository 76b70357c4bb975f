#!/usr/bin/env python3
"""Applies random chains of loop transforms to random nests, and compares what the nests compute.

Each kernel stands in the module twice, and the schedule targets one of the two. MLIR lowers and
runs both. The callers of some kernels are added only after the schedule, so that it cannot see that
their arguments overlap. Steps find their loop by position or by name, and half of them leave out
the types of rrc's ops.

The test fails on any difference, if some transform is never applied, and if switching the
dependence checks off produces no difference, for then the test is blind.
"""

import argparse
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass

from cases import RRC_OPT, Failure, run
from oracle import LOWERING, MLIR_OPT, MLIR_RUNNER, ask
from random_nests import GRID, PRELUDE, SIDE, SIGNATURE, Kernel

BATCH = 100
OP = "!transform.any_op"
FOR = '!transform.op<"scf.for">'
COUNT = "!transform.param<i64>"
# As `rrc.show` prints one.
SHOWN_LOOP = re.compile(r"^ *(\S+: )?(parallel )?for \S+ trip.*\n", re.MULTILINE)
COUNTER = re.compile(r"scf\.for (?:unsigned )?%(\w+)")
# The later ops of a step spell out the types of the results of `rrc.lanes`, so it keeps its own.
TYPES_OF_RRC_OP = re.compile(r"(transform\.rrc\.(?!lanes)[^:\n]*) : .*")
# MLIR 22 leaves this on the `llvm.fpext` that it makes, and its runner then cannot read it.
STRAY_FLAGS = re.compile(r"\{fastmath = #arith\.fastmath<[a-z,]*>\}")


def giving(count: int, text: str, operands: str = FOR) -> str:
    return f"%out:{count} = transform.{text} : ({operands}) -> ({', '.join([OP] * count)})"


def tile(chance: random.Random) -> str:
    sizes = [chance.choice([0, 1, 2, 3, 4]) for _ in range(chance.choice([1, 2, 2, 2, 3]))]
    return giving(len(sizes) + sum(map(bool, sizes)), f"rrc.tile %loop sizes {sizes}")


def skew(chance: random.Random) -> str:
    """A skew changes no order by itself, so the nest is then tiled."""
    return f"""%pair:2 = transform.rrc.loops %loop : ({FOR}) -> ({OP}, {OP})
        {giving(1, f"rrc.skew %pair#1 by %pair#0 factor {chance.randint(1, 3)}", f"{OP}, {OP}")}
        transform.rrc.tile %loop sizes {[chance.randint(0, 3), chance.randint(1, 4)]}"""


def pack(chance: random.Random) -> str:
    return f"""%loads = transform.structured.match ops{{["memref.load"]}} in %loop : ({FOR}) -> {OP}
        %load, %more = transform.split_handle %loads {{overflow_result = 1}}
            : ({OP}) -> ({OP}, {OP})
        %buffer = transform.get_operand %load[0] : ({OP}) -> !transform.any_value
        transform.rrc.pack %buffer before %loop : !transform.any_value, {FOR}"""


def pack_by_name(chance: random.Random) -> str:
    return f"""%buffer = transform.rrc.array "{chance.choice("ab")}" in %loop
        transform.rrc.pack %buffer before %loop"""


def split_stage(chance: random.Random) -> str:
    return f"""%stage = transform.rrc.stage "{chance.choice("ab")}" in %scope
        transform.rrc.split %stage at {chance.choice([-1, 2])}"""


def vectorize_by_lanes(chance: random.Random) -> str:
    return f"""%width = transform.rrc.lanes i64 parts {chance.choice([8, 16])} -> {COUNT}
        {giving(1, "rrc.vectorize %loop width %width", f"{FOR}, {COUNT}")}"""


def stream(chance: random.Random) -> str:
    return f"""{giving(1, f"rrc.vectorize %loop width {chance.choice([2, 4])}")}
        transform.rrc.stream %scope : {OP}"""


def split_innermost(chance: random.Random) -> str:
    depth = chance.randint(1, 2)
    return f"""{giving(depth, "rrc.loops %loop")}
        %halves:2 = transform.rrc.split %out#{depth - 1} at 2 : ({OP}) -> ({OP}, {OP})"""


def privatize(chance: random.Random) -> str:
    copies = giving(2, f"rrc.privatize %loop copies {chance.randint(1, 4)}")
    return copies + f"\n        transform.rrc.parallel %out#0 : {OP}" * chance.randint(0, 1)


TRANSFORMS = {
    "unroll": lambda c: f"transform.loop.unroll %loop {{factor = {c.randint(1, 5)}}} : {FOR}",
    "unroll_and_jam":
        lambda c: f"transform.loop.unroll_and_jam %loop {{factor = {c.randint(2, 4)}}} : {FOR}",
    "peel": lambda c: giving(2, f"loop.peel %loop {{peel_front = {c.choice(['true', 'false'])}}}"),
    "coalesce": lambda c: giving(1, "loop.coalesce %loop"),
    "coalesce_nested": lambda c: giving(1, "loop.coalesce_nested %loop"),
    "fuse_sibling": lambda c: giving(1, "loop.fuse_sibling " + c.choice(
        ["%loop into %all#1", "%all#1 into %loop"]), f"{FOR}, {FOR}"),
    "pipeline":
        lambda c: giving(1, f"loop.pipeline %loop {{iteration_interval = {c.randint(1, 4)}}}"),
    "outline": lambda c: giving(2, 'loop.outline %loop {func_name = "part"}'),
    "rrc.tile": tile,
    "rrc.interchange": lambda c: c.choice([giving(2, "rrc.interchange %loop order [1, 0]"),
                                           giving(3, "rrc.interchange %loop order [0, 2, 1]"),
                                           giving(3, "rrc.interchange %loop order [2, 0, 1]")]),
    "rrc.vectorize": lambda c: giving(1, f"rrc.vectorize %loop width {c.choice([2, 4])}"),
    "rrc.unroll_and_jam": lambda c: giving(1, f"rrc.unroll_and_jam %loop factor {c.randint(2, 4)}"),
    "rrc.split": lambda c: giving(2, f"rrc.split %loop at {c.choice([-2, -1, 0, 1, 2, 5])}"),
    "rrc.distribute": lambda c: giving(1, "rrc.distribute %loop"),
    "rrc.skew": skew,
    "rrc.pack": pack,
    "rrc.parallel": lambda c: f"transform.rrc.parallel %loop : {FOR}",
    "rrc.privatize": privatize,
    "rrc.array": pack_by_name,
    "rrc.stage": split_stage,
    "rrc.prefetch": lambda c:
        f"transform.rrc.prefetch %loop distance {c.choice([1, 3, 2 ** 62])} : ({FOR}) -> ()",
    "rrc.lanes": vectorize_by_lanes,
    "rrc.stream": stream,
    "rrc.loops": split_innermost,
    # The kernels have no NaN, infinity or float product, so these flags change no result.
    "rrc.fastmath": lambda c: f"transform.rrc.fastmath %loop [nnan, ninf, contract] : {FOR}",
    "rrc.show": lambda c: f"transform.rrc.show %loop : {FOR}",
    "licm": lambda c: f"transform.apply_licm to %loop : {FOR}",
    "canonicalize": lambda c: f"""transform.apply_patterns to %scope {{
        transform.apply_patterns.canonicalization }} {{apply_cse}} : {OP}""",
}
# These do not count as applied transforms.
NEVER_REFUSED = {"licm", "canonicalize", "rrc.fastmath", "rrc.prefetch", "rrc.show"}
REORDERING = ["unroll_and_jam", "pipeline", "rrc.interchange", "rrc.vectorize", "rrc.pack"]
ON_OUTER_LOOPS = {"unroll_and_jam", "coalesce", "coalesce_nested", "rrc.tile", "rrc.interchange",
                  "rrc.skew"}


def search_by_name(counter: str) -> str:
    """It fails silenceably if the loop has stayed an `scf.while`."""
    return f"""%named = transform.rrc.loop "{counter}" in %scope
        transform.foreach %named : {OP} {{
        ^bb0(%each: {OP}):
          transform.match.operation_name %each ["scf.for"] : {OP}
        }}
        %found = transform.cast %named : {OP} to {FOR}"""


def step(chance: random.Random, number: int, name: str, transforms: dict,
         counters: tuple = ()) -> str:
    """One transform on one loop of %function. It leaves a remark if it was applied."""
    is_fusion = name == "fuse_sibling"
    on_top = is_fusion or (name in ON_OUTER_LOOPS and chance.random() < 0.8)
    position = 0 if on_top else chance.choice([0, 0, 1, 2])
    search = f"""%found = transform.structured.match ops{{["scf.for"]}}
        {"attributes {top}" * on_top} in %scope : ({OP}) -> {FOR}"""
    if counters and not on_top and chance.random() < 0.3:
        search, position = search_by_name(chance.choice(counters)), 0
    text = transforms[name](chance)
    return f"""transform.sequence %function : {OP} failures(propagate) {{
      ^bb0(%scope: {OP}):
        {search}
        %all:4 = transform.split_handle %found
            {{fail_on_payload_too_small = false, overflow_result = 3}}
            : ({FOR}) -> ({FOR}, {FOR}, {FOR}, {FOR})
        %count = transform.num_associations %all#{position + is_fusion} : ({FOR}) -> {COUNT}
        transform.match.param.cmpi eq %count, %one : {COUNT}
        %loop = transform.cast %all#{position} : {FOR} to {FOR}
        {TYPES_OF_RRC_OP.sub(lambda op: op[1], text) if chance.random() < 0.5 else text}
        transform.debug.emit_param_as_remark %one, "applied {name} {number}" : {COUNT}
      }}"""


@dataclass
class Sample:
    number: int
    functions: str
    schedule: str
    unseen_callers: str


def driver(chance: random.Random, name: str, is_unseen: bool) -> str:
    """Calls the kernel with several bounds, and digests all that it leaves."""
    second = "%a" if chance.random() < 0.15 else "%b"
    bounds = [(7, 6), (chance.randint(-2, 7), chance.randint(-2, 7)), (chance.randint(0, 5), 7)]
    lines = [f"func.func private @run_{name}() -> i64 {{", "%h0 = arith.constant 5 : i64",
             "%seed = arith.constant 9 : i64"]
    shifts = chance.sample([0, chance.choice([1, 1, SIDE - 1, SIDE, SIDE + 1, SIDE * SIDE])], 2)
    storage = f"memref<{2 * 8 * SIDE * SIDE}xi8>"
    lines.append(f"%storage = memref.alloca() {{alignment = 64}} : {storage}")
    for buffer, seed, shift in zip(("%a", "%b"), ("%h0", "%seed"), shifts):
        view = f"memref.view %storage[{buffer}_shift][] : {storage} to"
        lines += [f"{buffer}_shift = arith.constant {8 * shift} : index",
                  f"{buffer} = {view if is_unseen else 'memref.alloca() :'} {GRID}",
                  f"func.call @renew({buffer}, {seed}, %h0) : ({GRID}, i64, i64) -> i64"]
    for i, (n, m) in enumerate(bounds):
        lines += [f"%n{i} = arith.constant {n} : index", f"%m{i} = arith.constant {m} : index",
                  f"%s{i} = arith.constant {2 ** 61 if i == 0 else 1} : index",
                  f"%r{i} = func.call @{name}(%a, {second}, %n{i}, %m{i}, %s{i}) : {SIGNATURE}",
                  f"%h{i + 1} = func.call @mix(%h{i}, %r{i}) : (i64, i64) -> i64"]
    return "\n".join(lines + [
        f"%x = func.call @renew(%a, %seed, %h{len(bounds)}) : ({GRID}, i64, i64) -> i64",
        f"%y = func.call @renew(%b, %seed, %x) : ({GRID}, i64, i64) -> i64",
        "return %y : i64", "}"])


def make_sample(number: int, with_threads: bool = False) -> Sample:
    chance = random.Random(number)
    kernel = Kernel(chance)
    body = kernel.text()
    is_unseen = chance.random() < 0.3
    calls = driver(chance, "NAME", is_unseen)
    pair = (f"plain{number}", f"scheduled{number}")
    kernels = "\n".join(
        f"func.func {'' if is_unseen else 'private '}@{name}(%a: {GRID}, %b: {GRID}, %n: index, "
        f"%m: index, %s: index) -> i64 {{\n{body}\n}}" for name in pair)
    callers = "\n".join(calls.replace("NAME", name) for name in pair)
    names = [*TRANSFORMS, "unroll_and_jam", "fuse_sibling", "pipeline", "rrc.stream"]
    chain = [chance.choice(names) for _ in range(chance.choice([1, 2, 2, 3, 4]))]
    if is_unseen or kernel.may_wrap:
        chain[0] = chance.choice(REORDERING)
    elif kernel.bin_update and chance.random() < 0.4:
        chain[0] = "rrc.privatize"
    if with_threads:
        chain.insert(chance.choice([0, 0, len(chain)]), "rrc.parallel")
    counters = tuple(COUNTER.findall(body))
    steps = "\n".join(step(chance, number, name, TRANSFORMS, counters) for name in chain)
    schedule = f"""%f{number} = transform.structured.match ops{{["func.func"]}}
          attributes {{sym_name = "scheduled{number}"}} in %root : ({OP}) -> {OP}
      transform.sequence %f{number} : {OP} failures(suppress) {{
      ^bb0(%function: {OP}):
      {steps}
      }}"""
    if is_unseen:
        return Sample(number, kernels, schedule, callers)
    return Sample(number, f"{kernels}\n{callers}", schedule, "")


def late_functions(samples: list) -> str:
    """What the schedule does not see. @main prints 1 for a sample whose kernels agree, else 0."""
    checks = "".join(f"""
      %p{n} = func.call @run_plain{n}() : () -> i64
      %s{n} = func.call @run_scheduled{n}() : () -> i64
      %e{n} = arith.cmpi eq, %p{n}, %s{n} : i64
      %c{n} = arith.select %e{n}, %yes, %no : i32
      func.call @putchar(%c{n}) : (i32) -> i32""" for n in (sample.number for sample in samples))
    return "\n".join([
        *(sample.unseen_callers for sample in samples),
        "func.func @main() {", "%no = arith.constant 48 : i32", "%yes = arith.constant 49 : i32",
        checks, "return", "}"])


def with_callers(scheduled: str, samples: list) -> str:
    return SHOWN_LOOP.sub("", scheduled).rpartition("}")[0] + late_functions(samples) + "}"


def module(samples: list) -> str:
    return "\n".join([
        PRELUDE, *(sample.functions for sample in samples),
        "module attributes {transform.with_named_sequence} {",
        f"transform.named_sequence @__transform_main(%root: {OP}) {{",
        f"%one = transform.param.constant 1 -> {COUNT}", *(sample.schedule for sample in samples),
        "transform.yield", "}", "}"])


def output_of(command: list, text: str) -> tuple:
    done = (run if command[0] == RRC_OPT else ask)(command, text, seconds=120)
    if done.status:
        errors = [line for line in done.err.splitlines() if "error" in line.lower()]
        raise Failure(f"{command[0]}: {errors[0] if errors else done.brief()}")
    return done.out, done.err


def run_batch(samples: list, checks: str) -> tuple:
    """The numbers of the samples that differ, and each (transform, sample) that was applied."""
    scheduled, remarks = output_of([RRC_OPT, f"--schedule-checks={checks}",
                                    "--transform-interpreter", "--transform-erase-schedule"],
                                   module(samples))
    scheduled = with_callers(scheduled, samples)
    lowered, _ = output_of([MLIR_OPT, "--mlir-disable-threading", *LOWERING], scheduled)
    lowered = STRAY_FLAGS.sub("", lowered)
    verdicts, _ = output_of([MLIR_RUNNER, "-e", "main", "--entry-point-result=void"], lowered)
    if len(verdicts) != len(samples):
        raise Failure(f"expected {len(samples)} verdicts, got {verdicts!r}")
    return ([sample.number for sample, verdict in zip(samples, verdicts) if verdict != "1"],
            re.findall(r"remark: applied (\S+) (\d+)", remarks))


def run_narrowing(samples: list, checks: str) -> tuple:
    """The same, but a batch that does not run is halved until the sample at fault is found."""
    try:
        return run_batch(samples, checks)
    except Failure as failure:
        if len(samples) == 1:
            raise Failure(f"sample {samples[0].number}: {failure}") from None
    run_narrowing(samples[:len(samples) // 2], checks)
    run_narrowing(samples[len(samples) // 2:], checks)
    raise Failure(f"the batch from sample {samples[0].number} does not run, though its halves do")


def run_all(numbers: range, checks: str) -> tuple:
    wrong, applied = [], []
    for start in range(0, len(numbers), BATCH):
        samples = [make_sample(n) for n in numbers[start:start + BATCH]]
        differing, done = run_narrowing(samples, checks)
        wrong += differing
        applied += done
    return wrong, applied


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="how many nests to try")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one sample's module")
    options = parser.parse_args()
    if options.show is not None:
        samples = [make_sample(options.show)]
        print(module(samples), "// Added after the schedule:", late_functions(samples), sep="\n")
        return 0

    numbers = range(options.first, options.first + options.count)
    wrong, applied = run_all(numbers, "on")
    counts = Counter(name for name, _ in applied)
    applied = [(name, number) for name, number in applied if name not in NEVER_REFUSED]
    asked = sum(name not in NEVER_REFUSED
                for n in numbers for name in re.findall(r"applied (\S+)", make_sample(n).schedule))
    print(f"{len(numbers)} nests, {len({number for _, number in applied})} of them transformed, "
          f"by {len(applied)} of the {asked} loop transforms asked for:",
          ", ".join(f"{name} {counts[name]}" for name in TRANSFORMS))
    unchecked = numbers[:max(2 * BATCH, len(numbers) // 20)]
    caught, _ = run_all(unchecked, "off")
    print(f"with the checks off, {len(caught)} of {len(unchecked)} go wrong")

    faults = [f"MISCOMPILED: see --show {number}" for number in wrong]
    faults += [f"{name} was never applied" for name in TRANSFORMS if not counts[name]]
    faults += [] if caught else ["nothing goes wrong even with the checks off"]
    print(*faults, f"{len(numbers) - len(wrong)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as problem:
        sys.exit(f"FAIL {problem}")
