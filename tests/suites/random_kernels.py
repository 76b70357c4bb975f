"""Makes random array kernels, as Reussir source, for the property test of schedules.

They have what the nests of random_nests.py lack: every element type, `?` extents, arrays that are
updated in place or copied on write, that lie in records, hold records or that a loop exchanges for
others, helpers, every way to write a counted loop, and whatever the front end makes of `if`, `&&`
and `as`. No kernel panics.
"""

import random

FLOATS = ["f32", "f64"]
INTEGERS = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"]
SIZES = [1, 2, 3, 5, 8, 9, 13, 16, 17, 20, 33]
PRELUDE = """\
import core::intrinsic::array;
import core::intrinsic::math;
struct Boxed<T> { cells: T, used: i64 }
struct [value] Flat<T> { cells: T, used: i64 }
struct [value] Two<A, B> { first: A, second: B }
"""


class Kernel:
    """A function of two n by m arrays `a` and `b`, and a scalar `s`, that gives such an array."""

    def __init__(self, chance: random.Random, element: str) -> None:
        self.chance, self.element = chance, element
        self.is_float = element in FLOATS
        self.extents = [chance.choice(["?", "?", *map(str, chance.sample(SIZES, 3))])
                        for _ in range(2)]
        self.type = f"[{element}; {', '.join(self.extents)}]"
        self.arrays = ["a", "b"]
        self.counters = {"n": ["i"], "m": ["j"]}  # By the extent that they stay below.
        self.name, self.helpers = "", []

    def pick(self, *options):
        return self.chance.choice(options)

    def number(self, least: int = 0) -> str:
        return f"({self.chance.randint(least, 9)}{'.3' * self.is_float} as {self.element})"

    def subscript(self, extent: str) -> str:
        x = self.chance.choice(self.counters[extent])
        other = self.chance.choice(self.counters["m" if extent == "n" else "n"])
        return x if self.chance.random() < 0.7 else self.pick(
            "0", f"{extent} - 1 - {x}", f"({x} + 1) % {extent}", f"{x} / 2", f"{other} % {extent}",
            f"({x} + {extent} - 1) % {extent}",
            f"math::clamp({x} {self.pick('- 1', '+ 2')}, 0, {extent} - 1)",
            f"math::min(math::abs({x} - 1), {extent} - 1)",
            f"if {x} == 0 {{ {extent} - 1 }} else {{ {x} - 1 }}",
            f"if {x} + 2 < {extent} {{ {x} + 2 }} else {{ {x} }}")

    def load(self) -> str:
        array = self.pick(*self.arrays)
        if self.chance.random() < 0.15:  # Only the condition keeps it in bounds.
            test, row, column = self.pick(("j > 0", "i", "j - 1"), ("j + 1 < m", "i", "j + 1"),
                                          ("i > 0 && j + 3 < m", "i - 1", "j + 3"))
            return f"(if {test} {{ array::get({array}, {row}, {column}) }} else {{ s }})"
        place = f"{self.subscript('n')}, {self.subscript('m')}"
        return self.pick(f"array::get({array}, {place})", f"{array}[{place}]")

    def condition(self, size: int) -> str:
        if size > 0 and self.chance.random() < 0.4:
            first, second = self.condition(size - 1), self.condition(size - 1)
            return f"({first} {self.pick('&&', '||')} {second})"
        order = self.pick("<", ">", "<=", ">=", "==", "!=")
        return self.pick(f"({self.term(size)} {order} {self.term(0)})",
                         f"(s {order} {self.number()})", f"({self.load()} {order} s)",
                         f"(j {order} {self.pick('i', '3', 'm - 1')})")

    def term(self, size: int) -> str:
        if size <= 0:
            return self.pick(self.load(), self.load(), self.load(), "s", self.number(),
                             f"({self.pick('i', 'j', '(3 * j - i)')} as {self.element})")
        x, y = self.term(size - 1), self.term(size - self.pick(1, 2))
        common = [f"({x} + {y})", f"({x} - {y})", f"({x} * {y})", f"({x} / {self.number(1)})",
                  f"(if {self.condition(size - 1)} {{ {x} }} else {{ {y} }})",
                  f"math::{self.pick('min', 'max')}({x}, {y})",
                  self.pick(f"math::abs({x})", f"math::clamp({x}, s, {y})"),
                  f"(({x} as {self.pick(*FLOATS, *INTEGERS)}) as {self.element})"]
        if self.is_float:
            function = self.pick("sqrt", "absf", "floor", "round", "sin", "tanh", "exp", "log")
            return self.pick(*common, f"({x} / {y})",
                             f"math::{function}({x}{self.pick(', 0', '')})")
        return self.pick(*common, f"({x} {self.pick('&', '|', '^', '<<', '>>')} {y})",
                         f"(if {y} != 0 {{ {x} {self.pick('/', '%')} {y} }} else {{ s }})",
                         f"math::{self.pick('ctpop', 'ctlz')}({x})")

    def gathering(self) -> tuple:
        """What a carried value `r` starts from, its next value, and how it becomes an element."""
        x, test = self.term(self.pick(0, 1, 2)), self.condition(1)
        if self.chance.random() < 0.3:
            return (self.pick("true", "false", "false"),
                    self.pick(f"r || {test}", f"r && {test}", f"{test} || r", f"r != {test}",
                              f"if {test} {{ false }} else {{ r }}", f"(r || {test}) && j > 0"),
                    f"if r {{ s }} else {{ {self.number()} }}")
        sides = self.pick("{ x } else { r }", "{ r } else { x }")
        extremum = f"{{ let x = {x}; if {self.pick('x > r', 'r > x', 'x <= r')} {sides} }}"
        return "s", self.pick(f"r + {x}", f"r + {x}", f"r - {x}", f"{x} - r", f"r * {x}",
                              f"if {test} {{ r + {x} }} else {{ r }}", f"r * {self.number()} + {x}",
                              extremum, extremum, f"math::max(r, {x})", f"math::min({x}, r)"), "r"

    def loop(self, counter: str, extent: str, start: str, step: str) -> str:
        """The last `r` of a loop whose counter stays from 0 to below the extent."""
        if self.chance.random() < 0.3:
            return f"(for [r = {start}] ({counter} in 0..{extent}) {{ {step} }})"
        k = counter
        first, test, after = self.pick(
            ("0", f"{k} < {extent}", "+ 1"), ("0", f"{k} < {extent}", "+ 1"),
            ("0", f"{k} + 1 < {extent}", "+ 1"), ("0", f"{k} + 2 <= {extent}", "+ 2"),
            (f"{extent} - 1", f"{k} >= 0", "- 1"), (f"{extent} - 1", f"{k} - 1 > 0", "- 2"))
        return f"while [{k} = {first}, r = {start}] ({test}) {{ ({k} {after}, {step}) }}.1"

    def helper_call(self) -> str:
        """Of a function that is often too large to be inlined anywhere but in an anchor."""
        outer, self.arrays = self.arrays, ["a", "b"]
        body = " + ".join(self.term(2) for _ in range(self.pick(1, 3)))
        self.arrays = outer
        name = f"{self.name}_helper{len(self.helpers)}"
        self.helpers.append(f"""{self.pick("", "", "#[inline]", "#[inline(never)]")}
fn {name}(a: {self.type}, b: {self.type}, s: {self.element}, n: i64, m: i64, i: i64, j: i64)
    -> {self.element} {{ {body} }}
""")
        return f"{name}({self.pick(*outer)}, b, s, n, m, i, j)"

    def conditional_division(self) -> str:
        """The division is the same in all lanes of the inner loop, but only some lanes do it."""
        row = self.pick("(i + 1) % n", "(i + n - 1) % n", "i * (n - 1) / n",
                        "((i + 2) as u64 % n as u64) as i64")
        test = f"array::get({self.pick(*self.arrays)}, i, j) {self.pick('>', '<')} {self.number()}"
        value = "array::get(b, row, j)" + self.pick("", f" + (row as {self.element})")
        if self.pick(True, False, False):
            row = f"while [q = 0, row = 0] (q < 2) {{ (q + 1, {row}) }}.1"
        return self.pick(f"if {test} {{ let row = {row}; {value} }} else {{ s }}",
                         f"while [p = if {test} {{ n - 1 }} else {{ n }}, x = s] (p < n) "
                         f"{{ let row = {row}; (p + 1, {value}) }}.1",
                         f"{{ let row = {row}; if {test} {{ {value} }} else {{ s }} }}")

    def window(self) -> str:
        """A loop whose carried values move up by one place on each trip."""
        extent = self.pick("n", "m")
        self.counters[extent] += ["k", "k"]
        newest = self.pick(self.load(), self.load(), "s", "older", f"(k as {self.element})")
        return (f"while [k = 0, last = s, older = {self.number()}, r = s] (k < {extent}) {{"
                f" (k + 1, {newest}, last, r + last * older) }}.{self.pick(1, 2, 3, 3, 3)}")

    def divergent_loop(self) -> str:
        """A loop whose trips differ from one element to the next."""
        self.counters["m"] += ["k", "k"]
        start, step, finish = self.gathering()
        bounds = self.pick("0..j", "j..m", "j / 2..j + 1",
                           "math::max(j - 1, 0)..math::min(j + 2, m)")
        loop = self.pick(f"for [r = {start}] (k in {bounds}) {{ {step} }}",
                         f"while [k = {self.pick(0, 'j')}, r = {start}] "
                         f"(k < m && {self.condition(0)}) {{ (k + 1, {step}) }}.1")
        return f"{{ let r = {loop}; {finish} }}"

    def dot_product(self) -> str:
        extent = self.pick("n", "m")
        self.counters[extent] += ["k", "k", "k"]
        x, y = (f"{self.load()} as {self.pick('i8', 'i8', 'u8', 'i16')} as i32" for _ in range(2))
        return f"({self.loop('k', extent, '7 as i32', f'r + {x} * {y}')} as {self.element})"

    def element_value(self) -> str:
        if self.chance.random() < 0.35:
            return self.pick(self.conditional_division, self.window, self.helper_call,
                             self.divergent_loop, self.dot_product)()
        if self.chance.random() < 0.6:
            return self.term(self.pick(0, 1, 2, 3))
        extent = self.pick("n", "m")
        self.counters[extent] += ["k", "k"]
        start, step, finish = self.gathering()
        return f"{{ let r = {self.loop('k', extent, start, step)}; {finish} }}"

    def nest(self, start: str, step: str, rows: str = "n", columns: str = "m") -> str:
        if self.chance.random() < 0.3:
            return self.loop("i", rows.replace("outer", "a"), start,
                             f"{{ let outer = r; {self.loop('j', columns, 'outer', step)} }}")
        first, margin, stride = self.pick(0, 0, 1), self.pick(0, 0, 2), self.pick(1, 1, 1, 2)
        return f"""while [i = {self.pick(0, 0, 1)}, outer = {start}] (i < {rows}) {{
            (i + 1, while [j = {first}, r = outer] (j < {columns} - {margin}) {{
                (j + {stride}, {step})
            }}.1)
        }}.1"""

    def wide_rows(self) -> str:
        """Rows that LLVM's own vectorizer takes on, unless a schedule does first."""
        self.extents = ["?", self.pick("16", "32", "48")]
        self.type = f"[{self.element}; {', '.join(self.extents)}]"
        return f"array::tabulate<{self.type}>(n as u64, |i, j| {self.conditional_division()})"

    def sizes(self) -> str:
        return "".join(f"{name} as u64, " for name, extent in zip("nm", self.extents)
                       if extent == "?")

    def tabulation(self) -> str:
        return f"array::tabulate<{self.type}>({self.sizes()}|i, j| {self.element_value()})"

    def record_elements(self) -> str:
        """Makes an array of records, changes it, and reads it."""
        kind, other = self.element, self.pick(self.element, self.element, *FLOATS, *INTEGERS)
        record, make, second = self.pick(
            (f"({kind}, {other})", "(#0, #1)", ".1"),
            (f"Two<{kind}, {other}>", "Two{#0, #1}", ".second"),
            (f"({kind}, Two<{other}, {kind}>)", "(#0, Two{#1, s})", ".1.first"),
            (f"({kind}, bool, {other})", "(#0, j > 2, #1)", ".2"))

        def build(first: str) -> str:
            return make.replace("#0", first).replace("#1", f"{self.term(1)} as {other}")

        def read(array: str) -> str:
            return f"{array}[{self.subscript('n')}, {self.subscript('m')}]"

        value = self.pick(build(f"{read('p')}.0 + {self.term(0)}"), read("p"),
                          f"if {self.condition(0)} {{ {read('p')} }} else {{ {build('s')} }}",
                          self.loop("k", "m", read("p"), build("r.0 + p[i, k].0")))
        changed = self.pick(
            f"array::tabulate({self.sizes()}|i, j| {value})",
            self.nest("p", f"array::set(r, i, j, {build(read('r') + '.0 * s')})"))
        array = f"[{record}; {', '.join(self.extents)}]"
        return f"""let p: {array} = array::tabulate({self.sizes()}|i, j| {build(self.term(1))});
        let q: {array} = {changed};
        array::tabulate({self.sizes()}|i, j| q[i, j].0 - {read('q')}{second} as {kind})"""

    def update(self) -> str:
        """It may read the array that it started from, and that makes the first write a copy."""
        self.arrays = self.pick(["b"], ["c", "b"], ["c", "b"], ["c", "a"], ["c", "outer"])
        place, test = f"{self.subscript('n')}, {self.subscript('m')}", self.condition(0)
        write = f"array::set(c, {place}, {self.element_value()})"
        step = self.pick(write, write, f"if {test} {{ {write} }} else {{ c }}")
        rows = self.pick("n", "n", "array::dim(a, 0) as i64", "array::dim(outer, 0) as i64")
        columns = self.pick("m", "m", *(f"array::dim({x}, 1) as i64" for x in ("a", "outer", "r")))
        return self.nest("a", f"{{ let c = r; {step} }}", rows, columns)

    def histogram(self) -> str:
        """Many iterations update one element, and the data may say which."""
        self.arrays = ["b"]
        place = self.pick("0, j / 2", "i / 2, 0", "j % n, math::clamp(b[i, j] as i64, 0, m - 1)")
        write = f"array::set(r, {place}, r[{place}] {self.pick('+', '-', '*')} {self.term(1)})"
        step = self.pick(write, f"if {self.condition(0)} {{ {write} }} else {{ r }}")
        return self.nest("a", step)

    def reduction(self) -> str:
        start, step, finish = self.gathering()
        return f"let r = {self.nest(start, step)};\n        array::set(a, 0, 0, {finish})"

    def record_update(self) -> str:
        """The array is a field, and the other field is read after the write."""
        self.arrays = ["b", "r.0"]
        left, right = self.pick(("Boxed{", "}"), ("Flat{", "}"), ("(", ")"))
        place = f"{self.subscript('n')}, {self.subscript('m')}"
        write = f"array::set(r.0, {place}, {self.term(self.pick(0, 1))})"
        nest = self.nest(f"({left}a, 0 as i64{right})", f"{left}{write}, r.1 + 1{right}")
        return f"let r = {nest};\n        array::set(r.0, 0, 0, r.1 as {self.element})"

    def exchange(self) -> str:
        """Carried arrays are reset or swapped, so that the loop changes reference counts."""
        after = self.pick("a, d", "b, d", "a, b", "d, c", "d, a", "c, c",
                          "if k % 2 == 0 { a } else { c }, d")
        total = self.pick("t", "t", "t + array::get(c, 0, 0)", "t + array::get(d, k % n, 0)")
        first = self.pick("a", "a", "b", "array::set(a, 0, 0, s)")
        loop = (f"while [k = 0, c = {first}, d = {self.pick('a', 'b')}, t = s]"
                f" (k < {self.pick('n', 'm', '16')}) {{ (k + 1, {after}, {total}) }}")
        return f"let r = {loop};\n        array::set(r.{self.pick(1, 1, 2)}, 0, 0, r.3)"

    def stages(self) -> str:
        """Two nests that might be fused. The second takes the first one's result as `a`."""
        first = self.pick(self.tabulation, self.update)()
        self.arrays, self.counters = ["a", "b"], {"n": ["i"], "m": ["j"]}
        return f"let a = {first};\n        {self.pick(self.tabulation, self.update)()}"

    def text(self, name: str) -> str:
        self.name = name
        body = self.pick(self.tabulation, self.tabulation, self.update, self.reduction,
                         self.stages, self.record_update, self.exchange, self.wide_rows,
                         self.histogram, self.record_elements, self.record_elements)()
        return f"""{"".join(self.helpers)}#[transform_anchor]
fn {name}(a: {self.type}, b: {self.type}, s: {self.element}) -> {self.type} {{
    let (n, m) = (array::dim(a, 0) as i64, array::dim(a, 1) as i64);
    if array::dim(b, 0) == array::dim(a, 0) && array::dim(b, 1) == array::dim(a, 1) {{
        {body}
    }} else {{ a }}
}}
"""

    def array(self, extents: list) -> str:
        given = "".join(f"{size}, " for size, extent in zip(extents, self.extents) if extent == "?")
        cell = f"((i * 37 + j * {self.pick(11, 101)}) % {self.pick(7, 23, 251)} - 3)"
        cell = f"({cell} as {self.element}){' / 3.0' * self.is_float}"
        return f"array::tabulate<{self.type}>({given}|i, j| {cell})"

    def calls(self, name: str) -> str:
        """On arrays of its own, and on one that is both arguments and outlives the call."""
        first, second = ([self.pick(*SIZES) for _ in range(2)] for _ in range(2))
        return f"""fn print_{name}(a: {self.type}) -> i64 {{
    array::fold(a, 0, |count, x| {{ show(x); count + 1 }})
}}
fn call_{name}() {{
    let shared = {self.array(first)};
    print_{name}({name}(shared, shared, {self.number()}));
    print_{name}(shared);
    end(print_{name}({name}({self.array(second)}, {self.array(second)}, {self.number()})))
}}
"""
