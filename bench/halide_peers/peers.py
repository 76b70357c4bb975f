"""The kernels of examples/ in Halide, whose indices run the other way: the innermost comes first.

Each function builds one algorithm, and schedules it by hand if it is given knobs. Its `Peer` lists
the knobs that did best in a search; the benchmark takes the fastest of them on its own machine.
"""
from dataclasses import dataclass
from typing import Any, Callable, Optional

import halide as hl  # type: ignore[import]

Func = Any
Knobs = Optional[tuple[int, ...]]
x, y, z, xo, yo, xi, yi, u, v = map(hl.Var, "x y z xo yo xi yi u v".split())
LANES = hl.get_host_target().natural_vector_size(hl.Float(32))


def blur(knobs: Knobs, image: Func) -> Func:
    def mean(*terms: Any) -> Any:
        return hl.u16(sum(map(hl.u32, terms[1:]), hl.u32(terms[0])) / 3)

    across, out = hl.Func("across"), hl.Func("out")
    across[x, y] = mean(image[x, y], image[x + 1, y], image[x + 2, y])
    out[x, y] = mean(across[x, y], across[x, y + 1], across[x, y + 2])
    if knobs:
        rows, vectors, slides = knobs
        out.tile(x, y, xo, yo, xi, yi, 3200 if slides else vectors * LANES, rows)
        out.vectorize(xi, vectors * LANES)
        across.compute_at(out, xo).vectorize(x, vectors * LANES)
        if slides:
            across.store_at(out, xo).compute_at(out, yi)
        else:  # A tile that is one vector wide then stays in registers.
            out.unroll(yi)
            across.unroll(y)
    return out


def harris(knobs: Knobs, g: Func) -> Func:
    def smooth(a: Any, b: Any, c: Any) -> Any:
        return (a + 2 * b + c) * 0.125

    def window(p: Func) -> Any:
        first, *rest = (p[x + j, y + i] for i in range(3) for j in range(3))
        return sum(rest, first)

    dx, dy, xx, yy, xy, out = map(hl.Func, ["dx", "dy", "xx", "yy", "xy", "out"])
    dx[x, y] = smooth(*(g[x + 2, y + k] - g[x, y + k] for k in range(3)))
    dy[x, y] = smooth(*(g[x + k, y + 2] - g[x + k, y] for k in range(3)))
    xx[x, y] = dx[x, y] * dx[x, y]
    yy[x, y] = dy[x, y] * dy[x, y]
    xy[x, y] = dx[x, y] * dy[x, y]
    a, b, c = map(window, (xx, yy, xy))
    out[x, y] = a * b - c * c - hl.f32(0.04) * (a + b) * (a + b)
    if knobs:
        rows, columns, jam, gradient_jam, by_panels = knobs
        out.tile(x, y, xo, yo, xi, yi, columns, rows).vectorize(xi, LANES)
        out.split(yi, yi, v, jam).unroll(v)
        out.reorder(*((v, xi, yi, xo) if by_panels else (v, xi, xo, yi)), yo)
        for stage in dx, dy:
            stage.store_at(out, xo if by_panels else yo).compute_at(out, yi if by_panels else xo)
            stage.align_storage(x, LANES).tile(x, y, u, v, LANES, gradient_jam)
            stage.vectorize(u).unroll(v)
        dy.compute_with(hl.LoopLevel(dx, x, 0))
    return out


def convolution(knobs: Knobs, image: Func, weights: Func, bias: Func) -> Func:
    sums, out = hl.Func("sums"), hl.Func("out")
    padded = hl.BoundaryConditions.constant_exterior(image, 0)
    r = hl.RDom([(0, 64), (0, 3), (0, 3)])
    sums[z, x, y] = hl.f32(0)
    sums[z, x, y] += padded[r.x, x + r.y - 1, y + r.z - 1] * weights[z, r.x, r.y, r.z]
    out[z, x, y] = hl.max(sums[z, x, y] + bias[z], 0)
    if knobs:
        pixels, vectors, unrolled, copies_rows = knobs
        out.tile(z, x, u, xo, v, xi, vectors * LANES, pixels).reorder(v, xi, xo, u, y)
        out.vectorize(v, LANES).unroll(v).unroll(xi)
        sums.compute_at(out, xo).vectorize(z, LANES).unroll(z).unroll(x)
        sums.update().reorder(z, x, r.x, r.y, r.z).vectorize(z, LANES).unroll(z).unroll(x)
        sums.update().unroll(r.x, unrolled)
        if copies_rows:
            padded.store_root().compute_at(out, y).vectorize(padded.args()[0], LANES)
    return out


