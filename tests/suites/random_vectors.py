"""Random programs in the vector dialect, each with the text that it must print.

A program applies one op after another to the vectors that it has so far, and prints the results.
Floats are f64, which Python computes with too, and print as their bits, so a reduction in another
order shows.
"""

import itertools
import math
import random
import struct
from dataclasses import dataclass

ELEMENTS = ["i32", "i32", "f64", "f64", "i8", "i1"]
INTEGER_KINDS = {"add": lambda a, b: a + b, "mul": lambda a, b: a * b, "minsi": min, "maxsi": max,
                 "and": lambda a, b: a & b, "or": lambda a, b: a | b, "xor": lambda a, b: a ^ b}
FLOAT_KINDS = {"add": lambda a, b: a + b, "mul": lambda a, b: a * b, "minimumf": min,
               "maxnumf": max}


def positions(shape):
    return list(itertools.product(*map(range, shape)))


def wrap(number, element):
    if element == "f64":
        return number
    half = 1 << (int(element[1:]) - 1)
    return (number + half) % (2 * half) - half


def shaped(kind, shape, element):
    return f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


def nested(shape, lane, brackets, at=()):
    if len(at) == len(shape):
        return lane(at)
    parts = (nested(shape, lane, brackets, (*at, i)) for i in range(shape[len(at)]))
    return brackets.format(", ".join(parts))


def literal(number, element):
    return ("true" if number else "false") if element == "i1" else repr(number)


def affine_map(count, results):
    names = ("0" if result is None else f"d{result}" for result in results)
    return f"affine_map<({', '.join(f'd{i}' for i in range(count))}) -> ({', '.join(names)})>"


