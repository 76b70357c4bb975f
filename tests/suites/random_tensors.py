"""Random programs on tensors, in which values are updated, sliced, carried through loops and calls,
and then read again. `@main` returns a hash of all that the program has looked at."""

import random
import sys
from contextlib import contextmanager

WHOLE, HALF, SQUARE = "tensor<8xi32>", "tensor<4xi32>", "tensor<2x2xi32>"
OPEN = "tensor<?xi32>"  # Always of four elements.
VARYING = "tensor<? x i32>"  # The same type, but of at least two elements.
GRID, UNRANKED = "tensor<2x4xi32>", "tensor<*xi32>"
ROWS = [WHOLE, HALF, OPEN, VARYING]
LENGTH = {WHOLE: 8, HALF: 4, OPEN: 4, VARYING: 2}  # At least.
PRELUDE = """
memref.global "private" @hash : memref<i64> = dense<1>
func.func private @note(%x: i32) {
  %cell = memref.get_global @hash : memref<i64>
  %old = memref.load %cell[] : memref<i64>
  %prime = arith.constant 1000003 : i64
  %scaled = arith.muli %old, %prime : i64
  %wide = arith.extsi %x : i32 to i64
  %new = arith.addi %scaled, %wide : i64
  memref.store %new, %cell[] : memref<i64>
  return
}
// Differs from call to call, so that no branch on it can be folded.
func.func private @draw(%bound: index) -> index {
  %seven = arith.constant 7 : i32
  func.call @note(%seven) : (i32) -> ()
  %cell = memref.get_global @hash : memref<i64>
  %hash = memref.load %cell[] : memref<i64>
  %shift = arith.constant 20 : i64
  %bits = arith.shrui %hash, %shift : i64
  %number = arith.index_cast %bits : i64 to index
  %small = arith.remui %number, %bound : index
  return %small : index
}
"""


def typed(values):
    """`%a, %b : t, u`"""
    return ", ".join(name for name, _ in values) + " : " + ", ".join(kind for _, kind in values)


