"""What a scene makes room for, so that nothing moves when the stage changes, and how tense it is."""

from typing import NamedTuple

from components.ruleset import Ruleset
from components.units import ROW, TICKS_PER_SECOND
from game.engine.view import FullView
from systems.mechanics.pieces import build_pieces
from systems.mechanics.rulebook import Rulebook

# Shares of the board's height.
_CALM, _DANGER = 0.4, 0.8
_FAST_GRAVITY, _LAST_SECONDS = ROW / 3, 20
_MOST_FROM_HASTE = 0.6


class Needs(NamedTuple):
    """The most that any stage has."""

    hold: bool
    previews: int

    @classmethod
    def of(cls, book: Rulebook) -> "Needs":
        queues = [stage.rules.queue for stage in book.stages.values()]
        return cls(any(queue.hold for queue in queues), max(queue.previews for queue in queues))


def entry_top(book: Rulebook) -> int:
    """The row above the highest cell of a piece as it enters."""
    return max(piece.entry[1] + piece.shapes[0].height for piece in book.pieces.values())


def edited_colors(book: Rulebook, edited: Ruleset) -> dict[str, str]:
    """Only those that differ, so that a stage keeps its own for the rest."""
    colors = {name: piece.color for name, piece in book.pieces.items()}
    return {name: piece.color for name, piece in build_pieces(edited).items() if piece.color != colors.get(name)}


def in_danger(view: FullView) -> bool:
    return _filled(view) >= _DANGER


def peril(view: FullView) -> float:
    """From 0 on a low stack to 1 in danger."""
    return min(1, max(0, (_filled(view) - _CALM) / (_DANGER - _CALM)))


def tension(view: FullView) -> float:
    """From 0 to 1: the peril, or somewhat less for a fast fall or the last seconds."""
    limit = view.book.rules.goal.seconds
    is_late = bool(limit and limit - view.ticks / TICKS_PER_SECOND < _LAST_SECONDS)
    haste = 1 if is_late else min(1, view.gravity / _FAST_GRAVITY) ** 0.5
    return 0 if view.over else max(peril(view), _MOST_FROM_HASTE * haste)


def _filled(view: FullView) -> float:
    """The share of the board's height that the stack has, once the incoming rows rise. Walls are no part of it."""
    rules, rows = view.book.rules, view.grid.rows
    if walls := rules.feed.walls:
        rows = tuple(row for row in rows if any(cell and mark == "." for cell, mark in zip(row, walls, strict=True)))
    return 0 if view.over else (len(rows) + view.incoming) / rules.board.height
