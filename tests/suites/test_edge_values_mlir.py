"""The ops that LLVM computes in several ways give the one right result in all of them: on scalars
and on vectors at run time, and on constants. test_edge_values.py has those of the source language.
"""

from cases import BUILD, RRC, Failure, check_all, run, succeed

MAIN = "int differences(void); int main(void) { return differences(); }\n"
WIDTHS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}
NANS = {"f16": "0x7E00", "bf16": "0x7FC0", "f32": "0x7FC00000", "f64": "0x7FF8000000000000"}


def extrema():
    for kind, nan in NANS.items():
        for name, zero, number in (("minnumf", "-0.0", "-2.0"), ("maxnumf", "0.0", "3.0")):
            for a, b, wanted in (("0.0", "-0.0", zero), ("-0.0", "0.0", zero), (nan, "3.0", "3.0"),
                                 ("-2.0", nan, "-2.0"), ("3.0", "-2.0", number)):
                yield f"arith.{name} %a, %b : {{a}}", (a, kind), (b, kind), (wanted, kind)


def conversions():
    """Each lies just above the midpoint of two bfloat16s, and exactly on it once rounded to f32."""
    for width, power in ((32, 30), (27, 25), (54, 52), (64, 30), (64, 62), (128, 100)):
        for name, sign in (("sitofp", 1), ("sitofp", -1), ("uitofp", 1)):
            integer = (sign * (2 ** power + 2 ** (power - 8) + 1), f"i{width}")
            yield (f"arith.{name} %a : {{a}} to {{r}}", integer, integer,
                   (f"{sign * (2 ** power + 2 ** (power - 7))}.0", "bf16"))


def powers():
    # pow(1.1, 9) is 2.357947691000002.
    square = 1.1 * 1.1
    ninth = (repr(1.1 * ((square * square) * (square * square))), "f64")
    yield "llvm.intr.powi(%a, %scalar_b) : ({a}, i32) -> {r}", ("1.1", "f64"), (9, "i32"), ninth
    fpowi = "math.fpowi %a, %b : {a}, {b}"
    for integer in ("i8", "i32", "i64"):
        yield fpowi, ("1.1", "f64"), (9, integer), ninth
        yield fpowi, ("2.0", "f16"), (-3, integer), ("0.125", "f16")
    yield fpowi, ("-1.0", "bf16"), (257, "i64"), ("-1.0", "bf16")
    yield fpowi, ("-1.0", "f64"), (2 ** 62 + 1, "i64"), ("-1.0", "f64")


def fused():
    """Each product is a tie, and the addend is too small to show in an f32, or even in an f64."""
    for kind, a, b, tiny, below, above in (
            ("bf16", "0x3FC0", "0x3F83", "0x0D00", "0x3FC4", "0x3FC5"),
            ("bf16", "0x3FC0", "0x3F81", "0x0001", "0x3FC1", "0x3FC2"),
            ("f16", "0x5E00", "0x3C03", "0x0001", "0x5E04", "0x5E05")):
        even = above if int(below, 16) % 2 else below
        for c, wanted in ((tiny, above), (hex(int(tiny, 16) | 0x8000), below), ("0.0", even)):
            yield "math.fma %a, %b, %c : {a}", *((value, kind) for value in (a, b, c, wanted))
    for values in (("0x7F80", "1.0", "-1.0", "0x7F80"), ("-0.0", "1.0", "-0.0", "-0.0"),
                   ("0.0", "1.0", "0x0001", "0x0001")):
        yield "math.fma %a, %b, %c : {a}", *((value, "bf16") for value in values)
    # Unfused, the product is 1.
    values = (repr(1 + 2 ** -30), repr(1 - 2 ** -30), "-1.0", "0xBC30000000000000")
    yield "llvm.intr.fmuladd(%a, %b, %c) : ({a}, {a}, {a}) -> {r}", *((v, "f64") for v in values)


def function(name, case, is_vector, is_constant):
    """Returns whether the result is wrong. A public global hides its value from LLVM."""
    text, *values, result = case
    shaped = {key: f"vector<4x{kind}>" if is_vector else kind
              for key, (_, kind) in [*zip("abc", values), ("r", result)]}
    globals_, body = "", ""
    for key, (value, kind) in zip("abc", values):
        globals_ += f"memref.global @{name}{key} : memref<{kind}> = dense<{value}>\n"
        body += f"%scalar_{key} = arith.constant {value} : {kind}\n" if is_constant else (
            f"%cell_{key} = memref.get_global @{name}{key} : memref<{kind}>\n"
            f"%scalar_{key} = memref.load %cell_{key}[] : memref<{kind}>\n")
        if is_vector:
            body += f"%{key} = vector.broadcast %scalar_{key} : {kind} to {shaped[key]}\n"
        else:
            text = text.replace(f"%{key}", f"%scalar_{key}")
    wanted, kind = result
    body += f"%{'lanes' if is_vector else 'got'} = {text.format(**shaped)}\n"
    body += f"%got = vector.extract %lanes[2] : {kind} from {shaped['r']}\n" if is_vector else ""
    return f"""{globals_} func.func @{name}() -> i1 {{ {body}
        %wanted = arith.constant {wanted} : {kind}
        %x = arith.bitcast %got : {kind} to i{WIDTHS[kind]}
        %y = arith.bitcast %wanted : {kind} to i{WIDTHS[kind]}
        %differs = arith.cmpi ne, %x, %y : i{WIDTHS[kind]}
        return %differs : i1
    }}\n"""


def program(cases, is_vector, is_constant):
    """@differences gives the number of the last case that goes wrong, counting from 1, or 0."""
    functions, body = "", "%last0 = arith.constant 0 : i32\n"
    for number, case in enumerate(cases, 1):
        functions += function(f"f{number}", case, is_vector, is_constant)
        body += (f"%wrong{number} = call @f{number}() : () -> i1\n"
                 f"%n{number} = arith.constant {number} : i32\n"
                 f"%last{number} = arith.select %wrong{number}, %n{number}, %last{number - 1}"
                 " : i32\n")
    return f"{functions} func.func @differences() -> i32 {{ {body} return %last{number} : i32 }}"


def check(item, scratch):
    family, way, output = item
    cases = list(family())
    (scratch / "main.c").write_text(MAIN)
    text = program(cases, "vector" in way, "constant" in way)
    succeed([RRC, "-x", "mlir", "-", "-o", scratch / output], text)
    succeed(["cc", scratch / "main.c", scratch / output, BUILD / "libreussir_rt.a", "-lm",
             "-o", scratch / "main"])
    outcome = run([scratch / "main"])
    if outcome.status:
        raise Failure(str(cases[outcome.status - 1]) if outcome.status > 0 else outcome.brief())


check_all([(family, way, output) for family in (extrema, conversions, powers, fused)
           for way in ("scalars", "vectors", "constants", "constant vectors")
           for output in ("ops.o", "ops.c")],
          lambda item: f"{item[0].__name__} on {item[1]}, through {item[2]}", check)
