"""A `const`, and an element of a constant array literal, have the value that the same expression
has at run time: for every operator and cast, on the edge values of every number type.
"""

import random
from pathlib import Path

from cases import RRC, Failure, check_all, succeed

INTEGERS = {f"{sign}{width}": range(-2**(width - 1), 2**(width - 1)) if sign == "i"
            else range(2**width) for sign in "iu" for width in (8, 16, 32, 64)}
LARGEST = {"f16": "65504.0", "bfloat16": "3.38e38", "f32": "3.4e38", "f64": "1.79e308"}
TYPES = [*INTEGERS, *LARGEST]
COMPARISONS = "== != < <= > >=".split()
# Just above a tie of `f32` and of `bfloat16`, by less than a double can hold.
NEAR_TIES = [2**62 + 2**38 + 1, 2**62 + 2**54 + 1]


def operand(chance: random.Random, kind: str) -> str:
    if kind in LARGEST:
        return chance.choice(["0.0", "-0.0", "0.1", "-2.5", "3.0", "255.9", "1e-7", "-129.0",
                              LARGEST[kind], f"-{LARGEST[kind]}", "(0.0 / 0.0)", "(1.0 / 0.0)"])
    whole = INTEGERS[kind]
    # None is 0, so that each can be a divisor.
    edges = [whole[0] or 2, whole[-1], -1, 1, 3, -7, 65, chance.randrange(1, whole.stop)]
    return str(chance.choice([number for number in edges + NEAR_TIES if number in whole]))


def expressions(kind: str) -> list[tuple[str, str]]:
    """Templates over `{a}` and `{b}`, with the types of their results."""
    operators = "+ - * / %".split() + "& | ^ << >>".split() * (kind in INTEGERS)
    found = [(f"{{a}} {sign} {{b}}", kind) for sign in operators] + [("-{a}", kind)]
    found += [(f"{{a}} {sign} {{b}}", "bool") for sign in COMPARISONS]
    return found + [(f"{{a}} as {target}", target) for target in TYPES]


def check(kind: str, scratch: Path) -> None:
    chance = random.Random(kind)
    items, lines = [f"#[inline(never)] fn opaque(x: {kind}) -> {kind} {{ x }}"], []
    for i, (template, result) in enumerate(expressions(kind) * 8):
        constant = template.format(a=f"A{i}", b=f"B{i}")
        computed = template.format(a=f"opaque(A{i})", b=f"opaque(B{i})")
        items += [f"const {name}{i}: {kind} = {operand(chance, kind)};" for name in "AB"]
        items.append(f"const C{i}: {result} = {constant};")
        lines.append(f'println!("{constant} of {{A{i}}}, {{B{i}}}:'
                     f'{{C{i}}}:{{}}:{{}}", [{constant}][0], {computed})')
    source = scratch / "constants.rr"
    source.write_text("\n".join(items) + "\nfn main() {\n" + ";\n".join(lines) + "\n}\n")
    printed = succeed([RRC, "run", source, "-O", "none"]).splitlines()
    wrong = [line for line in printed if len(set(line.split(":")[1:])) != 1]
    if wrong or len(printed) != len(lines):
        raise Failure(f"{len(wrong)} of {len(printed)} values differ", "\n".join(wrong))


check_all(TYPES, str, check)
