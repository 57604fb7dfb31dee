"""What a line gains, and the state that it leaves the board in: only what a player can count on the boards."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from components.board import GARBAGE, Grid
from components.piece import Cell
from game.coach.outcome import Outcome, holes_in, shut_in, well_in

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

Line = Sequence[Outcome]
"""A move and a way on from it."""

# In rows of attack: a row with a hole that is shut in, or that is only overhung; a row over the garbage's next hole;
# a line of a spin that is ready; a well that is; and each of a held T or I and back-to-back.
_SEALED, _OVERHUNG, _LID, _SLOT, _WELL, _KEPT = 2, 1, 0.5, 1.5, 2.5, 1
# More rows than this are all one mess.
_MOST_ROWS = 3


class Tally(NamedTuple):
    attack: int
    points: int
    dug: int
    cleared: int
    mess: float
    """What the holes that are left will take to mend, in rows of attack. A spin's slot is no hole."""
    in_store: float
    """The previews cut a line off anywhere, so this is the attack that it has only prepared."""

    @classmethod
    def of(cls, analyst: "Analyst", line: Line) -> "Tally":
        end, rules = line[-1], analyst.tables.rules
        slot, held = analyst.slot_after(end), analyst.tables.numbers.get(end.supply[0] or "")
        spin, quad = _SLOT * len(slot.rows if slot else ()), _WELL * bool(well_in(end.grid))
        # The piece for it is worth more once it is ready.
        kept = (held == rules["spinner"]) * (1 + bool(spin)) + (held == rules["long_piece"]) * (1 + bool(quad))
        return cls(
            sum(each.attack for each in line),
            sum(each.points for each in line),
            sum(each.dug for each in line),
            sum(len(each.rows) for each in line),
            _mess(end.grid, slot.cells if slot else ()),
            spin + quad + _KEPT * (kept + bool(end.chain)),
        )


def mending_of(line: Line) -> Line:
    """The moves after the first, until all that it covers is filled or laid open. Empty if that never comes."""
    holes = line[0].after_clear(line[0].covered) if line else set()
    for count, (before, move) in enumerate(pairwise(line), 1):
        lift = len(move.observation.grid.rows) - len(before.grid.rows)
        holes = move.after_clear({(x, y + lift) for x, y in holes} & holes_in(move.placed, move.rows))
        if not holes:
            return line[1 : count + 1]
    return ()


def _mess(grid: Grid, slot: tuple[Cell, ...]) -> float:
    floor = max((y for y, row in enumerate(grid.rows) if GARBAGE in row), default=-1)
    holes = {(x, y) for x, y in holes_in(grid) if y > floor} - set(slot)
    holed, sealed = (min(len({y for _, y in cells}), _MOST_ROWS) for cells in (holes, shut_in(grid, holes)))
    x = grid.rows[floor].find(0) if floor >= 0 else -1
    lid = sum(bool(row[x]) for row in grid.rows[floor + 1 :]) if x >= 0 else 0
    return _OVERHUNG * holed + (_SEALED - _OVERHUNG) * sealed + _LID * min(lid, _MOST_ROWS + 1)
