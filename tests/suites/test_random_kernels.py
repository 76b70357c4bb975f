#!/usr/bin/env python3
"""Applies random chains of loop transforms to random Reussir kernels. The program must print the
same with its schedule, optimized, as without it and unoptimized.

usage: test_random_kernels.py [FIRST_SEED COUNT], or with one seed to print that program.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

from cases import RRC, Failure, check_all, run
from random_kernels import FLOATS, INTEGERS, Kernel
from test_random_schedules import COUNT, OP, TRANSFORMS, giving, step

KERNELS = 8  # In one program.
LEFT_OUT = {"rrc.fastmath", "rrc.show"}  # They would change floats, or the output.
WIDER = {
    **TRANSFORMS,
    "rrc.vectorize": lambda c: giving(1, f"rrc.vectorize %loop width {c.choice([2, 4, 8, 16])}"),
}
NAMES = [*(name for name in WIDER if name not in LEFT_OUT), *["rrc.vectorize"] * 6,
         *["rrc.unroll_and_jam", "rrc.tile", "rrc.split", "fuse_sibling"] * 2]
MARK_IF_OUTERMOST = f"""^bb0(%inner: {OP}):
    %outer = transform.get_parent_op %inner {{op_name = "scf.for", allow_empty_results}}
        : ({OP}) -> {OP}
    transform.match.operation_empty %outer : {OP}
    transform.annotate %inner "top" : {OP}"""


def schedule(chance: random.Random, number: int) -> str:
    steps = "\n".join(step(chance, number, chance.choice(NAMES), WIDER)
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


def program(seed: int) -> str:
    """It prints one line for each kernel."""
    chance = random.Random(seed)
    element = chance.choice(FLOATS * 3 + INTEGERS)
    kernels = [Kernel(chance, element) for _ in range(KERNELS)]
    return "\n".join([
        "import core::intrinsic::array;", "import core::intrinsic::math;",
        f'#[ffi(import)] fn show(x: {element}) [{{ print!("{{x}} "); }}];',
        '#[ffi(import)] fn end(count: i64) [{ println!("({count})"); }];',
        *(kernel.text(f"kernel{n}") + kernel.calls(f"kernel{n}")
          for n, kernel in enumerate(kernels)),
        "#[main] fn start() {", *(f"call_kernel{n}();" for n in range(KERNELS)), "}",
        "transform [{", f"%one = transform.param.constant 1 -> {COUNT}",
        *(schedule(chance, n) for n in range(KERNELS)),
        "transform.yield", "}];"])


def check(seed: int, scratch: Path, applied: list) -> None:
    source = scratch / "kernels.rr"
    source.write_text(program(seed))
    plain, scheduled = (run([RRC, "run", source, *flags], seconds=200)
                        for flags in (["--no-schedules", "-O", "none"], ["--verify-each"]))
    for outcome in plain, scheduled:
        if outcome.status or outcome.out.count("\n") != KERNELS:
            raise Failure(f"ends with status {outcome.status}", outcome.err[-1000:])
    for number, lines in enumerate(zip(plain.out.splitlines(), scheduled.out.splitlines())):
        if lines[0] != lines[1]:
            raise Failure(f"MISCOMPILED: kernel{number}")
    applied += re.findall(r"remark: applied (\S+)", scheduled.err)
    if "remark: applied rrc." not in scheduled.err:
        raise Failure("no scheduling op was applied")


def main() -> None:
    if len(sys.argv) == 2:
        print(program(int(sys.argv[1])))
        return
    first, count = map(int, sys.argv[1:] or (0, 4))
    applied: list = []
    try:
        check_all(list(range(first, first + count)), lambda seed: f"seed {seed}",
                  lambda seed, scratch: check(seed, scratch, applied))
    finally:
        print(f"{count * KERNELS} kernels, {len(applied)} transforms applied:",
              ", ".join(f"{name} {times}" for name, times in Counter(applied).most_common()))


if __name__ == "__main__":
    main()
