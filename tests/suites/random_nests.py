"""Makes random loop nests, as MLIR text, for the property test of schedules.

A kernel takes two 32x32 buffers, which its caller may make overlap, two numbers that serve as
run-time bounds, and a step that is 1 or 2^61. Every loop runs at most 7 times and every subscript
is in bounds, whatever the order of the iterations.
"""

import random
from dataclasses import dataclass, field

SIDE = 32
GRID = f"memref<{SIDE}x{SIDE}xi64>"
SIGNATURE = f"({GRID}, {GRID}, index, index, index) -> i64"
BINS = "memref<2xi64>"
WIDTHS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}

PRELUDE = f"""
memref.global "private" @clock : memref<i64> = dense<0>
func.func private @putchar(i32) -> i32
func.func private @mix(%a: i64, %b: i64) -> i64 {{
  %k = arith.constant 1000003 : i64
  %p = arith.muli %a, %k : i64
  %s = arith.addi %p, %b : i64
  return %s : i64
}}
func.func private @tick() -> i64 {{
  %clock = memref.get_global @clock : memref<i64>
  %one = arith.constant 1 : i64
  %now = memref.load %clock[] : memref<i64>
  %next = arith.addi %now, %one : i64
  memref.store %next, %clock[] : memref<i64>
  return %now : i64
}}
func.func private @via_stack(%v: i64, %i: index) -> i64 {{
  %cells = memref.alloca() : memref<32xi64>
  memref.store %v, %cells[%i] : memref<32xi64>
  %r = memref.load %cells[%i] : memref<32xi64>
  return %r : i64
}}
func.func private @stir(%m: {GRID}, %i: index, %v: i64) {{
  %old = memref.load %m[%i, %i] : {GRID}
  %new = func.call @mix(%old, %v) : (i64, i64) -> i64
  memref.store %new, %m[%i, %i] : {GRID}
  return
}}
// Digests a buffer, fills it afresh, and resets the clock.
func.func private @renew(%m: {GRID}, %seed: i64, %start: i64) -> i64 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %side = arith.constant {SIDE} : index
  %r:2 = scf.for %i = %c0 to %side step %c1 iter_args(%a = %start, %x = %seed) -> (i64, i64) {{
    %s:2 = scf.for %j = %c0 to %side step %c1 iter_args(%b = %a, %y = %x) -> (i64, i64) {{
      %old = memref.load %m[%i, %j] : {GRID}
      %c = func.call @mix(%b, %old) : (i64, i64) -> i64
      %z = func.call @mix(%y, %seed) : (i64, i64) -> i64
      memref.store %z, %m[%i, %j] : {GRID}
      scf.yield %c, %z : i64, i64
    }}
    scf.yield %s#0, %s#1 : i64, i64
  }}
  %clock = memref.get_global @clock : memref<i64>
  memref.store %seed, %clock[] : memref<i64>
  return %r#0 : i64
}}
"""


@dataclass
class View:
    name: str
    type: str
    shape: tuple


@dataclass
class Loop:
    kind: str
    bounds: tuple
    is_unsigned: bool = False
    is_plain: bool = False  # Its variable is an index from 0 to 7.
    may_wrap: bool = False  # Eight times its variable is at most 16, perhaps by wrapping.


@dataclass
class Scope:
    """What the code at some point may use."""
    positions: list = field(default_factory=list)  # Indices from 0 to 7.
    values: list = field(default_factory=list)  # Of type i64.
    unentered: list = field(default_factory=list)  # (loop, variable) pairs that await enter().
    wrapping: dict = field(default_factory=dict)  # A subscript that may stand for a position.

    def inner(self) -> "Scope":
        return Scope(list(self.positions), list(self.values), list(self.unentered),
                     dict(self.wrapping))


