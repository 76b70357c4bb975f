"""Makes random pipelines of several stages, as Reussir source, and random schedules for them.

A stage reads earlier ones through stencils, clamps, padding, strides, mirrors, sums and subscripts
that depend on data. Every extent is at least 1, and no pipeline panics.
"""

import random
from dataclasses import dataclass

from random_kernels import FLOATS

SIZES = {1: [1, 2, 9, 33, 70], 2: [1, 2, 5, 8, 13, 18, 35], 3: [1, 2, 4, 7, 9]}
OP = "!transform.any_op"


@dataclass
class Stage:
    name: str
    extents: list  # Of pairs: which of the pipeline's sizes, and what is added to it.

    @property
    def counters(self):
        return [f"{self.name}_{dimension}" for dimension in range(len(self.extents))]


class Pipeline:
    """A function of an array `a`, a scalar `s` and a small offset `d`, that gives an array."""

    def __init__(self, chance: random.Random, element: str) -> None:
        self.chance, self.element = chance, element
        self.rank = chance.choice([1, 2, 2, 2, 2, 3])
        self.sizes = [chance.choice(SIZES[self.rank]) for _ in range(self.rank)]
        self.is_dynamic = [chance.random() < 0.4 for _ in self.sizes]
        self.stages = [Stage("a", [(size, chance.randint(2, 6)) for size in range(self.rank)])]
        for number in range(chance.randint(1, 4)):
            self.stages.append(self.next_stage(f"s{number}", chance.random() < 0.15))
        self.stages.append(self.next_stage("out", False))

    def pick(self, *options):
        return self.chance.choice(options)

    def next_stage(self, name: str, is_reduced: bool) -> Stage:
        fullest = [stage for stage in self.stages if len(stage.extents) == self.rank][-1]
        extents = [(size, max(more - self.pick(0, 0, 1, 2), 0)) for size, more in fullest.extents]
        return Stage(name, extents[:-1] if is_reduced and self.rank > 1 else extents)

    def extent(self, extent: tuple) -> str:
        size, more = extent
        return f"(n{size} + {more})" if self.is_dynamic[size] else str(self.sizes[size] + more)

    def type(self, stage: Stage) -> str:
        extents = ["?" if self.is_dynamic[e[0]] else self.extent(e) for e in stage.extents]
        return f"[{self.element}; {', '.join(extents)}]"

    def tabulate(self, stage: Stage, body: str) -> str:
        extents = "".join(f"{self.extent(e)} as u64, " for e in stage.extents
                          if self.is_dynamic[e[0]])
        return f"array::tabulate<{self.type(stage)}>({extents}|{', '.join(stage.counters)}| {body})"

    def odd_subscript(self, x: str, end: str) -> str:
        near = f"{x} + {self.chance.randint(0, 5)} - 2"
        return self.pick(
            *(f"math::clamp({wild}, 0, {end} - 1)" for wild in (
                near, near, near, f"2 * {near}", f"({near}) / 2", f"{x} + d", f"{end} - 2 - {x}",
                f"math::abs({x} - 2)", f"{x} * d", f"({x} >> 1) + ({x} & 1)",
                f"{x} + (a[{', '.join('0' * self.rank)}] as i64) % 2")),
            f"({x} + 1) % {end}", "0", f"{end} - 1",
            f"math::min(if {x} == 0 {{ 0 }} else {{ {x} - 1 }}, {end} - 1)",
            f"if {x} + 2 < {end} {{ {x} + 2 }} else {{ {end} - 1 }}")

    def load(self, stage: Stage, source: Stage, inner: tuple) -> str:
        """`inner` is the counter of a sum around the load, and the dimension that it moves in."""
        subscripts, tests = [], []
        for dimension, extent in enumerate(source.extents):
            end = self.extent(extent)
            is_own = dimension < len(stage.extents) and self.chance.random() < 0.95
            x = stage.counters[dimension] if is_own else self.pick(*stage.counters)
            room = extent[1] - stage.extents[dimension][1] if is_own else -1
            if inner[1:] == (dimension,):
                subscripts.append(f"math::clamp({x} + {inner[0]} - 1, 0, {end} - 1)"
                                  if dimension < len(stage.extents) else f"{inner[0]} % {end}")
            elif room >= 0 and self.chance.random() < 0.65:
                subscripts.append(f"{x} + {self.chance.randint(0, room)}")
            elif self.chance.random() < 0.25:
                subscripts.append(f"{x} + {self.chance.randint(0, 5)} - 3")
                tests.append(f"{subscripts[-1]} >= 0 && {subscripts[-1]} < {end}")
            else:
                subscripts.append(self.odd_subscript(x, end))
        load = f"{source.name}[{', '.join(subscripts)}]"
        return f"(if {' && '.join(tests)} {{ {load} }} else {{ s }})" if tests else load

    def term(self, stage: Stage, source: Stage) -> str:
        if self.chance.random() < 0.8 and len(stage.extents) >= len(source.extents):
            return self.load(stage, source, ())
        last = len(source.extents) - 1
        dimension = last if last >= len(stage.extents) else self.chance.randint(0, last)
        load = self.load(stage, source, (f"{stage.name}_k", dimension))
        end = self.pick("3", "2", "d", self.extent(source.extents[dimension]))
        return f"(for [sum = s] ({stage.name}_k in 0..{end}) {{ sum + {load} }})"

    def body(self, position: int) -> str:
        stage, earlier = self.stages[position], self.stages[:position]
        value = self.term(stage, earlier[-1])
        for _ in range(self.pick(0, 1, 1, 2, 3)):
            other = self.term(stage, self.pick(earlier[-1], *earlier))
            value = self.pick(f"({value} + {other})", f"({value} * s - {other})",
                              f"math::max({value}, {other})")
        return f"{value} / s" if self.chance.random() < 0.15 else value

    def text(self, name: str) -> str:
        first, *middle, last = self.stages
        sizes = "".join(f"    let n{size} = array::dim(a, {size}) as i64 - {more};\n"
                        for size, more in first.extents if self.is_dynamic[size])
        lets = "".join(f"    let {stage.name} = {self.tabulate(stage, self.body(position))};\n"
                       for position, stage in enumerate(middle, 1))
        return (f"#[transform_anchor]\nfn {name}(a: {self.type(first)}, s: {self.element}, d: i64)"
                f" -> {self.type(last)} {{\n{sizes}{lets}"
                f"    {self.tabulate(last, self.body(len(middle) + 1))}\n}}\n")

    def call(self, name: str) -> str:
        """Prints a line with a digest of every bit of the result."""
        first = self.stages[0]
        sizes = "".join(f"let n{size} = {count}; " for size, count in enumerate(self.sizes))
        mixed = " + ".join(f"{x} * {x} * {7 + 4 * i}" for i, x in enumerate(first.counters))
        is_float = self.element in FLOATS
        scale = " / 7.0" * is_float
        image = self.tabulate(first, f"(({mixed} + 3) % 101) as {self.element}{scale}")
        bits = "math::to_bits(v)" if is_float else "v"
        result = f"{name}({image}, 3 as {self.element}, {self.chance.randint(-2, 4)})"
        return (f'{{ {sizes}println!("{{}}", '
                f"array::fold({result}, 0 as u64, |h, v| h * 1000003 + {bits} as u64)) }};")


