#!/usr/bin/env python3
"""Runs linalg programs, and compares what they print with values that come from elsewhere.

Those of the named ops come from MLIR's own lowering, and those of packing, softmax and the Winograd
transforms from their definitions, computed here. Fusion and canonicalization must leave the values
of random programs as they are. Arguments, if any, are the first and the last seed for those.
"""

import itertools
import math
import random
import re
import sys
from functools import partial
from pathlib import Path

from cases import ROOT, RRC, RRC_OPT, Failure, check_all, succeed
from oracle import LOWERING, MLIR_OPT, MLIR_RUNNER, RUNNER_LIBRARY, answer
from random_linalg import Program, Tensor, random_chains

CHAINS = 12  # In each random program.


def printed(text: str, scratch: Path, *passes: str) -> list:
    source = scratch / "main.mlir"
    source.write_text(succeed([RRC_OPT, *passes], text))
    return succeed([RRC, "run", "-O", "none", source]).split()


def compare(got: list, wanted: list, tolerance: float) -> None:
    if len(got) != len(wanted) or not got:
        raise Failure(f"{len(got)} numbers instead of {len(wanted)}")
    for at, (ours, theirs) in enumerate(zip(got, wanted)):
        if not math.isclose(float(ours), float(theirs), rel_tol=tolerance, abs_tol=tolerance):
            raise Failure(f"number {at} is {ours} instead of {theirs}")


def points(shape) -> list:
    return list(itertools.product(*map(range, shape)))


def random_array(rng: random.Random, shape, choices) -> dict:
    return {point: rng.choice(choices) for point in points(shape)}


# ---- Named ops ----

STRIDES, DILATIONS = (2, 1, 3), (1, 2, 2)
FLOATS = [0.25, 0.5, 1.5, 2.5, 3.75]
ROW = re.compile(r'OP\(\w+, "([\w.]+)",\n.*\n((?:.+\n)+)')


def operand_shape(loops: str, subscripts: str) -> tuple:
    """The least that the subscripts need, where neighbouring loops differ in their ranges."""
    def extent(letter: str) -> int:
        return 2 + (loops.index(letter) % 3 == 1)
    steps = zip(STRIDES, DILATIONS)
    shape = []
    for subscript in subscripts.split():
        factors = next(steps) if "+" in subscript else (1,)
        shape.append(1 + sum((extent(letter) - 1) * factor
                             for letter, factor in zip(subscript.split("+"), factors)))
    return tuple(shape)


def add_named_op(program: Program, rng: random.Random, name: str, fields: str) -> None:
    notation = re.findall(r'"([^"]*)"', fields)
    count = int((re.search(r"(?:POINTWISE\(|input_count = )(\d)", fields) or "01")[1])
    shapes = ([operand_shape(notation[0], part) for part in notation[1].split(";")] if notation
              else [(2, 3)] * (count + 1))
    narrows = notation or name == "linalg.copy"
    elements = ["i8" if narrows else "i32" if "unsigned" in name else "f32"] * len(shapes)
    elements[-1] = "i32" if narrows else elements[-1]
    if name == "linalg.select":
        elements[0] = "i1"
    if name == "linalg.fill_rng_2d":
        elements = ["f64", "f64", "i32", "f32"]
    operands = []
    for shape, element in zip(shapes, elements):
        choices = {"f": FLOATS, "i": [0, 1] if element == "i1" else [-7, -2, 1, 3, 5]}[element[0]]
        if len(operands) + 1 < len(shapes) and (not shape or name == "linalg.fill"):
            scalar = program.define(f"arith.constant {choices[len(operands)]} : {element}")
            operands.append((scalar, element))
        else:
            items = list(random_array(rng, shape, choices).values())
            init = program.constant(shape, items, (), element)
            operands.append((init.name, init.type))
    attrs = ""
    if windows := re.search(r"(?:CONVOLUTION|POOLING)\((\d)", fields):
        rank = int(windows[1])
        attrs = (f"{{strides = dense<{list(STRIDES[:rank])}> : tensor<{rank}xi64>, "
                 f"dilations = dense<{list(DILATIONS[:rank])}> : tensor<{rank}xi64>}}")
    names, types = (", ".join(column) for column in zip(*operands[:-1]))
    text = f"{name} {attrs} ins({names} : {types}) outs({init.typed}) ->"
    program.show(program.make(init.shape, text, (), init.element))


