"""The boards of a review: a move, and as much of what follows it as its reason speaks of."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from components.piece import Cell, PieceType
from components.pilot import Target
from game.coach.outcome import Outcome, title_of
from systems.mechanics.rulebook import Rulebook


class Follower(NamedTuple):
    """A later piece of a line."""

    piece: PieceType
    cells: tuple[Cell, ...]


class Side(NamedTuple):
    """One of the two boards."""

    title: str
    outcome: Outcome
    caption: str
    marks: tuple[Cell, ...] = ()
    followers: tuple[Follower, ...] = ()
    """In order. As in an opener's diagram, the rows that clear on the way are left in place."""


def line_of(book: Rulebook, first: Outcome, moves: Iterable[Target]) -> list[Outcome]:
    """It ends early if the pieces in sight do."""
    line = [first]
    for move in moves:
        if not (onward := line[-1].next_observation()):
            break
        line.append(Outcome(book, onward, move))
    return line


def step_of(title: str, line: Sequence[Outcome], step: int, marks: tuple[Cell, ...] = ()) -> Side:
    """The board as it is that many moves down the line, or at its end."""
    at = min(step, len(line) - 1)
    parts = [f"+{at}" * bool(at), "After hold" * line[at].move.held, _clear_of(line[at])]
    return Side(title, line[at], _joined(parts), marks if at == step else ())


def diagram_of(title: str, line: Sequence[Outcome], later: int, marks: tuple[Cell, ...] = ()) -> Side:
    """The first move and the `later` ones after it on one board. `marks` are on the board of the last."""
    shown = line[: later + 1]
    if not all(map(_only_drops_rows, shown[:-1])):
        return step_of(title, line, later, marks)
    if len(shown) == 1:
        return step_of(title, line, 0, () if later else marks)
    cleared: list[int] = []

    def in_diagram(cell: Cell) -> Cell:
        x, y = cell
        for row in sorted(cleared):
            y += row <= y
        return x, y

    followers = []
    for before, outcome in pairwise(shown):
        cleared += [in_diagram((0, row))[1] for row in before.rows]
        followers.append(Follower(outcome.piece, tuple(map(in_diagram, outcome.cells))))
    ending = _clear_of(shown[-1])
    parts = [
        "After hold" * line[0].move.held,
        f"+{len(followers)}: {ending}" if ending else f"Then {len(followers)} more",
    ]
    marks = tuple(map(in_diagram, marks)) if len(followers) == later else ()
    return Side(title, line[0], _joined(parts), marks, tuple(followers))


def _only_drops_rows(outcome: Outcome) -> bool:
    """Not so where cells fall by themselves, or a trigger changes the board."""
    return outcome.grid.rows == tuple(row for y, row in enumerate(outcome.placed.rows) if y not in outcome.rows)


def _clear_of(outcome: Outcome) -> str:
    clear = title_of(outcome) if outcome.rows else ""
    return clear[:1].upper() + clear[1:]


def _joined(parts: Iterable[str]) -> str:
    return "  ·  ".join(filter(None, parts))