class Program:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines, self.tensors, self.empties, self.functions = [], [], [], []
        self.count = self.depth = 0

    # ---- Values ----

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def let(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def define(self, kind, text):
        self.tensors.append((self.let(text), kind))
        return self.tensors[-1][0]

    def begin(self, kinds, text):
        """Starts an op with several results, which the caller adds to the tensors after it."""
        results = [(self.name(), kind) for kind in kinds]
        self.lines.append(", ".join(name for name, _ in results) + " = " + text)
        return results

    def index(self, number):
        return self.let(f"arith.constant {number} : index")

    def below(self, bound):
        if self.rng.random() < 0.5:
            return self.index(self.rng.randrange(bound))
        return self.let(f"func.call @draw({self.index(bound)}) : (index) -> index")

    def flag(self):
        return self.let(f"arith.cmpi eq, {self.below(2)}, {self.index(0)} : index")

    def scalar(self):
        return self.let(f"arith.constant {self.rng.randrange(1, 1000)} : i32")

    def pick(self, kind):
        known = [name for name, its in self.tensors if its == kind]
        if not known:
            return self.fresh(kind)
        return self.rng.choice(known[-2:] if self.rng.random() < 0.6 else known)

    def picks(self, kinds):
        return [(self.pick(kind), kind) for kind in kinds]

    def kinds(self):
        return self.rng.choices([WHOLE, WHOLE, HALF, HALF, OPEN, VARYING], k=self.rng.randint(1, 3))

    def scratch(self, kind):
        """A tensor to overwrite. Empty ones are shared, as they are after CSE."""
        known = [name for name, its in self.empties if its == kind]
        if kind == VARYING or self.rng.random() < 0.5:
            return self.pick(kind)
        if known and self.rng.random() < 0.7:
            return self.rng.choice(known)
        size = self.index(4) if kind == OPEN else ""
        self.empties.append((self.let(f"tensor.empty({size}) : {kind}"), kind))
        return self.empties[-1][0]

    def fresh(self, kind):
        if kind == OPEN:
            return self.define(OPEN, f"tensor.cast {self.fresh(HALF)} : {HALF} to {OPEN}")
        if kind == VARYING:
            size = self.let(f"arith.addi {self.below(5)}, {self.index(2)} : index")
            return self.define(kind, f"tensor.extract_slice {self.pick(WHOLE)}[{self.below(3)}] "
                                     f"[{size}] [1] : {WHOLE} to {kind}")
        if kind == SQUARE:
            return self.define(SQUARE, f"tensor.expand_shape {self.pick(HALF)} [[0, 1]] "
                                       f"output_shape [2, 2] : {HALF} into {SQUARE}")
        if self.rng.random() < 0.4:
            numbers = [self.rng.randrange(100) for _ in range(LENGTH[kind])]
            return self.define(kind, f"arith.constant dense<{numbers}> : {kind}")
        scalars = ", ".join(self.scalar() for _ in range(LENGTH[kind]))
        return self.define(kind, f"tensor.from_elements {scalars} : {kind}")

    @contextmanager
    def region(self, arguments=()):
        known, empty = len(self.tensors), len(self.empties)
        self.tensors += arguments
        self.depth += 1
        yield
        self.depth -= 1
        del self.tensors[known:], self.empties[empty:]

    def finish(self, terminator, kinds, own=()):
        """Ends a region. Each of `own` is mostly updated and handed on in its place."""
        self.statements(self.rng.randint(0, 4))
        values = [(self.update(*mine), mine[1]) if mine and self.rng.random() < 0.6 else
                  (self.pick(kind), kind) for kind, mine in zip(kinds, own or [None] * len(kinds))]
        self.lines.append(f"{terminator} {typed(values)}")

    # ---- Reads ----

    def element(self, tensor, kind, position):
        return self.let(f"tensor.extract {tensor}[{position}] : {kind}")

    def length(self, tensor, kind):
        return self.let(f"tensor.dim {tensor}, {self.index(0)} : {kind}")

    def look(self, tensor=None, kind=None):
        kind = kind or self.rng.choice(ROWS)
        tensor, counter = tensor or self.pick(kind), self.name()
        bounds = self.index(0), self.length(tensor, kind), self.index(1)
        self.lines.append("scf.for {} = {} to {} step {} {{".format(counter, *bounds))
        self.lines += [f"func.call @note({self.element(tensor, kind, counter)}) : (i32) -> ()", "}"]

    # ---- Updates. Each returns a new tensor of the kind of `target`. ----

    def insert(self, target, kind):
        return self.define(kind, f"tensor.insert {self.scalar()} into "
                                 f"{target}[{self.below(LENGTH[kind])}] : {kind}")

    def generic(self, target, kind, reads_target=True):
        if kind == VARYING:
            return self.resize(target, kind)
        count = self.rng.choice([1, 1, 1, 2])
        targets = [(target, kind)] + [(self.scratch(kind), kind)] * (count - 1)
        source = self.pick(kind)
        maps = [self.rng.choice(["i", "i", f"{LENGTH[kind] - 1} - i"])] + ["i"] * count
        maps = ", ".join(f"affine_map<(i) -> ({each})>" for each in maps)
        other = self.pick(kind) if self.rng.random() < 0.2 else None
        results = self.begin([kind] * count, f"linalg.generic {{indexing_maps = [{maps}], "
                             f'iterator_types = ["parallel"]}} ins({source} : {kind}) '
                             f"outs({typed(targets)}) {{")
        elements = [self.name() for _ in range(count + 1)]
        self.lines.append("^bb0(" + ", ".join(f"{each}: i32" for each in elements) + "):")
        term = elements[1] if reads_target else self.scalar()
        if other:
            term = self.let(f"arith.xori {term}, {self.element(other, kind, self.index(1))} : i32")
        tripled = self.let(f"arith.muli {elements[0]}, {self.let('arith.constant 3 : i32')} : i32")
        yielded = [(self.let(f"arith.addi {tripled}, {term} : i32"), "i32"), (tripled, "i32")]
        self.lines += [f"linalg.yield {typed(yielded[:count])}",
                       f"}} -> ({', '.join([kind] * count)})"]
        self.tensors += reversed(results)
        return results[0][0]

    def resize(self, target, kind):
        """Drops the first element, or adds one."""
        if self.rng.random() < 0.5:
            return self.define(kind, f"tensor.pad {target} low[1] high[0] {{ ^bb0({self.name()}: "
                                     f"index): tensor.yield {self.scalar()} : i32 }} "
                                     f": {kind} to {kind}")
        length = self.length(target, kind)
        shorter = self.let(f"arith.subi {length}, {self.index(1)} : index")
        size = self.let(f"arith.maxsi {shorter}, {self.index(2)} : index")
        start = self.let(f"arith.subi {length}, {size} : index")
        return self.define(kind, f"tensor.extract_slice {target}[{start}] [{size}] [1] "
                                 f": {kind} to {kind}")

    def update_in_grid(self, target, kind):
        """Updates a row or a block of two by two."""
        if kind != WHOLE:
            return self.insert(target, kind)
        grid = self.let(f"tensor.expand_shape {target} [[0, 1]] output_shape [2, 4] "
                        f": {WHOLE} into {GRID}")
        if self.rng.random() < 0.5:
            place, shape = f"[{self.below(2)}, 0] [1, 4] [1, 1]", HALF
            row = self.define(HALF, f"tensor.extract_slice {grid}{place} : {GRID} to {HALF}")
            part = self.update(row, HALF)
        else:
            place, shape = f"[0, {self.below(3)}] [2, 2] [1, 1]", SQUARE
            block = self.define(SQUARE, f"tensor.extract_slice {grid}{place} : {GRID} to {SQUARE}")
            row = self.define(HALF, f"tensor.collapse_shape {block} [[0, 1]] "
                                    f": {SQUARE} into {HALF}")
            sizes = self.let("arith.constant dense<2> : tensor<2xindex>")
            part = self.define(SQUARE, f"tensor.reshape {self.update(row, HALF)}({sizes}) "
                                       f": ({HALF}, tensor<2xindex>) -> {SQUARE}")
        grid = self.let(f"tensor.insert_slice {part} into {grid}{place} : {shape} into {GRID}")
        return self.define(WHOLE, f"tensor.collapse_shape {grid} [[0, 1]] : {GRID} into {WHOLE}")

    def forget_rank(self, target, kind):
        unranked = self.let(f"tensor.cast {target} : {kind} to {UNRANKED}")
        return self.define(kind, f"tensor.cast {unranked} : {UNRANKED} to {kind}")

    def through_memory(self, target, kind):
        """Updates a copy in a buffer that the program frees, or leaves to the compiler."""
        buffer_type = kind.replace("tensor", "memref")
        size = self.length(target, kind) if "?" in kind else ""
        buffer = self.let(f"memref.alloc({size}) : {buffer_type}")
        self.lines += [f"bufferization.materialize_in_destination {target} in writable {buffer} "
                       f": ({kind}, {buffer_type}) -> ()",
                       f"memref.store {self.scalar()}, {buffer}[{self.below(2)}] : {buffer_type}"]
        with self.region():
            view = self.define(kind, f"bufferization.to_tensor {buffer} restrict writable "
                                     f": {buffer_type} to {kind}")
            updated = self.update(view, kind)
        if self.rng.random() < 0.5:
            self.tensors.append((updated, kind))
            return updated
        copy = self.define(kind, f"bufferization.alloc_tensor() copy({updated}) : {kind}")
        self.lines.append(f"memref.dealloc {buffer} : {buffer_type}")
        return copy

    def half_slice(self):
        offset, stride = self.rng.choice([(self.below(5), 1), (self.rng.choice([0, 4]), 1),
                                          (self.below(2), 2), (self.rng.choice([3, 7]), -1)])
        return f"[{offset}] [4] [{stride}]"

    def take(self, whole=None, place=None):
        return self.define(HALF, f"tensor.extract_slice {whole or self.pick(WHOLE)}"
                                 f"{place or self.half_slice()} : {WHOLE} to {HALF}")

    def update_slice(self, target, kind):
        if kind != WHOLE:
            return self.insert(target, kind)
        place = self.half_slice()
        part = self.pick(HALF) if self.rng.random() < 0.3 else self.take(target, place)
        self.statements(self.rng.choice([0, 0, 1]))
        for _ in range(self.rng.randint(0, 2)):
            part = self.update(part, HALF)
        if self.rng.random() < 0.1:
            part = self.define(HALF, f"tensor.extract_slice {part}[3] [4] [-1] : {HALF} to {HALF}")
        return self.define(WHOLE, f"tensor.insert_slice {part} into {target}{place} "
                                  f": {HALF} into {WHOLE}")

    def transfer(self, target, kind):
        row = self.let(f"vector.transfer_read {self.pick(WHOLE)}[{self.below(7)}], "
                       f"{self.scalar()} : {WHOLE}, vector<4xi32>")
        write = f"vector.transfer_write {row}, {target}[{self.below(2)}] : vector<4xi32>, {kind}"
        if self.rng.random() < 0.3:
            mask = self.let(f"vector.create_mask {self.below(5)} : vector<4xi1>")
            write = f"vector.mask {mask} {{ {write} }} : vector<4xi1> -> {kind}"
        return self.define(kind, write)

    def with_first(self, target, kind):
        return [(target, kind)] + self.picks(self.kinds()[1:])

    def counted_loop(self, target, kind):
        inits = self.with_first(target, kind)
        kinds = [each for _, each in inits]
        own = [(self.name(), each) for each in kinds]
        pairs = ", ".join(f"{mine} = {init}" for (mine, _), (init, _) in zip(own, inits))
        dialect = self.rng.choice(["scf", "scf", "affine"])
        bounds = (f"{self.index(0)} to {self.below(4)} step {self.index(1)}" if dialect == "scf"
                  else f"0 to {self.rng.randrange(4)}")
        results = self.begin(kinds, f"{dialect}.for {self.name()} = {bounds} iter_args({pairs}) "
                                    f"-> ({', '.join(kinds)}) {{")
        with self.region(own):
            self.finish(f"{dialect}.yield", kinds, own)
        return self.close(results)

    def close(self, results):
        self.lines.append("}")
        self.tensors += reversed(results)
        return results[0][0]

    def count_down(self, left):
        """Whether the count is above zero, and the next count."""
        return (self.let(f"arith.cmpi sgt, {left}, {self.index(0)} : index"),
                self.let(f"arith.subi {left}, {self.index(1)} : index"))

    def while_loop(self, target, kind):
        inits = self.with_first(target, kind)
        kinds = [each for _, each in inits]
        before, after = ([(self.name(), each) for each in kinds] for _ in range(2))
        left, still_left, types = self.name(), self.name(), ", ".join(kinds) + ", index"
        pairs = ", ".join(f"{mine} = {init}" for (mine, _), (init, _) in zip(before, inits))
        results = self.begin(kinds + ["index"], f"scf.while ({pairs}, {left} = {self.below(3)}) "
                                                f": ({types}) -> ({types}) {{")
        with self.region(before):
            goes_on, rest = self.count_down(left)
            self.finish(f"scf.condition({goes_on})", kinds, before)
            self.lines[-1] = self.lines[-1].replace(" : ", f", {rest} : ") + ", index"
        arguments = ", ".join(f"{name}: {each}" for name, each in after)
        self.lines.append(f"}} do {{ ^bb0({arguments}, {still_left}: index):")
        with self.region(after):
            self.finish("scf.yield", kinds, after)
            self.lines[-1] = self.lines[-1].replace(" : ", f", {still_left} : ") + ", index"
        return self.close(results[:-1])

    def branches(self, target, kind):
        """A loop of blocks, which is left either at its head or from its body."""
        head, body, way_out = (self.name().replace("%", "^") for _ in range(3))
        own, last, left = (self.name(), kind), (self.name(), kind), self.name()
        results = self.begin([kind], f"scf.execute_region -> {kind} {{")
        with self.region():
            self.statements(self.rng.randint(0, 2))
            self.lines += [f"cf.br {head}({target}, {self.below(3)} : {kind}, index)",
                           f"{head}({own[0]}: {kind}, {left}: index):"]
            self.tensors.append(own)
            goes_on, rest = self.count_down(left)
            self.lines += [f"cf.cond_br {goes_on}, {body}, {way_out}({self.pick(kind)} : {kind})",
                           f"{body}:"]
            with self.region():
                updated = self.update(*own)
                self.statements(self.rng.randint(0, 2))
                self.lines.append(f"cf.cond_br {self.flag()}, {head}({updated}, {rest} : {kind}, "
                                  f"index), {way_out}({self.pick(kind)} : {kind})")
            self.lines.append(f"{way_out}({last[0]}: {kind}):")
            self.tensors.append(last)
            self.finish("scf.yield", [kind], [last])
        return self.close(results)

    def conditional(self, target, kind):
        own = self.with_first(target, kind)
        kinds = [each for _, each in own]
        types = ", ".join(kinds)
        head, *others = self.rng.choice([
            [f"scf.if {self.flag()} -> ({types})", "else"],
            [f"scf.index_switch {self.below(3)} -> {types} case 0", "case 1", "default"],
            [f"affine.if affine_set<(i) : (i - 1 >= 0)>({self.index(self.rng.randrange(2))}) "
             f"-> ({types})", "else"]])
        results = self.begin(kinds, head + " {")
        for other in [None] + others:
            self.lines += [f"}} {other} {{"] if other else []
            with self.region():
                self.finish(head.split(".")[0] + ".yield", kinds, own)
        return self.close(results)

    def parallel_loop(self, target, kind):
        """Each iteration updates four elements of a whole, or all of a half."""
        if kind not in (WHOLE, HALF):
            return self.insert(target, kind)
        counter, shared = self.name(), self.name()
        trips = self.rng.randint(1, LENGTH[kind] // 4)
        results = self.begin([kind], f"scf.forall ({counter}) in ({trips}) "
                                     f"shared_outs({shared} = {target}) -> {kind} {{")
        with self.region([(shared, kind)] if self.rng.random() < 0.3 else []):
            place = f"[{self.let(f'arith.muli {counter}, {self.index(4)} : index')}] [4] [1]"
            part = self.define(HALF, f"tensor.extract_slice {shared}{place} : {kind} to {HALF}")
            part = self.update(part, HALF)
            self.lines += ["scf.forall.in_parallel {", f"tensor.parallel_insert_slice {part} into "
                           f"{shared}{place} : {HALF} into {kind}", "}"]
        return self.close(results)

    def call(self, target, kind, levels=None):
        fitting = [each for each in self.functions if each[1][0] == each[2][0] == kind]
        if not fitting:
            return self.insert(target, kind)
        name, inputs, outputs = fitting[-1] if levels else self.rng.choice(fitting)
        arguments = [target] + [self.pick(each) for each in inputs[1:]] + [levels or self.below(3)]
        results = self.begin(outputs, f"func.call @{name}({', '.join(arguments)}) : "
                                      f"({', '.join(inputs)}, index) -> ({', '.join(outputs)})")
        self.tensors += reversed(results)
        return results[0][0]

    def update(self, target, kind):
        ways = [self.insert, self.generic, self.update_slice, self.update_slice, self.transfer,
                self.call, self.call, self.forget_rank]
        if self.depth < 3:
            ways += [self.counted_loop, self.counted_loop, self.conditional, self.while_loop,
                     self.parallel_loop, self.branches, self.update_in_grid, self.through_memory]
        return self.rng.choice(ways)(target, kind)

    # ---- Other statements ----

    def overwrite(self):
        kind = self.rng.choice(ROWS)
        if self.rng.random() < 0.5:
            self.generic(self.scratch(kind), kind, reads_target=False)
        else:
            self.define(kind, f"linalg.fill ins({self.scalar()} : i32) "
                              f"outs({self.scratch(kind)} : {kind}) -> {kind}")

    def multiply(self):
        if self.rng.random() < 0.5:
            self.fresh(SQUARE)
        square = self.define(SQUARE, self.rng.choice([
            f"linalg.matmul ins({typed(self.picks([SQUARE] * 2))}) "
            f"outs({self.pick(SQUARE)} : {SQUARE}) -> {SQUARE}",
            f"linalg.transpose ins({self.pick(SQUARE)} : {SQUARE}) "
            f"outs({self.scratch(SQUARE)} : {SQUARE}) permutation = [1, 0]"]))
        self.define(HALF, f"tensor.collapse_shape {square} [[0, 1]] : {SQUARE} into {HALF}")

    def convert(self):
        half, other, whole = self.pick(HALF), self.pick(HALF), self.pick(WHOLE)
        position, element = self.name(), self.name()
        self.define(*self.rng.choice([
            (OPEN, f"tensor.cast {half} : {HALF} to {OPEN}"),
            (HALF, f"tensor.cast {self.pick(OPEN)} : {OPEN} to {HALF}"),
            (HALF, f"arith.select {self.flag()}, {half}, {other} : {HALF}"),
            (WHOLE, f"arith.select {self.flag()}, {whole}, {self.pick(WHOLE)} : {WHOLE}"),
            (WHOLE, f"bufferization.alloc_tensor() copy({whole}) : {WHOLE}"),
            (WHOLE, f"tensor.concat dim(0) {half}, {other} : ({HALF}, {HALF}) -> {WHOLE}"),
            (HALF, f"arith.constant dense<{self.rng.randrange(9)}> : {HALF}"),
            (HALF, f"tensor.generate {{ ^bb0({position}: index): {element} = tensor.extract "
                   f"{whole}[{position}] : {WHOLE} tensor.yield {element} : i32 }} : {HALF}"),
            (HALF, f"tensor.splat {self.scalar()} : {HALF}"),
            (WHOLE, f"tensor.pad {half} low[1] high[3] {{ ^bb0({self.name()}: index): "
                    f"tensor.yield {self.scalar()} : i32 }} : {HALF} to {WHOLE}")]))

    def statements(self, count):
        def update_any():
            kind = self.rng.choice(ROWS + [WHOLE])
            self.update(self.pick(kind), kind)

        for _ in range(count):
            self.rng.choices([update_any, self.look, self.overwrite, self.take, self.convert,
                              self.multiply], [5 if self.depth < 4 else 0, 4, 2, 2, 2, 1])[0]()

    # ---- Functions ----

    def recurse(self, own, levels):
        goes_on, rest = self.count_down(levels)
        results = self.begin([own[1]], f"scf.if {goes_on} -> {own[1]} {{")
        with self.region():
            self.lines += [f"scf.yield {self.call(*own, levels=rest)} : {own[1]}", "} else {"]
        with self.region():
            self.lines.append(f"scf.yield {self.pick(own[1])} : {own[1]}")
        self.close(results)

    def function(self, name):
        inputs = self.kinds()
        outputs = inputs[:1] + self.kinds()[1:]
        own, levels = [(self.name(), kind) for kind in inputs], self.name()
        parameters = ", ".join(f"{each}: {kind}" for each, kind in own)
        self.lines.append(f"func.func {self.rng.choice(['private', 'private', ''])} @{name}("
                          f"{parameters}, {levels}: index) -> ({', '.join(outputs)}) {{")
        with self.region(own):
            if self.rng.random() < 0.2:
                self.functions.append((name, inputs, outputs))
                self.recurse(own[0], levels)
                self.functions.pop()
            while self.rng.random() < 0.3:
                early, late = (self.name().replace("%", "^") for _ in range(2))
                self.statements(self.rng.randint(0, 2))
                self.lines += [f"cf.cond_br {self.flag()}, {early}, {late}", f"{early}:"]
                with self.region():
                    self.finish("return", outputs, own[:1] + [None] * 2)
                self.lines.append(f"{late}:")
            self.finish("return", outputs, own[:1] + [None] * 2)
        self.lines.append("}")
        self.functions.append((name, inputs, outputs))

    def module(self, length):
        for number in range(4):
            self.function(f"step{number}")
        self.lines.append("func.func @main() -> i64 {")
        self.statements(length)
        for tensor, kind in self.tensors[:]:
            if kind in ROWS and self.rng.random() < 0.25:
                self.look(tensor, kind)
        self.lines += ["%cell = memref.get_global @hash : memref<i64>",
                       "%hash = memref.load %cell[] : memref<i64>", "return %hash : i64", "}"]
        return PRELUDE + "\n".join(self.lines) + "\n"


def random_tensor_module(seed, length=12):
    return Program(seed).module(length)


if __name__ == "__main__":
    print(random_tensor_module(*map(int, sys.argv[1:])), end="")
