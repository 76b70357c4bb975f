"""Random time loops and imperfect nests give the same results when skewed, tiled, interchanged and
distributed.

The time loops make, swap, rotate and update their arrays. The other nests have triangular bounds,
sums, and statements between their loops. A step that is refused is skipped, but the test fails if
too few are applied. SEEDS in the environment asks for others, as in `SEEDS="100 200"`.
"""

import os
import random

from cases import RRC, Failure, check_all, run

KERNELS = 8
PRELUDE = """type A = [i64; EXTENTS];
fn grid(n: u64, k: i64) -> A { array::tabulate(SIZES|p, q| (p * 7 + q * q * k) % 23) }
fn show(a: A) { println!("{}", array::fold(a, 0, |sum, v| sum * 31 + v)) }
"""


class Generator:
    def __init__(self, chance, is_static):
        self.chance, self.is_static = chance, is_static
        self.n = "9" if is_static else "n"
        self.rows, self.columns = [], []

    def pick(self, *options):
        return self.chance.choice(options)

    def counters(self):
        self.rows.append(f"i{len(self.rows)}")
        self.columns.append(f"j{len(self.columns)}")
        return self.rows[-1], self.columns[-1]

    def stencil(self, arrays, i, j):
        return " + ".join(f"{weight} * {self.pick(*arrays)}[{i} + {self.pick(-1, 0, 0, 1)}, "
                          f"{j} + {self.pick(-1, 0, 0, 1)}]" for weight in (1, 2, 3)) + " + t"

    def fresh(self, arrays):
        (i, j), last = self.counters(), f"{self.n} - 1"
        return (f"array::tabulate<A>({'' if self.is_static else 'n as u64, n as u64, '}|{i}, {j}| "
                f"if {i} == 0 || {j} == 0 || {i} == {last} || {j} == {last} "
                f"{{ {self.pick(*arrays)}[{i}, {j}] }} else {{ {self.stencil(arrays, i, j)} }})")

    def splat(self):
        return f"array::splat<A>({'' if self.is_static else 'n as u64, n as u64, '}t)"

    def updated(self, array, others):
        i, j = self.counters()
        value = self.stencil(others + ["c"] * self.pick(0, 0, 1) or ["c"], i, j)
        row = f"for [c = c] ({j} in 1..{self.n} - 1) {{ array::set(c, {i}, {j}, {value}) }}"
        if self.pick(0, 0, 1):
            row = f"let c = array::set(c, {i}, 0, c[{i}, 1] + t); {row}"
        if self.pick(0, 0, 1):  # A nest of one loop, over a border.
            array = f"for [c = {array}] (e in 0..{self.n}) {{ array::set(c, 0, e, t + e) }}"
        return f"for [c = {array}] ({i} in 1..{self.n} - 1) {{ {row} }}"

    def time_loop(self):
        step = self.pick(
            lambda: f"({self.fresh(['a', 'b'])}, b)",
            lambda: f"({self.fresh(['a', 'b', 'x'])}, a)",
            lambda: f"({self.updated('b', ['a'])}, a)",
            lambda: f"({self.updated('a', [])}, b)",
            lambda: f"({self.updated('a', ['a', 'b'])}, {self.pick('a', 'b')})",
            lambda: f"({self.updated(self.splat(), ['a'])}, b)",
            lambda: f"let b = {self.updated('b', ['a'])}; ({self.updated('a', ['b'])}, b)",
            lambda: f"let d = {self.fresh(['a'])}; ({self.fresh(['d', 'b'])}, a)",
            lambda: f"let d = {self.fresh(['a', 'b'])}; (d, {self.fresh(['d', 'b'])})")()
        steps = self.pick("0..steps", "2..steps", "steps..7", "0..5", "0..6")
        body = f"let (a, b) = for [a = x, b = y] (t in {steps}) {{ {step} }}; show(b); a"
        if self.pick(0, 0, 0, 1):  # The loop also carries a number.
            body = (f"let (a, b, _) = for [a = x, b = y, w = 1] (t in {steps}) {{ let (p, q) = "
                    f"{{ let t = w; {step} }}; (p, q, w * 3 + t) }}; show(b); a")
        sizes = [self.pick(0, 1, 2, 3, 5), self.pick(1, 2, 4), *self.pick([], [3], [0])]
        skewed = self.rows + self.columns * self.pick(0, 1, 1, 1)
        factor = self.pick(1, 2, 2, 3)
        skews = [(name, f'%t = transform.rrc.loop "t" in %kernel\n'
                  f"transform.rrc.skew %loop by %t factor {factor}") for name in skewed]
        return body, [*skews, ("t", f"transform.rrc.tile %loop sizes {sizes}")]

    def element(self, counters):
        usual = counters[-2:] if self.pick(0, 1, 1) else counters
        return f"{self.pick(*usual[:-1] or usual)}, {self.pick(*usual[1:] or usual)}"

    def term(self, counters, scalars):
        return self.pick(f"a[{self.element(counters)}]", f"y[{self.element(counters)}]",
                         f"y[{self.element(counters)}]", self.pick(*scalars, *counters))

    def bounds(self, counters):
        outer = self.pick(*counters or ["0"])
        whole = [f"0..{self.n}", f"1..{self.n}", f"0..{self.n} - 1"]
        return self.pick(*whole, *[f"0..{outer}", f"{outer} + 1..{self.n}"] * bool(counters))

    def statements(self, counters, scalars):
        lines = []
        kinds = [self.pick("set", "let", "", ""), self.pick("loop", "loop", "sum"),
                 self.pick("set", "", "", "loop")] if len(counters) < 3 else ["set"]
        for kind in filter(None, kinds):
            terms = " + 3 * ".join(self.term(counters, scalars) for _ in range(2))
            name, inner = f"s{len(counters)}_{len(lines)}", "tuvw"[len(counters)]
            if kind == "loop":
                lines.append(f"let a = for [a = a] ({inner} in {self.bounds(counters)}) "
                             f"{{ {self.statements([*counters, inner], scalars)} }};")
            if kind == "sum":
                terms = (f"for [s = {terms}] ({inner} in {self.bounds(counters)}) "
                         f"{{ s * 3 + {self.term([*counters, inner], scalars)} }}")
            if kind in ("let", "sum"):
                lines.append(f"let {name} = {terms};")
                scalars, terms = [*scalars, name], f"{name} + {self.term(counters, scalars)}"
            if kind in ("set", "sum"):
                lines.append(f"let a = array::set(a, {self.element(counters)}, {terms});")
        return " ".join(lines) + " a"

    def nest(self):
        body = f"for [a = x] (t in {self.bounds([])}) {{ {self.statements(['t'], [])} }}"
        depth = self.pick(2, 2, 3)
        sizes = [self.pick(0, 1, 2, 3, 4) for _ in range(depth)]
        order = self.chance.sample(range(depth), depth)
        steps = [f"tile %loop sizes {sizes}", f"interchange %loop order {order}",
                 "distribute %loop"]
        return body, [("t", f"transform.rrc.{step}") for step in self.chance.sample(steps, 2)]


