"""The functions of a compiled library, as Python functions."""

import ctypes
import inspect
import keyword
import weakref
from types import MethodType
from typing import Any, Callable

import numpy as np

from ._bridge import Misfit, invoker, make_plan
from ._compiler import Library
from ._errors import CompileError
from ._types import Tuple, read_type

Function = Callable[..., Any]


class LoadedLibrary:
    """Stays loaded while one of its functions or results is alive. Unloading it frees the memory
    that its allocator keeps, which would pile up in a notebook that compiles again and again."""

    def __init__(self, library: Library) -> None:
        try:
            self._symbols = ctypes.CDLL(str(library.path))
        except OSError as error:  # Such as for an import that nothing defines.
            raise CompileError(f"cannot load the library: {error}") from None
        self._library = library
        # The cycle collector would report this object dead before it runs each `__del__`, which may
        # still call a function. It does not track an array, so that dies only after them.
        self._lifetime = np.empty(0)
        handle = ctypes.c_void_p(self._symbols._handle)
        # At exit, other threads may still be inside it.
        weakref.finalize(self._lifetime, ctypes.CDLL(None).dlclose, handle).atexit = False

    def __reduce__(self) -> tuple[object, ...]:
        """A function is pickled as this and its name, since it is a method of this object."""
        return Kernels, (self._library,)

    def address_of(self, symbol: str) -> int:
        return ctypes.addressof(ctypes.c_char.in_dll(self._symbols, symbol))


def python_names(names: list[str]) -> list[str]:
    """A keyword, or a name that is taken, gets a `_`."""
    chosen: list[str] = []
    for name in names:
        name = name if name.isidentifier() else "value"
        while keyword.iskeyword(name) or name in chosen:
            name += "_"
        chosen.append(name)
    return chosen


def make_converter(name: str, signature: inspect.Signature, types: Tuple) -> Function:
    """A function that gives the arguments as the bridge takes them, or says what is wrong."""
    titles = [f"{name}() argument '{parameter}'" for parameter in signature.parameters]

    def convert(arguments: tuple[object, ...], named: dict[str, object]) -> tuple[object, ...]:
        try:
            if named or len(arguments) != len(titles):
                arguments = signature.bind(*arguments, **named).args
        except TypeError as error:
            raise TypeError(f"{name}{signature}: {error}") from None
        return tuple(type_.convert(argument, title)
                     for type_, argument, title in zip(types.members, arguments, titles))

    return convert


def make_function(name: str, export: dict[str, Any], library: LoadedLibrary) -> Function:
    names = python_names([*(parameter["name"] for parameter in export["parameters"]), "self"])
    *parameters, receiver = (inspect.Parameter(word, inspect.Parameter.POSITIONAL_OR_KEYWORD)
                             for word in names)
    types = Tuple(tuple(read_type(parameter["type"]) for parameter in export["parameters"]))
    free_result = library.address_of(export["free"]) if "free" in export else None
    plan = make_plan(types, read_type(export["result"]), library.address_of(export["packed"]),
                     free_result, library)
    address, invoke = ctypes.addressof(plan), invoker()
    convert = make_converter(name, inspect.Signature(parameters), types)

    def function(_: LoadedLibrary, /, *arguments: object, **named: object) -> Any:
        if not named:
            try:
                return invoke(address, arguments)
            except Misfit:
                pass
        return invoke(address, convert(arguments, named))

    function.__name__ = function.__qualname__ = name
    function.__doc__ = "\n\n".join(export[key] for key in ("declaration", "doc") if key in export)
    vars(function).update(__signature__=inspect.Signature([receiver, *parameters]), _plan=plan)
    return MethodType(function, library)


class Kernels:
    """Has a function for each `#[export] fn`."""

    __module__ = "rrc"
    __slots__ = ("_loaded", "__dict__", "__weakref__")  # So that vars() has only the functions.

    def __init__(self, library: Library) -> None:
        self._loaded = LoadedLibrary(library)
        names = python_names([export["name"] for export in library.exports])
        for name, export in zip(names, library.exports):
            setattr(self, name, make_function(name, export, self._loaded))

    def __reduce__(self) -> tuple[object, ...]:
        return self._loaded.__reduce__()

    def __getattr__(self, name: str) -> Function:
        raise AttributeError(f"no function `{name}` is marked #[export]; "
                             f"there are: {', '.join(vars(self))}")

    def __repr__(self) -> str:
        return f"<rrc.Kernels: {', '.join(vars(self))}>"
