"""Compiles the `#[export]` functions of Reussir code, and calls them on NumPy arrays.

    kernels = rrc.load("blur.rr")
    out = kernels.blur(image)
"""

import os
import warnings
from pathlib import Path
from typing import Sequence, Union

from ._compiler import Program, build
from ._errors import CompileError, CompileWarning, Panic
from ._kernels import Kernels

__all__ = ["CompileError", "CompileWarning", "Kernels", "Panic", "compile", "load"]


def load(path: Union[str, "os.PathLike[str]"], flags: Sequence[str] = ()) -> Kernels:
    """The exported functions of a file. `flags` go to the compiler, after `-O aggressive`.

    The library is cached, so the compiler runs again only if a file, a flag or the compiler itself
    has changed.
    """
    return _open(Path(path).absolute(), flags)


def compile(source: str, flags: Sequence[str] = ()) -> Kernels:
    """As `load`, for source text."""
    return _open(source.encode(), flags)


def _open(program: Program, flags: Sequence[str]) -> Kernels:
    if isinstance(flags, str):
        raise TypeError("flags must be a list of words, such as ['-O', 'none']")
    library = build(program, [os.fspath(flag) for flag in flags])
    if library.warnings:
        warnings.warn("\n" + library.warnings, CompileWarning, stacklevel=3)
    return Kernels(library)
