"""Random chains of linalg ops, reshapes and pads on small tensors, whose `@main` prints the last.

Few values are used twice, so most of a chain can be fused or folded.
"""

import math
import random
from typing import NamedTuple


class Tensor(NamedTuple):
    name: str
    shape: tuple
    hidden: tuple = ()  # The dimensions whose sizes its type does not show.
    element: str = "index"

    @property
    def type(self) -> str:
        sizes = ("?" if i in self.hidden else size for i, size in enumerate(self.shape))
        return "tensor<" + "".join(f"{size}x" for size in sizes) + self.element + ">"

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"


def nested(shape: tuple, items: list):
    if not shape:
        return items[0]
    step = len(items) // shape[0]
    return [nested(shape[1:], items[i:i + step]) for i in range(0, len(items), step)]


class Program:
    """The body of a `@main`."""

    def __init__(self) -> None:
        self.lines: list = []

    def define(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def make(self, shape: tuple, text: str, hidden: tuple = (), element: str = "index") -> Tensor:
        """`text` ends where the type of its result follows."""
        tensor = Tensor("", tuple(shape), hidden, element)
        return tensor._replace(name=self.define(f"{text} {tensor.type}"))

    def cast(self, tensor: Tensor, hidden: tuple) -> Tensor:
        if hidden == tensor.hidden:
            return tensor
        return self.make(tensor.shape, f"tensor.cast {tensor.typed} to", hidden, tensor.element)

    def constant(self, shape: tuple, items: list, hidden: tuple = (), element="index") -> Tensor:
        text = f"arith.constant dense<{nested(shape, items)}> :"
        return self.cast(self.make(shape, text, (), element), hidden)

    def show(self, tensor: Tensor) -> None:
        """Prints each element, in row-major order."""
        tensor, count = self.cast(tensor, ()), math.prod(tensor.shape)
        shape = self.define(f"arith.constant dense<{count}> : tensor<1xindex>")
        flat = self.make((count,), f"tensor.reshape {tensor.name}({shape}) : "
                         f"({tensor.type}, tensor<1xindex>) ->", (), tensor.element)
        zero, one, end = (self.define(f"arith.constant {n} : index") for n in (0, 1, count))
        self.lines.append(f"scf.for %i = {zero} to {end} step {one} {{\n"
                          f"%element = tensor.extract {flat.name}[%i] : {flat.type}\n"
                          f"vector.print %element : {flat.element}\n}}")

    def text(self) -> str:
        return "func.func @main() {\n" + "\n".join(self.lines) + "\nreturn\n}\n"


class Chain(Program):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random = random.Random(seed)

    def some_of(self, count: int, chance: float) -> tuple:
        return tuple(i for i in range(count) if self.random.random() < chance)

    def shuffled(self, items) -> list:
        return self.random.sample(list(items), len(items))

    def scalar(self) -> str:
        return self.define(f"arith.constant {self.random.randrange(2)} : index")

    def leaf(self, shape: tuple, hidden: tuple = ()) -> Tensor:
        kind, count = self.random.randrange(4), math.prod(shape)
        items = [self.random.randrange(9) for _ in range(count)]
        tensor = self.constant(shape, items if kind else items[:1] * count, hidden)
        if kind == 1:
            return self.make(shape, f"linalg.fill ins({self.scalar()} : index) "
                             f"outs({tensor.typed}) ->", hidden)
        return tensor

    def generic(self, source: Tensor) -> Tensor:
        ranges = [*source.shape, *(2 for _ in self.some_of(len(source.shape) < 4, 0.3))]
        order = self.shuffled(range(len(ranges)))
        ranges = [ranges[i] for i in order]
        reduced = self.some_of(len(ranges), 0.1)
        maps = [[order.index(i) for i in range(len(source.shape))], self.shuffled(order),
                self.shuffled([i for i in order if i not in reduced])]
        other, init = (self.leaf(tuple(ranges[i] for i in loops), self.some_of(len(loops), 0.1))
                       for loops in maps[1:])
        dims = ", ".join(f"d{i}" for i in range(len(ranges)))
        written = ", ".join(f"affine_map<({dims}) -> ({', '.join(f'd{i}' for i in loops)})>"
                            for loops in maps)
        kinds = ", ".join('"reduction"' if i in reduced else '"parallel"' for i in sorted(order))
        counter = f"linalg.index {self.random.choice(order)}" if order else "arith.constant 3"
        factor = self.random.choice(["%b", "%i", "%a"])
        term = "%c" if reduced else self.random.choice(["%b", "%i", "%c"])
        return self.make(init.shape, f"""linalg.generic {{indexing_maps = [{written}],
            iterator_types = [{kinds}]}}
            ins({source.name}, {other.name} : {source.type}, {other.type}) outs({init.typed}) {{
            ^bb0(%a: index, %b: index, %c: index):
              %i = {counter} : index
              %product = arith.muli %a, {factor} : index
              %sum = arith.addi %product, {term} : index
              %mixed = arith.addi %sum, %a : index
              linalg.yield %mixed : index
            }} ->""", init.hidden)

    def rearrange(self, source: Tensor, op: str, shape: list, positions: str) -> Tensor:
        source, init = self.cast(source, ()), self.leaf(tuple(shape))
        text = f"linalg.{op} ins({source.typed}) outs({init.typed}) {positions}"
        return init._replace(name=self.define(text))

    def transpose(self, source: Tensor) -> Tensor:
        order = self.shuffled(range(len(source.shape)))
        return self.rearrange(source, "transpose", [source.shape[i] for i in order],
                              f"permutation = {order}")

    def broadcast(self, source: Tensor) -> Tensor:
        if len(source.shape) > 3:
            return source
        at = self.random.randint(0, len(source.shape))
        return self.rearrange(source, "broadcast", [*source.shape[:at], 2, *source.shape[at:]],
                              f"dimensions = [{at}]")

    def reshape(self, source: Tensor) -> Tensor:
        """Merges two neighbouring dimensions, or cuts an even one in two."""
        shape = source.shape
        if not shape:
            return source
        source, at = self.cast(source, ()), self.random.randrange(len(shape))
        cuts = shape[at] % 2 == 0 and len(shape) < 4 and self.random.random() < 0.5
        if not cuts and at + 1 == len(shape):
            return source
        groups = [[i] for i in range(at)] + [[at, at + 1]]
        groups += [[i] for i in range(at + 2, len(shape) + cuts)]
        if cuts:
            longer = [*shape[:at], shape[at] // 2, 2, *shape[at + 1:]]
            return self.make(longer, f"tensor.expand_shape {source.name} {groups} "
                             f"output_shape {longer} : {source.type} into")
        return self.make([*shape[:at], shape[at] * shape[at + 1], *shape[at + 2:]],
                         f"tensor.collapse_shape {source.name} {groups} : {source.type} into")

    def pad(self, source: Tensor) -> Tensor:
        if not source.shape:
            return source
        low = [int(self.random.random() < 0.4) for _ in source.shape]
        arguments = ", ".join(f"%i{i}: index" for i in range(len(low)))
        return self.make([size + more for size, more in zip(source.shape, low)],
                         f"tensor.pad {source.name} low{low} high{[0] * len(low)} {{\n"
                         f"^bb0({arguments}): tensor.yield {self.scalar()} : index\n}} : "
                         f"{source.type} to", source.hidden)

    def add_chain(self) -> None:
        steps = [self.generic] * 4 + [self.reshape] * 3 + [self.transpose, self.broadcast, self.pad]
        rank = self.random.randint(1, 3)
        tensor = self.leaf(tuple(self.random.randint(1, 4) for _ in range(rank)))
        for _ in range(self.random.randint(2, 7)):
            if math.prod(tensor.shape) < 100:
                tensor = self.random.choice(steps)(tensor)
        self.show(tensor)


def random_chains(seed: int, count: int) -> str:
    program = Chain(seed)
    for _ in range(count):
        program.add_chain()
    return program.text()
