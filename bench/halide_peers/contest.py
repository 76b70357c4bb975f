"""Builds kernels with rrc and with Halide, and times them in one process, on the same buffers."""
import ctypes
import math
import subprocess
import sysconfig
import time
from pathlib import Path
from typing import Any, Callable, Sequence

import halide as hl  # type: ignore[import]
import numpy

from peers import Peer

Array = Any
Call = Callable[[], object]
TYPES = {"i": (hl.Int, 0), "u": (hl.UInt, 1), "f": (hl.Float, 2)}  # With halide_type_code_t.
CACHE_BYTES, BALANCE = 16 << 20, 40  # Halide's defaults for its autoschedulers.
HUGE_PAGE = 2 << 20


def make_arrays(arrays: Sequence[tuple[str, tuple[int, ...]]]) -> list[Array]:
    """Each starts on a cache line, and is filled with seeded random numbers."""
    chance, made = numpy.random.default_rng(1), []
    for position, (name, shape) in enumerate(arrays):
        element = numpy.dtype(name)
        size = math.prod(shape) * element.itemsize
        memory = numpy.empty(size + 2 * HUGE_PAGE, numpy.uint8)
        start = -memory.ctypes.data % HUGE_PAGE + 1088 * position
        array = memory[start:start + size].view(element).reshape(shape)
        array[...] = (chance.uniform(-1, 1, shape) if element.kind == "f"
                      else chance.integers(0, 1 << 16, shape).astype(element))
        made.append(array)
    return made


def load_ours(rrc: Path, source: str, name: str, arrays: list[Array], library: Path) -> Call:
    library.with_suffix(".rr").write_text(source)
    subprocess.run([rrc, library.with_suffix(".rr"), "-O", "aggressive", "-o", library], check=True)
    function = getattr(ctypes.CDLL(str(library)), name)
    arguments = [*(ctypes.c_void_p(array.ctypes.data) for array in arrays), None]
    return lambda: function(*arguments)


def promise_layout(image: Any, array: Array) -> None:
    """Tells Halide what rrc knows: the extents, and that the array is dense. It is aligned too."""
    for dimension, (extent, stride) in enumerate(zip(array.shape[::-1], array.strides[::-1])):
        image.dim(dimension).set_bounds(0, extent).set_stride(stride // array.itemsize)
        image.dim(dimension).set_estimate(0, extent)
    image.set_host_alignment(64)


def halide_buffer(array: Array) -> str:
    dimensions = ", ".join(f"{{0, {extent}, {stride // array.itemsize}}}"
                           for extent, stride in zip(array.shape[::-1], array.strides[::-1]))
    return (f"&(halide_buffer_t){{.host = (void *){array.ctypes.data}, .dimensions = {array.ndim}, "
            f".type = {{{TYPES[array.dtype.kind][1]}, {8 * array.itemsize}, 1}}, "
            f".dim = (halide_dimension_t[]){{{dimensions}}}}}")


def autoschedule(pipeline: Any, target: Any, scheduler: str) -> None:
    """`Adams2019/16` plans for 16 threads, which often does better even on one."""
    name, _, threads = scheduler.partition("/")
    plugin = f"**/halide*/libautoschedule_{name.lower()}.so"
    hl.load_plugin(str(next(Path(sysconfig.get_config_var("LIBDIR")).glob(plugin))))
    pipeline.auto_schedule(name, target, hl.MachineParams(int(threads or 1), CACHE_BYTES, BALANCE))


def load_halide(peer: Peer, schedule: tuple[int, ...] | str, keeps_bits: bool, arrays: list[Array],
                library: Path) -> Call:
    """The schedule is the knobs of the one by hand, or the name of an autoscheduler."""
    images = [hl.ImageParam(TYPES[array.dtype.kind][0](8 * array.itemsize), array.ndim)
              for array in arrays[:-1]]
    output = peer.build(None if isinstance(schedule, str) else schedule, *images)
    output.set_estimates([(0, extent) for extent in arrays[-1].shape[::-1]])
    for image, array in zip([*images, output.output_buffer()], arrays):
        promise_layout(image, array)
    features = [hl.TargetFeature.NoAsserts, hl.TargetFeature.NoBoundsQuery,
                *[hl.TargetFeature.StrictFloat] * keeps_bits]
    pipeline, target = hl.Pipeline(output), hl.get_host_target()
    # Halide 14 uses the dot products of AVX-512 only on a processor that it takes for a later one.
    if arrays[0].dtype == numpy.int8 and "avx512_vnni" in Path("/proc/cpuinfo").read_text():
        features.append(hl.TargetFeature.AVX512_SapphireRapids)
    target.set_features(features)
    if isinstance(schedule, str):
        autoschedule(pipeline, target, schedule)
    code, header, caller = (library.with_suffix(suffix) for suffix in (".o", ".h", ".c"))
    pipeline.compile_to_object(str(code), images, "pipeline", target)
    pipeline.compile_to_header(str(header), images, "pipeline", target)
    buffers = ", ".join(map(halide_buffer, arrays))
    caller.write_text(f'#include "{header.name}"\n'
                      f"int call(void) {{ return pipeline({buffers}); }}\n")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", caller, code, "-o", library],
                   check=True)
    call: Call = ctypes.CDLL(str(library)).call
    return call


def fastest_calls(calls: Sequence[Call], seconds: float) -> list[float]:
    """Each one's fastest call. They take turns of a few calls, so noise affects them alike."""
    fastest = [math.inf] * len(calls)
    end = time.perf_counter() + seconds * len(calls)
    while time.perf_counter() < end:
        for position, call in enumerate(calls):
            for _ in range(4):
                start = time.perf_counter()
                call()
                fastest[position] = min(fastest[position], time.perf_counter() - start)
    return fastest
