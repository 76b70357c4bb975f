"""Random `scf.for` nests whose bodies hold views, linalg ops, vector accesses and affine loops.

Every subscript is at most 6 and no access spans more than 3 elements, so all stay in bounds.
"""

import random
import re

GRID = "memref<12x12xi32>"
TENSOR = "tensor<12x12xi32>"
SUBSCRIPTS = ["d0", "d0", "d0", "d1", "d1", "d0 + 1", "d1 + 1", "d0 * 2", "d1 * 2", "d0 + d1", "3",
              "4 - d1", "(d0 - d1) mod 3", "(d1 - 3) floordiv 2 + 2", "(d0 - 2) ceildiv 2 + 1"]
MAPS = ["(d0, d1)", "(d1, d0)", "(0, d1)", "(d0, 0)", "(0, d0)"]
PRELUDE = "\n".join([*(f"%c{k} = arith.constant {k} : index" for k in range(5)),
                     "%three = arith.constant 3 : i32", "%byte = arith.index_cast %n : index to i8",
                     "%s = arith.index_cast %byte : i8 to index"])


class Nest:
    def __init__(self, chance: random.Random) -> None:
        self.chance, self.lines, self.count = chance, [], 0
        self.counters, self.tensor = "%i, %j", ""
        # Sticking to a few subscripts makes independent iterations likely.
        self.subscripts = [chance.sample(SUBSCRIPTS, chance.choice([1, 1, 2])) for _ in "yx"]

    def let(self, text: str) -> str:
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def place(self) -> str:
        return ", ".join(self.let(f"affine.apply affine_map<(d0, d1) -> ({self.chance.choice(s)})>"
                                  f"({self.counters})") for s in self.subscripts)

    def buffer(self) -> str:
        return self.chance.choice(["%a", "%a", "%b"])

    def view(self, shape: list) -> tuple:
        """A row, a column or a tile. A size may be a value."""
        sizes, steps = list(shape), [self.chance.choice([1, 1, 1, 2]), 1]
        strides = [12 * steps[0], 1]
        if len(shape) == 1:
            along = self.chance.choice([0, 1, 1])
            sizes.insert(1 - along, "1")
            strides = [strides[along]]
        kind = "".join(f"{'?' if size[0] == '%' else size}x" for size in shape)
        kind = f"memref<{kind}i32, strided<{strides}, offset: ?>>"
        return self.let(f"memref.subview {self.buffer()}[{self.place()}] [{', '.join(sizes)}] "
                        f"{steps} : {GRID} to {kind}"), kind

    def shape(self) -> list:
        return self.chance.choices(["1", "2", "2", "%c2"], k=self.chance.randint(1, 2))

    def stirred(self, value: str, kind: str) -> str:
        """The result tells the order in which iterations ran."""
        salt = self.let(f"affine.apply affine_map<(d0, d1) -> (d0 * 5 + d1)>({self.counters})")
        salt, three = self.let(f"arith.index_cast {salt} : index to i32"), "%three"
        if kind != "i32":
            salt, three = (self.let(f"vector.broadcast {x} : i32 to {kind}") for x in (salt, three))
        product = self.let(f"arith.muli {value}, {three} : {kind}")
        return self.let(f"arith.addi {product}, {salt} : {kind}")

    def mask(self, shape: str) -> str:
        bounds = self.chance.choices([*self.counters.split(", "), "%c1"], k=shape.count("x"))
        return self.let(f"vector.create_mask {', '.join(bounds)} : vector<{shape}i1>")

    def structured(self) -> None:
        shape = self.shape()
        view, kind = self.view(shape)
        dims = ", ".join(f"d{k}" for k in range(len(shape)))
        self.lines.append(f"""linalg.generic {{indexing_maps = [affine_map<({dims}) -> ({dims})>],
            iterator_types = [{', '.join(['"parallel"'] * len(shape))}]}} outs({view} : {kind}) {{
            ^bb0(%old: i32):""")
        outside = self.counters
        if self.chance.random() < 0.4:
            self.counters = ", ".join(self.let("linalg.index 0 : index") for _ in "ij")
            self.scalar()
        self.counters = outside
        self.lines.append(f"linalg.yield {self.stirred('%old', 'i32')} : i32 }}")

    def fill(self) -> None:
        view, kind = self.view(self.shape())
        self.lines.append(f"linalg.fill ins({self.stirred('%three', 'i32')} : i32) "
                          f"outs({view} : {kind})")

    def copy(self) -> None:
        shape = self.shape()
        (source, one), (target, other) = self.view(shape), self.view(shape)
        self.lines.append(f"linalg.add ins({source}, {target} : {one}, {other}) "
                          f"outs({target} : {other})")

    def scalar(self) -> None:
        old = self.let(f"memref.load {self.buffer()}[{self.place()}] : {GRID}")
        new = self.stirred(old, "i32")
        self.lines.append(f"memref.store {new}, {self.buffer()}[{self.place()}] : {GRID}")

    def transferred(self, reads: bool) -> tuple:
        """The text of a place, its attributes and its type."""
        result = self.chance.choice(MAPS if reads else MAPS[:2])
        if self.chance.random() < 0.5:
            base, kind = self.view(self.chance.choices(["1", "2", "%c1", "%c2"], k=2))
            place = f"{base}[%c0, %c0]"
            inside = [str(each == "0").lower() for each in re.findall(r"\w+", result)]
        else:
            place, kind, inside = f"{self.buffer()}[{self.place()}]", GRID, ["true", "true"]
        return place, (f"{{permutation_map = affine_map<(d0, d1) -> {result}>, "
                       f"in_bounds = [{', '.join(inside)}]}}"), kind

    def transfer(self) -> None:
        vector = "vector<2x2xi32>"
        place, attributes, kind = self.transferred(True)
        old = self.let(f"vector.transfer_read {place}, %three {attributes} : {kind}, {vector}")
        new = self.stirred(old, vector)
        place, attributes, kind = self.transferred(False)
        write = f"vector.transfer_write {new}, {place} {attributes} : {vector}, {kind}"
        if self.chance.random() < 0.4:
            write = f"vector.mask {self.mask('2x2x')} {{ {write} }} : vector<2x2xi1>"
        self.lines.append(write)

    def masked(self) -> None:
        vector, mask = "vector<2xi32>", self.mask("2x")
        offsets = self.let("arith.constant dense<[2, 0]> : vector<2xi32>")
        for names in (["maskedload", "expandload", "gather"],
                      ["maskedstore", "compressstore", "scatter"]):
            name = self.chance.choice(names)
            is_indexed = name == names[2]
            text = (f"vector.{name} {self.buffer()}[{self.place()}]{f'[{offsets}]' * is_indexed}, "
                    f"{mask}, DATA : {GRID}, {f'{vector}, ' * is_indexed}vector<2xi1>, {vector}")
            if "gather" in names:
                old = self.let(f"{text.replace('DATA', offsets)} into {vector}")
            else:
                self.lines.append(text.replace("DATA", self.stirred(old, vector)))

    def affine(self) -> None:
        view, kind = self.view(["2"])
        self.lines.append(self.chance.choice(["affine.for %k = 0 to 2 {",
                                              "affine.parallel (%k) = (0) to (2) {"]))
        self.lines.append("affine.if affine_set<(d0)[s0] : ((d0 + s0) mod 3 - 1 >= 0)>(%k)[%s] {")
        old = self.let(f"affine.load {view}[(%k - 1) mod 2] : {kind}")
        new = self.stirred(old, "i32")
        self.lines.append(f"affine.store {new}, {view}[(%k + 1) mod 2] : {kind} }} }}")

    def reshaped(self) -> None:
        flat, cube = "memref<144xi32>", "memref<12x3x4xi32>"
        line = self.let(f"memref.collapse_shape {self.buffer()} [[0, 1]] : {GRID} into {flat}")
        old = self.let(f"memref.load {line}[{self.place().split(', ')[1]}] : {flat}")
        parts = self.let(f"memref.expand_shape {self.buffer()} [[0], [1, 2]] "
                         f"output_shape [12, 3, 4] : {GRID} into {cube}")
        row, new = self.place().split(", ")[0], self.stirred(old, "i32")
        self.lines.append(f"memref.store {new}, {parts}[{row}, %c0, %c1] : {cube}")

    def on_tensor(self) -> None:
        tile = "tensor<2x2xi32>"
        source = self.chance.choice([self.tensor, "%start"])
        part = self.let(f"tensor.extract_slice {source}[{self.place()}] [2, 2] [1, 1] "
                        f": {TENSOR} to {tile}")
        part = self.let(f"arith.addi {part}, {part} : {tile}")
        old = self.let(f"tensor.extract {part}[%c0, %c1] : {tile}")
        self.lines.append(f"memref.store {old}, {self.buffer()}[{self.place()}] : {GRID}")
        self.tensor = self.let(f"tensor.insert_slice {part} into {self.tensor}[{self.place()}] "
                               f"[2, 2] [1, 1] : {tile} into {TENSOR}")

    def loops(self, upper: str) -> None:
        carries = self.chance.random() < 0.15
        kinds = [self.structured, self.structured, self.fill, self.copy, self.scalar, self.transfer,
                 self.transfer, self.masked, self.affine, self.reshaped]
        heads = [f"scf.for %i = %c0 to {upper} step %c1", "scf.for %j = %c0 to %c4 step %c1"]
        if carries:
            outer = self.let(f"{heads[0]} iter_args(%t = %start) -> {TENSOR} {{")
            inner = self.let(f"{heads[1]} iter_args(%u = %t) -> {TENSOR} {{")
            self.tensor = "%u"
            self.on_tensor()
        else:
            self.lines += [head + " {" for head in heads]
        for _ in range(self.chance.choice([1, 1, 2])):
            self.chance.choice(kinds)()
        if carries:
            self.lines.append(f"""scf.yield {self.tensor} : {TENSOR} }}
                scf.yield {inner} : {TENSOR} }} {{top}}
                bufferization.materialize_in_destination {outer} in writable %b
                    : ({TENSOR}, {GRID}) -> ()""")
        else:
            self.lines.append("} } {top}")

    def text(self) -> str:
        """The body of a function of the grids %a and %b, and of a bound %n of at most 4."""
        self.lines = [PRELUDE, f"%start = bufferization.to_tensor %a : {GRID} to {TENSOR}"]
        upper = self.chance.choice(["%n", "%c4"])
        self.loops(upper)
        self.loops(upper)
        return "\n".join([*self.lines, "return"])
