"""Every op that can be lowered to LLVM gives the same result as under mlir-runner-22.

Each program also goes through `--emit mlir-llvm`, which MLIR must translate and rrc must read back,
and through `--emit c`.
"""

import itertools
import re
from pathlib import Path

from cases import CASES, ENTRY_HOST, RRC, Failure, check_all, split, succeed
from oracle import MLIR_OPT, MLIR_TRANSLATE, answer, main_result
from through_c import compilers_for

PREPARATION = ["--math-expand-ops=ops=clampf,rsqrt", "--convert-math-to-funcs",
               "--expand-realloc", "--memref-expand"]
# MLIR's own lowering lacks some of these and approximates others, so they go to the C library.
LIBM = re.compile(r"math\.(expm1|log1p|cbrt|erf|a?tan2?h?|a?sinh?|a?cosh?)\b")
MIX = """
func.func private @mix(%hash: i64, %value: i64) -> i64 {
  %prime = arith.constant 1099511628211 : i64
  %product = arith.muli %hash, %prime : i64
  %sum = arith.addi %product, %value : i64
  return %sum : i64
}
"""
HALF = """
func.func private @half(%x: f16) -> i64 {
  %bits = arith.bitcast %x : f16 to i16
  %wide = arith.extui %bits : i16 to i64
  return %wide : i64
}
"""
INTEGERS = ["-128", "-7", "-1", "2", "3", "127"]
FLOATS = ["0.25", "0.5", "0.875"]
SPECIAL = ["0x7FF0000000000000", "0x7FF8000000000000", "0x0000000000000001", "-0.0", "-2.5"]

# The ops, the type and the values of their operands, and what follows `%r = NAME `.
FAMILIES = [
    ("arith.addi arith.subi arith.muli arith.divsi arith.divui arith.remsi arith.remui arith.andi "
     "arith.ceildivsi arith.ceildivui arith.floordivsi arith.ori arith.xori arith.maxsi "
     "arith.maxui arith.minsi arith.minui", "i16", INTEGERS, "%a, %b : i16", "i16"),
    ("arith.addi arith.muli arith.divsi arith.remui arith.maxsi", "i11", INTEGERS, "%a, %b : i11",
     "i11"),
    ("arith.addf arith.mulf arith.divf arith.subf", "f16",
     ["0.1", "-3.0", "60000.0", "0x0001", "0x03FF", "2049.0"], "%a, %b : f16", "f16"),
    ("math.ipowi", "i32", ["-2", "-1", "1", "3", "5"], "%a, %b : i32", "i32"),
    ("arith.shli arith.shrsi arith.shrui", "i8", ["1", "3", "7"], "%a, %b : i8", "i8"),
    ("math.absi math.ctlz math.cttz math.ctpop", "i8", INTEGERS + ["0"], "%a : i8", "i8"),
    ("arith.extsi arith.extui", "i8", INTEGERS, "%a : i8 to i32", "i32"),
    ("arith.sitofp arith.uitofp", "i8", INTEGERS, "%a : i8 to f64", "f64"),
    ("arith.fptosi arith.fptoui", "f64", ["0.5", "7.9"], "%a : f64 to i32", "i32"),
    ("arith.addf arith.subf arith.mulf arith.divf arith.remf math.atan2 math.powf",
     "f64", FLOATS, "%a, %b : f64", "f64"),
    ("math.copysign", "f64", SPECIAL, "%a, %b : f64", "f64"),
    ("arith.maximumf arith.minimumf arith.maxnumf arith.minnumf", "f64",
     SPECIAL[:2] + FLOATS, "%a, %b : f64", "f64"),
    ("arith.negf " + " ".join("math." + name for name in (
        "absf ceil floor round roundeven trunc sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p "
        "sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc").split()),
     "f64", FLOATS, "%a : f64", "f64"),
    ("math.isnan", "f64", SPECIAL, "%a : f64", "i1"),
    *(("arith.cmpi", "i8", INTEGERS, f"{test}, %a, %b : i8", "i1")
      for test in "eq ne slt sle sgt sge ult ule ugt uge".split()),
    *(("arith.cmpf", "f64", SPECIAL, f"{test}, %a, %b : f64", "i1")
      for test in "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()),
]


def family_program(names: str, kind: str, values: list, operands: str, result: str) -> str:
    """Hashes each op's result on every pair of values."""
    widen = {"f64": "arith.bitcast %r : f64 to i64", "f16": "func.call @half(%r) : (f16) -> i64"}
    functions, calls = [MIX, HALF], ["%h0 = arith.constant 1 : i64"]
    calls += [f"%v{index} = arith.constant {value} : {kind}" for index, value in enumerate(values)]
    pairs = list(itertools.product(range(len(values)), repeat=2))
    for number, name in enumerate(names.split()):
        functions.append(f"""
            func.func @f{number}(%h: i64, %a: {kind}, %b: {kind}) -> i64 attributes {{no_inline}} {{
              %r = {name} {operands}
              %w = {widen.get(result, f'arith.extui %r : {result} to i64')}
              %m = call @mix(%h, %w) : (i64, i64) -> i64
              return %m : i64
            }}""")
        for step, (a, b) in enumerate(pairs, number * len(pairs)):
            calls.append(f"%h{step + 1} = call @f{number}(%h{step}, %v{a}, %v{b}) "
                         f": (i64, {kind}, {kind}) -> i64")
    calls.append(f"return %h{len(names.split()) * len(pairs)} : i64")
    return "\n".join([*functions, "func.func @main() -> i64 {", *calls, "}"])


def check(program: tuple, scratch: Path) -> None:
    name, text, wanted = program
    math = "--convert-math-to-" + ("libm" if LIBM.search(text) else "llvm")
    wanted = wanted or main_result(answer([MLIR_OPT, *PREPARATION, math], text))
    source = scratch / "entry.mlir"
    source.write_text(re.sub(r"@main\b", "@entry", text))
    lowered = succeed([RRC, source, "-O", "none", "--verify-each", "-t", "mlir-llvm", "-o", "-"])
    answer([MLIR_TRANSLATE, "--mlir-to-llvmir"], lowered)
    succeed([RRC, "-x", "mlir", "-", "-O", "none", "-o", scratch / "entry.o"], lowered)
    succeed(["cc", ENTRY_HOST, scratch / "entry.o", "-lm", "-o", scratch / "entry"])
    if (got := succeed([scratch / "entry"]).strip()) != wanted:
        raise Failure(f"{got} instead of {wanted}")
    succeed([RRC, source, "-o", scratch / "entry.c"])
    for compiler in compilers_for(name):
        # Tiny C has neither atomics nor 128-bit integers.
        if compiler[0] == "tcc" and re.search("atomic|cmpxchg|i128", lowered):
            continue
        succeed([*compiler, ENTRY_HOST, scratch / "entry.c", "-lm", "-o", scratch / "entry"])
        if (got := succeed([scratch / "entry"]).strip()) != wanted:
            raise Failure(f"{got} instead of {wanted} through {compiler[0]}")


programs = [(f"{family[0].split()[0]} {family[3]}", family_program(*family), "")
            for family in FAMILIES]
programs += [(case.name, case.text + MIX, case.header("RESULT"))
             for file in sorted((CASES / "to_llvm").glob("*.mlir")) for case in split(file)]
check_all(programs, lambda program: program[0], check)
