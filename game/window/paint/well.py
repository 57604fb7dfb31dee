"""One seat's board: the grid, the stack, the ghost, the falling piece and the garbage on its way."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from components.board import GARBAGE, Grid
from components.piece import Cell, PieceType
from game.engine.view import FullView
from game.ui.staging import entry_top
from game.window.paint.canvas import Canvas
from game.window.paint.style import KEY_CAP, Rect
from systems.mechanics.grid import is_blocked
from systems.mechanics.rulebook import Rulebook

FRAME, FRAME_RADIUS = 5, 9
_USUAL_ROWS_ABOVE = 2
_LARGEST_CELL = 60
METER = 12


class WellShape(NamedTuple):
    """A board's size in cells."""

    columns: int
    rows: int
    rows_above: int
    """Hidden rows that are shown all the same, so that a piece is seen as it enters."""

    @classmethod
    def of(cls, book: Rulebook) -> "WellShape":
        board = book.rules.board
        top = max(map(entry_top, book.stages.values()))
        return cls(board.width, board.height, min(board.hidden_rows, max(_USUAL_ROWS_ABOVE, top - board.height)))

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
        self.corner = cell * 0.14

    def corners(self, cells: Iterable[Cell]) -> list[tuple[float, float]]:
        """Of those cells that can be seen."""
        left, floor, size = self.rect.x, self.rect.bottom, self.cell
        shown = self.shape.rows + self.shape.rows_above
        return [(left + x * size, floor - (y + 1) * size) for x, y in cells if y < shown]

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not self.rect.contains(x, y):
            return None
        column, row = int((x - self.rect.x) / self.cell), int((y - self.rect.y) / self.cell)
        return min(column, self.shape.columns - 1), max(0, self.shape.rows - 1 - row)

    def cell_rects(self, cells: Iterable[Cell]) -> list[Rect]:
        side = self.cell - self._canvas.grid_line(self.cell) / self._canvas.scale
        return [Rect(x, y, side, side) for x, y in self.corners(cells)]

    def paint_empty(self) -> None:
        self._canvas.cached(("well", self.rect), None, self.paint_grid)

    def paint_cells(self, view: FullView, strengths: Mapping[Cell, float] | None = None, ghost: bool = True) -> None:
        """With `strengths`, only those cells of the pieces in the stack are shown."""
        canvas, book, grid, falling = self._canvas, view.book, view.grid, view.falling
        canvas.cached(("stack", self.rect), (book, grid, strengths), lambda: self.paint_stack(book, grid, strengths))
        if falling:
            piece, ghost = book.pieces[falling[0].name], ghost and view.shows_ghost
            state = (book, falling, grid, ghost)
            canvas.cached(("piece", self.rect), state, lambda: self._paint_falling(view, piece, ghost))

    def paint_grid(self) -> None:
        canvas = self._canvas
        canvas.box(self.frame, canvas.colors.well, FRAME_RADIUS)
        canvas.box(self.frame, canvas.colors.border, FRAME_RADIUS, outline=2)
        canvas.grid(self.rect, self.cell, canvas.colors.grid)

    def paint_stack(
        self, book: Rulebook, grid: Grid, strengths: Mapping[Cell, float] | None = None, alpha: float = 1
    ) -> None:
        canvas, pieces = self._canvas, {piece.tile: piece for piece in book.pieces.values()}
        alike: dict[tuple[int, float], list[Cell]] = defaultdict(list)
        for y, row in enumerate(grid.rows):
            for x, tile in enumerate(row):
                if tile and (strength := 1 if strengths is None or tile == GARBAGE else strengths.get((x, y))):
                    alike[tile, strength].append((x, y))
        for (tile, strength), cells in alike.items():
            if tile == GARBAGE:
                canvas.cells(self.corners(cells), self.cell, canvas.hue("gray"), alpha)
            else:
                self.paint_piece(cells, pieces[tile], strength * alpha)

    def _paint_falling(self, view: FullView, piece: PieceType, ghost: bool) -> None:
        if ghost:
            self.paint_outline(view.ghost, self._canvas.color_of(piece))
        self.paint_piece(view.cells, piece)

    def paint_piece(self, cells: Iterable[Cell], piece: PieceType, alpha: float = 1) -> None:
        canvas = self._canvas
        canvas.cells(self.corners(cells), self.cell, canvas.color_of(piece), alpha, canvas.mark_of(piece))

    def paint_marks(self, cells: Iterable[Cell], color: str) -> None:
        """A ring in each, which neither a piece nor its ghost can be taken for."""
        for rect in self.cell_rects(cells):
            self._canvas.box(rect.inset(self.cell * 0.17), color, self.cell, outline=self.cell / 9)

    def paint_cursor(self, cell: Cell) -> None:
        """In two colours, so that it shows on any cell."""
        for rect in self.cell_rects([cell]):
            self._canvas.box(rect, self._canvas.colors.well, self.corner, outline=self.cell / 7)
            self._canvas.box(rect.inset(-2), self._canvas.colors.text, self.corner + 2, outline=self.cell / 10 + 1)

    def paint_guide(self, pieces: Iterable[tuple[str, Iterable[Cell]]], view: FullView) -> None:
        """Where each piece belongs, as small squares that are joined. The ghost shows round them."""
        canvas, taken = self._canvas, set(view.cells)
        for name, cells in pieces:
            piece, inset = view.book.pieces[name], self.cell * 0.2
            free = [cell for cell in cells if cell not in taken and not is_blocked(view.grid, *cell)]
            color, side, link = canvas.color_of(piece), self.cell - 2 * inset, self.cell * 0.3
            canvas.cells(
                [(x + inset, y + inset) for x, y in self.corners(free)], side, color, 0.75, canvas.mark_of(piece)
            )
            for x, y in self.corners((x, y) for x, y in free if (x + 1, y) in free):
                canvas.box(Rect(x + inset + side, y + (self.cell - link) / 2, 2 * inset, link), color, 0, alpha=0.6)
            for x, y in self.corners((x, y) for x, y in free if (x, y + 1) in free):
                canvas.box(Rect(x + (self.cell - link) / 2, y - inset, link, 2 * inset), color, 0, alpha=0.6)

    def paint_outline(self, cells: Iterable[Cell], color: str) -> None:
        for rect in self.cell_rects(cells):
            self._canvas.box(rect, color, self.corner, alpha=0.14)
            self._canvas.box(rect, color, self.corner, alpha=0.8, outline=self.cell / 16)