def check_named_ops(scratch: Path) -> None:
    program, rng = Program(), random.Random(1)
    table = (ROOT / "src" / "dialect" / "linalg" / "named_ops.def").read_text()
    rows = ROW.findall(table)
    assert len(rows) == table.count("\nOP(")
    for name, fields in rows:
        add_named_op(program, rng, name, fields)
    text = program.text()
    if succeed([RRC_OPT, "--mlir-print-op-generic"], text) != answer(
            [MLIR_OPT, "--mlir-print-op-generic"], text):
        raise Failure("a map or a body differs from MLIR's")
    lowered = answer([MLIR_OPT, "--one-shot-bufferize", "--convert-math-to-llvm",
                      "--convert-math-to-libm", *LOWERING], text)
    wanted = answer([MLIR_RUNNER, "-e", "main", "--entry-point-result=void",
                     f"--shared-libs={RUNNER_LIBRARY}"], lowered).split()
    compare(printed(text, scratch), wanted, 1e-5)


# ---- Decompositions. Each adds to a program, and returns what that then prints. ----

def some_dims(rng: random.Random, rank: int) -> tuple:
    return tuple(i for i in range(rank) if rng.random() < 0.4)


def add_packing(program: Program, rng: random.Random) -> list:
    """Packs an array, and unpacks another with the same layout."""
    rank = rng.randint(1, 3)
    shape = [rng.randint(1, 6) for _ in range(rank)]
    outer = rng.sample(range(rank), rank)
    tiles = {dim: rng.randint(1, 3) for dim in rng.sample(range(rank), rng.randint(0, rank))}
    counts = [-(-size // tiles.get(dim, 1)) for dim, size in enumerate(shape)]
    packed_shape = (*(counts[dim] for dim in outer), *tiles.values())
    hidden = some_dims(rng, len(packed_shape))
    sizes = [program.define(f"arith.constant {tile} : index") if rank + i in hidden else str(tile)
             for i, tile in enumerate(tiles.values())]

    def plain_point(point: tuple) -> tuple:
        within = dict(zip(tiles, point[rank:]))
        return tuple(point[outer.index(dim)] * tiles.get(dim, 1) + within.get(dim, 0)
                     for dim in range(rank))

    plain, packed = (random_array(rng, each, range(1, 99)) for each in (shape, packed_shape))
    a = program.constant(shape, list(plain.values()), some_dims(rng, rank))
    b = program.constant(packed_shape, list(packed.values()), hidden)
    layout = (f"outer_dims_perm = {outer} inner_dims_pos = {list(tiles)} "
              f"inner_tiles = [{', '.join(sizes)}]")
    padding = ""
    if len(plain) != len(packed) or rng.random() < 0.3:
        padding = f"padding_value({program.define('arith.constant 100 : index')} : index)"
    program.show(program.make(
        b.shape, f"linalg.pack {a.name} {padding} {layout} into {b.name} : {a.type} ->", b.hidden))
    program.show(program.make(
        a.shape, f"linalg.unpack {b.name} {layout} into {a.name} : {b.type} ->", a.hidden))
    unpacked = {plain_point(point): item for point, item in packed.items()}
    return [plain.get(plain_point(point), 100) for point in packed] + [unpacked[p] for p in plain]


def float_tensor(program: Program, rng: random.Random, shape, array=None, fixed=()) -> Tensor:
    items = list(array.values()) if array else [7.0] * math.prod(shape)
    hidden = tuple(dim for dim in some_dims(rng, len(shape)) if dim not in fixed)
    return program.constant(shape, items, hidden, "f32")


def add_softmax(program: Program, rng: random.Random, on_buffers: bool) -> list:
    shape = tuple(rng.randint(1, 4) for _ in range(rng.randint(1, 3)))
    dim = rng.randrange(len(shape))
    array = random_array(rng, shape, [-1.0, 0.5, 2.0, 500.0, 501.0])
    source, init = float_tensor(program, rng, shape, array), float_tensor(program, rng, shape)
    if on_buffers:
        memref = source.type.replace("tensor", "memref")
        given = program.define(f"bufferization.to_buffer {source.typed} to {memref}")
        buffer = program.define(f"bufferization.clone {given} : {memref} to {memref}")
        program.lines.append(f"linalg.softmax dimension({dim}) ins({buffer} : {memref}) "
                             f"outs({buffer} : {memref})")
        text, init = f"bufferization.to_tensor {buffer} restrict : {memref} to", source
    else:
        text = f"linalg.softmax dimension({dim}) ins({source.typed}) outs({init.typed}) ->"
    program.show(program.make(shape, text, init.hidden, "f32"))
    return [1 / sum(math.exp(array[(*point[:dim], i, *point[dim + 1:])] - item)
                    for i in range(shape[dim])) for point, item in array.items()]


def add_winograd(program: Program, rng: random.Random, m: int, r: int, axes: tuple) -> list:
    """A convolution of 2 images of 2 channels with 3 filters, added to what is there."""
    window = [r if applies else 1 for applies in axes]
    sides = [m + r - 1 if applies else 1 for applies in axes]
    tiles = [2, 1] if axes[0] else [3, 2]
    outputs = [count * (m if applies else 1) for count, applies in zip(tiles, axes)]
    shapes = ((3, *window, 2), (2, *(a + b - 1 for a, b in zip(outputs, window)), 2),
              (2, *outputs, 3))
    filters, image, start = (random_array(rng, shape, [-1.0, 0.5, 2.0]) for shape in shapes)

    def transform(name: str, source: Tensor, init: Tensor) -> Tensor:
        return program.make(init.shape, f"linalg.winograd_{name}_transform fmr(F_{m}_{r}) "
                            f"ins({source.typed}) outs({init.typed}) ->", init.hidden, "f32")

    tensor = partial(float_tensor, program, rng)
    u = transform("filter", tensor(shapes[0], filters, (1, 2)), tensor((*sides, 2, 3)))
    v = transform("input", tensor(shapes[1], image, [1 + i for i in (0, 1) if not axes[i]]),
                  tensor((*sides, *tiles, 2, 2), fixed=(0, 1)))
    shape = (*sides, *tiles, 2, 3)
    zeros = tensor(shape, random_array(rng, shape, [0.0]), (0, 1))
    maps = ", ".join(f"affine_map<(a, b, h, w, n, f, c) -> ({subscripts})>"
                     for subscripts in ("a, b, c, f", "a, b, h, w, n, c", "a, b, h, w, n, f"))
    text = (f"linalg.contract indexing_maps = [{maps}] "
            f"ins({u.name}, {v.name} : {u.type}, {v.type}) outs({zeros.typed}) ->")
    product = program.make(shape, text, zeros.hidden, "f32")
    program.show(transform("output", product, tensor(shapes[2], start)))
    return [item + sum(filters[f, i, j, c] * image[n, h + i, w + j, c]
                       for i, j, c in points((*window, 2))) for (n, h, w, f), item in start.items()]


def check_decomposition(parts: list, tolerance: float, scratch: Path) -> None:
    """The pass runs first, so that it sees the run-time sizes. Then folding gets to go first."""
    program, rng = Program(), random.Random(2)
    wanted = [item for add in parts for item in add(program, rng)]
    decomposed = succeed([RRC_OPT, "--rrc-decompose-linalg"], program.text())
    if left := re.search(r"linalg\.(pack|unpack|softmax|winograd)", decomposed):
        raise Failure(f"a {left[0]} is left")
    compare(printed(decomposed, scratch), wanted, tolerance)
    compare(printed(program.text(), scratch, "--canonicalize"), wanted, tolerance)


# ---- Fusion and canonicalization ----

def check_random(seed: int, scratch: Path) -> None:
    text = random_chains(seed, CHAINS)
    wanted = printed(text, scratch)
    fuse = ["--linalg-fuse-elementwise-ops"]
    for passes in (fuse, ["--linalg-generalize-named-ops", *fuse], ["--canonicalize", *fuse]):
        if printed(text, scratch, *passes) != wanted:
            raise Failure(f"{' '.join(passes)} changes a value", text)


def check_that_chains_fuse(_scratch: Path) -> None:
    text = random_chains(1, 100)
    left = succeed([RRC_OPT, "--linalg-fuse-elementwise-ops"], text).count("linalg.generic")
    if left > 0.8 * text.count("linalg.generic"):
        raise Failure(f"{left} of {text.count('linalg.generic')} ops are left")


def main() -> None:
    first, last = map(int, sys.argv[1:] or (1, 3))
    softmaxes = [partial(add_softmax, on_buffers=choice) for choice in (False, True) * 4]
    convolutions = [partial(add_winograd, m=m, r=r, axes=axes) for m, r in ((2, 3), (4, 3), (2, 5))
                    for axes in ((True, True), (True, False), (False, True))]
    checks = {
        "named ops": check_named_ops,
        "packing": partial(check_decomposition, [add_packing] * 30, 0),
        "softmax": partial(check_decomposition, softmaxes, 1e-5),
        "winograd": partial(check_decomposition, convolutions, 1e-3),
        "chains fuse": check_that_chains_fuse,
        **{f"seed {seed}": partial(check_random, seed) for seed in range(first, last + 1)},
    }
    check_all(list(checks), str, lambda name, scratch: checks[name](scratch))


if __name__ == "__main__":
    main()
