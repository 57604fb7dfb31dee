"""A game in a still picture, worked out from its rules alone, so that every mod has one."""

import zlib
from datetime import UTC, datetime
from hashlib import sha256
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from components.board import GARBAGE, Grid
from components.piece import Cell, PieceType, Pose
from components.ruleset import Ruleset
from game.base.text import clock_time
from game.engine.match import Match
from systems.mechanics.grid import cells_at, full_rows, landing_row, make_grid, place
from systems.mechanics.randomizers import dealt_pieces

_SHARE_SHOWN = 0.6
_HEADROOM = 5
_MOST_ROWS, _MOST_PIECES, _MOST_PREVIEWS = 40, 14, 4
_RISEN_ROWS = 4


class Sketch(NamedTuple):
    """The lower part of a board, a few pieces into a game."""

    grid: Grid
    rows: int
    pieces: dict[int, PieceType]
    """By tile."""
    falling: PieceType
    cells: tuple[Cell, ...]
    ghost: tuple[Cell, ...]
    previews: tuple[PieceType, ...]
    fades: bool


def sketch_of(rules: Ruleset, name: str) -> Sketch:
    """`name` seeds it, so that games which start alike still look different."""
    seed = zlib.crc32(name.encode(errors="replace"))
    seat = Match(rules, seed, seats=1).seats[0]
    book, grid = seat.book, _with_risen_rows(rules, seat.grid, seed)
    most = min(rules.board.height, _MOST_ROWS)
    rows = min(most, max(round(most * _SHARE_SHOWN), len(grid.rows) + _HEADROOM, min(grid.width, 12)))
    names = sorted(set(dealt_pieces(rules)), key=lambda each: sha256(f"{seed} {each}".encode()).digest())
    supply = cycle(book.pieces[each] for each in names)
    count = 3 if rules.practice.type else _MOST_PIECES - seed % 6
    for piece in islice(supply, count):
        if (pose := _tidiest(grid, piece)) and pose.y + piece.shapes[pose.state].height <= rows - _HEADROOM + 1:
            grid = place(grid, piece.shapes[pose.state], pose, piece.tile)
    falling = next(supply)
    cells = ghost = tuple[Cell, ...]()
    if pose := _tidiest(grid, falling):
        shape = falling.shapes[pose.state]
        cells = cells_at(shape, pose._replace(y=max(pose.y, rows - shape.height - 1)))
        ghost = cells_at(shape, pose) * seat.shows_ghost
    previews = tuple(islice(supply, min(rules.queue.previews, _MOST_PREVIEWS)))
    tiles = {piece.tile: piece for piece in book.pieces.values()}
    return Sketch(grid, rows, tiles, falling, cells, ghost, previews, rules.board.fade_ms is not None)


def badge_of(rules: Ruleset) -> str:
    """The game's aim, in a word or two."""
    goal = rules.goal
    aims = (
        (rules.practice.type, "Keys" if rules.practice.type == "finesse" else "Undo"),
        (rules.start.seed == "date", f"{datetime.now(UTC):%d %b}".lstrip("0")),
        (goal.garbage_rows, f"{goal.garbage_rows} rows"),
        (goal.lines, f"{goal.lines} lines"),
        (goal.seconds, clock_time(goal.seconds or 0)),
        (rules.feed.interval_ms, "Rising"),
        (rules.top_out.clears_board, "Endless"),
    )
    return next((words for holds, words in aims if holds), "")


def _with_risen_rows(rules: Ruleset, grid: Grid, seed: int) -> Grid:
    if not rules.feed.interval_ms or grid.rows:
        return grid
    holes = [(seed + 3 * row) % grid.width for row in range(min(_RISEN_ROWS, rules.board.height // 4))]
    return make_grid(
        grid.width, grid.height, (bytes(GARBAGE * (x != hole) for x in range(grid.width)) for hole in holes)
    )


def _tidiest(grid: Grid, piece: PieceType) -> Pose | None:
    """A low place that covers little and fills no row."""
    tops = [max((y + 1 for y, row in enumerate(grid.rows) if row[x]), default=0) for x in range(grid.width)]
    costs: dict[Pose, int] = {}
    for state, shape in enumerate(piece.shapes):
        for x in range(grid.width - shape.width + 1):
            pose, after = Pose(state, x, landing_row(grid, shape, x, grid.height)), tops.copy()
            for column, y in cells_at(shape, pose):
                after[column] = max(after[column], y + 1)
            bumps = sum(abs(left - right) for left, right in pairwise(after[:-1]))
            costs[pose] = 8 * sum(after) + 2 * pose.y + bumps + 12 * (after[-1] > tops[-1])
    ranked = sorted(costs, key=costs.__getitem__)
    return next((pose for pose in ranked if not full_rows(place(grid, piece.shapes[pose.state], pose, 1))), None)
