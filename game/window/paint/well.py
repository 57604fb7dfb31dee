"""One seat's board: the grid, the stack, the ghost and the falling piece."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from components.board import GARBAGE
from components.piece import Cell, Phase
from game.seat_view import SeatView, internals
from game.window.paint.canvas import Canvas
from game.window.paint.style import Rect

FRAME = 5
_USUAL_ROWS_ABOVE = 2
_LARGEST_CELL = 60


class WellShape(NamedTuple):
    """A board's size in cells."""

    columns: int
    rows: int
    rows_above: int
    """Hidden rows that are shown all the same, so that a piece is seen as it enters."""

    @classmethod
    def of(cls, view: SeatView) -> "WellShape":
        book, _ = internals(view)
        board = book.rules.board
        entry_top = max(piece.entry[1] + piece.shapes[0].height for piece in book.pieces.values())
        return cls(board.width, board.height, min(board.hidden_rows, max(_USUAL_ROWS_ABOVE, entry_top - board.height)))

    def cell_size(self, room: Rect) -> float:
        """The visible rows fit `room`, and those above fit between it and the top of the page."""
        with_rows_above = (room.bottom - FRAME) / (self.rows + self.rows_above)
        return min(room.width / self.columns, room.height / self.rows, with_rows_above, _LARGEST_CELL)


class Well:
    """Where a board lies on the page."""

    def __init__(self, canvas: Canvas, shape: WellShape, room: Rect) -> None:
        self._canvas = canvas
        self.shape = shape
        self.cell = cell = canvas.snap(shape.cell_size(room))
        top = max(room.y, FRAME + shape.rows_above * cell)
        self.rect = room.centered(shape.columns * cell, shape.rows * cell)._replace(y=top)
        self.frame = self.rect.inset(-FRAME)

    def corners(self, cells: Iterable[Cell]) -> list[tuple[float, float]]:
        """Of those cells that can be seen."""
        left, floor, size = self.rect.x, self.rect.bottom, self.cell
        shown = self.shape.rows + self.shape.rows_above
        return [(left + x * size, floor - (y + 1) * size) for x, y in cells if y < shown]

    def cell_rects(self, cells: Iterable[Cell]) -> list[Rect]:
        side = self.cell - self._canvas.grid_line(self.cell) / self._canvas.scale
        return [Rect(x, y, side, side) for x, y in self.corners(cells)]

    def paint(self, view: SeatView, strengths: Mapping[Cell, float] | None = None) -> None:
        """With `strengths`, only those cells of the pieces in the stack are shown."""
        _, seat = internals(view)
        canvas, piece = self._canvas, seat.piece
        canvas.cached(("well", self.rect), None, self._paint_empty)
        canvas.cached(("stack", self.rect), (seat.board.grid, strengths), lambda: self._paint_stack(view, strengths))
        if piece.phase is Phase.FALLING:
            canvas.cached(
                ("piece", self.rect), (piece.type, piece.pose, seat.board.grid), lambda: self._paint_piece(view)
            )

    def _paint_empty(self) -> None:
        canvas = self._canvas
        canvas.box(self.frame, canvas.colors.well, 9)
        canvas.box(self.frame, canvas.colors.border, 9, outline=2)
        canvas.grid(self.rect, self.cell, canvas.colors.grid)

    def _paint_stack(self, view: SeatView, strengths: Mapping[Cell, float] | None) -> None:
        book, seat = internals(view)
        canvas = self._canvas
        colors = {piece.ink: canvas.color_of(piece) for piece in book.pieces.values()} | {GARBAGE: canvas.hue("gray")}
        alike: dict[tuple[int, float], list[Cell]] = defaultdict(list)
        for y, row in enumerate(seat.board.grid.rows):
            for x, ink in enumerate(row):
                if ink and (strength := 1 if strengths is None or ink == GARBAGE else strengths.get((x, y))):
                    alike[ink, strength].append((x, y))
        for (ink, strength), cells in alike.items():
            canvas.cells(self.corners(cells), self.cell, colors[ink], strength)

    def _paint_piece(self, view: SeatView) -> None:
        book, seat = internals(view)
        canvas = self._canvas
        color = canvas.color_of(seat.piece.type)
        if book.rules.drop.ghost:
            self.paint_outline(view.ghost, color)
        canvas.cells(self.corners(view.cells), self.cell, color)

    def paint_outline(self, cells: Iterable[Cell], color: str) -> None:
        for rect in self.cell_rects(cells):
            self._canvas.box(rect, color, self.cell * 0.14, alpha=0.14)
            self._canvas.box(rect, color, self.cell * 0.14, alpha=0.7, outline=self.cell / 16)
