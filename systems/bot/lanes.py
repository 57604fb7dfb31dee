"""Eight words at once: a board's columns side by side.

`Lanes` take the operators `& | ^ ~ + - * << >>`, with each other or with a whole number. `lowering` turns them into the
widest vector instructions that the processor has. LLVM alone does not, for loops as short as a board is wide.
"""

import operator
from collections.abc import Callable
from functools import partial, reduce
from itertools import repeat
from typing import Any

from systems.bot.machine import Words, bit_length, popcount

LANES = 8
Lanes = Any


class _Lanes(tuple[int, ...]):
    def __invert__(self) -> Lanes:
        return _Lanes(map(operator.invert, self))


def _each(operation: Callable[[int, int], int], swapped: bool = False) -> Callable[[Lanes, Lanes], Lanes]:
    def apply(one: Lanes, other: Lanes) -> Lanes:
        one, other = one if type(one) is _Lanes else repeat(one), other if type(other) is _Lanes else repeat(other)
        return _Lanes(map(operation, other, one) if swapped else map(operation, one, other))

    return apply


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    **{name: getattr(operator, f"__{name}__") for name in ("and", "or", "xor", "add", "sub", "mul")},
    # A shift by 64 or more is undefined in machine code, even in a lane that is masked off afterwards.
    "lshift": lambda word, bits: word << (bits & 63),
    "rshift": lambda word, bits: word >> (bits & 63),
}
for _name, _operation in _OPERATORS.items():
    setattr(_Lanes, f"__{_name}__", _each(_operation))
    setattr(_Lanes, f"__r{_name}__", _each(_operation, swapped=True))


def load(words: Words, index: int) -> Lanes:
    return _Lanes(words[index : index + LANES])


def store(words: Words, index: int, lanes: Lanes) -> None:
    for lane, word in enumerate(lanes):
        words[index + lane] = word


def spread(word: int) -> Lanes:
    return _Lanes([word] * LANES)


def count_from(start: int) -> Lanes:
    return _Lanes(range(start, start + LANES))


def popcounts(lanes: Lanes) -> Lanes:
    return _Lanes(map(popcount, lanes))


def bit_lengths(lanes: Lanes) -> Lanes:
    return _Lanes(map(bit_length, lanes))


minimum, maximum = _each(min), _each(max)
# A comparison gives all ones where it holds, to be used as a mask.
less, equal = _each(lambda one, other: -(one < other)), _each(lambda one, other: -(one == other))
total, least, most, any_bits, all_bits = (
    partial(reduce, operation) for operation in (operator.add, min, max, operator.or_, operator.and_)
)
