"""Writes random MLIR modules from a seed.

A module's `@main() -> i64` is fully defined: no operation divides by zero, shifts too far or reads
outside a buffer, and every loop ends. Small constants, repeated operands and repeated conditions
are common, so that folds and patterns find work. Functions keep buffers on the stack, call each
other in cycles, and hold loops of blocks that a constant condition cuts off.
"""

import random
from contextlib import contextmanager
from typing import Callable, Iterator

WIDTHS = {"i1": 1, "i8": 8, "i32": 32, "i64": 64, "index": 64}
INTEGERS = ["i8", "i32", "i64", "index"]
VECTOR = "vector<4xi32>"
BUFFER = "memref<8xi32>"
TYPES = [*WIDTHS, "i32", "i32", "f32", "f64", VECTOR]
TOTAL_OPS = "addi addi subi subi muli andi ori xori maxsi maxui minsi minui".split()
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
INT_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()
FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "2.5", "-4.5", "0.1", "3.0", "1.0e30"]


class Function:
    """One function while it is written. `scope` holds the values that may be used, with types."""

    def __init__(self, rng: random.Random, callees: list) -> None:
        self.rng, self.callees = rng, callees
        self.lines, self.scope, self.counters = [], [], []
        self.count = self.depth = 0

    # ---- Values ----

    def fresh(self, prefix: str = "%v") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def emit(self, text: str) -> None:
        self.lines.append("  " * (self.depth + 1) + text)

    def declare(self, types: list) -> list:
        names = [self.fresh() for _ in types]
        self.scope += zip(names, types)
        return names

    def define(self, type_: str, text: str) -> str:
        name, = self.declare([type_])
        self.emit(f"{name} = {text}")
        return name

    def integer(self, type_: str, value: int) -> str:
        literal = f"dense<{value}>" if type_ == VECTOR else value
        return self.define(type_, f"arith.constant {literal} : {type_}")

    def constant(self, type_: str) -> str:
        if type_[0] == "f":
            return self.define(type_, f"arith.constant {self.rng.choice(FLOATS)} : {type_}")
        if type_ == "i1":
            return self.integer(type_, self.rng.randrange(2))
        limit = 1 << (WIDTHS.get(type_, 32) - 1)
        return self.integer(type_, self.rng.choice([0, 1, -1, 2, 3, -5, 7, limit - 1, -limit]))

    def pick(self, type_: str) -> str:
        known = [name for name, its_type in self.scope if its_type == type_]
        if not known or self.rng.random() < 0.15:
            return self.constant(type_)
        return self.rng.choice(known[-3:] if self.rng.random() < 0.6 else known)

    def picks(self, types: list) -> str:
        return ", ".join([self.pick(type_) for type_ in types])

    def passed(self, types: list) -> str:
        return f"{self.picks(types)} : {', '.join(types)}" if types else ""

    def some_types(self) -> list:
        return self.rng.choices(["i1", "i32", "i32", "index", "f32"], k=self.rng.randrange(4))

    def small(self, type_: str, mask: int) -> str:
        if self.rng.random() < 0.4:
            return self.integer(type_, self.rng.randrange(mask + 1))
        value, bits = self.pick(type_), self.integer(type_, mask)
        return self.define(type_, f"arith.andi {value}, {bits} : {type_}")

    # ---- Statements without regions ----

    def arithmetic(self) -> None:
        type_ = self.rng.choice(TYPES)
        names = "addf subf mulf divf maximumf minimumf".split() if type_[0] == "f" else TOTAL_OPS
        self.define(type_, f"arith.{self.rng.choice(names)} {self.picks([type_] * 2)} : {type_}")

    def division_or_shift(self) -> None:
        type_ = self.rng.choice(INTEGERS)
        name = self.rng.choice([*DIVISIONS, "shli", "shrsi", "shrui"])
        value, amount = self.pick(type_), self.small(type_, 7)
        if name in DIVISIONS:
            one = self.integer(type_, 1)
            amount = self.define(type_, f"arith.ori {amount}, {one} : {type_}")
        self.define(type_, f"arith.{name} {value}, {amount} : {type_}")

    def comparison(self) -> None:
        type_ = self.rng.choice([*WIDTHS, "f32"])
        is_float = type_ == "f32"
        name, predicates = ("cmpf", FLOAT_PREDICATES) if is_float else ("cmpi", INT_PREDICATES)
        operands = self.picks([type_] * 2)
        self.define("i1", f"arith.{name} {self.rng.choice(predicates)}, {operands} : {type_}")

    def choice(self) -> None:
        type_ = self.rng.choice(TYPES)
        self.define(type_, f"arith.select {self.picks(['i1', type_, type_])} : {type_}")

    def cast(self) -> None:
        source, target = self.rng.sample([*WIDTHS, "f32", "f64"], 2)
        if source[0] == "f":
            name, target = ("extf", "f64") if source == "f32" else ("truncf", "f32")
        elif target[0] == "f":
            name, source = self.rng.choice(["sitofp", "uitofp"]), source.replace("index", "i64")
        elif "index" in (source, target):
            name = self.rng.choice(["index_cast", "index_castui"])
        else:
            narrows = WIDTHS[source] > WIDTHS[target]
            name = "trunci" if narrows else self.rng.choice(["extsi", "extui"])
        self.define(target, f"arith.{name} {self.pick(source)} : {source} to {target}")

    def unary(self) -> None:
        name, type_ = self.rng.choice([
            ("arith.negf", "f32"), ("math.absf", "f64"), ("math.floor", "f32"),
            ("math.sqrt", "f64"),
            ("math.ctpop", "i32"), ("math.ctlz", "i8"), ("math.cttz", "i64")])
        self.define(type_, f"{name} {self.pick(type_)} : {type_}")

    def affine_expression(self, depth: int) -> str:
        if depth == 0:
            return self.rng.choice(["d0", "d1", "s0", "d0", str(self.rng.randrange(-4, 9))])
        left = self.affine_expression(depth - 1)
        operator = self.rng.choice(["+", "+", "-", "*", "floordiv", "ceildiv", "mod"])
        right = self.affine_expression(depth - 1) if operator in "+-" else self.rng.randrange(1, 7)
        return f"({left} {operator} {right})"

    def affine(self) -> None:
        name = self.rng.choice(["apply", "apply", "min", "max"])
        operands = [self.small("index", 63) for _ in range(3)]
        for _ in range(self.rng.randrange(1, 3)):
            count = 1 if name == "apply" else self.rng.randrange(1, 4)
            results = ", ".join(self.affine_expression(self.rng.randrange(4)) for _ in range(count))
            operands[0] = self.define(
                "index", f"affine.{name} affine_map<(d0, d1)[s0] -> ({results})>"
                f"({operands[0]}, {operands[1]})[{operands[2]}]")

    def digits(self) -> None:
        """Splits an index and joins some of its digits again, or the reverse."""
        sizes = self.rng.choices([1, 2, 3, 4], k=3)
        linear = self.small("index", 63)
        if self.rng.random() < 0.5:
            digits = ", ".join([linear, self.small("index", 1), self.small("index", 3)])
            linear = self.define(
                "index", f"affine.linearize_index disjoint [{digits}] by (2, 4) : index")
        names = self.declare(["index"] * 4)
        self.emit(f"{', '.join(names)} = affine.delinearize_index {linear} into "
                  f"({str(sizes)[1:-1]}) : index, index, index, index")
        first = self.rng.randrange(3)
        if self.rng.random() < 0.3:
            names[self.rng.randrange(4)] = self.small("index", 7)
        self.define("index", f"affine.linearize_index [{', '.join(names[first:])}] by "
                    f"({str(sizes[first:])[1:-1]}) : index")

    def over_counters(self, results: list, kind: str = "map", pattern: str = "{}") -> str:
        """A map or a set of random expressions, applied to counters of affine loops."""
        operands = [self.rng.choice(self.counters) if self.counters else self.integer("index", 5)
                    for _ in range(2)]
        body = ", ".join(pattern.format(self.affine_expression(depth)) for depth in results)
        return (f"affine_{kind}<(d0, d1)[s0] {'->' if kind == 'map' else ':'} ({body})>"
                f"({', '.join(operands)})[{self.integer('index', self.rng.randrange(9))}]")

    def affine_memory(self) -> None:
        position = self.define("index", f"affine.apply {self.over_counters([2])}")
        kind = self.rng.randrange(4)
        if kind == 0:
            self.define("i32", f"affine.load %buffer[{position} mod 8] : {BUFFER}")
        elif kind == 1:
            self.emit(f"affine.store {self.pick('i32')}, %buffer[{position} mod 8] : {BUFFER}")
        elif kind == 2:
            self.define(VECTOR,
                        f"affine.vector_load %buffer[{position} mod 5] : {BUFFER}, {VECTOR}")
        else:
            self.emit(f"affine.vector_store {self.pick(VECTOR)}, %buffer[{position} mod 5] : "
                      f"{BUFFER}, {VECTOR}")

    def memory(self) -> None:
        index = self.small("index", 7)
        if self.rng.random() < 0.6:
            self.define("i32", f"memref.load %buffer[{index}] : {BUFFER}")
        else:
            self.emit(f"memref.store {self.pick('i32')}, %buffer[{index}] : {BUFFER}")

    def lanes(self) -> None:
        vector, scalar, lane = self.pick(VECTOR), self.pick("i32"), self.rng.randrange(4)
        mask = self.rng.choices(range(8), k=4)
        self.define(*self.rng.choice([
            (VECTOR, f"vector.broadcast {scalar} : i32 to {VECTOR}"),
            (VECTOR, f"vector.insert {scalar}, {vector}[{lane}] : i32 into {VECTOR}"),
            (VECTOR, f"vector.shuffle {vector}, {self.pick(VECTOR)} {mask} : {VECTOR}, {VECTOR}"),
            ("i32", f"vector.extract {vector}[{lane}] : i32 from {VECTOR}"),
            ("i32", f"vector.reduction <add>, {vector} : {VECTOR} into i32")]))

    def tiles(self) -> None:
        """Takes a vector through two dimensions and back."""
        tile, first, second = "vector<2x2xi32>", self.fresh(), self.fresh()
        self.emit(f"{first} = vector.shape_cast {self.pick(VECTOR)} : {VECTOR} to {tile}")
        self.emit(f"{second} = " + self.rng.choice([
            f"vector.transpose {first}, [1, 0] : {tile} to {tile}",
            f"vector.insert {self.pick('i32')}, {first}[1, 0] : i32 into {tile}",
            f"arith.muli {first}, {first} : {tile}"]))
        self.define(*self.rng.choice([
            (VECTOR, f"vector.shape_cast {second} : {tile} to {VECTOR}"),
            ("i32", f"vector.extract {second}[{self.rng.randrange(2)}, 1] : i32 from {tile}")]))

    def structured(self) -> None:
        if self.rng.random() < 0.3:
            self.emit(f"linalg.add ins(%buffer, %buffer : {BUFFER}, {BUFFER}) "
                      f"outs(%buffer : {BUFFER})")

    def call(self) -> None:
        if self.callees and self.depth < 2:
            name, types = self.rng.choice(self.callees)
            self.define("i64",
                        f"func.call @{name}({', '.join(['%buffer', *map(self.pick, types)])})"
                        f" : ({', '.join([BUFFER, *types])}) -> i64")

    def stack_buffer(self) -> None:
        """Of a fixed or a run-time size. A loop of our own would take it anew on each trip."""
        if self.depth > 1:
            return
        index, scratch = self.small("index", 7), self.fresh()
        if self.rng.random() < 0.7:
            type_, sizes = BUFFER, ""
        else:
            eight = self.integer("index", 8)
            type_, sizes = "memref<?xi32>", self.define(
                "index", f"arith.addi {index}, {eight} : index")
        self.emit(f"{scratch} = memref.alloca({sizes}) : {type_}")
        self.emit(f"memref.store {self.pick('i32')}, {scratch}[{index}] : {type_}")
        self.rng.choice([self.call, self.memory])()
        self.define("i32", f"memref.load {scratch}[{index}] : {type_}")

    # ---- Statements with regions ----

    @contextmanager
    def nested(self) -> Iterator[None]:
        outer = list(self.scope)
        self.depth += 1
        yield
        self.depth -= 1
        self.scope = outer

    def region(self, arguments: list, types: list, dialect: str = "scf") -> None:
        with self.nested():
            self.scope += arguments
            self.statements(self.rng.randrange(5))
            self.emit(f"{dialect}.yield {self.passed(types)}")

    def with_results(self, types: list, write: Callable[[str], None]) -> None:
        """Calls write(the text that names the results), and then brings those into scope."""
        names = [self.fresh() for _ in types]
        write(f"{', '.join(names)} = " if names else "")
        self.emit("}")
        self.scope += zip(names, types)

    def conditional(self) -> None:
        types, condition = self.some_types(), self.pick("i1")

        def write(results: str) -> None:
            self.emit(f"{results}scf.if {condition} -> ({', '.join(types)}) {{")
            self.region([], types)
            if types or self.rng.random() < 0.5:
                self.emit("} else {")
                self.region([], types)
        self.with_results(types, write)

    def switch(self) -> None:
        types, selector = self.some_types(), self.small("index", 3)

        def write(results: str) -> None:
            arrow = f"-> {', '.join(types)}" if types else ""
            self.emit(f"{results}scf.index_switch {selector} {arrow} case 1 {{")
            self.region([], types)
            self.emit("} default {")
            self.region([], types)
        self.with_results(types, write)

    def counted_loop(self) -> None:
        types = self.some_types()
        lower, upper = self.small("index", 3), self.small("index", 7)
        step = self.integer("index", self.rng.randrange(1, 4))
        arguments = [(self.fresh(), type_) for type_ in ["index", *types]]
        inits = ", ".join([f"{name} = {self.pick(type_)}" for name, type_ in arguments[1:]])

        def write(results: str) -> None:
            self.emit(f"{results}scf.for {arguments[0][0]} = {lower} to {upper} step {step} "
                      f"iter_args({inits}) -> ({', '.join(types)}) {{")
            self.region(arguments, types)
        self.with_results(types, write)

    def affine_conditional(self) -> None:
        types = self.some_types()
        test = self.over_counters(self.rng.choice([[1], [0, 2]]), "set",
                                  self.rng.choice(["{} >= 2", "{} <= 3", "{} == 1"]))

        def write(results: str) -> None:
            self.emit(f"{results}affine.if {test} -> ({', '.join(types)}) {{")
            self.region([], types, "affine")
            self.emit("} else {")
            self.region([], types, "affine")
        self.with_results(types, write)

    def affine_loop(self) -> None:
        types = self.some_types()
        lower = self.rng.choice(["0", "2", "max " + self.over_counters([0, 1], "map", "{} mod 3")])
        upper = self.rng.choice(["1", "7", "min " + self.over_counters([0, 2], "map", "{} mod 9")])
        arguments = [(self.fresh(), type_) for type_ in ["index", *types]]
        inits = ", ".join([f"{name} = {self.pick(type_)}" for name, type_ in arguments[1:]])

        def write(results: str) -> None:
            self.emit(f"{results}affine.for {arguments[0][0]} = {lower} to {upper} step "
                      f"{self.rng.randrange(1, 4)} iter_args({inits}) -> ({', '.join(types)}) {{")
            self.counters.append(arguments[0][0])
            self.region(arguments, types, "affine")
            self.counters.pop()
        self.with_results(types, write)

    def affine_grid(self) -> None:
        """Its body only reads, so the order of its points cannot matter."""
        row, column = self.fresh(), self.fresh()
        kind = self.rng.choice(["addi", "muli", "ori", "andi"])

        def write(results: str) -> None:
            self.emit(f"{results}affine.parallel ({row}, {column}) = (0, 1) to "
                      f"({self.rng.randrange(4)}, min(6, {self.rng.choice([*self.counters, '4'])}))"
                      f' step (1, 2) reduce ("{kind}") -> i32 {{')
            with self.nested():
                self.define("i32", f"affine.load %buffer[{row} + {column}] : {BUFFER}")
                self.arithmetic()
                self.emit(f"affine.yield {self.passed(['i32'])}")
        self.with_results(["i32"], write)

    def counted_down(self, counter: str) -> tuple:
        one, zero = self.integer("i8", 1), self.integer("i8", 0)
        rest = self.define("i8", f"arith.subi {counter}, {one} : i8")
        return rest, self.define("i1", f"arith.cmpi sgt, {rest}, {zero} : i8")

    def while_loop(self) -> None:
        inputs, outputs = ["i8", *self.some_types()], ["i8", *self.some_types()]
        starts = [self.small("i8", 3), *map(self.pick, inputs[1:])]

        def write(results: str) -> None:
            with self.nested():
                names = self.declare(inputs)
                inits = ", ".join(f"{name} = {start}" for name, start in zip(names, starts))
                self.emit(f"{results}scf.while ({inits}) : ({', '.join(inputs)}) -> "
                          f"({', '.join(outputs)}) {{")
                rest, goes_on = self.counted_down(names[0])
                self.statements(self.rng.randrange(3))
                forwarded = ", ".join([rest, *map(self.pick, outputs[1:])])
                self.emit(f"scf.condition({goes_on}) {forwarded} : {', '.join(outputs)}")
            self.emit("} do {")
            with self.nested():
                counter = self.label(self.fresh("^b"), outputs)[0]
                self.statements(self.rng.randrange(3))
                yielded = ", ".join([counter, *map(self.pick, inputs[1:])])
                self.emit(f"scf.yield {yielded} : {', '.join(inputs)}")
        self.with_results(outputs, write)

    def statements(self, count: int) -> None:
        simple = [self.arithmetic] * 4 + [self.cast, self.comparison, self.memory] * 2 + [
            self.division_or_shift, self.choice, self.unary, self.affine, self.lanes, self.call,
            self.stack_buffer, self.digits, self.tiles, self.structured]
        simple += [self.affine_memory] * (1 + 3 * len(self.counters))
        compound = [self.conditional] * 3 + [
            self.counted_loop, self.while_loop, self.switch, self.affine_loop, self.affine_loop,
            self.affine_conditional, self.affine_grid]
        for _ in range(count):
            self.rng.choice(simple + compound if self.depth < 3 else simple)()

    # ---- Blocks ----

    def label(self, block: str, types: list) -> list:
        names = self.declare(types)
        self.emit(f"{block}({', '.join(f'{name}: {type_}' for name, type_ in zip(names, types))}):")
        return names

    def jump(self, block: str, types: list) -> str:
        return f"{block}({self.passed(types)})" if types else block

    def diamond(self) -> None:
        types = self.some_types()
        left, right, join = (self.fresh("^b") for _ in range(3))
        if self.rng.random() < 0.5:
            self.emit(f"cf.cond_br {self.pick('i1')}, {left}, {right}")
        else:
            self.emit(f"cf.switch {self.small('i32', 3)} : i32, "
                      f"[default: {left}, 1: {right}, 2: {self.jump(join, types)}]")
        for block in (left, right):
            with self.nested():
                self.label(block, [])
                self.statements(self.rng.randrange(3))
                self.emit(f"cf.br {self.jump(join, types)}")
        self.label(join, types)

    def cycle(self) -> None:
        types = ["i8", *self.some_types()]
        head, after = self.fresh("^b"), self.fresh("^b")
        starts = ", ".join([self.small("i8", 3), *map(self.pick, types[1:])])
        enter, outer = f"{head}({starts} : {', '.join(types)})", list(self.scope)
        may_skip = self.rng.random() < 0.5
        self.emit(f"cf.cond_br {self.constant('i1')}, {enter}, {after}" if may_skip
                  else f"cf.br {enter}")
        rest, goes_on = self.counted_down(self.label(head, types)[0])
        self.statements(3)
        if self.rng.random() < 0.5:
            latch = self.fresh("^b")
            self.emit(f"cf.cond_br {goes_on}, {latch}, {after}")
            with self.nested():
                self.label(latch, [])
                self.statements(2)
                again = ", ".join([rest, *map(self.pick, types[1:])])
                self.emit(f"cf.br {head}({again} : {', '.join(types)})")
        else:
            again = ", ".join([rest, *map(self.pick, types[1:])])
            self.emit(f"cf.cond_br {goes_on}, {head}({again} : {', '.join(types)}), {after}")
        if may_skip:
            self.scope = outer
        self.label(after, [])

    # ---- The result ----

    def as_i64(self, name: str, type_: str) -> str:
        if type_ == VECTOR:
            name = self.define("i32", f"vector.reduction <add>, {name} : {VECTOR} into i32")
            type_ = "i32"
        elif type_[0] == "f":  # The bits of a NaN are not defined.
            is_nan = self.define("i1", f"arith.cmpf uno, {name}, {name} : {type_}")
            zero = self.define(type_, f"arith.constant 0.0 : {type_}")
            name = self.define(type_, f"arith.select {is_nan}, {zero}, {name} : {type_}")
            bits = "i" + type_[1:]
            name, type_ = self.define(bits, f"arith.bitcast {name} : {type_} to {bits}"), bits
        cast = "index_cast" if type_ == "index" else "extsi"
        if type_ == "i64":
            return name
        return self.define("i64", f"arith.{cast} {name} : {type_} to i64")

    def return_digest(self, values: list) -> None:
        digest, factor = self.integer("i64", 1), self.integer("i64", 1000003)
        for name, type_ in values:
            scaled = self.define("i64", f"arith.muli {digest}, {factor} : i64")
            digest = self.define("i64", f"arith.addi {scaled}, {self.as_i64(name, type_)} : i64")
        self.emit(f"return {digest} : i64")

    def text(self, header: str) -> str:
        return "\n".join([f"func.func {header} -> i64 {{", *self.lines, "}", ""])