@dataclass
class Array:
    """A vector, a scalar or a memref. `lanes` maps each position to its number."""
    name: str
    shape: tuple
    element: str
    lanes: dict
    type: str


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.globals, self.lines, self.output, self.pool = [], [], [], []
        self.names = (f"%v{i}" for i in itertools.count())

    # ---- Values ----

    def emit(self, text):
        name = next(self.names)
        self.lines.append(f"{name} = {text}")
        return name

    def define(self, text, shape, element, lane, is_scalar=False, mask=None):
        """`{}` in the text stands for the result's type."""
        type_ = element if is_scalar else shaped("vector", shape, element)
        text = text.replace("{}", type_)
        if mask:
            text = f"vector.mask {mask.name} {{ {text} }} : {mask.type} -> {type_}"
        lanes = {at: wrap(lane(at), element) for at in positions(shape)}
        return Array(self.emit(text), tuple(shape), element, lanes, type_)

    def number(self, element):
        if element == "f64":
            return round(self.random.uniform(0.1, 2), 3) * self.random.choice([-1, 1])
        return wrap(self.random.randint(-50, 50), element)

    def buffer(self, shape, element, lane=None):
        lanes = {at: lane(at) if lane else self.number(element) for at in positions(shape)}
        type_, symbol = shaped("memref", shape, element), f"@g{len(self.globals)}"
        data = nested(shape, lambda at: literal(lanes[at], element), "[{}]")
        self.globals.append(f"memref.global {symbol} : {type_} = dense<{data}>")
        return Array(self.emit(f"memref.get_global {symbol} : {type_}"), shape, element, lanes,
                     type_)

    def scalar(self, element):
        number = self.number(element)
        suffix = "" if element == "i1" else " : {}"
        return self.define(f"arith.constant {literal(number, element)}{suffix}", (), element,
                           lambda _: number, is_scalar=True)

    def index(self, number, is_constant=False):
        """A constant, or a value that no fold can know."""
        if is_constant or self.random.random() < 0.5:
            return self.emit(f"arith.constant {number} : index")
        cell = self.buffer((), "index", lambda _: number)
        return self.emit(f"memref.load {cell.name}[] : {cell.type}")

    def indices(self, numbers, is_constant=False):
        return f"[{', '.join(self.index(number, is_constant) for number in numbers)}]"

    def shape(self, least=0, most=3):
        rank = self.random.randint(least, most)
        return tuple(self.random.choice([1, 2, 2, 3, 4, 4, 5]) for _ in range(rank))

    def fresh(self, shape, element, lane=None):
        lanes = {at: lane(at) if lane else self.number(element) for at in positions(shape)}
        if self.random.random() < 0.25:
            data = nested(shape, lambda at: literal(lanes[at], element), "[{}]")
            return self.define(f"arith.constant dense<{data}> : {{}}", shape, element, lanes.get)
        source = self.buffer(shape, element, lanes.get)
        zeros = ", ".join([self.emit("arith.constant 0 : index")] * len(shape))
        return self.define(f"vector.load {source.name}[{zeros}] : {source.type}, {{}}", shape,
                           element, lanes.get)

    def vector(self, least=0, is_arithmetic=False):
        """Most often a recent result, so that canonicalization has pairs of ops to work on."""
        fitting = [v for v in self.pool[-2:] if least <= len(v.shape) <= 3 and len(v.lanes) <= 80
                   and not (is_arithmetic and v.element == "i1")
                   and all(0.01 < abs(x) < 100 for x in v.lanes.values() if v.element == "f64")]
        if fitting and self.random.random() < 0.85:
            return fitting[-1]
        return self.fresh(self.shape(least), self.random.choice(ELEMENTS[:6 - is_arithmetic]))

    def mask(self, shape):
        if self.random.random() < 0.5:
            return self.fresh(shape, "i1")
        bounds = [self.random.randint(0, size + 2) for size in shape]
        return self.define(f"vector.create_mask {self.indices(bounds)[1:-1]} : {{}}", shape, "i1",
                           lambda at: all(i < bound for i, bound in zip(at, bounds)))

    def maybe_mask(self, shape):
        return self.mask(shape) if shape and self.random.random() < 0.5 else None

    def kind(self, element):
        kinds = FLOAT_KINDS if element == "f64" else INTEGER_KINDS
        name = self.random.choice([*kinds, "add", "add"])
        return name, lambda a, b: wrap(kinds[name](a, b), element)

    def show(self, value):
        if value.element == "f64":
            cast = f"arith.bitcast {value.name} : {value.type} to {{}}"
            lanes = value.lanes
            value = self.define(cast, value.shape, "i64",
                                lambda at: struct.unpack("q", struct.pack("d", lanes[at]))[0],
                                is_scalar=value.type == "f64")
        self.lines.append(f"vector.print {value.name} : {value.type}")
        text = nested(value.shape, lambda at: str(
            abs(value.lanes[at]) if value.element == "i1" else value.lanes[at]), "( {} )")
        self.output.append(f"( {text} )" if value.type.startswith("vector") and not value.shape
                           else text)

    def contents(self, memref):
        zeros, padding = self.indices([0] * len(memref.shape)), self.scalar(memref.element)
        return self.define(f"vector.transfer_read {memref.name}{zeros}, {padding.name} : "
                           f"{memref.type}, {{}}", memref.shape, memref.element, memref.lanes.get)

    # ---- Moving lanes ----

    def broadcast(self):
        v = self.vector()
        shape = self.shape(0, 1) + tuple(self.random.choice([1, 3]) if size == 1 else size
                                         for size in v.shape)
        return self.define(
            f"vector.broadcast {v.name} : {v.type} to {{}}", shape, v.element,
            lambda at: v.lanes[tuple(i % size for i, size in
                                     zip(at[len(shape) - len(v.shape):], v.shape))])

    def transpose(self):
        v = self.vector(2)
        order = self.random.sample(range(len(v.shape)), len(v.shape))
        return self.define(f"vector.transpose {v.name}, {order} : {v.type} to {{}}",
                           [v.shape[i] for i in order], v.element,
                           lambda at: v.lanes[tuple(at[order.index(i)] for i in range(len(at)))])

    def shape_cast(self):
        v = self.vector()
        shape, rest = [], len(v.lanes)
        for _ in range(self.random.randint(0, 2)):
            shape.append(self.random.choice([n for n in range(1, rest + 1) if rest % n == 0]))
            rest //= shape[-1]
        shape += [rest] * (rest > 1)
        lanes = dict(zip(positions(shape), v.lanes.values()))
        return self.define(f"vector.shape_cast {v.name} : {v.type} to {{}}", shape, v.element,
                           lanes.get)

    def position(self, v):
        where = tuple(self.random.randrange(size)
                      for size in v.shape[:self.random.randint(1, len(v.shape))])
        words = (self.index(i) if self.random.random() < 0.3 else str(i) for i in where)
        return where, f"[{', '.join(words)}]"

    def extract(self):
        v = self.vector(1)
        where, text = self.position(v)
        return self.define(f"vector.extract {v.name}{text} : {{}} from {v.type}",
                           v.shape[len(where):], v.element, lambda at: v.lanes[where + at],
                           is_scalar=len(where) == len(v.shape))

    def insert(self):
        v = self.vector(1)
        where, text = self.position(v)
        rest = v.shape[len(where):]
        part = self.fresh(rest, v.element) if rest else self.scalar(v.element)
        return self.define(
            f"vector.insert {part.name}, {v.name}{text} : {part.type} into {{}}", v.shape,
            v.element,
            lambda at: part.lanes[at[len(where):]] if at[:len(where)] == where else v.lanes[at])

    def box(self, shape):
        sizes = [self.random.choice([size, self.random.randint(1, size)]) for size in shape]
        return [self.random.randint(0, whole - size) for whole, size in zip(shape, sizes)], sizes

    def extract_slice(self):
        v = self.vector(1)
        count = self.random.randint(1, len(v.shape))
        offsets, sizes = self.box(v.shape[:count])
        return self.define(
            f"vector.extract_strided_slice {v.name} {{offsets = {offsets}, sizes = {sizes}, "
            f"strides = {[1] * count}}} : {v.type} to {{}}", (*sizes, *v.shape[count:]), v.element,
            lambda at: v.lanes[tuple(map(sum, zip(at, offsets + [0] * 3)))])

    def insert_slice(self):
        v = self.vector(1)
        offsets, sizes = self.box(v.shape)
        part = self.fresh(tuple(sizes[self.random.randrange(len(sizes)):]), v.element)
        added = (0,) * (len(sizes) - len(part.shape))
        lanes = v.lanes | {tuple(map(sum, zip(added + at, offsets))): number
                           for at, number in part.lanes.items()}
        return self.define(
            f"vector.insert_strided_slice {part.name}, {v.name} {{offsets = {offsets}, strides = "
            f"{[1] * len(part.shape)}}} : {part.type} into {{}}", v.shape, v.element, lanes.get)

    def shuffle(self):
        a = self.vector(1)
        b = self.fresh(self.shape(1, 1) + a.shape[1:], a.element)
        rows = [(side, i) for side in (a, b) for i in range(side.shape[0])]
        picks = self.random.choices(range(len(rows)), k=self.random.randint(1, 4))
        return self.define(
            f"vector.shuffle {a.name}, {b.name} {picks} : {a.type}, {b.type}",
            (len(picks), *a.shape[1:]), a.element,
            lambda at: rows[picks[at[0]]][0].lanes[(rows[picks[at[0]]][1], *at[1:])])

    def interleave(self):
        a = self.vector(1)
        b = self.fresh(a.shape, a.element)
        both = self.define(f"vector.interleave {a.name}, {b.name} : {a.type} -> {{}}",
                           (*a.shape[:-1], 2 * a.shape[-1]), a.element,
                           lambda at: (a, b)[at[-1] % 2].lanes[(*at[:-1], at[-1] // 2)])
        self.show(both)
        self.lines.append(f"{both.name}_:2 = vector.deinterleave {both.name} : {both.type} -> "
                          f"{a.type}")
        return Array(f"{both.name}_#1", b.shape, b.element, b.lanes, b.type)

    def elements(self):
        v, name = self.vector(1), next(self.names)
        self.lines.append(f"{name}:{len(v.lanes)} = vector.to_elements {v.name} : {v.type}")
        shape, numbers = self.shape(0, 2), list(v.lanes.values())
        picks = {at: self.random.randrange(len(numbers)) for at in positions(shape)}
        operands = ", ".join(f"{name}#{i}" for i in picks.values())
        return self.define(f"vector.from_elements {operands} : {{}}", shape, v.element,
                           lambda at: numbers[picks[at]])

    def bitcast(self):
        outer = self.shape(0, 1)
        v = self.fresh((*outer, 16), "i1")
        return self.define(
            f"vector.bitcast {v.name} : {v.type} to {{}}", (*outer, 2), "i8",
            lambda at: sum(-v.lanes[(*at[:-1], 8 * at[-1] + i)] << i for i in range(8)))

    # ---- Arithmetic ----

    def loop(self):
        """Carries a vector through a loop, a call, a conditional and a select."""
        v = self.vector(is_arithmetic=True)
        step, mask = self.fresh(v.shape, v.element), self.fresh(v.shape, "i1")
        callee, t = f"@f{len(self.globals)}", v.type
        self.globals.append(
            f"func.func private {callee}(%a: {t}, %c: i1, %b: {t}) -> {t} {{\n"
            f"  %s = arith.add{v.element[0]} %a, %b : {t}\n"
            f"  cf.cond_br %c, ^end(%s : {t}), ^end(%a : {t})\n^end(%r: {t}):\n"
            f"  return %r : {t}\n}}")
        zero, three, one = (self.index(number) for number in (0, 3, 1))
        return self.define(
            f"scf.for %i = {zero} to {three} step {one} iter_args(%a = {v.name}) -> {t} {{\n"
            f"  %c = arith.cmpi ne, %i, {one} : index\n"
            f"  %s = func.call {callee}(%a, %c, {step.name}) : ({t}, i1, {t}) -> {t}\n"
            f"  %m = arith.select {mask.name}, %s, %a : {mask.type}, {t}\n"
            f"  scf.yield %m : {t}\n}}", v.shape, v.element,
            lambda at: v.lanes[at] + step.lanes[at] + step.lanes[at] if mask.lanes[at]
            else v.lanes[at])

    def start(self, shape, element):
        return self.fresh(shape, element) if shape else self.scalar(element)

    def reduction(self):
        v = self.vector(1, is_arithmetic=True)
        reduced = sorted(self.random.sample(range(len(v.shape)),
                                            self.random.randint(1, len(v.shape))))
        kept = [i for i in range(len(v.shape)) if i not in reduced]
        acc, mask = self.start(tuple(v.shape[i] for i in kept), v.element), self.maybe_mask(v.shape)
        (kind, combine), totals = self.kind(v.element), dict(acc.lanes)
        for at, number in v.lanes.items():
            if not mask or mask.lanes[at]:
                into = tuple(at[i] for i in kept)
                totals[into] = combine(totals[into], number)
        text = (f"vector.reduction <{kind}>, {v.name}, {acc.name} : {v.type} into {{}}"
                if len(v.shape) == 1 else
                f"vector.multi_reduction <{kind}>, {v.name}, {acc.name} {reduced} : {v.type} "
                "to {}")
        return self.define(text, acc.shape, v.element, totals.get, not kept, mask)

    def scan(self):
        v = self.vector(1, is_arithmetic=True)
        axis, is_inclusive = self.random.randrange(len(v.shape)), self.random.random() < 0.5
        last = self.fresh(v.shape[:axis] + v.shape[axis + 1:], v.element)
        (kind, combine), totals, name = self.kind(v.element), {}, next(self.names)
        for at in positions(v.shape):
            rest, before = at[:axis] + at[axis + 1:], (*at[:axis], at[axis] - 1, *at[axis + 1:])
            if at[axis] == 0:
                totals[at] = v.lanes[at] if is_inclusive else last.lanes[rest]
            else:
                totals[at] = combine(totals[before], v.lanes[at if is_inclusive else before])
        self.lines.append(
            f"{name}:2 = vector.scan <{kind}>, {v.name}, {last.name} {{inclusive = "
            f"{literal(is_inclusive, 'i1')}, reduction_dim = {axis}}} : {v.type}, {last.type}")
        ends = {at[:axis] + at[axis + 1:]: number for at, number in totals.items()}
        self.show(Array(f"{name}#1", last.shape, v.element, ends, last.type))
        return Array(f"{name}#0", v.shape, v.element, totals, v.type)

    def outerproduct(self):
        """One factor holds powers of two, so fusing the multiplication changes nothing."""
        element = self.random.choice(["i32", "f64"])
        a = self.fresh(self.shape(1, 1), element,
                       lambda _: self.random.choice([2, 4]) * (1.0 if element == "f64" else 1))
        b = self.start(self.shape(0, 1), element)
        acc, (kind, combine) = self.fresh(a.shape + b.shape, element), self.kind(element)
        mask = self.maybe_mask(acc.shape)
        return self.define(
            f"vector.outerproduct {a.name}, {b.name}, {acc.name} {{kind = #vector.kind<{kind}>}} "
            f": {a.type}, {b.type}", acc.shape, element,
            lambda at: combine(acc.lanes[at], wrap(a.lanes[at[:1]] * b.lanes[at[1:]], element))
            if not mask or mask.lanes[at] else acc.lanes[at], mask=mask)

    def contract(self):
        roles = ["ab"] + self.random.choices(["ab", "ac", "bc", "abc"], k=self.random.randint(0, 3))
        self.random.shuffle(roles)
        bounds = self.shape(len(roles), len(roles))
        maps = [[i for i, role in enumerate(roles) if operand in role] for operand in "abc"]
        for dimensions in maps:
            self.random.shuffle(dimensions)
        narrow, wide = self.random.choice([("i8", "i32"), ("i32", "i32"), ("f64", "f64")])
        a, b, c = (self.start(tuple(bounds[i] for i in dimensions), element)
                   for dimensions, element in zip(maps, (narrow, narrow, wide)))
        (kind, combine), mask, totals = self.kind(wide), self.maybe_mask(bounds), dict(c.lanes)
        for point in positions(bounds):
            at_a, at_b, at_c = (tuple(point[i] for i in dimensions) for dimensions in maps)
            if not mask or mask.lanes[point]:
                totals[at_c] = combine(totals[at_c], a.lanes[at_a] * b.lanes[at_b])
        iterators = ", ".join('"parallel"' if "c" in role else '"reduction"' for role in roles)
        return self.define(
            f"vector.contract {{indexing_maps = "
            f"[{', '.join(affine_map(len(roles), dimensions) for dimensions in maps)}], "
            f"iterator_types = [{iterators}], kind = #vector.kind<{kind}>}} {a.name}, {b.name}, "
            f"{c.name} : {a.type}, {b.type} into {{}}", c.shape, wide, totals.get,
            not maps[2], mask)

    # ---- Memory ----

    def view(self, whole):
        """Every other element along the last dimension, with sizes known only at run time."""
        rank = len(whole.shape)
        if rank == 0 or self.random.random() < 0.6:
            return whole, lambda at: at
        shape = (*whole.shape[:-1], (whole.shape[-1] + 1) // 2)
        strides = [math.prod(whole.shape[i + 1:]) for i in range(rank - 1)] + [2]
        type_ = shaped("memref", "?" * rank, f"{whole.element}, strided<{strides}>")
        name = self.emit(f"memref.subview {whole.name}{[0] * rank} {self.indices(shape)} "
                         f"{[1] * (rank - 1) + [2]} : {whole.type} to {type_}")
        return Array(name, shape, whole.element, {}, type_), lambda at: (*at[:-1], 2 * at[-1])

    def transfer(self):
        whole = self.buffer(self.shape(), self.random.choice(ELEMENTS))
        reads = self.random.random() < 0.5
        base, to_whole = self.view(whole)
        rank = len(base.shape)
        along = self.random.sample(range(rank), self.random.randint(0, rank))
        if self.random.random() < 0.4:
            along = list(range(rank - len(along), rank))
        if reads and self.random.random() < 0.3:
            along.insert(self.random.randint(0, len(along)), None)
        shape, start = self.shape(len(along), len(along)), [*map(self.random.randrange, base.shape)]
        read = self.access(whole, base, to_whole, reads, along, shape, start)
        return read or self.contents(whole)

    def tensor_transfers(self):
        """Writes and reads at a few places of a tensor, so that some coincide or overlap."""
        numbers = self.buffer((4, 4), "i32")
        type_ = shaped("tensor", numbers.shape, "i32")
        data = nested(numbers.shape, lambda at: str(numbers.lanes[at]), "[{}]")
        tensor = Array(self.emit(f"arith.constant dense<{data}> : {type_}"), numbers.shape, "i32",
                       numbers.lanes, type_)
        maps = self.random.sample([[0, 1], [1, 0], [0], [1]], self.random.randint(1, 2))
        for reads in (False, False, False, True):
            along = self.random.choice(maps) + [None] * (reads and self.random.random() < 0.3)
            start = [self.random.choice([0, 0, 0, 1, 2, 3]), self.random.choice([0, 0, 0, 2])]
            read = self.access(tensor, tensor, lambda at: at, reads, along, (2,) * len(along),
                               start, plain=0.8)
        self.show(self.contents(tensor))
        return read

    def access(self, whole, base, to_whole, reads, along, shape, start, plain=0):
        """One transfer. `plain` is the chance that it has constant indices and no mask."""
        rank, is_plain = len(base.shape), self.random.random() < plain
        in_bounds = [d is None or (start[d] + size <= base.shape[d] and self.random.random() < 0.7)
                     for d, size in zip(along, shape)]
        masked = [along.index(d) for d in sorted(d for d in along if d is not None)]
        masks = [None if is_plain else self.maybe_mask(tuple(shape[i] for i in masked))
                 for _ in range(2)]

        def element_at(at):
            where = [i + (at[along.index(d)] if d in along else 0) for d, i in enumerate(start)]
            is_on = all(not mask or mask.lanes[tuple(at[i] for i in masked)] for mask in masks)
            is_inside = all(i < size for i, size in zip(where, base.shape))
            return to_whole(tuple(where)) if is_on and is_inside else None

        place = base.name + self.indices(start, is_plain)
        rest = (f"{', ' + masks[0].name if masks[0] else ''} {{in_bounds = "
                f"{str(in_bounds).lower()}, permutation_map = {affine_map(rank, along)}}}")
        if reads:
            padding = self.scalar(base.element)
            return self.define(
                f"vector.transfer_read {place}, {padding.name}{rest} : {base.type}, {{}}", shape,
                base.element, lambda at: whole.lanes.get(element_at(at), padding.lanes[()]),
                mask=masks[1])
        v = self.fresh(shape, base.element)
        write = f"vector.transfer_write {v.name}, {place}{rest} : {v.type}, {base.type}"
        if masks[1]:
            write = f"vector.mask {masks[1].name} {{ {write} }} : {masks[1].type}"
        if base.type.startswith("tensor"):
            base.name = self.emit(f"{write} -> {base.type}" if masks[1] else write)
        else:
            self.lines.append(write)
        whole.lanes |= {element_at(at): x for at, x in v.lanes.items()
                        if element_at(at) is not None}
        return None

    def masked_access(self):
        """A lane that is masked off may have an address that would crash the program."""
        read, write = self.random.choice([("maskedload", "maskedstore"), ("gather", "scatter"),
                                          ("expandload", "compressstore")])
        v = self.fresh(self.shape(1, 2 if read == "gather" else 1), self.random.choice(ELEMENTS))
        memref, mask = self.buffer((30,), v.element), self.mask(v.shape)
        selected = [at for at in v.lanes if mask.lanes[at]]
        distances = dict(zip(selected, {"maskedload": [at[0] for at in selected],
                                        "gather": self.random.sample(range(-2, 28), len(selected)),
                                        "expandload": range(len(selected))}[read]))
        place, types = memref.name + self.indices([2]), f"{mask.type}, {v.type}"
        if read == "gather":
            offsets = self.fresh(v.shape, "i32", lambda at: distances.get(at, 1 << 30))
            place, types = f"{place} [{offsets.name}]", f"{offsets.type}, {types}"
        text = f"{place}, {mask.name}, {v.name} : {memref.type}, {types}"
        if self.random.random() < 0.5:
            return self.define(
                f"vector.{read} {text} into {{}}", v.shape, v.element,
                lambda at: memref.lanes[2 + distances[at],] if at in distances else v.lanes[at])
        self.lines.append(f"vector.{write} {text}")
        memref.lanes |= {(2 + distance,): v.lanes[at] for at, distance in distances.items()}
        return self.contents(memref)

    def memref_of_vectors(self):
        """Stores a vector as an element, and reads it with the padding that follows it."""
        v = self.vector(1)
        padding, type_ = self.fresh(v.shape, v.element), f"memref<2x{v.type}>"
        memref, one = self.emit(f"memref.alloca() : {type_}"), self.index(1)
        self.lines.append(f"memref.store {v.name}, {memref}[{one}] : {type_}")
        return self.define(f"vector.transfer_read {memref}[{one}], {padding.name} : {type_}, {{}}",
                           (2, *v.shape), v.element, lambda at: (v, padding)[at[0]].lanes[at[1:]])

    def type_cast(self):
        memref = self.buffer(self.shape(2), self.random.choice(ELEMENTS))
        row = self.random.randrange(memref.shape[0])
        vector = shaped("vector", memref.shape[1:], memref.element)
        type_ = shaped("memref", memref.shape[:1], vector)
        view = self.emit(f"vector.type_cast {memref.name} : {memref.type} to {type_}")
        return self.define(f"memref.load {view}{self.indices([row])} : {type_}", memref.shape[1:],
                           memref.element, lambda at: memref.lanes[(row, *at)])


MOVES = [Program.broadcast, Program.transpose, Program.shape_cast, Program.extract, Program.insert,
         Program.extract_slice, Program.insert_slice]
STEPS = MOVES * 3 + [Program.transfer] * 5 + [Program.contract, Program.reduction] * 2 + [
    Program.shuffle, Program.interleave, Program.elements, Program.bitcast, Program.loop,
    Program.scan, Program.outerproduct, Program.masked_access, Program.masked_access,
    Program.memref_of_vectors, Program.type_cast, Program.tensor_transfers]


def random_vector_program(seed, length):
    """The module, and the lines that its `@main` prints."""
    program = Program(seed)
    for _ in range(length):
        result = program.random.choice(STEPS)(program)
        program.show(result)
        if result.type.startswith("vector"):
            program.pool.append(result)
    lines = [*program.globals, "func.func @main() {", *program.lines, "return", "}"]
    return "\n".join(lines) + "\n", program.output
