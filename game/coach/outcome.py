"""What a move does to the board, in the terms that a player would use."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from components.board import Grid
from components.commands import Ending
from components.lock import Spin
from components.piece import Cell, Phase, Piece, Pose
from components.pilot import Observation, Target
from game.base.clears import clear_name, spin_title
from systems.firing import fire_triggers
from systems.locking import settle_lock
from systems.mechanics.grid import cells_at, is_blocked
from systems.mechanics.rulebook import Rulebook, entry_pose
from systems.positions import imagine, observe

QUAD = 4
_DEEP, _AT_WALL = 3, 2


def heights_of(grid: Grid) -> list[int]:
    cells = b"".join(grid.rows)
    return [len(cells[x :: grid.width].rstrip(b"\0")) for x in range(grid.width)]


def holes_in(grid: Grid, ignoring: tuple[int, ...] = ()) -> set[Cell]:
    """The empty cells that have a filled one above them, in a row other than those ignored."""
    holes: set[Cell] = set()
    roofed: set[int] = set()
    for y in reversed(range(len(grid.rows))):
        if y not in ignoring:
            holes.update((x, y) for x in roofed if not grid.rows[y][x])
            roofed.update(x for x, tile in enumerate(grid.rows[y]) if tile)
    return holes


def well_in(grid: Grid) -> tuple[Cell, ...]:
    """The cells, open from above, that would each fill a row. Empty unless they would make a quad."""
    x, floor = min(enumerate(heights_of(grid)), key=lambda column: column[1])
    ready = list(takewhile(lambda row: row.count(0) == 1, grid.rows[floor:]))
    return tuple((x, floor + up) for up in range(len(ready))) if len(ready) >= QUAD else ()


def shut_in(grid: Grid, cells: set[Cell]) -> set[Cell]:
    """Those that no path of empty cells leads down to."""
    reached, edge = set(), [(0, len(grid.rows))]
    while edge:
        x, y = cell = edge.pop()
        if cell not in reached and not is_blocked(grid, x, y):
            reached.add(cell)
            edge += [(x - 1, y), (x + 1, y), (x, y - 1)]
    return cells - reached


class Outcome:
    """Cells are those of `placed`, the board before any row is cleared."""

    def __init__(self, book: Rulebook, observation: Observation, move: Target) -> None:
        self._book = book = book.stages[observation.stage.name]
        self.observation, self.move = observation, move
        self.piece = piece = book.pieces[move.piece]
        self.cells = cells_at(piece.shapes[move.pose.state], move.pose)
        self._seat = seat = imagine(observation)
        seat.piece = Piece(piece, move.pose, Phase.LOCKED)
        # The clock is not foreseen: no whole second passes.
        ticks = max(0, observation.tick) | 1
        result = settle_lock(book, seat, move.spin, ticks, [])
        fire_triggers(book, seat, ticks, [])
        self.placed, self.grid, self.clear, self.chain = result.placed, result.grid, result.clear, result.chain
        self.rows = result.rows[0] if result.rows else ()

    @property
    def ending(self) -> Ending | None:
        """By the goal or a trigger. None too if chance decides it."""
        if any(trigger.draws and trigger.keys.end for trigger in self._book.triggers):
            return None
        stage = self._seat.stage
        is_out_of_pieces = stage.verdict is Ending.LOST and not stage.rules.goal.lost_when  # no fault of this move
        return self._seat.script.ending or (None if is_out_of_pieces else stage.verdict)

    @property
    def is_quad(self) -> bool:
        return self.clear.lines >= QUAD

    @property
    def is_spin(self) -> bool:
        """A full one, that clears."""
        return self.clear.spin is Spin.FULL and bool(self.rows)

    @property
    def is_big(self) -> bool:
        return self.clear.perfect or self.is_quad or self.is_spin

    @property
    def attack(self) -> int:
        return self._seat.garbage.attack - self.observation.attack

    @property
    def dug(self) -> int:
        """The rows of garbage that it clears."""
        return self._seat.score.garbage_rows - self.observation.score.garbage_rows

    @property
    def points(self) -> int:
        return self._seat.score.points - self.observation.score.points

    def gain(self, name: str) -> int:
        """By how much the move raises a total or a counter."""
        read = self._book.scope[name].read
        return int(read(self._seat, 0) - read(imagine(self.observation), 0))

    def after_clear(self, cells: set[Cell]) -> set[Cell]:
        """Where they lie once its rows are gone."""
        return {(x, y - sum(row < y for row in self.rows)) for x, y in cells}

    @cached_property
    def covered(self) -> set[Cell]:
        """The holes that the move makes."""
        if self.rows and self._book.rules.clear.falls == "groups":
            return set()  # what is left of the piece falls
        return holes_in(self.placed, self.rows) - holes_in(self.observation.grid)

    @cached_property
    def sealed(self) -> set[Cell]:
        """Those of the holes that are shut in, so that nothing can be tucked into them. None if it clears."""
        return shut_in(self.placed, self.covered) if self.covered and not self.rows else set()

    @cached_property
    def shut(self) -> set[Cell]:
        """The holes that it closes the way to, older ones included. None if it clears."""
        before = self.observation.grid
        return set() if self.rows else shut_in(self.placed, holes_in(self.placed)) - shut_in(before, holes_in(before))

    @cached_property
    def uncovered(self) -> set[Cell]:
        """The holes that its clear lays open."""
        if self._book.rules.clear.falls == "groups":
            return set()  # other cells may fall onto them
        return holes_in(self.observation.grid) - holes_in(self.placed, self.rows) - set(self.cells)

    @cached_property
    def heights(self) -> list[int]:
        return heights_of(self.grid)

    @property
    def middle(self) -> int:
        """The height of the four middle columns, where pieces enter."""
        side = max(0, len(self.heights) // 2 - 2)
        return max(self.heights[side : side + 4])

    @property
    def inner_top(self) -> int:
        """The row that the piece reaches, if it clears nothing. Against a wall it is in nobody's way."""
        is_at_wall = all(min(x, self.grid.width - 1 - x) < _AT_WALL for x, _ in self.cells)
        return 0 if self.rows or is_at_wall else max(y + 1 for _, y in self.cells)

    @cached_property
    def pits(self) -> dict[int, int]:
        """The depth of each deep gap that is one column wide."""
        walled = [self.grid.height, *self.heights, self.grid.height]
        depths = {x: min(walled[x], walled[x + 2]) - height for x, height in enumerate(self.heights)}
        return {x: depth for x, depth in depths.items() if depth >= _DEEP}

    @property
    def supply(self) -> tuple[str | None, tuple[str, ...]]:
        """The held piece after the move, and those in sight that are still to come."""
        queue, held = self.observation.previews, self.observation.held
        return (self.observation.piece.type.name, queue if held else queue[1:]) if self.move.held else (held, queue)

    def next_observation(self) -> Observation | None:
        """With only the pieces that were in sight. None once they run out, or if the next cannot enter."""
        held, queue = self.supply
        onward = self.facing(queue[0], queue[1:], held) if queue else None
        return onward and onward._replace(incoming=self.incoming)

    @property
    def rows_coming(self) -> int:
        """Of garbage, before the move."""
        return self.observation.rows_coming

    @property
    def incoming(self) -> tuple[tuple[int, int], ...]:
        """What is left after cancelling, all of it due. Its holes are not known, so none of it rises."""
        rows = self.rows_coming - self.attack * self._book.rules.garbage.cancel
        return ((rows, 0),) if rows > 0 else ()

    def facing(self, name: str, previews: tuple[str, ...] = (), held: str | None = None) -> Observation | None:
        seat, before = self._seat, self.observation
        book = self._book.stages[seat.stage.name]
        pose: Pose | None = entry_pose(book, seat.board.grid, book.pieces[name], before.stage.gravity)
        return pose and observe(seat, before.tick)._replace(
            piece=Piece(book.pieces[name], pose, lowest_row=pose.y),
            previews=previews,
            held=held,
            can_hold=book.rules.queue.hold and bool(held or previews),
            bag=before.bag,
            incoming=(),
        )


def title_of(outcome: Outcome) -> str:
    clear = outcome.clear
    if clear.perfect:
        return "perfect clear"
    return (
        spin_title(outcome.move.piece, clear.spin, clear.lines)
        if clear.spin != "none"
        else clear_name(clear.lines).lower()
    )


def holes_in_columns(cells: Iterable[Cell]) -> str:
    xs = [x for x, _ in cells]
    *others, last = (str(x + 1) for x in sorted(set(xs)))
    columns = f"columns {', '.join(others)} and {last}" if others else f"column {last}"
    return f"hole{'s' * (len(xs) > 1)} in {columns}"


def some_holes(cells: set[Cell]) -> str:
    return "a " * (len(cells) == 1) + holes_in_columns(cells)
