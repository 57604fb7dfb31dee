"""What the search is made of: decorators, bit instructions and pointers.

The search is plain Python over shared memory, so it runs as it stands, slowly. `lowering` compiles the same functions.
"""

import ctypes
import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

# numba's types have no Python counterpart.
Record = Any
Array = Any
Words = Any
"""A pointer to 64-bit integers. Unlike an array's, its index -1 is the word before it."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Arguments = ParamSpec("_Arguments")
_WORD_BITS = 2**64 - 1
_WORDS = ctypes.POINTER(ctypes.c_int64)

INLINED: dict[Callable[..., Any], bool] = {}
"""Every function of the search, and whether it is compiled into its callers."""


def compiled(function: _Function) -> _Function:
    """For what only the search calls."""
    INLINED[function] = False
    return function


def inlined(function: _Function) -> _Function:
    """For small helpers in the innermost loops."""
    INLINED[function] = True
    return function


class EntryPoint(Generic[_Arguments]):
    """A decorator for what the rest of the program calls, with whole numbers, records, arrays and tuples of those."""

    def __init__(self, function: Callable[_Arguments, int]) -> None:
        self.function = inlined(function)
        self.run: Callable[..., int] = self.interpret
        """Machine code takes its place, once there is some."""

    def __call__(self, *arguments: _Arguments.args, **_: _Arguments.kwargs) -> int:
        return self.run(*arguments)

    def interpret(self, *arguments: Any) -> int:
        function: Callable[..., int] = self.function
        return function(*map(shared, arguments))


def shared(value: Any) -> Any:
    """The same memory as ctypes sees it, which gives a record's fields as attributes, and numbers as Python's own."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(shared, value))
    if isinstance(value, np.void):
        return shared(value.base)[0]
    if not isinstance(value, np.ndarray):
        return int(value)
    kind = _ctype(value.dtype)
    for length in reversed(value.shape):
        kind *= length
    return kind.from_buffer(value)


@cache
def _ctype(dtype: Any) -> Any:
    if dtype.names:
        return type("Record", (ctypes.Structure,), {"_fields_": [(name, _ctype(dtype[name])) for name in dtype.names]})
    if not dtype.shape:
        return np.ctypeslib.as_ctypes_type(dtype)
    flat = _ctype(dtype.base) * math.prod(dtype.shape)
    strides = [math.prod(dtype.shape[axis + 1 :]) for axis in range(dtype.ndim)]

    def cell(table: Any, index: tuple[int, ...]) -> Any:
        return flat.__getitem__(table, sum(map(operator.mul, index, strides)))

    def set_cell(table: Any, index: tuple[int, ...], value: Any) -> None:
        flat.__setitem__(table, sum(map(operator.mul, index, strides)), value)

    return flat if dtype.ndim == 1 else type("Table", (flat,), {"__getitem__": cell, "__setitem__": set_cell})


def words_at(array: Array, index: int) -> Words:
    return ctypes.cast(ctypes.addressof(array) + 8 * index, _WORDS)


def wrapped(word: int) -> int:
    """As 64 signed bits hold it. Needed only where a result may overflow and is then used, not just stored."""
    return (word + 2**63 & _WORD_BITS) - 2**63


def popcount(word: int) -> int:
    return (word & _WORD_BITS).bit_count()


def bit_length(word: int) -> int:
    return (word & _WORD_BITS).bit_length()


def lowest_bit(word: int) -> int:
    return popcount(~word & word - 1)
