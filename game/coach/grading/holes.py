"""Tells a hole from an overhang that has a purpose."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING

from components.board import GARBAGE
from game.coach.grades import Kind, Reason
from game.coach.grading.lines import GRACE, WIDE_LEAD, Lines
from game.coach.grading.tally import Line
from game.coach.outcome import Outcome, holes_in, holes_in_columns, title_of

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

WIDEST_ROOF = 2
"""An overhang of more cells than this is seldom the start of a slot."""
_WELL_ROWS = 2
_is_spin = attrgetter("is_spin")


def is_needless(analyst: "Analyst", played: Outcome, better: Outcome, real: Line) -> bool:
    """Whether it covers cells: not for a slot's roof, nor any that the player soon dealt with, or spun into."""
    if len(played.covered) <= len(played.rows) or len(better.sealed) >= max(1, len(played.sealed)):
        return False
    mending = _mending(real)
    if mending and (len(mending) <= GRACE or any(map(_is_spin, mending))):
        return False
    return bool(played.sealed) or not (
        any(map(_is_spin, real[1:])) or _roofs_slot(analyst, real[: 1 + GRACE] or [played])
    )


def of_holes(lines: Lines) -> Iterator[Reason]:
    played, better, mending = lines.played[0], lines.better[0], _mending(lines.played)
    if not is_needless(lines.analyst, played, better, lines.real):
        return
    is_spun_into = any(map(_is_spin, mending))
    if played.sealed:
        is_excused = (is_spun_into or lines.gained <= -WIDE_LEAD) and lines.is_matched and lines.lead <= 0
    else:
        is_shared = better.covered and not any(map(_is_spin, lines.better))
        is_shared = is_shared and len(played.covered) <= len(better.covered) + WIDEST_ROOF
        is_excused = bool(is_shared) or len(mending) == 1 or (is_spun_into and len(played.covered) <= WIDEST_ROOF)
    is_only_sooner = not better.rows and any(played.covered <= each.covered for each in lines.better[1:2])
    if is_excused or is_only_sooner:
        return
    hole, lost = _hole(played), (each for each in lines.better[: 1 + GRACE] if each.rows and lines.more)
    if title := lines.passed_up:
        hole = hole._replace(text=f"{hole.text} A {title} was there.")
    elif title := next((title_of(each) for each in lost if title_of(each) in lines.lacking), ""):
        hole = hole._replace(text=f"{hole.text} That costs you a {title}.")
    yield hole


def _hole(played: Outcome) -> Reason:
    cells, rows = played.covered, played.observation.grid.rows
    well = [(x, y) for x, y in cells if y < len(rows) and rows[y].count(0) == 1]
    text = f"covers {'a ' * (len(cells) == 1)}{holes_in_columns(cells)}."
    if len(well) >= _WELL_ROWS and len({x for x, _ in well}) == 1:
        return Reason(f"Blocks your well: it {text}", Kind.WELL, tuple(cells))
    return Reason(text.capitalize(), Kind.HOLE, tuple(cells))


def _roofs_slot(analyst: "Analyst", line: Line) -> bool:
    """Whether a cell that the first move covers is part of a spin's slot, at once or when later moves fill its rows."""
    for move in takewhile(lambda each: not each.rows, line):
        lift = _garbage_rows(move) - _garbage_rows(line[0])
        if (slot := analyst.slot_after(move)) and line[0].covered & {(x, y - lift) for x, y in slot.cells}:
            return True
    return False


def _garbage_rows(move: Outcome) -> int:
    return sum(GARBAGE in row for row in move.observation.grid.rows)


def _mending(line: Line) -> Line:
    """The moves after the first, until all that it covers is filled or laid open. Empty if that never comes."""
    holes = line[0].after_clear(line[0].covered) if line else set()
    for count, (before, move) in enumerate(pairwise(line), 1):
        lift = len(move.observation.grid.rows) - len(before.grid.rows)
        holes = move.after_clear({(x, y + lift) for x, y in holes} & holes_in(move.placed, move.rows))
        if not holes:
            return line[1 : count + 1]
    return ()
