"""A ruleset in the form that play needs."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from components.board import Grid
from components.piece import PieceType, Pose
from components.ruleset import Ruleset
from components.units import INSTANT_FALL, TICKS_PER_SECOND
from systems.mechanics.grid import fits, from_picture, landing_row
from systems.mechanics.pieces import build_pieces
from systems.mechanics.speeds import duration, fall_speeds

_T = TypeVar("_T")


class Rulebook:
    """A ruleset, with what is worked out from it once. It never changes."""

    _latest: ClassVar["Rulebook | None"] = None

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.pieces: dict[str, PieceType] = build_pieces(rules)
        self.lock_delay = duration(rules.lock.delay_ms)
        self.garbage_delay = duration(rules.garbage.delay_ms)
        self.time_limit = rules.goal.seconds and max(1, round(rules.goal.seconds * TICKS_PER_SECOND))
        self._fall_speeds = fall_speeds(rules)

    @classmethod
    def of(cls, rules: Ruleset) -> "Rulebook":
        """Match after match under the same rules shares one book."""
        book = cls._latest  # read once: another thread may replace it
        if book is None or book.rules is not rules:
            book = cls._latest = cls(rules)
        return book

    def gravity(self, level: int) -> int:
        steps = self.rules.gravity.from_levels
        index = max(0, bisect_right(steps, level) - 1) if steps else level - self.rules.levels.first
        return entry_at(self._fall_speeds, index)

    def grid_from(self, picture: Iterable[str]) -> Grid:
        """Raises ValueError if the picture does not fit the board."""
        board, tiles = self.rules.board, {name: piece.tile for name, piece in self.pieces.items()}
        return from_picture(board.width, board.height + board.hidden_rows, picture, tiles)

    def known_piece(self, name: str) -> str:
        """A piece's name as these rules spell it. Raises ValueError if they have no such piece."""
        if name.upper() not in self.pieces:
            raise ValueError(f"these rules have no piece {name!r}; they have {' '.join(self.pieces)}")
        return name.upper()


def entry_pose(book: Rulebook, grid: Grid, kind: PieceType, gravity: int, quarters: int = 0) -> Pose | None:
    """Where a piece stands once it has entered, turned in place if there is room, or None if it cannot enter."""
    x, y = kind.entry
    state, shape, turned = 0, kind.shapes[0], kind.shapes[quarters]
    turned_at = x + turned.corner[0] - shape.corner[0], y + turned.corner[1] - shape.corner[1]
    if quarters and fits(grid, turned, *turned_at):
        state, shape, (x, y) = quarters, turned, turned_at
    if not fits(grid, shape, x, y):
        return None
    if gravity >= INSTANT_FALL:
        y = landing_row(grid, shape, x, y)
    elif book.rules.entry.step_down and fits(grid, shape, x, y - 1):
        y -= 1
    return Pose(state, x, y)


def entry_at(table: Sequence[_T], index: int) -> _T:
    """In every list of a ruleset, the last entry holds."""
    return table[index] if index < len(table) else table[-1]
