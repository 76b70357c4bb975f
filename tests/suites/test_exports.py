"""Calls `#[export]` functions from C, through the header that rrc writes: at each level, through
each back end, from dumps, under valgrind, and in a host that lives long."""

import shutil
import sys
from functools import partial
from pathlib import Path

from cases import BUILD, CASES, RRC, Failure, check_all, run, succeed
from through_c import COMPILERS, STRICT

FOLDER = CASES / "exports"
LIBRARY = FOLDER / "library.rr"
VALGRIND = ["valgrind", "-q", "--error-exitcode=99", "--leak-check=full", "--show-leak-kinds=all",
            "--errors-for-leak-kinds=all"]


def run_host(host, scratch, *linked, under=()):
    succeed([RRC, LIBRARY, "-o", scratch / "library.h"])
    succeed(["cc", *STRICT, "-D_DEFAULT_SOURCE", "-I", scratch, FOLDER / host, *linked, "-lm",
             "-pthread", "-o", scratch / "host"])
    outcome = run(["env", "-C", scratch, *under, "./host"], seconds=200)
    if outcome.status or outcome.out != "ok\n":
        raise Failure(f"{outcome.out.strip()} ({outcome.brief()})", outcome.err)


def at_level(level, scratch):
    succeed([RRC, LIBRARY, "-O", level, "--verify-each", "-o", scratch / "library.a"])
    run_host("values.c", scratch, scratch / "library.a")


def from_dump(stage, scratch):
    succeed([RRC, LIBRARY, "--emit", stage, "-o", scratch / "dump.mlir"])
    succeed([RRC, scratch / "dump.mlir", "-o", scratch / "library.a"])
    run_host("values.c", scratch, scratch / "library.a")
    if stage != "mlir-llvm":
        header = succeed([RRC, scratch / "dump.mlir", "--emit", "header", "-o", "-"])
        if header != (scratch / "library.h").read_text():
            raise Failure("the dump has another header", header)


def through_c(compiler, scratch):
    succeed([RRC, LIBRARY, "-o", scratch / "library.c"])
    succeed([*compiler, "-c", scratch / "library.c", "-o", scratch / "library.o"])
    run_host("values.c", scratch, scratch / "library.o", BUILD / "libreussir_rt.a", "-no-pie")


def under_valgrind(scratch):
    succeed([RRC, LIBRARY, "--allocator", "system", "-o", scratch / "library.a"])
    run_host("values.c", scratch, scratch / "library.a", under=VALGRIND)


def long_lived_host(scratch):
    succeed([RRC, LIBRARY, "-O", "aggressive", "-o", scratch / "library.so"])
    run_host("memory.c", scratch, "-Wno-pedantic", "-rdynamic", "-ldl")


def header_in_cpp(scratch):
    """Included twice, and beside the header of another library."""
    (scratch / "other.rr").write_text("#[export] fn other(new: i32, int8_t: i8, größe: u8) {}")
    for name, source in ("library", LIBRARY), ("other", scratch / "other.rr"):
        succeed([RRC, source, "-o", scratch / f"{name}.h"])
        succeed([RRC, source, "-o", scratch / f"{name}.o"])
    (scratch / "host.cpp").write_text(
        '#include "library.h"\n#include "other.h"\n#include "library.h"\n'
        'extern "C" long look() { return 0; }\nextern "C" long call_back(long) { return 0; }\n'
        "int main() { ReussirError error; return other(1, 2, 3, &error); }\n")
    succeed(["c++", "-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", scratch / "host.cpp",
             *scratch.glob("*.o"), BUILD / "libreussir_rt.a", "-pthread", "-o", scratch / "host"])
    succeed([scratch / "host"])


def beside_other_libraries(scratch):
    """An earlier library has a copy of the runtime, and another has an export of the same name."""
    sources = {"old": 'fn g(n: i64) -> i64 { 1 / n } extern "C" trampoline "g" = g;',
               "rival": "#[export] fn f(n: i64) -> i64 { 1 }",
               "ours": "#[export] fn f(n: i64) -> i64 { 6 / n }"}
    for name, source in sources.items():
        succeed([RRC, "-", "--from", "rr", "-O", "none", "-o", scratch / f"{name}.o"], source)
        succeed(["cc", "-shared", scratch / f"{name}.o", BUILD / "libreussir_rt.a", "-pthread",
                 "-o", scratch / f"{name}.so"])
    host = """if True:
        import ctypes, sys
        ours = [ctypes.CDLL(path, ctypes.RTLD_GLOBAL) for path in sys.argv[1:]][-1]
        result = ctypes.c_int64()
        print([ours.f(ctypes.c_int64(n), ctypes.byref(result), None) for n in (3, 0)], result.value)
    """
    printed = succeed([sys.executable, "-c", host, *(scratch / f"{name}.so" for name in sources)])
    if printed != "[0, 1] 2\n":
        raise Failure(f"the statuses and the result are {printed}")


def streams_when_aligned(scratch):
    code = succeed([RRC, LIBRARY, "--emit", "mlir-llvm", "-o", "-"])
    if "nontemporal" not in code or "external_arrays" in code:
        raise Failure("the product lost its streaming stores, or the module kept its list")


def refusal(source, words, scratch: Path):
    (scratch / "case.rr").write_text(source)
    outcome = run([RRC, scratch / "case.rr", "-o", scratch / "case.h"])
    if outcome.status != 1 or words not in outcome.err or "case.rr:1:" not in outcome.err:
        raise Failure(outcome.brief(), outcome.err)


REFUSED = {
    "#[export] fn f(s: str) {}": "cannot pass `str`",
    "#[export] fn f() -> (i8, char) { (1, 'a') }": "cannot pass `char`",
    "#[export] fn f(a: [(f32, f32); 2]) {}": "cannot pass `[(f32, f32); 2]`",
    "#[export] fn f<T>(x: T) {}": "cannot be generic",
    "#[export] fn f<const N>(x: [i8; N]) {}": "cannot be generic",
    "struct S(i8) impl S { #[export] fn f() {} }": "cannot be a method",
    "#[export] struct S(i8)": "may only be attached to a function",
    "#[export] #[ffi(import)] fn f();": "requires a function body",
    "#[export] fn double() {}": "cannot be named `double`",
    "#[export] fn main() {}": "cannot be named `main`",
    "#[export] fn größe() {}": "cannot be named `größe`",
    "#[export] fn exp() {}": "reserved for the C library",
    "#[export] fn f(a: [i8; ?]) -> [i8; ?] { a } #[export] fn f_free() {}": "`f_free`",
    '#[export] fn f() {} extern "C" trampoline "f" = f;': "`f`",
}
CHECKS = {
    **{f"-O {level}": partial(at_level, level) for level in ("none", "default", "aggressive")},
    **{f"from {stage}": partial(from_dump, stage)
       for stage in ("mlir", "mlir-scheduled", "mlir-llvm")},
    **{f"through {compiler[0]}": partial(through_c, compiler) for compiler in COMPILERS},
    **{source: partial(refusal, source, words) for source, words in REFUSED.items()},
    **{check.__name__: check
       for check in (long_lived_host, beside_other_libraries, streams_when_aligned)},
    **{check.__name__: check
       for check, tool in ((under_valgrind, "valgrind"), (header_in_cpp, "c++"))
       if shutil.which(tool)},
}

if __name__ == "__main__":
    check_all(list(CHECKS), str, lambda name, scratch: CHECKS[name](scratch))
