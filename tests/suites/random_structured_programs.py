"""Random kernels of one to three linalg ops, on tensors or memrefs of odd sizes, some of which are
known only at run time. Each comes with a caller that prints a digest of its result.

Floats hold small integers, so a sum is exact in any order. No input has an element that is 0.
"""

import random
from dataclasses import dataclass

SIZES = [1, 2, 3, 3, 4, 5, 5, 6, 7, 8, 9]
MAX_SIZE = 32  # Of a loop, after a few pads.
COMBINERS = {"i32": ["addi", "addi", "addi", "muli", "maxsi", "minsi", "xori", "andi"],
             "f64": ["addf", "addf", "addf", "maximumf", "minimumf"]}
OPERATORS = {"i32": ["muli", "muli", "addi", "subi", "maxsi"], "f64": ["mulf", "addf", "subf"]}


@dataclass
class Array:
    name: str
    sizes: list
    type: str


def names_and_types(arrays: list) -> tuple:
    return ", ".join(x.name for x in arrays), ", ".join(x.type for x in arrays)


def operands(keyword: str, arrays: list) -> str:
    names, types = names_and_types(arrays)
    return f"{keyword}({names} : {types})" if arrays else ""


def generic(kinds: str, indexed: list, body: list, element: str, init_count: int = 1) -> str:
    """`indexed` pairs each input, and then each init, with its subscripts. The body's arguments are
    %x0, %x1 and so on, and %acc for the last init. It yields %out for that one, and %out1 before it
    if there are two."""
    loops = ", ".join(f"d{i}" for i in range(len(kinds)))
    maps = ", ".join(f"affine_map<({loops}) -> ({', '.join(each)})>" for _, each in indexed)
    iterators = ", ".join('"parallel"' if kind == "p" else '"reduction"' for kind in kinds)
    *others, init = arrays = [array for array, _ in indexed]
    inputs, inits = arrays[:-init_count], arrays[-init_count:]
    result = "i64" if init.type.endswith("i64>") else element
    arguments = "".join(f"%x{i}: {element}, " for i in range(len(others))) + f"%acc: {result}"
    lines = "\n".join(body)
    yielded = f"%out : {result}" if init_count == 1 else f"%out1, %out : {result}, {result}"
    return (f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} "
            f"{operands('ins', inputs)} {operands('outs', inits)} {{\n^bb0({arguments}):\n"
            f"{lines}\nlinalg.yield {yielded}\n}}")


def counters(count: int) -> list:
    return [f"d{i}" for i in range(count)]


