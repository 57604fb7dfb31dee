"""From an outlook to the landings that can be reached, and from a landing to its presses."""

from collections.abc import Sequence

import numpy as np

from components.board import Grid
from components.buttons import Button
from components.piece import Cell, Pose
from components.pilot import Outlook, Target
from components.units import TICK
from systems.bot import layout
from systems.bot.machine import Array
from systems.bot.routes import find_routes
from systems.bot.tables import SPINS, Tables
from systems.mechanics.grid import cells_at
from systems.mechanics.rulebook import entry_pose

_BUTTONS = (None, Button.LEFT, Button.RIGHT, Button.CW, Button.FLIP, Button.CCW, Button.SOFT_DROP, Button.HARD_DROP)
_MOST_FLIGHTS = 60_000
_MOST_LANDINGS = 4096


class Router:
    """Not for two threads at once: each call reuses the last one's memory."""

    def __init__(self, tables: Tables, tucks: bool = True) -> None:
        self.tables = tables
        self._tucks = tucks
        slots = int(tables.rules["width"] * tables.rules["ceiling"]) * 4 * 3
        self._flights = np.zeros(min(_MOST_FLIGHTS, 2 * slots), layout.FLIGHT)
        self._seen = np.zeros((2, slots), np.int32)
        self._landings = np.zeros(_MOST_LANDINGS, layout.LANDING)
        self._twins = tables.shapes["twin"].tolist()
        self._grid: Grid | None = None
        self._rows = np.zeros(tables.rules["ceiling"], np.int64)

    def rows(self, grid: Grid) -> Array:
        if grid is not self._grid:
            self._grid, mask = grid, (1 << grid.width) - 1
            words = [grid.bits >> y * grid.width & mask for y in range(len(grid.rows))]
            self._rows[:] = 0
            self._rows.view(np.uint64)[: len(words)] = words
        return self._rows

    def landings(self, outlook: Outlook, hold: bool, wait: int = 0, spacing: int = 1) -> Array:
        """Those of the falling piece after `wait` ticks and, with `hold`, those of the piece that hold brings."""
        count = self._fly(outlook, wait, spacing)
        name = swap_piece(outlook) if hold else None
        if name and name != outlook.piece.type.name:
            book = self.tables.book
            if pose := entry_pose(book, outlook.grid, book.pieces[name], book.gravity(outlook.level)):
                self._flights[0] = (0, pose.x, pose.y, 0, 0, 0, pose.y, 0, 0, 0, 0, 0, -1, 0, 0)
                count = self._search(outlook, name, True, 0, spacing, count)
        return self._landings[:count]

    def target(self, landing: Array) -> Target:
        piece, held, state, x, y, spin = landing.item()[:6]
        return Target(self.tables.names[piece], bool(held), Pose(self._twins[4 * piece + state], x, y), SPINS[spin])

    def landing(self, target: Target) -> Array:
        """An array of one, whether or not a route leads there."""
        fields = (self.tables.numbers[target.piece], target.held, *target.pose, SPINS.index(target.spin), 0, 0, 0)
        return np.array([fields], layout.LANDING)

    def cells(self, target: Target) -> tuple[Cell, ...]:
        return cells_at(self.tables.book.pieces[target.piece].shapes[target.pose.state], target.pose)

    def presses(
        self, outlook: Outlook, target: Target, ticks: int = 0, spacing: int = 1
    ) -> Sequence[Button | None] | None:
        """The presses that lock the falling piece on the target, or None if none do.

        They take `ticks` and are `spacing` apart, as far as gravity and the lock delay allow.
        """
        route = self._route(outlook, target, 0, spacing)
        if route is None and spacing > 1:
            spacing = 1
            route = self._route(outlook, target, 0, spacing)
        if route is None:
            return None
        presses, duration = route
        wait = ticks - duration
        while wait > 0:
            if later := self._route(outlook, target, wait, spacing):
                return later[0]
            wait //= 2
        return presses

    def _route(
        self, outlook: Outlook, target: Target, wait: int, spacing: int
    ) -> tuple[list[Button | None], int] | None:
        landings = self._landings[: self._fly(outlook, wait, spacing)]
        _, x, y = target.pose
        for index in np.flatnonzero((landings["x"] == x) & (landings["y"] == y)):
            if self.target(landings[index])[2:] == target[2:]:
                *_, ticks, flight, finish = landings[index].item()
                return self._trace(flight, ticks, finish), ticks
        return None

    def _trace(self, flight: int, ticks: int, finish: int) -> list[Button | None]:
        presses: list[Button | None] = [None] * ticks
        presses[-1] = _BUTTONS[finish] or (Button.SOFT_DROP if self.tables.rules["lock_by_fall"] else None)
        *_, parent, button, count = self._flights[flight].item()
        while parent >= 0:
            *_, start, grandparent, earlier, times = self._flights[parent].item()
            presses[start : start + count] = [_BUTTONS[button]] * count
            parent, button, count = grandparent, earlier, times
        return presses

    def _fly(self, outlook: Outlook, wait: int, spacing: int) -> int:
        piece, twist = outlook.piece, layout.NO_TWIST
        if piece.twist:
            full = piece.twist.kick == self.tables.book.rules.spins.full_kick and not piece.twist.half
            twist = layout.FULL_TWIST if full else layout.TWIST
        memory = (piece.lowest_row, piece.landed, piece.resets_used, piece.moves_on_row)
        self._flights[0] = (*piece.pose, twist, outlook.fall, outlook.lock, *memory, 0, 0, -1, 0, 0)
        return self._search(outlook, piece.type.name, False, wait, spacing, 0)

    def _search(self, outlook: Outlook, name: str, held: bool, wait: int, spacing: int, count: int) -> int:
        tables = self.tables
        return find_routes(
            tables.rules,
            tables.shapes,
            self.rows(outlook.grid),
            tables.numbers[name],
            int(held),
            tables.book.gravity(outlook.level),
            wait,
            spacing,
            -(-outlook.guard // TICK),
            self._tucks,
            self._flights,
            self._seen,
            self._landings,
            count,
        )


def swap_piece(outlook: Outlook) -> str | None:
    """The piece that pressing hold would bring, if it can be pressed and that is known."""
    return (outlook.held or next(iter(outlook.previews), None)) if outlook.can_hold else None
