"""A `while` that becomes an scf.for makes the same trips, also where its values wrap.

Each form of loop is compiled for pairs of edge values, and compared with the same loop in Python.
"""

import itertools
import operator

from cases import RRC, Failure, check_all, run

TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
         "!=": operator.ne}
FORMS = [(test, step, offset) for test in TESTS for step in (1, -1, 3, -3) for offset in (0, 1, -2)
         if test == "!=" or (step > 0) == (test[0] == "<")]
MOST_TRIPS = 300


def limits(kind):
    width = int(kind[1:])
    return (-2 ** (width - 1), 2 ** (width - 1) - 1) if kind[0] == "i" else (0, 2 ** width - 1)


def wrapped(kind, value):
    least, most = limits(kind)
    return (value - least) % (most - least + 1) + least


def simulate(kind, form, i, bound):
    """What the function of that form returns, or None if it takes too long."""
    test, step, offset = form
    digest = 0
    for _ in range(MOST_TRIPS):
        if not TESTS[test](wrapped(kind, i + offset), bound):
            return wrapped("i64", digest * 31 + i)
        i, digest = wrapped(kind, i + step), digest * 31 + i + 1
    return None


def plus(number):
    return f" + {number}" if number > 0 else f" - {-number}" if number else ""


def function(number, kind, form):
    """The same loop three times, under tests that let the compiler prove more or less of it."""
    test, step, offset = form
    least, most = limits(kind)
    loop = (f"while [i = from, d = 0] (i{plus(offset)} {test} to) "
            f"{{ (i{plus(step)}, d * 31 + i as i64 + 1) }}")
    inside = f"to >= {least + 3} && to <= {most - 3}"
    return f"""#[transform_anchor] fn f{number}(from: {kind}, to: {kind}) -> i64 {{
        let (i, d) = if {inside} && from > {least + 3} && from <= {most - 3} && from >= to
            {{ {loop} }} else if {inside} && from <= {most - 2} {{ {loop} }} else {{ {loop} }};
        d * 31 + i as i64
    }}"""


def check(kind, scratch):
    least, most = limits(kind)
    values = sorted({wrapped(kind, edge + near) for edge in (least, (least + most) // 2)
                     for near in (-9, -4, -3, -2, -1, 0, 1, 2, 3, 4, 8)})
    lines, wanted = [], []
    for number, form in enumerate(FORMS):
        results = [simulate(kind, form, *pair) for pair in itertools.product(values, values)]
        wanted += [(form, result) for result in results if result is not None]
        ends = "".join("01"[result is not None] for result in results)
        lines.append(f'each(f{number}, "{ends}");')
    choice = " ".join(f"{n} => {value}," for n, value in enumerate(values[:-1]))
    path = scratch / "loops.rr"
    path.write_text(f"""#[ffi(import)] fn show(n: i64) [{{ println!("{{n}}"); }}];
        {" ".join(function(number, kind, form) for number, form in enumerate(FORMS))}
        fn value(n: u64) -> {kind} {{ match n {{ {choice} _ => {values[-1]} }} }}
        #[inline(never)] fn each(f: ({kind}, {kind}) -> i64, ends: str) {{
            while [n = 0] (n < core::intrinsic::str::len(ends)) {{
                if core::intrinsic::str::byte_at(ends, n) == 49 {{
                    show(f(value(n / {len(values)}), value(n % {len(values)})))
                }};
                n + 1
            }}; ()
        }}
        #[main] fn start() {{ {" ".join(lines)} }}""")
    outcome = run([RRC, "run", path], seconds=100)
    if outcome.status or len(outcome.out.split()) != len(wanted):
        raise Failure(outcome.brief(), outcome.err)
    for (form, result), got in zip(wanted, outcome.out.split()):
        if int(got) != result:
            raise Failure(f"(test, step, offset) = {form} gives {got}, not {result}")
    counted = run([RRC, path, "--emit", "mlir-kernel", "-o", "-"]).out.count("scf.for")
    if counted < len(FORMS):
        raise Failure(f"only {counted} loops are counted")


check_all(["i8", "u8", "i64", "u64"], str, check)
