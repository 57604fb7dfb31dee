"""The stack of locked cells."""

from dataclasses import dataclass
from typing import NamedTuple

# A cell's tile is a number that says what filled it. Pieces take the values from 1 up.
EMPTY = 0
GARBAGE = 255


class Grid(NamedTuple):
    """An immutable board, hidden rows included. x runs right and y up, both from 0."""

    width: int
    height: int
    bits: int
    """Bit `y * width + x` is set for each filled cell."""
    rows: tuple[bytes, ...]
    """Each cell's tile, floor first, without the empty rows above."""

    def __repr__(self) -> str:
        """Without `bits`, which on a large board has more digits than Python will print."""
        return f"Grid({self.width}, {self.height}, {self.rows})"


@dataclass(slots=True)
class Board:
    grid: Grid