def fold_rows(name: str, start: float, combine: Any, term: Func, length: int, lanes: int) -> Any:
    """Gives the reduction of each row, and its partial results, of which there are `lanes`."""
    part, whole = hl.Func(f"{name}_part"), hl.Func(name)
    steps, tail, across = (hl.RDom([(0, n)]).x for n in (length // lanes, length % lanes, lanes))
    part[x, y, z] = hl.f32(start)
    part[x, y, z] = combine(part[x, y, z], term(steps * lanes + x, y, z))
    if length % lanes:
        part[tail, y, z] = combine(part[tail, y, z], term(length - length % lanes + tail, y, z))
    whole[y, z] = hl.f32(start)
    whole[y, z] = combine(whole[y, z], part[across, y, z])
    if lanes > 1:
        part.compute_at(whole, y).vectorize(x).update(0).vectorize(x)
        if length % lanes:
            part.update(1).vectorize(tail, LANES)
        whole.update().atomic().vectorize(across)
    return whole


def exponentials(score: Func, length: int, lanes: int) -> tuple[Func, Func, Func]:
    e = hl.Func("e")
    top = fold_rows("top", -1e30, hl.max, score, length, lanes)
    e[x, y, z] = hl.exp(score(x, y, z) - top[y, z])
    return top, e, fold_rows("total", 0, lambda a, b: a + b, lambda *at: e[at], length, lanes)


def softmax(knobs: Knobs, a: Func) -> Func:
    lanes = knobs[0] * LANES if knobs else 1
    top, e, total = exponentials(lambda j, i, _: a[j, i], 2003, lanes)
    out = hl.Func("out")
    out[x, y] = e[x, y, 0] / total[y, 0]
    if knobs:
        out.vectorize(x, knobs[1] * LANES)
        e.compute_at(out, y).vectorize(x, knobs[1] * LANES)
        top.compute_at(out, y)
        total.compute_at(out, y)
    return out


def in_registers(product: Func, consumer: Func, depth: Any, block: tuple[int, int]) -> None:
    """Keeps a block of sums, some vectors wide and some rows high, in registers."""
    consumer.tile(x, y, xo, u, xi, v, block[0] * LANES, block[1])
    consumer.vectorize(xi, LANES).unroll(xi).unroll(v)
    product.compute_at(consumer, xo).vectorize(x, LANES).unroll(x).unroll(y)
    product.update().reorder(x, y, depth).vectorize(x, LANES).unroll(x).unroll(y)


def attention(knobs: Knobs, q: Func, k: Func, values: Func) -> Func:
    keys, dot, score, mixed, out = map(hl.Func, ["keys", "dot", "score", "mixed", "out"])
    feature, position = hl.RDom([(0, 64)]).x, hl.RDom([(0, 384)]).x
    keys[x, y, z] = k[y, x, z]
    dot[x, y, z] = hl.f32(0)
    dot[x, y, z] += q[feature, y, z] * keys[x, feature, z]
    score[x, y, z] = dot[x, y, z] * 0.125
    top, e, total = exponentials(lambda *at: score[at], 384, knobs[2] * LANES if knobs else 1)
    mixed[x, y, z] = hl.f32(0)
    mixed[x, y, z] += e[position, y, z] * values[x, position, z]
    out[x, y, z] = mixed[x, y, z] / total[y, z]
    if knobs:
        vectors, rows, e_vectors, blocks = knobs
        in_registers(mixed, out, position, (vectors, rows))
        out.split(u, yo, u, blocks)
        in_registers(dot, score, feature, (vectors, rows))
        score.reorder(u, xo)
        dot.compute_at(score, u)
        for stage in score, top, e, total:
            stage.compute_at(out, yo)
        e.vectorize(x, e_vectors * LANES)
        keys.compute_at(out, z).vectorize(x, LANES)
    return out


def matmul_i8(knobs: Knobs, a: Func, b: Func) -> Func:
    """By hand it takes `group` steps of the sum at a time, which Halide turns into one instruction.
    Groups of 4 need one unsigned side, so `a` gets 128 added, and that share is taken off again."""
    left, right, excess, sums, out = map(hl.Func, ["left", "right", "excess", "sums", "out"])
    k = hl.RDom([(0, 1024)]).x
    if not knobs:
        sums[x, y] = hl.i32(0)
        sums[x, y] += hl.i32(a[k, y]) * hl.i32(b[x, k])
        out[x, y] = sums[x, y]
        return out
    group, vectors, rows = knobs
    left[x, y] = hl.u8(hl.i16(a[x, y]) + 128) if group == 4 else hl.i16(a[x, y])
    right[z, x, y] = (hl.i8 if group == 4 else hl.i16)(b[x, group * y + z])
    excess[x] = hl.i32(0)
    excess[x] += hl.i32(b[x, k]) * -128
    sums[x, y] = excess[x] if group == 4 else hl.i32(0)
    sums[x, y] += hl.i32(left[k, y]) * hl.i32(right[k % group, x, k / group])
    out[x, y] = sums[x, y]

    steps, lanes = hl.RVar("steps"), hl.RVar("lanes")
    out.tile(x, y, xo, yo, xi, yi, vectors * LANES, rows).reorder(xi, yi, yo, xo)
    out.vectorize(xi, LANES).unroll(xi).unroll(yi)
    sums.compute_at(out, yo).vectorize(x, LANES).unroll(x).unroll(y)
    sums.update().split(k, steps, lanes, group).split(x, x, xi, LANES)
    sums.update().reorder(lanes, xi, x, y, steps).atomic().vectorize(lanes).vectorize(xi)
    sums.update().unroll(x).unroll(y)
    left.compute_root().vectorize(x, 4 * LANES)
    right.compute_at(out, xo).bound(z, 0, group).unroll(z).vectorize(x, vectors * LANES)
    if group == 4:
        excess.compute_at(out, xo).vectorize(x).update().vectorize(x)
    return out


@dataclass
class Peer:
    build: Callable[..., Func]
    arrays: list[tuple[str, tuple[int, ...]]]  # As NumPy's types and shapes. The result comes last.
    knobs: list[tuple[int, ...]]


def floats(*shapes: tuple[int, ...]) -> list[tuple[str, tuple[int, ...]]]:
    return [("float32", shape) for shape in shapes]


PEERS = {
    "blur": Peer(blur, [("uint16", (2402, 3202)), ("uint16", (2400, 3200))],
                 [(16, 1, 0), (12, 1, 0), (16, 2, 0), (2400, 1, 1), (2400, 2, 1)]),
    "harris": Peer(harris, floats((1540, 2052), (1536, 2048)),
                   [(1536, 2048, 12, 6, 1), (1536, 2048, 8, 8, 1), (1536, 2048, 4, 4, 1),
                    (1536, 256, 4, 4, 1), (96, 2048, 2, 2, 1)]),
    "convolution": Peer(convolution, floats((56, 56, 64), (3, 3, 64, 64), (64,), (56, 56, 64)),
                        [(4, 4, 1, 1), (7, 2, 1, 1), (7, 4, 1, 1), (4, 2, 2, 1)]),
    "softmax": Peer(softmax, floats((1000, 2003)) * 2, [(4, 2), (8, 4), (2, 2)]),
    "attention": Peer(attention, floats((4, 384, 64)) * 4,
                      [(4, 6, 2, 1), (4, 6, 4, 4), (2, 6, 2, 2)]),
    "matmul_i8": Peer(matmul_i8,
                      [(element, (1024, 1024)) for element in ("int8", "int8", "int32")],
                      [(4, 4, 6), (4, 4, 4), (2, 4, 4), (2, 2, 4)]),
}
