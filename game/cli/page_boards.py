"""The boards of a move, as the paths that the page's template draws. A cell is a unit square, and y runs down."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from components.board import GARBAGE, Grid
from components.piece import Cell
from components.pilot import Observation, Target
from game.base.text import counted
from game.coach.grades import Verdict
from game.coach.outcome import Outcome
from game.coach.placements import Placement
from systems.mechanics.rulebook import Rulebook

_LEAST_ROWS, _HEADROOM = 8, 2


class Board(NamedTuple):
    caption: str
    colors: dict[str, str]
    """By a hue's name or "#rrggbb", a line through its cells."""
    piece: str
    """The outline of the piece that was placed."""
    marks: str
    """A point in each cell that the reason speaks of."""


class Scene(NamedTuple):
    width: int
    rows: int
    """As many as the highest of its boards needs."""
    ceiling: int
    """The board's own height."""
    boards: tuple[Board, ...]
    seen: Observation


def scene_of(book: Rulebook, placement: Placement, verdict: Verdict) -> Scene:
    seen, reason, rival = placement.observation, verdict.reason, placement.rival
    outcomes = {"Played": Outcome(book, seen, placement.move)}
    if verdict.better and reason:
        outcomes["Better"] = Outcome(book, seen, verdict.better)
    marked = "Better" if reason and reason.on_better else "Played"
    if reason and reason.later:
        first = outcomes.get(marked)
        marked = f"{marked}, {counted(reason.later, 'piece')} later"
        if first and (later := _down_the_line(book, first, verdict.lines[reason.on_better], reason.later)):
            outcomes[marked] = later
    cells = reason.cells if reason and marked in outcomes else ()
    boards = [
        Board(
            caption,
            _colors(book, each.observation, each.placed),
            _outline(each.cells),
            _points(cells, caption == marked),
        )
        for caption, each in outcomes.items()
    ]
    tops = [*(len(each.placed.rows) for each in outcomes.values()), *(y + 1 for _, y in cells)]
    if rival:
        boards.append(Board("Opponent", _colors(book, rival, rival.grid), "", ""))
        tops.append(len(rival.grid.rows))
    ceiling = book.rules.board.height
    rows = max(*tops, min(ceiling, max(_LEAST_ROWS, max(tops) + _HEADROOM)))
    return Scene(seen.grid.width, rows, ceiling, tuple(boards), seen)


def _down_the_line(book: Rulebook, outcome: Outcome, line: Sequence[Target], moves: int) -> Outcome | None:
    if moves > len(line):
        return None
    for move in line[:moves]:
        if not (seen := outcome.facing(move.piece)):
            return None
        outcome = Outcome(book, seen, move)
    return outcome


def _colors(book: Rulebook, seen: Observation, grid: Grid) -> dict[str, str]:
    colors = {piece.tile: piece.color for piece in book.stages[seen.stage.name].pieces.values()} | {GARBAGE: "gray"}
    paths: dict[str, str] = {}
    for y, row in enumerate(grid.rows):
        x = 0
        for tile, run in groupby(row):
            length = len(list(run))
            if tile:
                color = colors.get(tile, "gray")
                paths[color] = f"{paths.get(color, '')}M{x} {-y}h{length}"
            x += length
    return paths


def _outline(cells: Iterable[Cell]) -> str:
    """Row 0 lies on the line y = 0, so its edges are half a unit above and below."""
    own, path = set(cells), ""
    for x, y in sorted(own):
        top, bottom = -y - 0.5, -y + 0.5
        edges = {
            (x, y + 1): f"M{x} {top}h1",
            (x, y - 1): f"M{x} {bottom}h1",
            (x - 1, y): f"M{x} {top}v1",
            (x + 1, y): f"M{x + 1} {top}v1",
        }
        path += "".join(edge for neighbour, edge in edges.items() if neighbour not in own)
    return path


def _points(cells: Iterable[Cell], is_shown: bool) -> str:
    return "".join(f"M{x + 0.5} {-y}h0" for x, y in sorted(cells)) if is_shown else ""