class Schedule:
    """Random steps for a pipeline. Each may fail by itself, and leaves a remark if it applies."""

    def __init__(self, pipeline: Pipeline, number: int) -> None:
        self.pipeline, self.number = pipeline, number
        self.chance, self.pick = pipeline.chance, pipeline.pick
        self.stages = pipeline.stages[1:]
        self.loops = {stage.name: stage.counters for stage in self.stages}  # From the outside in.

    def step(self, name: str, **handles: str) -> str:
        """`name` is the op's text, in which %x stands for the handle that the argument x names."""
        lookups = "".join(
            f'%{key} = transform.rrc.{"stage" if key == "stage" else "loop"} "{text}" in %f\n'
            for key, text in handles.items())
        kind = "store_at" if "store_at" in name else name.split()[0]
        return f"""transform.sequence %target : {OP} failures(suppress) {{
            ^bb0(%outer_root: {OP}):
            transform.sequence %f{self.number} : {OP} failures(propagate) {{
                ^bb0(%f: {OP}):
                {lookups} transform.rrc.{name}
                transform.debug.emit_remark_at %f, "applied {kind} {self.number}" : {OP}
            }} }}"""

    def tile(self, stage: Stage) -> str:
        counters = stage.counters[:self.chance.randint(1, len(stage.counters))]
        sizes = [self.pick(1, 2, 3, 4, 8) for _ in counters]
        self.loops[stage.name] = [f"{x}.tile" for x in counters] + stage.counters
        return self.step(f"tile %loop sizes {sizes}", loop=counters[0])

    def move(self, position: int) -> str:
        stage = self.stages[position].name
        if self.chance.random() < 0.25:
            return self.step("inline %stage", stage=stage)
        loops = self.loops[self.pick("out", "out", self.stages[position + 1].name)]
        depth = self.chance.randrange(len(loops))
        if self.chance.random() < 0.5:
            return self.step("compute_at %stage in %loop", stage=stage, loop=loops[depth])
        if depth == 0 or self.chance.random() < 0.3:
            return self.step("compute_at %stage in %loop store_at %f", stage=stage,
                             loop=loops[depth])
        return self.step("compute_at %stage in %loop store_at %outer", stage=stage,
                         loop=loops[depth], outer=self.pick(*loops[:depth]))

    def loop_step(self) -> str:
        loops = self.loops[self.pick(self.stages[-1], *self.stages).name]
        vectorize = f"vectorize %loop width {self.pick(2, 4, 8)}", loops[-1]
        name, loop = self.pick(
            vectorize, vectorize, ("parallel %loop", loops[0]), ("parallel %loop", loops[0]),
            *((name, self.pick(*loops)) for name in (
                "parallel %loop", "unroll_and_jam %loop factor 2", "distribute %loop",
                f"split %loop at {self.pick(1, 2, -1)}", "interchange %loop order [1, 0]")))
        return self.step(name, loop=loop)

    def text(self, symbol: str) -> str:
        steps = [self.tile(stage) for stage in self.stages
                 if self.chance.random() < (0.7 if stage.name == "out" else 0.08)]
        steps += [self.loop_step() for _ in range(self.pick(0, 0, 0, 1))]
        order = list(range(len(self.stages) - 1))[::-1]
        if self.chance.random() < 0.3:
            self.chance.shuffle(order)
        order += self.chance.sample(order, self.pick(0, 0, 0, 1))
        steps += [self.move(position) for position in order if self.chance.random() < 0.9]
        if self.chance.random() < 0.5:
            names = [stage.name for stage in self.stages[:-1]]
            first = self.chance.randrange(len(names))
            steps.append(self.step("fuse %stage", stage=", ".join(names[first:first + 2])))
        steps += [self.loop_step() for _ in range(self.chance.randint(0, 3))]
        return "\n".join([f"""%f{self.number} = transform.structured.match ops{{["func.func"]}}
            attributes {{sym_name = "{symbol}"}} in %target : ({OP}) -> {OP}""", *steps])