def random_function(rng: random.Random, name: str, types: list, callees: list) -> str:
    function = Function(rng, callees)
    arguments = [f"{value}: {type_}" for value, type_ in zip(function.declare(types), types)]
    for _ in range(rng.randrange(1, 4)):
        function.statements(rng.randrange(3, 9))
        rng.choice([function.diamond, function.cycle, function.arithmetic, function.conditional])()
    function.return_digest([value for value in function.scope if rng.random() < 0.4])
    visibility = rng.choice(["", "private ", "private "])
    return function.text(f"{visibility}@{name}({', '.join([f'%buffer: {BUFFER}', *arguments])})")


def recursive_function(rng: random.Random, name: str, group: list, callees: list) -> str:
    """Calls members of its group, each time with less fuel."""
    function = Function(rng, callees)
    fuel, _ = function.declare(["i8", "i32"])
    function.statements(2)
    rest, goes_on = function.counted_down(fuel)

    def write(results: str) -> None:
        function.emit(f"{results}scf.if {goes_on} -> (i64) {{")
        with function.nested():
            total = function.pick("i64")
            for member in rng.choices(group, k=rng.randrange(1, 4)):
                got = function.define("i64", f"func.call @{member}(%buffer, {rest}, "
                                      f"{function.pick('i32')}) : ({BUFFER}, i8, i32) -> i64")
                total = function.define("i64", f"arith.addi {total}, {got} : i64")
            function.emit(f"scf.yield {total} : i64")
        function.emit("} else {")
        function.region([], ["i64"])
    function.with_results(["i64"], write)
    function.return_digest(function.scope[-3:])
    return function.text(f"private @{name}(%buffer: {BUFFER}, %v1: i8, %v2: i32)")


