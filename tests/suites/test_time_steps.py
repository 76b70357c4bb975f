"""Random programs that make arrays from arrays, step after step, give the same results when every
loop that may be vectorized is.

The arrays are new, updated in place, swapped, shared and held in boxes, so a wrong answer of the
alias analysis reorders a read and a write.
"""

import random

from cases import RRC, Failure, check_all, run

SUBSCRIPTS = ["{}", "11 - {}", "{} / 2", "{} ^ 1", "math::max({} - 1, 0)", "[3, 0, 11][{} % 3]"]
KERNELS = 6
PRELUDE = """type A = [i64; 12];
struct S { u: A, v: A }
fn squares(k: i64) -> A { array::tabulate(|q| q * q + k) }
fn show(a: A) { println!("{}", array::fold(a, 0, |sum, v| sum * 31 + v)) }
"""


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = []

    def name(self, prefix):
        self.names.append(f"{prefix}{len(self.names)}")
        return self.names[-1]

    def element(self, arrays, i):
        pick = self.random.choice
        return " + ".join(f"{pick(arrays)}[{pick(SUBSCRIPTS).format(i)}] * {weight}"
                          for weight in range(1, pick([2, 3, 4])))

    def leaf(self, arrays):
        i, a, given = self.name("i"), self.name("a"), self.random.choice(arrays)
        element = self.element(arrays + [a] * self.random.randrange(2), i)
        return self.random.choice([
            given,
            f"array::tabulate<A>(|{i}| {self.element(arrays, i)})",
            f"for [{a} = {given}] ({i} in 0..12) {{ array::set({a}, {i}, {element}) }}"])

    def array(self, arrays, depth):
        if depth == 0:
            return self.leaf(arrays)
        a, b, pick = self.name("a"), self.name("a"), self.random.choice
        x, y = pick(arrays), pick(arrays)
        later, fields = arrays + [a, a], arrays + [f"{a}.u", f"{a}.v"] * 2
        form, first, second = pick([
            (f"{{ let {a} = @; @ }}", arrays, later),
            (f"if {x}[1] % 2 == 0 {{ @ }} else {{ @ }}", arrays, arrays),
            (f"for [{a} = @] (_ in 0..n) {{ @ }}", arrays, later),
            (f"for [{a} = {x}, {b} = {y}] (_ in 0..n) {{ (@, @) }}.{pick('01')}", [a, b], [a, b]),
            (f"for [{a} = S{{{x}, {y}}}] (_ in 0..n) {{ S{{@, @}} }}.u", fields, fields)])
        for visible in (first, second):
            form = form.replace("@", self.array(visible, self.random.randrange(depth)), 1)
        return form


def try_to_vectorize(loop):
    return f"""transform.sequence %target : !transform.any_op failures(suppress) {{
        ^bb0(%kernels: !transform.any_op):
            %loop = transform.rrc.loop "{loop}" in %kernels
            transform.rrc.vectorize %loop width 4
        }}\n"""


def program(seed):
    generator = Generator(seed)
    kernels = "".join(f"#[transform_anchor] fn k{k}(x: A, s: S, n: i64) -> A {{\n"
                      f"    {generator.array(['x', 's.u', 's.v'], 4)}\n}}\n"
                      for k in range(KERNELS))
    calls = "".join(f"show(k{k}(squares(1), S{{squares(2), squares(3)}}, 3));\n"
                    f"show(k{k}(shared, S{{shared, shared}}, 2));\n" for k in range(KERNELS))
    schedule = "".join(try_to_vectorize(name) for name in generator.names if name[0] == "i")
    return (f"{PRELUDE}{kernels}fn main() {{ let shared = squares(4); {calls} show(shared) }}\n",
            f"transform [{{ {schedule} transform.yield }}];\n")


def output(path, text, *flags):
    path.write_text(text)
    outcome = run([RRC, *flags, path], seconds=60)
    if outcome.status:
        raise Failure(outcome.brief(), outcome.err)
    return outcome.out


def check(seed, scratch):
    source, schedule = program(seed)
    path = scratch / "steps.rr"
    wanted = output(path, source.replace("#[transform_anchor]", ""), "run", "-O", "none")
    if output(path, source + schedule, "run") != wanted:
        raise Failure("the schedule changes a result", source)
    if "vector.store" not in output(path, source + schedule, "-t", "mlir-scheduled", "-o", "-"):
        raise Failure("no loop was vectorized", source)


check_all(list(range(8)), str, check)
