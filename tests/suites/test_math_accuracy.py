"""Measures the error of the math functions that rrc expands, on a sample of their inputs.

Reussir's own five must also give the same bits however they are compiled. `--all` checks those on
all 2^32 inputs, with and without FMA; that needs GCC and glibc on x86-64, and takes minutes.
Other arguments name the functions to check.
"""

import platform
import sys
import tempfile
from pathlib import Path

from cases import BUILD, CASES, RRC, Failure, check_all, run, succeed
from through_c import COMPILERS

OWN = dict.fromkeys(["exp", "exp2", "log", "log2", "tanh"], 1)
# With the bounds in ULP that docs/language.md states.
APPROXIMATED = {**dict.fromkeys("expm1 log10 log1p sin cos atan atan2 sinh cosh erf".split(), 2.5),
                **dict.fromkeys(["tan", "asin", "acos"], 4)}
KINDS = {"own": ("f32", 0, OWN), "narrow": ("f32", 64, {**APPROXIMATED, "powf": 2.5}),
         "wide": ("f64", 64, {**dict.fromkeys(OWN, 2.5), **APPROXIMATED})}
SCHEDULE = """transform [{
    %i = transform.rrc.loop "i" in %target
    transform.rrc.vectorize %i width 16
    transform.yield
}];
"""
IS_FULL = "--all" in sys.argv
WITHOUT_FMA = ["--target-cpu", "x86-64"] if platform.machine() == "x86_64" else []
WAYS = {"vectors": [], "no_fma": WITHOUT_FMA}
if not IS_FULL:
    WAYS |= {"unoptimized": ["-O0", "--no-schedules"], "scalars": ["-O3", "--no-schedules"]}


def source(kinds):
    text = SCHEDULE
    for kind in kinds:
        element, flags, functions = KINDS[kind]
        array = f"[{element}; 1024]"
        for name in functions:
            operands = "x[i], y[i]" if name in ("powf", "atan2") else "x[i]"
            text += (f"#[export] #[transform_anchor] fn {kind}_{name}(x: {array}, y: {array}) "
                     f"-> {array} {{ array::tabulate(|i| math::{name}({operands}, {flags})) }}\n")
    return text


def through_c(folder, compiler):
    code, compiled, library = (folder / f"{compiler[0]}.{end}" for end in ("c", "o", "so"))
    succeed([RRC, folder / "own.rr", "--no-schedules", "-o", code])
    succeed([*compiler, "-fPIC", "-c", code, "-o", compiled])
    succeed(["cc", "-shared", compiled, BUILD / "libreussir_rt.a", "-lm", "-o", library])
    return library


def build(folder):
    """The libraries that each kind of function is measured in."""
    (folder / "own.rr").write_text(source(["own"]))
    (folder / "afn.rr").write_text(source(["narrow", "wide"]))
    speed = ["-O3", "-march=native", "-fno-math-errno", "-fno-trapping-math", "-DUSE_LIBMVEC"]
    succeed(["cc", *(speed if IS_FULL else ["-O1"]), CASES / "math" / "accuracy.c", "-lm", "-ldl",
             "-o", folder / "accuracy"])
    for way, flags in WAYS.items():
        succeed([RRC, folder / "own.rr", *flags, "-o", folder / f"{way}.so"])
    own = [folder / f"{way}.so" for way in WAYS]
    if IS_FULL:
        return {"own": own}
    own += [through_c(folder, compiler) for compiler in COMPILERS]
    succeed([RRC, folder / "afn.rr", "-o", folder / "afn.so"])
    return {"own": own, "narrow": [folder / "afn.so"], "wide": [folder / "afn.so"]}


def main(folder):
    libraries = build(folder)

    def check(item, _):
        kind, name = item
        stride = 1 if IS_FULL else 65521 if kind == "wide" else 16381
        outcome = run([folder / "accuracy", stride, kind, name, *libraries[kind]], seconds=3600)
        if IS_FULL or "-v" in sys.argv:
            print(kind, name, outcome.out, end="", flush=True)
        if outcome.status:
            raise Failure(outcome.brief(), outcome.err)
        if float(outcome.out.split()[0]) >= KINDS[kind][2][name]:
            raise Failure(f"the error is {outcome.out}")

    named = [word for word in sys.argv[1:] if not word.startswith("-")]
    check_all([(kind, name) for kind in libraries for name in KINDS[kind][2]
               if name in named or not named], " ".join, check)


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
