"""The functions of a compiled library, as Python functions."""

import ctypes
import inspect
import keyword
import weakref
from typing import Any, Callable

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
        handle = ctypes.c_void_p(self._symbols._handle)
        # At exit, other threads may still be inside it.
        weakref.finalize(self, ctypes.CDLL(None).dlclose, handle).atexit = False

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


def make_function(export: dict[str, Any], library: LoadedLibrary) -> Function:
    names = python_names([parameter["name"] for parameter in export["parameters"]])
    signature = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names])
    types = Tuple(tuple(read_type(parameter["type"]) for parameter in export["parameters"]))
    free_result = library.address_of(export["free"]) if "free" in export else None
    plan = make_plan(types, read_type(export["result"]), library.address_of(export["packed"]),
                     free_result, library)
    address, invoke = ctypes.addressof(plan), invoker()
    convert = make_converter(export["name"], signature, types)

    def function(*arguments: object, **named: object) -> Any:
        if not named:
            try:
                return invoke(address, arguments)
            except Misfit:
                pass
        return invoke(address, convert(arguments, named))

    function.__name__ = function.__qualname__ = export["name"]
    function.__doc__ = "\n\n".join(export[key] for key in ("declaration", "doc") if key in export)
    vars(function).update(__signature__=signature, _plan=plan)
    return function


class Kernels:
    """Has a function for each `#[export] fn`."""

    __module__ = "rrc"

    def __init__(self, library: Library) -> None:
        loaded = LoadedLibrary(library)
        names = python_names([export["name"] for export in library.exports])
        for name, export in zip(names, library.exports):
            setattr(self, name, make_function(export, loaded))

    def __getattr__(self, name: str) -> Function:
        raise AttributeError(f"no function `{name}` is marked #[export]; "
                             f"there are: {', '.join(vars(self))}")

    def __repr__(self) -> str:
        return f"<rrc.Kernels: {', '.join(vars(self))}>"