def stack_hungry_functions(rng: random.Random) -> str:
    """`@trips` calls `@scratch` so often that a buffer taken on each trip overflows the stack."""
    size, extent = rng.choice([("", "4096"), ("%past", "?")])
    type_ = f"memref<{extent}xi64>"
    call = "%got = func.call @scratch(%i) : (index) -> i64\n%next = arith.addi %sum, %got : i64"
    loop = rng.choice([
        f"""%total = scf.for %i = %zero to %count step %one iter_args(%sum = %none) -> i64 {{
            {call}
            scf.yield %next : i64 }}
            return %total : i64""",
        f"""cf.br ^trip(%zero, %none : index, i64)
            ^trip(%i: index, %sum: i64):
            {call}
            %j = arith.addi %i, %one : index
            %more = arith.cmpi slt, %j, %count : index
            cf.cond_br %more, ^trip(%j, %next : index, i64), ^done
            ^done:
            return %next : i64"""])
    return f"""func.func private @scratch(%i: index) -> i64 {{
        %size = arith.constant 4096 : index
        %slot = arith.remui %i, %size : index
        %past = arith.addi %slot, %size : index
        %cells = memref.alloca({size}) : {type_}
        %value = arith.index_cast %i : index to i64
        memref.store %value, %cells[%slot] : {type_}
        %got = memref.load %cells[%slot] : {type_}
        return %got : i64 }}
        func.func private @trips() -> i64 {{
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %count = arith.constant {rng.randrange(1000, 2000)} : index
        %none = arith.constant 0 : i64
        {loop} }}
"""