class Kernel:
    def __init__(self, chance: random.Random, name: str):
        self.chance, self.name = chance, name
        self.element = chance.choice(["i32", "i32", "f64"])
        self.kind = chance.choice(["tensor", "tensor", "tensor", "memref"])
        self.vagueness = chance.choice([0, 0, 0.4, 1])
        self.arguments, self.lines, self.result = [], [], None
        first = [self.any_generic] * 5 + [self.product] * 3 + [self.window] * 2
        first += [self.two_results, self.scatter]
        later = [self.any_generic] * 4 + [self.product, self.rearrangement]
        if self.kind == "memref":
            first += [self.overlapping]
        else:
            first += [self.softmax] * 2 * (self.element == "f64")
            later += [self.padding, self.packing]
        chance.choice(first)()
        for _ in range(chance.choice([0, 0, 1, 1, 2])):
            if 0 not in self.result.sizes:
                chance.choice(later)()

    # ---- Values ----

    def size(self) -> int:
        return self.chance.choice(SIZES)

    def array(self, sizes: list, is_static: bool = False) -> Array:
        shape = "".join("?x" if not is_static and self.chance.random() < self.vagueness else f"{n}x"
                        for n in sizes)
        self.arguments.append(
            Array(f"%a{len(self.arguments)}", sizes, f"{self.kind}<{shape}{self.element}>"))
        return self.arguments[-1]

    def value(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, number: int) -> str:
        point = ".0" * (self.element == "f64")
        return self.value(f"arith.constant {number}{point} : {self.element}")

    def compute(self, text: str, init: Array, has_arrow: bool = True) -> Array:
        if self.kind == "memref":
            self.lines.append(text)
            return init
        name = self.value(f"{text} -> {init.type}" if has_arrow else text)
        return Array(name, init.sizes, init.type)

    def named(self, op: str, inputs: list, init: Array) -> Array:
        text = f"linalg.{op} {operands('ins', inputs)} {operands('outs', [init])}"
        return self.compute(text, init)

    def init(self, sizes: list) -> Array:
        init = self.array(sizes)
        if self.chance.random() < 0.6:
            return init
        scalar = Array(self.constant(self.chance.choice([0, 0, 2])), [], self.element)
        return self.named("fill", [scalar], init)

    # ---- Ops ----

    def subscript(self, loops: list, sizes: list) -> tuple:
        """One that is no plain counter, and the size of its dimension."""
        i, j = self.chance.choice(loops), self.chance.choice(loops)
        n, m = sizes[i], sizes[j]
        return self.chance.choice([
            (f"d{i} + d{j}", n + m - 1), (f"d{i} * 2 + d{j}", 2 * n + m - 2), (f"d{i} + 2", n + 2),
            (f"d{i} * 3", 3 * n - 2), (f"d{i} mod 3", 3), (f"d{i} floordiv 2", (n + 1) // 2),
            (f"{n - 1} - d{i}", n), ("0", 1), (f"d{i}", n)])

    def term(self, inputs: int, loops: int, divides: bool) -> tuple:
        """Some lines, and the value that they compute."""
        chance, element = self.chance, self.element
        lines, value = [], "%x0"
        for i in range(1, inputs):
            may_divide = divides and i == inputs - 1 and element == "i32"
            operator = chance.choice(OPERATORS[element] + ["divsi"] * may_divide)
            lines.append(f"%t{i} = arith.{operator} {value}, %x{i} : {element}")
            value = f"%t{i}"
        if loops and chance.random() < 0.3:
            lines += [f"%i = linalg.index {chance.randrange(loops)} : index",
                      "%int = arith.index_cast %i : index to i32"]
            lines += ["%float = arith.sitofp %int : i32 to f64"] * (element == "f64")
            lines.append(f"%indexed = arith.addi {value}, %int : i32" if element == "i32" else
                         f"%indexed = arith.addf {value}, %float : f64")
            value = "%indexed"
        if loops and self.kind == "tensor" and chance.random() < 0.15:
            lines += self.lookup(loops, value)
            value = "%looked_up"
        return lines, value

    def lookup(self, loops: int, value: str) -> list:
        """Adds an element of a table, whose subscripts are counters, constants or remainders."""
        table = self.array([MAX_SIZE, MAX_SIZE])
        lines = ["%two = arith.constant 2 : index"]
        for name in ("%row", "%column"):
            lines.append(f"{name} = linalg.index {self.chance.randrange(loops)} : index")
        lines += ["%parity = arith.remui %column, %two : index"]
        place = ", ".join(self.chance.sample(["%row", "%column", "%parity", "%two"], 2))
        return lines + [f"%entry = tensor.extract {table.name}[{place}] : {table.type}",
                        f"%looked_up = arith.add{self.element[0]} {value}, %entry : {self.element}"]

    def update(self, term: str, reduces: bool) -> list:
        element, roll = self.element, self.chance.random()
        if roll < (0.05 if reduces else 0.6):
            return [f"%out = arith.{COMBINERS[element][0]} {term}, {term} : {element}"]
        if roll < (0.2 if reduces else 0.7):
            return [f"%out = arith.sub{element[0]} {term}, %acc : {element}"]
        pair = ", ".join(self.chance.sample([term, "%acc"], 2))
        combiner = self.chance.choice(COMBINERS[element])
        # The first op's terms are too small for a sum to overflow.
        never_wraps = combiner == "addi" and not self.result and self.chance.random() < 0.4
        return [f"%out = arith.{combiner} {pair}{' overflow<nsw>' * never_wraps} : {element}"]

    def any_generic(self) -> None:
        chance, previous = self.chance, self.result
        count = max(len(previous.sizes) if previous else 0, chance.choice([1, 2, 2, 3, 3, 3, 4]))
        loops, sizes = list(range(count)), [self.size() for _ in range(count)]
        if not previous and self.vagueness == 1 and chance.random() < 0.3:
            sizes[chance.choice(loops)] = 0
        reductions = chance.sample(loops, min(count, chance.choice([0, 0, 1, 1, 1, 2])))
        kept = [i for i in loops if i not in reductions]
        if chance.random() < 0.3:
            chance.shuffle(kept)
        plain = chance.sample(loops, len(previous.sizes) if previous else chance.randint(1, count))
        plain = plain if chance.random() < 0.4 else sorted(plain)
        for loop, size in zip(plain, previous.sizes if previous else []):
            sizes[loop] = size
        subscripts = [plain]
        if unbounded := [i for i in loops if i not in plain + kept]:
            subscripts.append(sorted({*unbounded, *chance.sample(loops, 1)}))
        indexed = [((each is plain and previous) or self.array([sizes[i] for i in each]),
                    [f"d{i}" for i in each]) for each in subscripts]
        if 0 not in sizes and chance.random() < 0.35:
            odd = [self.subscript(loops, sizes) for _ in range(chance.randint(1, 2))]
            indexed.append((self.array([n for _, n in odd]), [text for text, _ in odd]))
        lines, term = self.term(len(indexed), count, indexed[-1][0] is not previous)
        init = self.init([sizes[i] for i in kept])
        kinds = "".join("r" if i in reductions else "p" for i in loops)
        self.result = self.compute(
            generic(kinds, [*indexed, (init, [f"d{i}" for i in kept])],
                    lines + self.update(term, bool(reductions)), self.element), init)

    def two_results(self) -> None:
        """Two updates in one op, and then the difference of their results."""
        chance, element, sizes = self.chance, self.element, [self.size(), self.size()]
        kinds = chance.choice(["pp", "pr", "rp"])
        kept = [i for i, kind in enumerate(kinds) if kind == "p"]
        inits = [self.init([sizes[i] for i in kept]) for _ in range(2)]
        indexed = [(self.array(sizes), counters(2))]
        indexed += [(init, [f"d{i}" for i in kept]) for init in inits]
        lines, term = self.term(1, 2, False)
        lines += [f"%out1 = arith.{chance.choice(COMBINERS[element])} %x0, %x1 : {element}",
                  *self.update(term, "r" in kinds)]
        op = generic(kinds, indexed, lines, element, init_count=2)
        if self.kind == "tensor":
            op = f"%pair:2 = {op} -> ({names_and_types(inits)[1]})"
            inits = [Array(f"%pair#{i}", init.sizes, init.type) for i, init in enumerate(inits)]
        self.lines.append(op)
        self.result = self.named("sub", inits, self.array(inits[0].sizes))

    def scatter(self) -> None:
        """The init's subscript is a sum of counters, as in a product of polynomials."""
        n, m, step = self.size(), self.size(), self.chance.choice([1, 1, 2])
        init = self.init([(n - 1) * step + m])
        indexed = [(self.array([n]), ["d0"]), (self.array([m]), ["d1"]),
                   (init, [f"d0 * {step} + d1"])]
        lines, term = self.term(2, 2, True)
        op = generic(self.chance.choice(["pr", "rr"]), indexed, lines + self.update(term, True),
                     self.element)
        self.result = self.compute(op, init)

    def softmax(self) -> None:
        """Its result is scaled and cut to an integer, which hides how its sums were rounded. No
        share of equal elements comes out whole at this scale."""
        sizes = [self.size() for _ in range(self.chance.randint(2, 3))]
        shares = self.named(f"softmax dimension({self.chance.randrange(len(sizes))})",
                            [self.array(sizes)], self.array(sizes))
        body = ["%scale = arith.constant 100.5 : f64", "%scaled = arith.mulf %x0, %scale : f64",
                "%whole = arith.fptosi %scaled : f64 to i32",
                "%out = arith.sitofp %whole : i32 to f64"]
        init = self.array(sizes)
        indexed = [(each, counters(len(sizes))) for each in (shares, init)]
        self.result = self.compute(generic("p" * len(sizes), indexed, body, "f64"), init)

    def product(self) -> None:
        left = self.result
        if not left or len(left.sizes) not in (2, 3):
            left = self.array([self.size() for _ in range(self.chance.choice([2, 2, 2, 3]))])
        *batch, m, k = left.sizes
        n = [self.size()] * (self.chance.random() < 0.8)
        op = "batch_" * len(batch) + ("matmul" if n else "matvec")
        right = self.array([*batch, k, *n])
        self.result = self.named(op, [left, right], self.init([*batch, m, *n]))

    def window(self) -> None:
        chance = self.chance
        op, image, window, result = chance.choice([
            ("conv_2d_nhwc_hwcf", "nHWc", "yxcf", "nhwf"),
            ("conv_2d_nhwc_fhwc", "nHWc", "fyxc", "nhwf"),
            ("conv_2d_nchw_fchw", "ncHW", "fcyx", "nfhw"), ("conv_1d_nwc_wcf", "nWc", "xcf", "nwf"),
            ("depthwise_conv_2d_nhwc_hwc", "nHWc", "yxc", "nhwc"),
            ("pooling_nhwc_max", "nHWc", "yx", "nhwc"),
            ("depthwise_conv_1d_nwc_wc", "nWc", "xc", "nwc"),
            ("pooling_nwc_sum", "nWc", "x", "nwc")])
        sizes = {letter: chance.randint(1, 5 if letter in "hw" else 3) for letter in "nhwcfyx"}
        stride, dilation = chance.choice([1, 1, 2]), chance.choice([1, 1, 1, 2])
        for whole, start, offset in ("Hhy", "Wwx"):
            sizes[whole] = (sizes[start] - 1) * stride + (sizes[offset] - 1) * dilation + 1
        steps = f"tensor<{len(image) - 2}xi64>"
        op += f" {{strides = dense<{stride}> : {steps}, dilations = dense<{dilation}> : {steps}}}"
        inputs = [self.array([sizes[letter] for letter in each]) for each in (image, window)]
        self.result = self.named(op, inputs, self.init([sizes[letter] for letter in result]))

    def rearrangement(self) -> None:
        source = self.result
        order = self.chance.sample(range(len(source.sizes)), len(source.sizes))
        if len(order) < 2:
            init = self.array([self.size(), *source.sizes], is_static=True)
            op, tail = "broadcast", "dimensions = [0]"
        else:
            init = self.array([source.sizes[i] for i in order], is_static=True)
            op, tail = "transpose", f"permutation = {order}"
        both = f"{operands('ins', [self.static(source)])} {operands('outs', [init])}"
        self.result = self.compute(f"linalg.{op} {both} {tail}", init, has_arrow=False)

    def static_type(self, sizes: list) -> str:
        return f"{self.kind}<{''.join(f'{n}x' for n in sizes)}{self.element}>"

    def static(self, array: Array) -> Array:
        wanted = self.static_type(array.sizes)
        if array.type == wanted:
            return array
        return Array(self.value(f"{self.kind}.cast {array.name} : {array.type} to {wanted}"),
                     array.sizes, wanted)

    def padding(self) -> None:
        source = self.result
        low, high = ([self.chance.randrange(3) for _ in source.sizes] for _ in range(2))
        sizes = [sum(each) for each in zip(low, source.sizes, high)]
        shape = source.type[len("tensor<"):].split("x")
        padded = "".join("?x" if old == "?" else f"{n}x" for old, n in zip(shape, sizes))
        padded = f"tensor<{padded}{self.element}>"
        positions = ", ".join(f"%p{i}: index" for i in range(len(sizes)))
        body = f"^bb0({positions}):\ntensor.yield {self.constant(3)} : {self.element}"
        pad = f"tensor.pad {source.name} low{low} high{high} {{\n{body}\n}}"
        self.result = Array(self.value(f"{pad} : {source.type} to {padded}"), sizes, padded)

    def packing(self) -> None:
        chance, source = self.chance, self.result
        rank = len(source.sizes)
        if not 0 < rank < 4:
            return
        cut = chance.sample(range(rank), chance.randint(1, min(rank, 2)))
        tiles, order = [chance.randint(2, 4) for _ in cut], chance.sample(range(rank), rank)
        outer = [-(-source.sizes[i] // dict(zip(cut, tiles)).get(i, 1)) for i in order]
        layout = f"outer_dims_perm = {order} inner_dims_pos = {cut} inner_tiles = {tiles}"
        source, init = self.static(source), self.array(outer + tiles, is_static=True)
        padding = f"padding_value({self.constant(3)} : {self.element})"
        self.result = self.compute(
            f"linalg.pack {source.name} {padding} {layout} into {init.name} : {source.type}", init)
        if chance.random() < 0.5:
            plain = self.array(source.sizes, is_static=True)
            self.result = self.compute(
                f"linalg.unpack {self.result.name} {layout} into {plain.name} : {init.type}", plain)

    def overlapping(self) -> None:
        """An elementwise op between two views of one buffer, which may be equal or apart."""
        rows, columns = self.size(), self.size()
        whole = self.array([2 * rows + 1, columns + 1], is_static=True)
        views = []
        for _ in range(2):
            row, column = self.chance.choice([(0, 0), (0, 1), (1, 0), (rows + 1, 0)])
            layout = f"strided<[{columns + 1}, 1], offset: {row * (columns + 1) + column}>"
            view = f"memref<{rows}x{columns}x{self.element}, {layout}>"
            views.append(Array(self.value(
                f"memref.subview {whole.name}[{row}, {column}] [{rows}, {columns}] [1, 1] "
                f": {whole.type} to {view}"), [], view))
        body = [f"%out = arith.sub{self.element[0]} %x0, %acc : {self.element}"]
        indexed = [(view, counters(2)) for view in views]
        self.lines.append(generic("pp", indexed, body, self.element))
        self.result = whole

    # ---- Text ----

    def text(self) -> str:
        arguments = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        lines = "\n".join(self.lines)
        result = self.result
        return (f"func.func @{self.name}({arguments}) -> {result.type} {{\n{lines}\n"
                f"return {result.name} : {result.type}\n}}\n")

    def filled(self, number: int, array: Array) -> str:
        """Defines the argument, with elements from -5 to 5 that look random."""
        whole = self.static_type(array.sizes)
        body = [f"%h0 = arith.constant {number + 1} : index", "%prime = arith.constant 37 : index"]
        for i in range(len(array.sizes)):
            body += [f"%i{i} = linalg.index {i} : index",
                     f"%m{i} = arith.muli %h{i}, %prime : index",
                     f"%h{i + 1} = arith.addi %m{i}, %i{i} : index"]
        body.append(f"%out = func.call @scramble_{self.element}(%h{len(array.sizes)}) "
                    f": (index) -> {self.element}")
        blank, rank = Array(f"%blank{number}", [], whole), len(array.sizes)
        fill = generic("p" * rank, [(blank, counters(rank))], body, self.element)
        if self.kind == "memref":
            return (f"{blank.name} = memref.alloca() : {whole}\n{fill}\n"
                    f"{array.name} = memref.cast {blank.name} : {whole} to {array.type}")
        return (f"{blank.name} = tensor.empty() : {whole}\n%full{number} = {fill} -> {whole}\n"
                f"{array.name} = tensor.cast %full{number} : {whole} to {array.type}")

    def caller(self) -> str:
        arguments = "\n".join(self.filled(*each) for each in enumerate(self.arguments))
        names, types = names_and_types(self.arguments)
        rank, result = len(self.result.sizes), Array("%result", [], self.result.type)
        digest = Array("%digest", [], f"{self.kind}<i64>")
        body = [f"%out = func.call @digest_{self.element}(%acc, %x0) "
                f": (i64, {self.element}) -> i64"]
        fold = generic("r" * rank, [(result, counters(rank)), (digest, [])], body, self.element)
        if self.kind == "memref":
            fold = ("%digest = memref.alloca() : memref<i64>\n"
                    f"memref.store %start, %digest[] : memref<i64>\n{fold}\n"
                    "%number = memref.load %digest[] : memref<i64>")
        else:
            fold = ("%digest = tensor.from_elements %start : tensor<i64>\n"
                    f"%all = {fold} -> tensor<i64>\n%number = tensor.extract %all[] : tensor<i64>")
        return (f"func.func @call_{self.name}() {{\n{arguments}\n"
                f"%result = func.call @{self.name}({names}) : ({types}) -> {result.type}\n"
                f"%start = arith.constant 1 : i64\n{fold}\n"
                "vector.print %number : i64\nreturn\n}\n")


HELPERS = """
func.func private @scramble_i32(%seed: index) -> i32 {
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %c1009 = arith.constant 1009 : i32
  %int = arith.index_cast %seed : index to i32
  %square = arith.muli %int, %int : i32
  %mixed = arith.remui %square, %c1009 : i32
  %digit = arith.remui %mixed, %c10 : i32
  %is_middle = arith.cmpi eq, %digit, %c5 : i32
  %other = arith.select %is_middle, %c10, %digit : i32
  %centred = arith.subi %other, %c5 : i32
  return %centred : i32
}
func.func private @scramble_f64(%seed: index) -> f64 {
  %int = func.call @scramble_i32(%seed) : (index) -> i32
  %float = arith.sitofp %int : i32 to f64
  return %float : f64
}
func.func private @digest_i32(%digest: i64, %element: i32) -> i64 {
  %prime = arith.constant 1000003 : i64
  %wide = arith.extsi %element : i32 to i64
  %scaled = arith.muli %digest, %prime : i64
  %next = arith.addi %scaled, %wide : i64
  return %next : i64
}
func.func private @digest_f64(%digest: i64, %element: f64) -> i64 {
  %prime = arith.constant 1000003 : i64
  %whole = arith.fptosi %element : f64 to i64
  %scaled = arith.muli %digest, %prime : i64
  %next = arith.addi %scaled, %whole : i64
  return %next : i64
}
"""