class Kernel:
    """One function's body. Constants go to its start, as after canonicalization."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines: list = []
        self.constants: dict = {}
        self.count = 0
        self.may_wrap = False
        self.is_tame = self.maybe(0.5)  # Few hazards, so that more rewrites are legal.
        self.views = [View("%a", GRID, (SIDE, SIDE)), View("%b", GRID, (SIDE, SIDE))]
        # How statements update a histogram, if there is one.
        self.bin_update = chance.choice(["", "", "", "addi", "subi", "maxsi"])

    def maybe(self, probability: float) -> bool:
        return self.chance.random() < probability

    def hazard(self, probability: float) -> bool:
        return self.maybe(probability / 6 if self.is_tame else probability)

    def name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text: str) -> str:
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def constant(self, value: int, kind: str = "index") -> str:
        if kind in WIDTHS:
            value = (value + 2 ** (WIDTHS[kind] - 1)) % 2 ** WIDTHS[kind] - 2 ** (WIDTHS[kind] - 1)
        return self.constants.setdefault((value, kind), f"%k{len(self.constants)}")

    def binary(self, op: str, a: str, b: str, kind: str = "index") -> str:
        return self.emit(f"arith.{op} {a}, {b} : {kind}")

    def cast(self, value: str, source: str, target: str) -> str:
        if source == target:
            return value
        return self.emit(f"arith.index_cast {value} : {source} to {target}")

    def add_view(self) -> None:
        source = self.chance.choice(["%a", "%b"])
        row, column = self.chance.randrange(3), self.chance.randrange(3)
        window = f"memref<29x29xi64, strided<[32, 1], offset: {row * SIDE + column}>>"
        turned = "memref<32x32xi64, strided<[1, 32]>>"
        less = self.emit("arith.cmpi slt, %n, %m : index")
        text, kind, shape = self.chance.choice([
            (f"memref.subview {source}[{row}, {column}][29, 29][1, 1] : {GRID} to", window,
             (29, 29)),
            (f"memref.cast {source} : {GRID} to", "memref<?x?xi64>", (SIDE, SIDE)),
            (f"memref.collapse_shape {source} [[0, 1]] : {GRID} into", "memref<1024xi64>", (1024,)),
            (f"memref.transpose {source} (i, j) -> (j, i) : {GRID} to", turned, (SIDE, SIDE)),
            (f"arith.select {less}, %a, %b :", GRID, (SIDE, SIDE)),
        ])
        self.views.append(View(self.emit(f"{text} {kind}"), kind, shape))

    def subscript(self, scope: Scope, natural: int) -> str:
        """From 0 to 28. Most often it is close to the variable of the loop at depth `natural`."""
        if not scope.positions:
            return self.constant(self.chance.randrange(3))
        result = scope.positions[min(natural, len(scope.positions) - 1)]
        if result in scope.wrapping:
            return scope.wrapping[result]
        if self.hazard(0.25):
            result = self.chance.choice(scope.positions)
        if self.hazard(0.3):
            other = self.chance.choice(scope.positions)
            return self.odd_subscript(result, other)
        if self.maybe(0.6) if scope.wrapping else self.hazard(0.6):
            result = self.binary("addi", result, self.constant(self.chance.randrange(1, 4)))
        return result

    def odd_subscript(self, first: str, second: str) -> str:
        small = self.constant(self.chance.randrange(2, 4))
        kind = self.chance.randrange(7)
        if kind == 0:
            return self.binary("subi", self.constant(9), first)
        if kind == 1:
            return self.binary("addi", self.binary("muli", first, small), second)
        if kind == 2:
            op = self.chance.choice(["remui", "divui", "remsi", "minsi"])
            return self.binary(op, first, small)
        if kind == 3:
            return self.binary("remui", self.binary("muli", first, second), self.constant(5))
        if kind == 4:  # Wraps in three bits.
            narrow = self.cast(first, "index", "i3")
            narrow = self.binary("muli", narrow, self.constant(2, "i3"), "i3")
            return self.emit(f"arith.index_castui {narrow} : i3 to index")
        if kind == 5:
            return self.emit(
                f"affine.apply affine_map<(i, j) -> (i floordiv 2 + j)>({first}, {second})")
        return small

    def element(self, scope: Scope, view: View) -> str:
        row, column = self.subscript(scope, 0), self.subscript(scope, 1)
        if len(view.shape) == 2:
            return f"{view.name}[{row}, {column}] : {view.type}"
        pitch = self.constant(self.chance.choice([4, 8, SIDE]))
        if self.maybe(0.3):
            pitch = self.binary("maxsi", "%n", self.constant(0))
        flat = self.binary("addi", self.binary("muli", row, pitch), column)
        return f"{view.name}[{flat}] : {view.type}"

    def bin(self, index: str) -> str:
        return f"%bins[{index}] : {BINS}"

    def window(self, scope: Scope) -> str:
        """An element of a view that moves with the loops."""
        kind = "memref<2x2xi64, strided<[32, 2], offset: ?>>"
        corner = f"{self.subscript(scope, 0)}, {self.subscript(scope, 1)}"
        view = self.emit(f"memref.subview %a[{corner}][2, 2][1, 2] : {GRID} to {kind}")
        row, column = (self.constant(self.chance.randrange(2)) for _ in range(2))
        return f"{view}[{row}, {column}] : {kind}"

    def through_scratch(self, value: str) -> str:
        cell = self.emit("memref.alloca() : memref<i64>")
        self.lines.append(f"memref.store {value}, {cell}[] : memref<i64>")
        return self.emit(f"memref.load {cell}[] : memref<i64>")

    def operand(self, scope: Scope) -> str:
        if self.maybe(0.3):
            value = self.chance.choice(scope.values)
            return self.through_scratch(value) if self.maybe(0.1) else value
        if self.hazard(0.1):
            return self.emit(f"memref.load {self.window(scope)}")
        if self.hazard(0.1):
            pair = self.emit(f"vector.load {self.element(scope, self.views[0])}, vector<2xi64>")
            return self.emit(f"vector.reduction <add>, {pair} : vector<2xi64> into i64")
        view = self.views[1] if self.is_tame and self.maybe(0.7) else self.chance.choice(self.views)
        return self.emit(f"memref.load {self.element(scope, view)}")

    def divide_if_safe(self, scope: Scope, dividend: str) -> str:
        """The divisor is 0 in some iterations, or in all."""
        divisor = self.cast(self.chance.choice([*scope.positions, "%n", "%m"]), "index", "i64")
        is_safe = self.emit(f"arith.cmpi sgt, {divisor}, {self.constant(0, 'i64')} : i64")
        result = self.emit(f"scf.if {is_safe} -> (i64) {{")
        op = self.chance.choice(["divsi", "divui", "remsi", "remui"])
        quotient = self.binary(op, dividend, divisor, "i64")
        self.lines += [f"scf.yield {quotient} : i64", "} else {",
                       f"scf.yield {dividend} : i64", "}"]
        return result

    def term(self, scope: Scope) -> str:
        if self.hazard(0.08):
            return self.emit("func.call @tick() : () -> i64")
        a, b = self.operand(scope), self.chance.choice(scope.values)
        if self.maybe(0.08):
            a = self.divide_if_safe(scope, a)
        if self.maybe(0.05):
            a = self.emit(f"func.call @via_stack({a}, {self.subscript(scope, 1)}) "
                          ": (i64, index) -> i64")
        if self.maybe(0.15):
            return self.emit(f"func.call @mix({a}, {b}) : (i64, i64) -> i64")
        return self.binary("xori", self.binary("muli", a, self.constant(3, "i64"), "i64"), b, "i64")

    def statement(self, scope: Scope) -> None:
        value = self.term(scope)
        if self.hazard(0.08):
            self.lines.append(f"func.call @stir(%a, {self.subscript(scope, 0)}, {value}) "
                              f": ({GRID}, index, i64) -> ()")
            return
        is_conditional = self.maybe(0.15)
        if is_conditional:
            column = self.subscript(scope, 1)
            test = self.emit(f"arith.cmpi slt, {column}, {self.constant(3)} : index")
            self.lines.append(f"scf.if {test} {{")
        view = self.views[0] if self.is_tame else self.chance.choice(self.views)
        place = self.window(scope) if self.hazard(0.1) else self.element(scope, view)
        if self.bin_update and self.maybe(0.6):
            place = self.bin(self.binary("remui", self.subscript(scope, 1), self.constant(2)))
            value = self.binary(self.bin_update, self.emit(f"memref.load {place}"), value, "i64")
        self.lines.append(f"memref.store {value}, {place}")
        if is_conditional:
            self.lines.append("}")

    def plain_loop(self, scope: Scope) -> Loop:
        lower = self.constant(self.chance.choice([0, 0, 0, 1, 2]))
        upper = self.constant(self.chance.choice([0, 1, 4, 5, 6, 6, 7, 7]))
        if self.maybe(0.3):
            upper = self.chance.choice(["%n", "%m"])
        elif scope.positions and self.hazard(0.1):
            upper = self.chance.choice(scope.positions)
        step = self.constant(self.chance.choice([1, 1, 1, 2, 3]))
        return Loop("index", (lower, upper, step), is_plain=True)

    def wild_loop(self) -> Loop:
        """Its bounds lie anywhere in its type, as long as the last step does not wrap."""
        kind, is_unsigned = self.chance.choice(list(WIDTHS)), self.maybe(0.3)
        span = 2 ** WIDTHS[kind]
        least = 0 if is_unsigned else -span // 2
        step = self.chance.choice([1, 2, 3, span // 16, span // 10])
        room = span - 9 * step
        offset = self.chance.choice([0, room - 1, room // 2, self.chance.randrange(room)])
        start = least + step + offset
        lower, stride = self.constant(start, kind), self.constant(step, kind)
        short = self.chance.randrange(step)
        upper = self.constant(start + self.chance.randrange(8) * step - short, kind)
        if self.maybe(0.5):  # From one step below `lower` to seven above.
            trips = self.cast(self.binary("maxsi", "%n", self.constant(-1)), "index", kind)
            upper = self.binary("addi", lower, self.binary("muli", trips, stride, kind), kind)
        if self.maybe(0.25):
            zero = self.cast(self.binary("minui", "%m", self.constant(0)), "index", kind)
            lower = self.binary("addi", lower, zero, kind)
            stride = self.binary("addi", stride, zero, kind)
        return Loop(kind, (lower, upper, stride), is_unsigned)

    def wrapping_loop(self) -> Loop:
        self.may_wrap = True
        step = "%s"
        if self.maybe(0.5):  # No test at the start of the function can know this one.
            cell = self.emit("memref.alloca() : memref<index>")
            self.lines.append(f"memref.store %s, {cell}[] : memref<index>")
            step = self.emit(f"memref.load {cell}[] : memref<index>")
        upper = self.binary("muli", step, self.constant(self.chance.choice([2, 3])))
        return Loop("index", (self.constant(0), upper, step), may_wrap=True)

    def enter(self, loop: Loop, variable: str, scope: Scope) -> None:
        position = variable
        if not loop.is_plain:
            offset = self.binary("subi", variable, loop.bounds[0], loop.kind)
            position = self.cast(self.binary("divui", offset, loop.bounds[2], loop.kind), loop.kind,
                                 "index")
        scope.positions.append(position)
        if loop.may_wrap:
            scope.wrapping[position] = self.emit(self.chance.choice([
                f"arith.muli {variable}, {self.constant(8)} : index",
                f"arith.shli {variable}, {self.constant(3)} : index"]))
        if loop.kind in ("index", "i64"):
            scope.values.append(self.cast(variable, loop.kind, "i64"))
        else:
            scope.values.append(self.emit(f"arith.extsi {variable} : {loop.kind} to i64"))

    def gather(self, total: str, scope: Scope, combiner: str) -> str:
        term = self.term(scope)
        if combiner == "hash":
            return self.emit(f"func.call @mix({total}, {term}) : (i64, i64) -> i64")
        if combiner == "float":
            rounded = [self.emit(f"arith.sitofp {v} : i64 to f32") for v in (total, term)]
            return self.emit(f"arith.bitcast {self.widen(self.binary('addf', *rounded, 'f32'))} "
                             ": f64 to i64")
        result = self.binary(combiner, total, term, "i64")
        if self.hazard(0.1):  # A partial result is seen.
            scope.values.append(result)
        return result

    def widen(self, value: str) -> str:
        return self.emit(f"arith.extf {value} : f32 to f64")

    def sliding_window(self, loop: Loop, outer: Scope, total: str, mark: str) -> str:
        """A loop that yields new values, older carried ones, its counter and invariants."""
        variable, result = self.name(), self.name()
        carried = [self.name() for _ in range(self.chance.randint(3, 5))]
        starts = [total, *(self.constant(i, "i64") for i in range(1, len(carried)))]
        kinds = ", ".join(["i64"] * len(carried))
        self.lines.append(
            f"{result}:{len(carried)} = scf.for {variable} = {loop.bounds[0]} to {loop.bounds[1]} "
            f"step {loop.bounds[2]} iter_args("
            + ", ".join(f"{name} = {start}" for name, start in zip(carried, starts))
            + f") -> ({kinds}) " + ("{" if loop.kind == "index" else f": {loop.kind} {{"))
        scope = outer.inner()
        for entered in [*scope.unentered, (loop, variable)]:
            self.enter(*entered, scope)
        scope.unentered = []
        fresh = self.term(scope)
        sources = [fresh, scope.values[-1], scope.values[0], *carried]
        handed = [self.chance.choice([before, before, self.chance.choice(sources)])
                  for before in [fresh, *carried[1:-1]]]
        product = self.binary("muli", *self.chance.sample(carried[1:], 2), "i64")
        scope.values.append(product)
        if self.maybe(0.3):
            self.statement(scope)
        handed.insert(0, self.binary("addi", carried[0], product, "i64"))
        self.lines += [f"scf.yield {', '.join(handed)} : {kinds}", "}" + mark]
        for i in range(len(carried)):
            total = self.emit(f"func.call @mix({total}, {result}#{i}) : (i64, i64) -> i64")
        return total

    def nest(self, loops: list, outer: Scope, total: str, combiner: str, mark: str = "") -> str:
        """Returns the total afterwards. With no combiner, nothing is carried."""
        loop = loops[0] or self.plain_loop(outer)
        if combiner and len(loops) == 1 and not loop.is_unsigned and self.maybe(0.25):
            return self.sliding_window(loop, outer, total, mark)
        variable, carried, result = self.name(), self.name(), self.name()
        lower, upper, step = loop.bounds
        self.lines.append(
            f"{result + ' = ' if combiner else ''}scf.for {'unsigned ' * loop.is_unsigned}"
            f"{variable} = {lower} to {upper} step {step} "
            + (f"iter_args({carried} = {total}) -> (i64) " if combiner else "")
            + ("{" if loop.kind == "index" else f": {loop.kind} {{"))
        scope = outer.inner()
        carried = self.body(loops, scope, (loop, variable), carried, combiner)
        if combiner:
            self.lines.append(f"scf.yield {carried} : i64")
        self.lines.append("}" + mark)
        return result if combiner else total

    def body(self, loops: list, scope: Scope, entered: tuple, total: str, combiner: str) -> str:
        scope.unentered.append(entered)
        if len(loops) > 1 and self.maybe(0.4):  # A perfect nest.
            return self.nest(loops[1:], scope, total, combiner)
        while scope.unentered:
            self.enter(*scope.unentered.pop(0), scope)
        if len(loops) == 1:
            for _ in range(self.chance.choice([0 if combiner else 1, 1, 1, 2])):
                self.statement(scope)
            return self.gather(total, scope, combiner) if combiner else total
        if self.maybe(0.15):
            self.statement(scope)
        if self.maybe(0.25):  # The inner loop has a total of its own.
            own = self.nest(loops[1:], scope, self.chance.choice(scope.values), "hash")
            scope.values = [own]
            self.statement(scope)
            return self.gather(total, scope, combiner) if combiner else total
        total = self.nest(loops[1:], scope, total, combiner)
        if self.maybe(0.1):
            total = self.nest(loops[1:], scope, total, combiner)
        if self.maybe(0.15):
            self.statement(scope)
        return total

    def text(self) -> str:
        for _ in range(self.chance.randrange(1 if self.is_tame else 3) + self.maybe(0.2)):
            self.add_view()
        scope = Scope(values=[self.constant(17, "i64")])
        bins = [self.bin(self.constant(index)) for index in range(2 if self.bin_update else 0)]
        self.lines += [f"%bins = memref.alloca() : {BINS}"] * bool(bins)
        self.lines += [f"memref.store {scope.values[0]}, {place}" for place in bins]
        first = (self.wild_loop() if self.maybe(0.25) else
                 self.wrapping_loop() if self.maybe(0.15) else self.plain_loop(scope))
        results = []
        for _ in range(self.chance.choice([1, 1, 2])):
            inner = [self.wild_loop() if self.maybe(0.15) else None
                     for _ in range(self.chance.choice([0, 1, 1, 1, 2]))]
            combiner = self.chance.choice(
                [""] * 7 + ["addi", "addi", "subi", "maxsi", "xori", "muli", "hash", "float"])
            results.append(self.nest([first] + inner, scope, scope.values[0], combiner, " {top}"))
            if self.hazard(0.3):
                self.statement(scope)
        total = self.emit(f"func.call @mix({results[0]}, {results[-1]}) : (i64, i64) -> i64")
        for place in bins:
            count = self.emit(f"memref.load {place}")
            total = self.emit(f"func.call @mix({total}, {count}) : (i64, i64) -> i64")
        constants = [f"{name} = arith.constant {value} : {kind}"
                     for (value, kind), name in self.constants.items()]
        return "\n".join([*constants, *self.lines, f"return {total} : i64"])