def random_module(seed: int, function_count: int = 8) -> str:
    rng = random.Random(seed)
    signatures = [(f"f{number}", rng.choices(TYPES, k=4)) for number in range(function_count)]
    functions = [random_function(rng, name, types, signatures[:min(number, 2)])
                 for number, (name, types) in enumerate(signatures)]
    group = [f"r{number}" for number in range(rng.randrange(1, 5))]
    functions += [recursive_function(rng, name, group, signatures[:1]) for name in group]
    functions.append(stack_hungry_functions(rng))

    main = Function(rng, [])
    main.emit(f"%buffer = memref.get_global @buffer : {BUFFER}")
    for signature in signatures + rng.sample(signatures, function_count // 2):
        main.statements(2)
        main.callees = [signature]
        main.call()
    main.define("i64", "func.call @trips() : () -> i64")
    main.define("i64", f"func.call @r0(%buffer, {main.integer('i8', 3)}, {main.pick('i32')}) : "
                f"({BUFFER}, i8, i32) -> i64")
    for cell in range(8):
        main.define("i32", f"memref.load %buffer[{main.integer('index', cell)}] : {BUFFER}")
    main.return_digest(list(main.scope))
    contents = [rng.randrange(-50, 50) for _ in range(8)]
    return "".join([f'memref.global "private" @buffer : {BUFFER} = dense<{contents}>\n',
                    *functions, main.text("@main()")])
