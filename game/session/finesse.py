"""The fewest presses for each placement on an open board, found by search, and who used more."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from components.board import Grid
from components.commands import QUARTERS, Button
from components.events import Event, Locked
from components.lock import Spin
from components.piece import Cell, PieceType, Pose
from components.units import ROW
from game.engine.view import FullView
from systems.mechanics.grid import cells_at, fits, is_blocked, make_grid
from systems.mechanics.rotation import turn
from systems.mechanics.rulebook import Rulebook

Footprint = frozenset[Cell]
"""A placement's cells, resting on row 0."""

# A stack this near the entry may be in the way of the open board's route.
_CLEARANCE = 2


class Press(NamedTuple):
    button: Button
    to_wall: bool = False


class Hands(NamedTuple):
    """What the player's keys can do, besides tap."""

    half_turn: bool = True
    slide: bool = True


def footprint(cells: Iterable[Cell]) -> Footprint:
    own = list(cells)
    floor = min(y for _, y in own)
    return frozenset((x, y - floor) for x, y in own)


@lru_cache(maxsize=512)
def shortest_ways(book: Rulebook, name: str, hands: Hands) -> dict[Footprint, tuple[Press, ...]]:
    piece, board = book.pieces[name], book.rules.board
    size = max(max(shape.width, shape.height) for shape in piece.shapes)
    # In mid-air, so that neither a floor nor a ceiling kicks.
    air = make_grid(board.width, 7 * size)
    start = Pose(0, piece.entry[0], 3 * size)
    ways: dict[Footprint, tuple[Press, ...]] = {}
    routes: dict[tuple[int, int], tuple[Press, ...]] = {start[:2]: ()}
    waiting = deque([start])
    while waiting:
        pose = waiting.popleft()
        ways.setdefault(footprint(cells_at(piece.shapes[pose.state], pose)), routes[pose[:2]])
        for press, after in _steps(book, air, piece, pose, hands):
            if after[:2] not in routes:
                routes[after[:2]] = (*routes[pose[:2]], press)
                waiting.append(after._replace(y=start.y))
    return ways


def _steps(book: Rulebook, air: Grid, piece: PieceType, pose: Pose, hands: Hands) -> Iterator[tuple[Press, Pose]]:
    shape, rotation = piece.shapes[pose.state], book.rules.rotation
    for button, step, wall in ((Button.LEFT, -1, 0), (Button.RIGHT, 1, air.width - shape.width)):
        if fits(air, shape, pose.x + step, pose.y):
            yield Press(button), pose._replace(x=pose.x + step)
            if hands.slide:
                yield Press(button, to_wall=True), pose._replace(x=wall)
    for button, quarters in QUARTERS.items():
        allowed = button is not Button.FLIP or (rotation.half_turn and hands.half_turn)
        if allowed and (turned := turn(rotation, air, piece, pose, quarters)):
            yield Press(button), turned[0]


class FaultCounter:
    """A tuck or a spin is never a fault."""

    def __init__(self) -> None:
        self.hands = Hands()
        self.faults = 0
        self._before: tuple[Grid, int] | None = None

    def observe(self, view: FullView, events: list[Event]) -> None:
        """Call it after each tick, with the seat's own events."""
        for event in events:
            if isinstance(event, Locked) and self._before and view.spin is Spin.NONE:
                self.faults += extra_presses(view.book, event, *self._before, self.hands) > 0
        self._before = view.grid, view.gravity


def extra_presses(book: Rulebook, lock: Locked, grid: Grid, gravity: int, hands: Hands) -> int:
    """Only a piece that could have been dropped straight down is judged. `grid` is the board before the lock."""
    open_board = len(grid.rows) + _CLEARANCE <= book.pieces[lock.piece].entry[1] and gravity < ROW
    tucked = any(is_blocked(grid, x, above) for x, y in lock.cells for above in range(y, len(grid.rows)))
    way = shortest_ways(book, lock.piece, hands).get(footprint(lock.cells)) if open_board and not tucked else None
    return 0 if way is None else max(0, lock.presses - len(way))
