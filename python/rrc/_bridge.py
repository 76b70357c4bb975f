"""Loads bridge.c, and mirrors its structs."""

import ctypes
import functools
import importlib
from ctypes import POINTER, c_int, c_size_t, c_ssize_t, c_void_p, py_object
from typing import Any, Callable, Optional, cast

import numpy as np

from ._compiler import build_bridge
from ._errors import Panic
from ._types import Array, Tuple, Type, count_words

KINDS = "biufat"  # NumPy's letters for numbers, then arrays and tuples: the order of Kind.


class Misfit(Exception):
    """An argument is not exactly what the bridge takes, and has to be converted or refused."""


class Node(ctypes.Structure):
    _fields_ = [("kind", c_int), ("bytes", c_size_t), ("count", c_size_t),
                ("shape", POINTER(c_ssize_t)), ("members", c_void_p), ("dtype", py_object)]


class Plan(ctypes.Structure):
    _fields_ = [("parameters", Node), ("result", Node), ("word_count", c_size_t),
                ("packed", c_void_p), ("free_result", c_void_p), ("library", py_object)]


def make_node(type_: Type) -> Node:
    """ctypes keeps what the node points at alive with it."""
    if isinstance(type_, Tuple):
        members = (Node * len(type_.members))(*map(make_node, type_.members))
        return Node(KINDS.index("t"), count=len(members), members=ctypes.cast(members, c_void_p))
    if isinstance(type_, Array):
        shape = (c_ssize_t * len(type_.shape))(*(-1 if n is None else n for n in type_.shape))
        return Node(KINDS.index("a"), type_.dtype.itemsize, len(shape), shape, dtype=type_.dtype)
    return Node(KINDS.index(type_.dtype.kind), type_.dtype.itemsize)


def make_plan(parameters: Tuple, result: Type, packed: int, free_result: Optional[int],
              library: object) -> Plan:
    """Each array that the function allocates will keep `library` alive."""
    return Plan(make_node(parameters), make_node(result),
                count_words(parameters) + count_words(result), packed, free_result, library)


@functools.lru_cache(maxsize=None)
def invoker() -> Callable[[int, tuple[object, ...]], Any]:
    """A function of a plan's address and a tuple of arguments. The bridge is never unloaded."""
    core = "numpy.core" if np.__version__.startswith("1.") else "numpy._core"
    numpy_api = importlib.import_module(f"{core}._multiarray_umath")._ARRAY_API
    start = ctypes.PyDLL(str(build_bridge().path)).rrc_start_bridge
    start.argtypes = [c_size_t] + [py_object] * 8
    start.restype = py_object
    made = start(object.__basicsize__, numpy_api, bool, int, float, tuple, None, Misfit, Panic)
    return cast(Callable[[int, tuple[object, ...]], Any], made)
