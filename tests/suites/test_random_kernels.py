#!/usr/bin/env python3
"""Applies random chains of loop transforms to random Reussir kernels. The program must print the
same with its schedule, optimized and through the C back end, as without it and unoptimized. The
ownership verifier runs after every pass.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from cases import RRC, RRC_OPT, Failure, check_all, run, succeed
from random_kernels import FLOATS, INTEGERS, PRELUDE, Kernel
from test_random_schedules import COUNT, NEVER_REFUSED, OP, TRANSFORMS, giving, step
from through_c import build_through_c

KERNELS = 8  # In one program.
LEFT_OUT = {"rrc.fastmath", "rrc.show"}  # They would change floats, or the output.
WIDER = {
    **TRANSFORMS,
    "rrc.vectorize": lambda c: giving(1, f"rrc.vectorize %loop width {c.choice([2, 4, 8, 16])}"),
}
NAMES = [*(name for name in WIDER if name not in LEFT_OUT), *["rrc.vectorize"] * 6,
         *["rrc.unroll_and_jam", "rrc.tile", "rrc.split", "rrc.parallel", "fuse_sibling"] * 2]
MARK_IF_OUTERMOST = f"""^bb0(%inner: {OP}):
    %outer = transform.get_parent_op %inner {{op_name = "scf.for", allow_empty_results}}
        : ({OP}) -> {OP}
    transform.match.operation_empty %outer : {OP}
    transform.annotate %inner "top" : {OP}"""


def schedule(chance: random.Random, number: int) -> str:
    steps = "\n".join(step(chance, number, chance.choice(NAMES), WIDER, ("i", "j"))
                      for _ in range(chance.randint(2, 5)))
    return f"""%f{number} = transform.structured.match ops{{["func.func"]}}
          attributes {{sym_name = "_RC7kernel{number}"}} in %target : ({OP}) -> {OP}
      transform.sequence %f{number} : {OP} failures(suppress) {{
      ^bb0(%function: {OP}):
        %loops = transform.structured.match ops{{["scf.for"]}} in %function : ({OP}) -> {OP}
        transform.foreach %loops : {OP} {{
        ^bb0(%loop: {OP}):
          transform.sequence %loop : {OP} failures(suppress) {{
          ^bb0(%candidate: {OP}):
            transform.sequence %candidate : {OP} failures(propagate) {{ {MARK_IF_OUTERMOST} }}
          }}
        }}
        {steps}
      }}"""


def schedules(chance: random.Random) -> str:
    return "\n".join(["transform [{", f"%one = transform.param.constant 1 -> {COUNT}",
                      *(schedule(chance, n) for n in range(KERNELS)), "transform.yield", "}];"])


def program(seed: int) -> str:
    """It prints one line for each kernel."""
    chance = random.Random(seed)
    element = chance.choice(FLOATS * 3 + INTEGERS)
    kernels = [Kernel(chance, element) for _ in range(KERNELS)]
    return "\n".join([
        PRELUDE,
        f'#[ffi(import)] fn show(x: {element}) [{{ print!("{{x}} "); }}];',
        '#[ffi(import)] fn end(count: i64) [{ println!("({count})"); }];',
        *(kernel.text(f"kernel{n}") + kernel.calls(f"kernel{n}")
          for n, kernel in enumerate(kernels)),
        "#[main] fn start() {", *(f"call_kernel{n}();" for n in range(KERNELS)), "}",
        schedules(chance)])


def on_threads(source: Path) -> list:
    """The command that runs it with even the shortest parallel loops shared among threads."""
    dump = source.with_name("tasks.mlir")
    succeed([RRC_OPT, "--rrc-outline-tasks=tiny-loops", "-o", dump],
            succeed([RRC, source, "--emit", "mlir-scheduled", "-o", "-"]))
    return ["env", "RRC_MIN_WORK=0", "RRC_NUM_THREADS=3", RRC, "run", dump, "-O", "none"]


def check(seed: int, scratch: Path, compiler: list, applied: list) -> None:
    source = scratch / "kernels.rr"
    source.write_text(program(seed))
    level = ["default", "aggressive"][seed % 2]
    plain, scheduled, through_c = (run(command, seconds=200) for command in (
        [RRC, "run", source, "--no-schedules", "-O", "none"],
        [RRC, "run", source, "--verify-each", "-O", level],
        [build_through_c(source, compiler)]))
    outcomes = {"as written": plain, f"-O {level}": scheduled, "C": through_c}
    if re.search(r"applied rrc\.(parallel|privatize)", scheduled.err):
        outcomes["threads"] = run(on_threads(source), seconds=200)
    for how, outcome in outcomes.items():
        if outcome.status or outcome.out.count("\n") != KERNELS:
            raise Failure(f"{how}: ends with status {outcome.status}", outcome.err[-1000:])
        for number, lines in enumerate(zip(plain.out.splitlines(), outcome.out.splitlines())):
            if lines[0] != lines[1]:
                raise Failure(f"{how}: MISCOMPILED: kernel{number}")
    applied += re.findall(r"remark: applied (\S+) (\d+)", scheduled.err)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=4, help=f"of programs of {KERNELS} kernels")
    parser.add_argument("--cc", default="cc", help="the command for the C back end's output")
    parser.add_argument("--show", action="store_true", help="only print the first program")
    options = parser.parse_args()
    if options.show:
        print(program(options.first))
        return
    applied: dict = {seed: [] for seed in range(options.first, options.first + options.count)}
    try:
        check_all(list(applied), lambda seed: f"seed {seed}",
                  lambda seed, scratch: check(seed, scratch, options.cc.split(), applied[seed]))
    finally:
        names = Counter(name for made in applied.values() for name, _ in made)
        changed = sum(len({kernel for name, kernel in made if name not in NEVER_REFUSED})
                      for made in applied.values())
        print(f"{options.count * KERNELS} kernels, {changed} of them rewritten, by",
              ", ".join(f"{name} {times}" for name, times in names.most_common()))
        if not any(name.startswith("rrc.") for name in names.keys() - NEVER_REFUSED):
            raise SystemExit("no scheduling op was applied")


if __name__ == "__main__":
    main()
