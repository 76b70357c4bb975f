"""The types of parameters and results, and how a Python value becomes one of them."""

import numbers
import operator
from dataclasses import dataclass
from typing import Any, Optional, Union

import numpy as np

# NumPy has no bfloat16, so such an array is given as its bits.
DTYPES = {"bool": "bool", "bfloat16": "uint16", "f16": "float16", "f32": "float32",
          "f64": "float64", **{f"{sign[0]}{width}": f"{sign}{width}"
                               for sign in ("int", "uint") for width in (8, 16, 32, 64)}}


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


@dataclass(frozen=True)
class Number:
    """A number or a `bool`."""

    spelling: str

    @property
    def dtype(self) -> "np.dtype[Any]":
        """In which it is passed: a float of 16 bits travels as one of 32."""
        return np.dtype(DTYPES["f32" if self.spelling in ("f16", "bfloat16") else self.spelling])

    def convert(self, value: object, name: str) -> Union[bool, int, float]:
        if self.dtype.kind == "b":
            if not isinstance(value, (bool, np.bool_)):
                raise wrong_type(name, "a bool", value)
            return bool(value)
        if self.dtype.kind == "f":
            if not isinstance(value, numbers.Real):
                raise wrong_type(name, "a real number", value)
            try:
                return float(value)
            except OverflowError:
                raise ValueError(f"{name} does not fit {self.spelling}") from None
        if not isinstance(value, numbers.Integral):
            raise wrong_type(name, "an integer", value)
        integer, limits = int(operator.index(value)), np.iinfo(self.dtype)
        if not limits.min <= integer <= limits.max:
            raise ValueError(f"{name} must be from {limits.min} to {limits.max}, "
                             f"to fit {self.spelling}")
        return integer


@dataclass(frozen=True)
class Array:
    """An extent of None is a `?`."""

    dtype: "np.dtype[Any]"
    shape: tuple[Optional[int], ...]

    def convert(self, value: object, name: str) -> "np.ndarray[Any, Any]":
        """Copies the array only if it is not dense, aligned and in this machine's byte order."""
        is_array = hasattr(value, "__array__") or hasattr(value, "__array_interface__")
        if not is_array or isinstance(value, (np.generic, np.ma.MaskedArray)):
            raise wrong_type(name, f"a NumPy array of {self.dtype}", value)
        array = np.asarray(value)
        if array.dtype.newbyteorder("=") != self.dtype:
            raise TypeError(f"{name} must be an array of {self.dtype}, not of {array.dtype}; "
                            f"convert it with .astype('{self.dtype}')")
        if array.ndim != len(self.shape) or any(
                wanted not in (None, extent) for wanted, extent in zip(self.shape, array.shape)):
            shape = str(self.shape).replace("None", "?")
            raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
        return np.require(array, self.dtype, ["C", "A"]).view(self.dtype)


@dataclass(frozen=True)
class Tuple:
    """With no members it is `unit`, which a result gives as None."""

    members: tuple["Type", ...]

    def convert(self, value: object, name: str) -> tuple[object, ...]:
        if value is None and not self.members:
            return ()
        if not isinstance(value, (tuple, list)):
            raise wrong_type(name, "a tuple", value)
        if len(value) != len(self.members):
            raise ValueError(f"{name} must have {len(self.members)} members, not {len(value)}")
        return tuple(member.convert(item, f"member {index} of {name}")
                     for index, (member, item) in enumerate(zip(self.members, value)))


Type = Union[Number, Array, Tuple]


def read_type(described: dict[str, Any]) -> Type:
    """From the JSON of `rrc --emit signatures`."""
    if "members" in described:
        return Tuple(tuple(map(read_type, described["members"])))
    if described["shape"]:
        return Array(np.dtype(DTYPES[described["number"]]), tuple(described["shape"]))
    return Number(described["number"])


def count_words(type_: Type) -> int:
    """How many arguments the C function has for a parameter or a result of that type."""
    if isinstance(type_, Tuple):
        return sum(map(count_words, type_.members))
    return 1 + (type_.shape.count(None) if isinstance(type_, Array) else 0)
