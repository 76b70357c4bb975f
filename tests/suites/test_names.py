"""Every attribute or operand name that the C source spells out belongs to some op.

The accessors in src/ir/op.h check a name against the op at hand, but only where a test reaches
them, and a builder or a lookup on an op of any kind cannot. This reads all of the source instead.
A name that no op declares is written once, in a macro, so that the C compiler checks its uses.

It also checks that no two types of the compiler have one name.
"""

import re
import sys
from collections import Counter

from cases import ROOT, RRC_OPT, succeed

ARGUMENT = r"(?:[^(),]|\((?:[^()]|\([^()]*\))*\))+"
NAME = r'\s*"([^"]*)"'


def second_argument(functions: str) -> str:
    return rf"\b(?:{functions})\({ARGUMENT},{NAME}"


USES = {
    "attributes": [
        second_argument(r"op_(?:find_)?(?:has_|int_|ints_|string_)?attr|draft_(?:add_)?attr"
                        r"|op_mixed_list|op_mixed_item"),
        rf"\b(?:rewriter_set_attr|op_set_mixed_list)\({ARGUMENT},{ARGUMENT},{NAME}",
        rf"\bfunction_(?:argument|result)_attr\({ARGUMENT},{ARGUMENT},{NAME}",
        rf"\bdictionary_get\([\w>-]*->attrs,{NAME}",
    ],
    "operands": [
        second_argument("op_named_operands?"),
        rf"\b(?:operands_named|rewriter_splice_operands|op_mixed_list|op_mixed_item)"
        rf"\({ARGUMENT},{ARGUMENT},{NAME}",
    ],
}


def declared_names(kind: str, reference: str) -> set:
    signatures = re.findall(rf"\b{kind} `([^`]*)`", reference)
    return {name for signature in signatures for name in re.findall(r"([\w-]+): ", signature)}


def names_in_lists(text: str) -> list:
    """The keys in each `.attrs = ATTRS({"key", ...}, ...)`."""
    names = []
    for start in re.finditer(r"\.attrs =\s*ATTRS\(", text):
        depth, end = 1, start.end()
        while depth:
            depth += {"(": 1, ")": -1}.get(text[end], 0)
            if depth == 1:
                names += re.findall(r"^\{" + NAME, text[end:end + 80])
            end += 1
    return names


def unknown_names(text: str, declared: dict) -> list:
    used = {kind: [name for pattern in patterns for name in re.findall(pattern, text)]
            for kind, patterns in USES.items()}
    used["attributes"] += names_in_lists(text)
    return [name for kind, names in used.items() for name in names if name not in declared[kind]]


def repeated_types(texts: list) -> list:
    pattern = re.compile(r"^(?:typedef )?(?:struct|enum|union) (\w+) \{", re.M)
    defined = Counter(name for text in texts for name in pattern.findall(text))
    return [name for name, count in defined.items() if count > 1]


def check_the_check(declared: dict) -> None:
    assert not unknown_names('op_int_attr(op_parent(op), "alignment")', declared)
    assert unknown_names('op_find_int_attr(op_parent(op), "alignement")', declared)
    assert unknown_names('rewriter_set_attr(rw, op,\n "calee", name)', declared)
    assert unknown_names('.attrs = ATTRS({"callee", f(a)}, {"arg_atrs", NULL})', declared)
    assert repeated_types(["typedef enum Fate {", "struct Fate {"]) == ["Fate"]
    assert unknown_names('op_named_operands(op, "alignment")', declared)


def main() -> None:
    reference = succeed([RRC_OPT, "--op-reference"])
    declared = {kind: declared_names(kind, reference) for kind in USES}
    check_the_check(declared)
    files = sorted((ROOT / "src").rglob("*.[ch]"))
    faults = [f"{file.relative_to(ROOT)}: no op declares '{name}'" for file in files
              for name in unknown_names(file.read_text(), declared)]
    faults += [f"two types are called {name}"
               for name in repeated_types([file.read_text() for file in files])]
    print(*faults, f"{len(files)} files, {len(faults)} faults", sep="\n")
    sys.exit(1 if faults or not files else 0)


main()
