"""Highlights one sample with the Vim syntax file and with the TextMate grammar.

Vim runs its own file, and is left out where it is not installed. The grammar runs on a few lines of
Python that follow TextMate's rule: the pattern that matches earliest wins, and of those the first.
"""

import json
import re
import shutil
from pathlib import Path

from cases import ROOT, RRC, Failure, check_all, succeed

SAMPLE = r"""const SIZE: i64 = 0x10; // let
type Row = [f32; SIZE - 2];
struct [value] Point { x: f64 }
/* fn
   struct */
#[transform_anchor]
fn total<const N>(a: [f32; N]) -> f32 { for [sum = 1.5e3] (k in 0..N) { sum + a[k] } }
fn names(for: [i64; 2], const: i64, value: i64) -> i64 { for[value] + const }
transform [{
    %loop = transform.structured.match ops{["scf.for"]} in %target
        : (!transform.any_op) -> !transform.any_op // }]
    transform.rrc.unroll_and_jam %loop factor 4
    transform.yield
}];
fn main() {
    let quote = '"';
    for (i in 0..3) { println!("{i} is \"{:.2}\"", total<4>(array::splat(1.0))) }
}
"""

# The text that starts at the first place where it stands, its Vim group, and its TextMate scope.
EXPECTED = [
    ("const SIZE", "Keyword", "keyword.other"),
    ("SIZE:", "Constant", "variable.other.constant"),
    ("i64", "Type", "support.type.primitive"),
    ("x10", "Number", "constant.numeric"),
    ("let\n", "Comment", "comment.line"),
    ("type", "Keyword", "keyword.other"),
    ("Row", "Type", "entity.name.type"),
    ("value] Point", "Modifier", "storage.modifier"),
    ("struct */", "Comment", "comment.block"),
    ("transform_anchor", "Attribute", "entity.other.attribute-name"),
    ("total<const", "Function", "entity.name.function"),
    ("const N", "Keyword", "keyword.other"),
    ("for [sum", "Repeat", "keyword.control"),
    ("e3", "Number", "constant.numeric"),
    ("in 0..N", "Repeat", "keyword.control"),
    ("for: ", "", ""),
    ("const: ", "", ""),
    ("for[value]", "", ""),
    ("value] +", "", ""),
    ("transform [{", "Keyword", "keyword.other"),
    ("%loop =", "Handle", "variable.other.handle"),
    ("match ops", "ScheduleOp", "support.function.transform"),
    ("scf.for", "String", "string.quoted.double"),
    ("%target", "Handle", "variable.other.handle"),
    ("any_op)", "HandleType", "entity.name.type"),
    ("rrc.unroll_and_jam", "ScheduleOp", "support.function.transform"),
    ("factor", "ScheduleWord", "keyword.other"),
    ("fn main", "Keyword", "keyword.other"),
    ("\"';", "Character", "string.quoted.single"),
    ("for (i", "Repeat", "keyword.control"),
    ("println", "Macro", "support.function.macro"),
    ("{i}", "Placeholder", "constant.other.placeholder"),
    ('\\"{', "Escape", "constant.character.escape"),
    (":.2", "Placeholder", "constant.other.placeholder"),
    ("array::", "Module", "entity.name.namespace"),
    ("splat", "Call", "entity.name.function"),
]


def compare(found: list, wanted: list) -> None:
    for (text, *_), actual, expected in zip(EXPECTED, found, wanted, strict=True):
        if not actual.startswith(expected) or bool(actual) != bool(expected):
            raise Failure(f"`{text}` is {actual or 'plain'}, not {expected or 'plain'}")


def sample_compiles(scratch: Path) -> None:
    (scratch / "sample.rr").write_text(SAMPLE)
    succeed([RRC, scratch / "sample.rr", "--emit", "mlir-scheduled", "-o", "-"])


def vim(scratch: Path) -> None:
    (scratch / "sample.rr").write_text(SAMPLE)
    offsets = [SAMPLE.index(text) for text, *_ in EXPECTED]
    places = [[SAMPLE.count("\n", 0, at) + 1, at - SAMPLE.rfind("\n", 0, at)] for at in offsets]
    groups = f"map({places}, 'synIDattr(synID(v:val[0], v:val[1], 1), \"name\")')"
    succeed(["vim", "-N", "-u", "NONE", "-i", "NONE", "-n", "-es",
             "--cmd", f"let &runtimepath .= ',{ROOT / 'editors' / 'vim'}' | syntax on",
             "-c", f"call writefile({groups}, '{scratch / 'groups'}') | quit",
             scratch / "sample.rr"])
    compare((scratch / "groups").read_text().splitlines(),
            [group and f"reussir{group}" for _, group, _ in EXPECTED])


def rules_in(grammar: dict, holder: dict) -> list:
    rules = []
    for rule in holder.get("patterns", []):
        rule = grammar["repository"][rule["include"][1:]] if "include" in rule else rule
        rules += [rule] if "match" in rule or "begin" in rule else rules_in(grammar, rule)
    return rules


def innermost_scopes(grammar: dict) -> list:
    """One for each character of the sample."""
    scopes, stack, at = [""] * len(SAMPLE), [grammar], 0

    def paint(start: int, end: int, scope: str) -> None:
        scopes[start:end] = [scope] * (end - start)

    while True:
        holder = stack[-1]
        options = [(holder["end"], None)] if "end" in holder else []
        options += [(rule.get("match") or rule["begin"], rule)
                    for rule in rules_in(grammar, holder)]
        found = [(re.compile(pattern, re.M).search(SAMPLE, at), rule) for pattern, rule in options]
        found = [pair for pair in found if pair[0]]
        if not found:
            return scopes
        match, rule = min(found, key=lambda pair: pair[0].start())
        paint(at, match.end(), holder.get("name", "") if len(stack) > 1 else "")
        at = match.end()
        if not rule:
            stack.pop()
            continue
        paint(*match.span(), rule.get("name", ""))
        for group, capture in (rule.get("captures") or rule.get("beginCaptures", {})).items():
            paint(*match.span(int(group)), capture["name"])
        stack += [rule] if "begin" in rule else []


def textmate(_: Path) -> None:
    folder = ROOT / "editors" / "textmate"
    [entry] = json.loads((folder / "package.json").read_text())["contributes"]["grammars"]
    scopes = innermost_scopes(json.loads((folder / entry["path"]).read_text()))
    compare([scopes[SAMPLE.index(text)] for text, *_ in EXPECTED],
            [scope for *_, scope in EXPECTED])


check_all([sample_compiles, textmate] + ([vim] if shutil.which("vim") else []),
          lambda test: test.__name__, lambda test, scratch: test(scratch))
