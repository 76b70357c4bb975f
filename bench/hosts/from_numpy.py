"""What calls.py measures in Python. It prints microseconds.

usage: from_numpy.py FILE DTYPE SIDE CALLS   the processor time of the fastest call of `blur`
       from_numpy.py FILE LIBRARY            the times of calls on tiny arrays
"""
import ctypes
import sys
import time
import timeit
from ctypes import c_size_t, c_void_p

import numpy as np
import rrc

TINY_CALLS = 20000
TINY_ROUNDS = 40


def time_blur(path: str, dtype: str, side: int, calls: int) -> None:
    blur = rrc.load(path).blur
    image = (np.arange(side * side) % 251).astype(dtype).reshape(side, side)
    times = timeit.repeat(lambda: blur(image), timer=time.process_time, number=1, repeat=calls)
    print(min(times) * 1e6)


def time_tiny(path: str, library_path: str) -> None:
    """The bare calls are of the same C functions, with all addresses taken beforehand."""
    kernels, library = rrc.load(path), ctypes.CDLL(library_path)
    library.fixed.argtypes = [c_void_p] * 3
    library.any_size_into.argtypes = [c_void_p, c_size_t, c_void_p, c_size_t, c_void_p]
    array, result = np.ones(4), np.ones(4)
    names = {"kernels": kernels, "library": library, "array": array, "libc": ctypes.CDLL(None),
             "source": array.ctypes.data, "target": result.ctypes.data}
    timers = [timeit.Timer(statement, globals=names) for statement in (
        "kernels.fixed(array)", "library.fixed(source, target, None)",
        "kernels.any_size(array)", "library.any_size_into(source, 4, target, 4, None)",
        "libc.abs(1)")]
    rounds = [[timer.timeit(TINY_CALLS) for timer in timers] for _ in range(TINY_ROUNDS)]
    print(*(min(times) / TINY_CALLS * 1e6 for times in zip(*rounds)))


if len(sys.argv) == 3:
    time_tiny(sys.argv[1], sys.argv[2])
else:
    time_blur(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