def meter_track(well: Well) -> Rect:
    return Rect(well.frame.x - METER - 4, well.rect.y, METER, well.rect.height)


def paint_meter(canvas: Canvas, well: Well, view: FullView) -> None:
    """A bar for each attack: hollow while it waits, and solid once it can rise."""
    batches = [(batch.rows, batch.wait <= 0) for batch in view.batches]

    def paint() -> None:
        track, colors = meter_track(well), canvas.colors
        canvas.box(track, colors.card, METER / 2)
        bottom = track.bottom
        for rows, due in batches:
            height = min(rows * well.cell, bottom - track.y)
            if height > 2:
                bar = Rect(track.x, bottom - height + 2, METER, height - 2)
                canvas.box(bar, colors.danger, METER / 2, outline=0 if due else 2)
            bottom -= height
        if batches:
            # On top of the bars, where the eye is, and on a ground of its own, as it may overlap the board.
            badge = Rect(track.center_x, max(track.y, bottom) - 13, 0, 0).inset(-12, -11)
            canvas.box(badge, colors.card, 6)
            canvas.box(badge, colors.danger, 6, outline=1.5)
            canvas.text(str(view.incoming), badge.center_x, badge.center_y, KEY_CAP, colors.danger, "center")

    canvas.cached(("meter", well.rect), batches, paint)


def paint_feed(canvas: Canvas, well: Well, view: FullView) -> None:
    """Under the board, a bar that fills until the next fed row rises."""
    if view.feed_progress is not None:
        width = well.rect.width * view.feed_progress
        canvas.box(Rect(well.rect.center_x - width / 2, well.frame.bottom + 5, width, 5), canvas.colors.danger, 2.5)
