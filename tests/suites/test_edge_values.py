"""Each operator, cast and math function on numbers gives one result, however it is computed.

A kernel applies it to every pair of edge values: one at a time, in vectors, and unrolled so that
the operands are constants. Those take different paths through the folds, the lowering and LLVM.
"""

import re

from cases import RRC, Failure, check_all, run

INTEGERS = {f"{sign}{width}": width for sign in "iu" for width in (8, 16, 32, 64)}
# Each with its smallest positive value and a large one.
FLOATS = {"f16": ("6.0e-8", "60000.0"), "bfloat16": ("1.0e-40", "3.0e38"),
          "f32": ("1.0e-45", "3.0e38"), "f64": ("5.0e-324", "1.7e308")}
UNARY = ("absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor "
         "log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc").split()
COMPARISONS = ["x < y", "x <= y", "x > y", "x >= y", "x == y", "x != y"]
DEFINITIONS = {
    "math::min(x, y)": "if y < x { y } else { x }",
    "math::max(x, y)": "if y > x { y } else { x }",
    "math::clamp(x, y, y * y)":
        "{ let z = if y > x { y } else { x }; if y * y < z { y * y } else { z } }",
}
OP = "!transform.any_op"
SCHEDULES = {
    "as written": "",
    "in vectors": f"%v = transform.rrc.vectorize %loop width 8 : ({OP}) -> {OP}",
    "on constants": f"transform.loop.unroll %loop {{factor = 1000}} : {OP}",
}
PRELUDE = """import core::intrinsic::array; import core::intrinsic::math;
#[ffi(import)] fn show_f64(x: f64) [{ print!("{x} "); }];
#[ffi(import)] fn show_i64(x: i64) [{ print!("{x} "); }];
#[ffi(import)] fn end_line() [{ println!(""); }];
"""


def edge_values(kind):
    if kind in FLOATS:
        return ["0.0", "-0.0", "0.3", "-2.5", "7.1", "300.5", *FLOATS[kind], "1.0 / 0.0",
                "-1.0 / 0.0", "0.0 / 0.0"]
    top = 2 ** (INTEGERS[kind] - 1)
    extremes = [-1, -top] if kind[0] == "i" else [2 * top - 1, top]
    # The last is rounded twice if it is converted to a narrow float through a wider one.
    return list(map(str, [0, 1, 7, top - 1, *extremes, top // 2 + (top >> 9) + 1]))


def expressions(kind):
    """The expressions to test on operands of this type, each with the type of its result."""
    same = ["x + y", "x - y", "x * y", "if x < y { x } else { y }", "if x > y { x } else { y }"]
    bits = []
    same += ["math::abs(x)", *DEFINITIONS, *DEFINITIONS.values()]
    tests = list(COMPARISONS)
    if kind in FLOATS:
        same += ["x / y", "x % y", "-x", "x * y + x", "math::fma(x, y, x, 0)",
                 "math::copysign(x, x / y, 0)",
                 "math::fpowi(x, 9, 0)", "math::fpowi(x, i as i32 % 9 - 4, 0)",
                 *(f"math::{name}(x, 0)" for name in UNARY),
                 *(f"math::{name}(x, y, 0)" for name in ("atan2", "copysign", "powf"))]
        unsigned = "u16" if kind == "bfloat16" else f"u{kind[1:]}"
        bits = [(f"math::to_bits({text})", unsigned) for text in ("x", "x / y", "-(x - y)")]
        same += [f"math::powf(math::from_bits(math::to_bits(x) + i as {unsigned} % 2), y)"]
        tests += [f"math::is{name}(x, 0)" for name in ("finite", "inf", "nan", "normal")]
    else:
        same += ["x / 7", "x % 7", "x << y", "x >> y", "x ^ y", "x & y", "x | y",
                 *(f"math::{name}(x)" for name in ("ctpop", "ctlz", "cttz"))]
        same += ["-x"] if kind[0] == "i" else []
        same += [f"if y == 0 {{ 0 }} else {{ x {sign} y }}" for sign in "/%"]
    return [*((text, kind) for text in same), *bits,
            *((f"if {text} {{ 1 }} else {{ 0 }}", "u8") for text in tests),
            *((f"x as {other}", other) for other in [*INTEGERS, *FLOATS] if other != kind)]


def pick(values, index):
    return " else ".join([*(f"if {index} == {n} {{ {value} }}"
                            for n, value in enumerate(values[:-1])), f"{{ {values[-1]} }}"])


def kernel(number, kind, text, result):
    values = edge_values(kind)
    count = len(values)
    array = f"[{result}; {count * count if re.search(r'[ (]y', text) else count}]"
    shown = "f64" if result in FLOATS else "i64"
    return f"""#[transform_anchor] fn f{number}() -> {array} {{
        array::tabulate<{array}>(|i| {{
            let x: {kind} = {pick(values, f"i % {count}")};
            let y: {kind} = {pick(values, f"i / {count}")};
            {text}
        }})
    }}
    fn show{number}() {{
        array::fold(f{number}(), 0, |n, r| {{ show_{shown}(r as {shown}); n }});
        end_line()
    }}\n"""


def results(kind, way, level, scratch):
    """A line for each expression and the type of its result."""
    cases = expressions(kind)
    calls = "; ".join(f"show{number}()" for number in range(len(cases)))
    path = scratch / "edges.rr"
    path.write_text(
        PRELUDE + "".join(kernel(number, kind, *case) for number, case in enumerate(cases))
        + f"#[main] fn start() {{ {calls} }}\n"
        + f"transform [{{ %loop = transform.rrc.loops %target : ({OP}) -> {OP}\n"
        + f"{SCHEDULES[way]}\ntransform.yield }}];\n")
    outcome = run([RRC, "run", "-O", level, path], seconds=300)
    if outcome.status or len(outcome.out.splitlines()) != len(cases):
        raise Failure(outcome.brief(), outcome.err)
    return dict(zip(cases, outcome.out.splitlines()))


def check(kind, scratch):
    wanted = results(kind, "as written", "none", scratch)
    for call, definition in DEFINITIONS.items():
        if wanted[call, kind] != wanted[definition, kind]:
            raise Failure(f"`{call}` is not `{definition}`")
    for way in SCHEDULES:
        for case, got in results(kind, way, "default", scratch).items():
            if got != wanted[case]:
                raise Failure(f"`{case[0]}` changes when optimized {way}", f"{wanted[case]}\n{got}")


check_all([*FLOATS, *INTEGERS], str, check)
