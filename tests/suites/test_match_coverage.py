"""Compares the exhaustiveness and dead-arm checks with brute force, on random `match` arms."""

import random
import re
from itertools import product
from pathlib import Path

from cases import RRC, Failure, check_all, run

ENUMS = "enum E { A, B(bool), C(bool, F) } enum F { X, Y(u8) }"
# For each type, its heads with the types of their fields. No pattern names the last number.
HEADS = {
    "bool": {"false": [], "true": []},
    "u8": {"0": [], "1": [], "2": []},
    "E": {"A": [], "B": ["bool"], "C": ["bool", "F"]},
    "F": {"X": [], "Y": ["u8"]},
    "(bool, bool, bool)": {"": ["bool", "bool", "bool"]},
    "(E, F)": {"": ["E", "F"]},
    "(bool, E, u8)": {"": ["bool", "E", "u8"]},
}
MATCHES_PER_FILE = 10

# A value or a pattern is a head and its parts.
Tree = tuple[str, tuple]
WILDCARD: Tree = ("_", ())


def values_of(type_name: str) -> list[Tree]:
    return [(head, parts) for head, fields in HEADS[type_name].items()
            for parts in product(*map(values_of, fields))]


def random_pattern(rng: random.Random, type_name: str, wildcard_odds: float) -> Tree:
    if rng.random() < wildcard_odds:
        return WILDCARD
    head = rng.choice([head for head in HEADS[type_name] if head != "2"])
    return head, tuple(random_pattern(rng, field, 0.4) for field in HEADS[type_name][head])


def spell(tree: Tree) -> str:
    head, parts = tree
    return head + (f"({', '.join(map(spell, parts))})" if parts else "")


def read_pattern(tokens: list[str]) -> Tree:
    head = "" if tokens[0] == "(" else tokens.pop(0)
    parts = []
    if tokens and tokens[0] == "(":
        while tokens.pop(0) != ")":
            parts.append(read_pattern(tokens))
    return head, tuple(parts)


def matches(pattern: Tree, value: Tree) -> bool:
    return pattern == WILDCARD or (pattern[0] == value[0]
                                   and all(map(matches, pattern[1], value[1])))


def check_file(seed: int, scratch: Path) -> None:
    rng = random.Random(seed)
    lines = [ENUMS]
    dead_arms = []
    uncovered = {}
    for number in range(MATCHES_PER_FILE):
        type_name = rng.choice(list(HEADS))
        left = values_of(type_name)
        lines.append(f"fn f{number}(x: {type_name}, guard: bool) {{ match x {{")
        match_line = len(lines)
        for _ in range(rng.randint(1, 8)):
            pattern = random_pattern(rng, type_name, 0.05)
            has_guard = rng.random() < 0.2
            lines.append(f"{spell(pattern)} {'if guard' if has_guard else ''} => (),")
            if not any(matches(pattern, value) for value in left):
                dead_arms.append(len(lines))
            left = [value for value in left if has_guard or not matches(pattern, value)]
        lines.append("} }")
        if left:
            uncovered[match_line] = left

    source = scratch / "matches.rr"
    source.write_text("\n".join(lines))
    report = run([RRC, source, "--emit", "mlir", "-o", scratch / "out"]).err
    warned = [int(line) for line in re.findall(r"unreachable match arm\n.*?\.rr:(\d+)", report)]
    witnesses = {int(line): witness for line, witness in re.findall(
        r"non-exhaustive.*?\.rr:(\d+).*?`([^`]*)` is not covered", report, re.S)}
    if warned != dead_arms or witnesses.keys() != uncovered.keys():
        raise Failure(f"expected dead arms at {dead_arms} and gaps at {list(uncovered)}", report)
    for line, witness in witnesses.items():
        pattern = read_pattern(re.findall(r"\w+|[(),]", re.sub(r"\w+::", "", witness)))
        if not any(matches(pattern, value) for value in uncovered[line]):
            raise Failure(f"line {line} does cover `{witness}`", report)


check_all(list(range(60)), lambda seed: f"seed {seed}", check_file)
