"""What compiled code is made of: the decorators, bit instructions and raw pointers."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

# numba's types have no Python counterpart.
Record = Any
Array = Any
Words = Any
"""A pointer to 64-bit integers. Unlike an array's, its index -1 is the word before it."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
# Nothing here allocates, so reference counting, which would cost more than the search, is off.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}


def compiled(function: _Function) -> _Function:
    """For what only compiled code calls."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """For small helpers in the innermost loops."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}
    return cast(_Function, numba.njit(**options)(function))


def entry_point(function: _Function) -> _Function:
    """For what Python calls. It is cached on disk, with all that it calls."""
    return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))


def _bit_instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(declare))


_DEFINED_AT_ZERO = cgutils.false_bit

popcount = _bit_instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _bit_instruction(lambda builder, word: builder.cttz(word, _DEFINED_AT_ZERO))
bit_length = _bit_instruction(lambda builder, word: builder.sub(word.type(64), builder.ctlz(word, _DEFINED_AT_ZERO)))


def _declare_words(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])

    return numba.types.CPointer(numba.int64)(array, numba.int64), emit


words_at = cast(Callable[[Array, int], Words], intrinsic(_declare_words))
