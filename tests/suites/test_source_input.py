"""Reussir source that is oddly encoded, very long, very deep, or made to be slow.

Everything runs on the default stack and, except under ASan, in 2 GiB of address space.
"""

import os
from functools import partial
from pathlib import Path
from typing import Callable

from cases import RRC, Failure, Outcome, check_all, run
from large_programs import DEEP, LONG, PATHOLOGICAL, body, each

GIB = 0 if os.environ.get("RRC_SANITIZER_FLAGS") else 2
TESTS: dict[str, Callable[[Path], None]] = {}

CLEAN = '''// Größe, 大きさ
#[ffi(import)] fn show(s: str, n: i64) [{
    println!("{s} {n}");
}];
#[transform_anchor]
fn größe(n: i64) -> i64 { while [i = 0, sum = 0] (i < n) { (i + 1, sum + i) }.1 }
transform [{
    %loop = transform.structured.match ops{["scf.for"]} in %target
        : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
}];
#[main] fn start() { show("a\u00a0b
c\\
    d", größe(5)) } // The end.
'''


def compile_bytes(scratch: Path, data: bytes, stage: str = "mlir-llvm") -> Outcome:
    source = scratch / "a folder" / "my prögram.rr"
    source.parent.mkdir(exist_ok=True)
    source.write_bytes(data)
    return run([RRC, source, "--emit", stage, "-o", scratch / "out"], seconds=300, gib=GIB)


def check_accepted(data: bytes, scratch: Path, stage: str = "mlir-llvm") -> None:
    outcome = compile_bytes(scratch, data, stage)
    if outcome.status:
        raise Failure(f"ended with {outcome.brief()}")


def check_refused(data: bytes, message: str, scratch: Path, status: int = 1) -> None:
    outcome = compile_bytes(scratch, data)
    if outcome.status != status or message not in outcome.err or (scratch / "out").exists():
        raise Failure(f"expected `{message}` and no output, got {outcome.brief()}")
    if len(outcome.err) > 200_000:
        raise Failure(f"the refusal takes {len(outcome.err)} characters")


# ---- Encodings ----

def check_runs_as_clean(text: str, scratch: Path) -> None:
    check_accepted(text.encode(), scratch, "executable")
    printed = run([scratch / "out"]).out
    if printed != "a\u00a0b\ncd 10\n":
        raise Failure(f"prints {printed!r}")


for name, text in {
    "a clean file": CLEAN,
    "a byte order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("    ", "\t"),
    "no final newline": CLEAN.rstrip(),
}.items():
    TESTS[name] = partial(check_runs_as_clean, text)

for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
    TESTS[encoding] = partial(check_refused, CLEAN.encode(encoding), "is UTF-16", status=2)

for name, (data, message) in {
    "Latin-1": ("fn größe() {}".encode("latin-1"), "the file is not UTF-8"),
    "a cut character": ("fn f() {} // 大".encode()[:-1], "the file is not UTF-8"),
    "a NUL": (b"fn f() {}\0", "control character (U+0000)"),
    "a terminal's colour code": (b"\x1b[32mfn f() {}", "control character (U+001B)"),
    "a stray character": (b"fn f() {} @", "this character has no meaning here"),
    "curly quotes": ("fn f() -> str { “hi” }".encode(), '`“` is a typographic mark; write `"`'),
    "a minus sign": ("fn f(x: i64) -> i64 { x − 1 }".encode(), "write `-`"),
    "a no-break space after a name": ("fn\u00a0f() {}".encode(), "no-break space (U+00A0)"),
    "a no-break space as indentation": ("\u00a0 fn f() {}".encode(), "no-break space (U+00A0)"),
    "a no-break space in a schedule": ("transform [{\u00a0}];".encode(), "no-break space (U+00A0)"),
    "a no-break space in a foreign body": (
        "#[ffi(import)] fn f() [{\u00a0println!(); }];".encode(), "no-break space (U+00A0)"),
    "a zero-width space": ("fn f_\u200b() {}".encode(), "Unicode space (U+200B)"),
    "a second byte order mark": ("fn f() {}\n\ufefffn g() {}".encode(), "Unicode space (U+FEFF)"),
    "many errors": (b"fn f() { x }" + b"fn f() { y }" * 5000, "the rest are not shown"),
}.items():
    TESTS[name] = partial(check_refused, data, message)

# ---- Sizes ----

for name, shape in LONG.items():
    TESTS[f"long: {name}"] = partial(check_accepted, shape(1500).encode())

