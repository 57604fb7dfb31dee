"""Tells a hole from an overhang that has a purpose."""

from collections.abc import Iterator
from itertools import takewhile
from operator import attrgetter
from typing import TYPE_CHECKING

from components.board import GARBAGE
from components.piece import Cell
from game.coach.grades import Kind, Reason
from game.coach.grading.lines import GRACE, MORE, Line, Lines, mending_of
from game.coach.outcome import QUAD, Outcome, some_holes

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

# An overhang of more cells than this is seldom the start of a slot.
_WIDEST_ROOF = 2
_WELL_ROWS = 2
_OPENING_CELLS = 8
_is_spin = attrgetter("is_spin")


def is_needless(analyst: "Analyst", played: Outcome, better: Outcome, real: Line) -> bool:
    """Whether it covers cells: not for a slot's roof, nor any that the player soon dealt with, or spun into."""
    if len(played.covered) <= len(played.rows) or len(better.sealed) >= max(1, len(played.sealed)):
        return False
    if len(played.covered) == 1 and not played.sealed and _is_opening(played):
        return False
    mending = mending_of(real)
    if mending and (len(mending) <= GRACE or any(map(_is_spin, mending))):
        return False
    return bool(played.sealed) or not (
        any(map(_is_spin, real[1:])) or _roofs_slot(analyst, real[: 1 + GRACE] or [played])
    )


def hole_of(lines: Lines) -> Reason | None:
    """A cover that is a fault in itself, whatever the lines gain."""
    is_a_fault = is_needless(lines.analyst, lines.played[0], lines.better[0], lines.real)
    return _hole(lines.played[0]) if is_a_fault and not (_has_a_use(lines) or _is_shared(lines)) else None


def _has_a_use(lines: Lines) -> bool:
    """Whether the cover is a step to a spin or a skim, which does about as well as the better move."""
    played, mending = lines.played[0], mending_of(lines.played)
    is_spun_into = any(map(_is_spin, mending))
    spun = (lines.real, lines.played) if any(map(_is_spin, lines.played)) else (lines.real,)
    keeps_chain = lines.chain_spent > 1 and lines.has_big_clear
    if lines.lead < MORE and (
        keeps_chain or mending_of(lines.real) or any(_walls_slot(lines.analyst, each) for each in spun)
    ):
        return True
    if lines.analyst.objective == "attack" and played.sealed and 0 < len(mending) <= GRACE and lines.lead <= 0:
        return True
    if played.sealed:
        return lines.lead <= (0 if is_spun_into else -QUAD) and lines.has_big_clear
    return len(mending) == 1 or (is_spun_into and len(played.covered) <= _WIDEST_ROOF)


def _is_shared(lines: Lines) -> bool:
    """Whether the better move covers as much, or its line goes on to cover the same cells."""
    played, better = lines.played[0], lines.better[0]
    if not better.rows and any(played.covered <= each.covered for each in lines.better[1:2]):
        return True
    columns = {x for x, _ in played.covered}
    again = max(sum(x in columns for x, _ in each.covered) for each in lines.better)
    if again > max(_WIDEST_ROOF, len(played.covered) / 2) and not any(each.is_big for each in lines.better):
        return True
    if played.sealed:
        return False
    has_a_roof = bool(better.covered) and not any(map(_is_spin, lines.better))
    return bool(better.shut) or (has_a_roof and len(played.covered) <= len(better.covered) + _WIDEST_ROOF)


def _is_opening(move: Outcome) -> bool:
    """Many openers start with an overhang, and a first S or Z cannot help one."""
    return move.observation.grid.bits.bit_count() <= _OPENING_CELLS


def _hole(played: Outcome) -> Reason:
    cells, rows = played.covered, played.observation.grid.rows
    well = [(x, y) for x, y in cells if y < len(rows) and rows[y].count(0) == 1]
    text = f"covers {some_holes(cells)}."
    if len(well) >= _WELL_ROWS and len({x for x, _ in well}) == 1:
        return Reason(f"Blocks your well: it {text}", Kind.WELL, tuple(cells))
    return Reason(text.capitalize(), Kind.HOLE, tuple(cells))


def _roofs_slot(analyst: "Analyst", line: Line) -> bool:
    """Whether a cell that the first move covers is part of a spin's slot, at once or when later moves fill its rows."""
    return any(line[0].covered & cells for _, cells in _slots(analyst, line))


def _walls_slot(analyst: "Analyst", line: Line) -> bool:
    """Whether the first piece borders the slot of a spin of two rows or more."""
    slots = (cells for spin, cells in _slots(analyst, line) if len(spin.rows) > 1)
    return any(abs(x - a) + abs(y - b) == 1 for cells in slots for x, y in cells for a, b in line[0].cells)


def _slots(analyst: "Analyst", line: Line) -> Iterator[tuple[Outcome, set[Cell]]]:
    """Each spin that is ready before any row clears, and its cells on the first move's board."""
    for move in takewhile(lambda each: not each.rows, line):
        if spin := analyst.slot_after(move):
            lift = _garbage_rows(move) - _garbage_rows(line[0])
            yield spin, {(x, y - lift) for x, y in spin.cells}


def _garbage_rows(move: Outcome) -> int:
    return sum(GARBAGE in row for row in move.observation.grid.rows)
