"""A seat as arrays. A board is indexed `[y, x]`, floor first, hidden rows included."""

from typing import Any

import numpy as np
from gymnasium import spaces

from components.board import Grid
from components.piece import Phase
from game.api.listing import Listing
from game.api.placement import grid_after
from game.engine.view import Seat
from systems.bot.machine import Array
from systems.mechanics.rulebook import Rulebook

_FILLED = b"\0" + b"\1" * 255
_FALLING = 2
_MOST_COUNTED = 9999
_BYTE = np.dtype(np.int8)


class Observer:
    """Every array that it gives is new, since learners keep them. What has not changed is only copied."""

    def __init__(self, book: Rulebook) -> None:
        board = book.rules.board
        self.shape = board.height + board.hidden_rows, board.width
        self._size = self.shape[0] * board.width
        self._numbers = {None: 0} | {name: number for number, name in enumerate(book.pieces, 1)}
        self._previews = max(stage.rules.queue.previews for stage in book.stages.values())
        self._offsets = {name: _cell_offsets(stage) for name, stage in book.stages.items()}
        self._grid: Grid | None = None
        self._stack = b""
        self._shown: object = None
        self._queue = self._status = np.zeros(0, np.int16)

    def spaces(self) -> dict[str, spaces.Space[Any]]:
        return {
            "board": spaces.Box(0, _FALLING, self.shape, np.int8),
            "queue": spaces.Box(0, len(self._numbers) - 1, (2 + self._previews,), np.int16),
            "status": spaces.Box(0, np.array([1, _MOST_COUNTED, _MOST_COUNTED]), (3,), np.int16),
        }

    def arrays(self, seat: Seat) -> dict[str, Array]:
        piece, supply, grid = seat.piece, seat.supply, seat.board.grid
        if grid is not self._grid:
            self._grid, self._stack = grid, self._cells_of(grid)
        cells, name = bytearray(self._stack), None
        if piece.phase is Phase.FALLING:
            name, width, (state, x, y) = piece.type.name, grid.width, piece.pose
            for dx, dy in piece.type.shapes[state].cells:
                cells[(y + dy) * width + x + dx] = _FALLING
        shown = name, supply.held, supply.previews, supply.hold_used, seat.garbage.incoming, seat.score.level
        if shown != self._shown:
            self._shown, names = shown, (name, supply.held, *supply.previews)
            unseen = [0] * (2 + self._previews - len(names))
            self._queue = np.array([self._numbers[each] for each in names] + unseen, np.int16)
            counts = supply.hold_used, sum([batch.rows for batch in seat.garbage.incoming]), seat.score.level
            self._status = np.array([min(count, _MOST_COUNTED) for count in counts], np.int16)
        board: Array = np.ndarray(self.shape, _BYTE, cells)
        return {"board": board, "queue": self._queue.copy(), "status": self._status.copy()}

    def boards_after(self, seat: Seat, listing: Listing, room: int) -> Array:
        """`room` of them, empty past the last placement."""
        boards, count = np.zeros((room, self._size), np.int8), min(room, len(listing.placements))
        one_by_one = list(range(count))
        if listing.landings:  # most boards are the present one and a piece, so those are made all at once
            offsets, width = self._offsets[seat.stage.name], self.shape[1]
            cells = np.concatenate(
                [
                    offsets[each["piece"], each["state"]] + (each["y"] * width + each["x"])[:, None]
                    for each in listing.landings
                ]
            )[:count]
            boards[:count] = np.frombuffer(self._cells_of(seat.board.grid), np.int8)
            boards[np.arange(count)[:, None], cells] = 1
            top = max(len(seat.board.grid.rows), int(cells.max()) // width + 1)
            rows = boards[:count, : top * width].reshape(count, top, width)
            one_by_one = np.flatnonzero((np.einsum("ijk->ij", rows) == width).any(axis=1)).tolist()
        for number in one_by_one:
            boards[number] = np.frombuffer(self._cells_of(grid_after(listing.placements[number])), np.int8)
        return boards.reshape(room, *self.shape)

    def _cells_of(self, grid: Grid) -> bytes:
        return b"".join(grid.rows).translate(_FILLED).ljust(self._size, b"\0")


def _cell_offsets(book: Rulebook) -> Array:
    """By piece and state, in a flat board. Smaller pieces repeat cells, so that all have as many."""
    most = max(len(shape.cells) for piece in book.pieces.values() for shape in piece.shapes)
    cells = np.array([[(shape.cells * most)[:most] for shape in piece.shapes] for piece in book.pieces.values()])
    return cells @ (1, book.rules.board.width)