# Comparing each arm with each other, or recursing over fields, would exceed the budget of the
# exhaustiveness check.
for name in ("variants without fields", "arms over pairs", "fields of a variant"):
    TESTS[f"very long: {name}"] = partial(check_accepted, LONG[name](12_000).encode())


def check_needs_little_stack(name: str, scratch: Path) -> None:
    source = scratch / "long.rr"
    source.write_text(LONG[name](8000))
    outcome = run(["sh", "-c", 'ulimit -s 256 && exec "$@"', "sh", RRC, source,
                   "--emit", "mlir-llvm", "-o", scratch / "out"], seconds=300)
    if outcome.status:
        raise Failure(f"ended with {outcome.brief()}")


for name in ("boxes", "locals"):
    TESTS[f"in a small stack: {name}"] = partial(check_needs_little_stack, name)

NESTING = "nested too deeply"
# The size that must compile, the one that must not, and the refusal.
BOUNDS = {name: (990, 20_000, NESTING) for name in DEEP} | {
    "loops": (490, 20_000, NESTING),
    "array dimensions": (1000, 1010, NESTING),
    "later constants": (990, 20_000, "too long a chain"),
    "later type aliases": (990, 20_000, "too long a chain"),
    "extent arguments": (990, 1010, "more than 1000 deep"),
    "sums": (2490, 20_000, NESTING),
    "type arguments": (128, 130, "nested more than 128 deep"),
    "value records": (990, 1100, "chain of more than 1000 value records"),
    "tuple elements": (990, 20_000, "too large"),
    "supertraits": (200, 201, "requires more than 200 others"),
    "aliases": (100, 101, "a chain of more than 100 imports"),
}
for name, (within, beyond, message) in BOUNDS.items():
    TESTS[f"within: {name}"] = partial(check_accepted, DEEP[name](within).encode())
    TESTS[f"beyond: {name}"] = partial(check_refused, DEEP[name](beyond).encode(), message)

REFUSALS = {
    "doubling type aliases": "too large",
    "extents in angles": "syntax error",
    "row of comparisons": "expects 0 argument(s)",
    "open angles": "syntax error",
    "angles and brackets": "syntax error",
    "doubling tuples": "too large",
    "doubling value records": "more than 2000 members",
    "doubling instances": "more than 200000",
}
for name, shape in PATHOLOGICAL.items():
    TESTS[name] = (partial(check_refused, shape(60).encode(), REFUSALS[name]) if name in REFUSALS
                   else partial(check_accepted, shape(60).encode()))


def check_nested_trees_stay_shallow(scratch: Path) -> None:
    """Each match has a tree 45 tests deep, and holds the next in its last arm."""
    arms = each(45, "v if v * y == $ => $,")
    check_accepted(body(f"match x {{ {arms} _ =>" * 400 + "1" + "}" * 400).encode(), scratch,
                   "mlir")


def check_nested_trees_run(scratch: Path) -> None:
    """The inner ones are past the depth at which arms are tried in turn."""
    arms = "".join(f"v if v == $ * 45 + {arm} => v + 1," for arm in range(45))
    nest = each(14, f"match x {{ {arms} _ =>") + "-1" + "}" * 14
    check_accepted(body(nest, """#[ffi(import)] fn show(n: i64) [{ println!("{n}"); }];
        #[main] fn start() { show(f(3, 0)); show(f(629, 0)); show(f(630, 0)) }""").encode(),
                   scratch, "executable")
    if (printed := run([scratch / "out"]).out.split()) != ["4", "630", "-1"]:
        raise Failure(f"prints {printed}")


TESTS["nested decision trees, run"] = check_nested_trees_run
TESTS["nested decision trees"] = check_nested_trees_stay_shallow


def check_a_cycle_stays_small(scratch: Path) -> None:
    check_accepted(b"""struct A<T>(T) struct B<T>(T) pub fn f() { g0<i64>() }
        fn g0<T>() { g1<A<T>>(); g1<B<T>>() }
        fn g1<T>() { g2<B<T>>(); g2<B<T>>() }
        fn g2<T>() { g0<i64>() }""", scratch, "mlir-kernel")
    if (calls := (scratch / "out").read_text().count("call @")) > 5000:
        raise Failure(f"inlining left {calls} calls")


TESTS["a cycle of small functions"] = check_a_cycle_stays_small

check_all(list(TESTS), str, lambda name, scratch: TESTS[name](scratch))