def attempt(number, name, step):
    return f"""transform.sequence %k{number} : !transform.any_op failures(suppress) {{
        ^bb0(%scope: !transform.any_op):
          transform.sequence %scope : !transform.any_op failures(propagate) {{
          ^bb0(%kernel: !transform.any_op):
            %loop = transform.rrc.loop "{name}" in %kernel
            {step}
            transform.debug.emit_remark_at %kernel, "{name} applied" : !transform.any_op
          }}
        }}\n"""


def program(seed):
    chance = random.Random(seed)
    is_static = seed % 2 == 0
    source = PRELUDE.replace("EXTENTS", "9, 9" if is_static else "?, ?")
    source = source.replace("SIZES", "" if is_static else "n, n, ")
    schedule = calls = ""
    for k in range(KERNELS):
        generator = Generator(chance, is_static)
        body, steps = generator.time_loop() if k % 2 else generator.nest()
        square = " && ".join(f"array::dim({x}, {d}) == n as u64" for x in "xy" for d in (0, 1))
        square = chance.choice([square, square, "true"])  # Without the test, guards remain.
        source += (f"#[transform_anchor] fn k{k}(x: A, y: A, steps: i64) -> A {{\n"
                   f"    let n = array::dim(x, 0) as i64;\n"
                   f"    if {square} {{ {body} }} else {{ x }}\n}}\n")
        schedule += (f'%k{k} = transform.structured.match attributes {{sym_name = "_RC2k{k}"}} '
                     "in %target : (!transform.any_op) -> !transform.any_op\n")
        schedule += "".join(attempt(k, *step) for step in steps)
        calls += f"show(k{k}(grid(n, 1), grid(n, 2), steps)); show(k{k}(shared, shared, steps));\n"
    source += f"""fn main() {{ for (steps in 0..9) {{
        let n = [5, 0, 1, 2, 3, 9, 4, 11, 8][steps];
        let shared = grid(n, 3);
        {calls} show(shared) }} }}\n"""
    return source, f"transform [{{ {schedule} transform.yield }}];\n"


def outcome_of(path, text):
    path.write_text(text)
    outcome = run([RRC, "run", "-O", "none", path], seconds=60)
    if outcome.status:
        raise Failure(outcome.brief(), f"{outcome.err}\n{text}")
    return outcome


def check(seed, scratch):
    source, schedule = program(seed)
    path = scratch / "stencils.rr"
    wanted = outcome_of(path, source.replace("#[transform_anchor]", ""))
    scheduled = outcome_of(path, source + schedule)
    if scheduled.out != wanted.out:
        raise Failure("the schedule changes a result", source + schedule)
    if scheduled.err.count("remark: t applied") < 2:
        raise Failure("hardly a step was applied", source + schedule)


check_all(list(range(*map(int, os.environ.get("SEEDS", "4").split()))), str, check)
