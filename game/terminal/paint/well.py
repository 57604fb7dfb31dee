"""One seat's board: the frame, the stack, the ghost, the falling piece and the garbage on its way."""

from collections.abc import Iterable
from itertools import product

from components.board import GARBAGE
from components.events import BoardWiped, Cleared, Event, GarbageRose
from components.piece import Cell
from components.units import TICKS_PER_SECOND
from game.base.clears import clear_extras, clear_title
from game.engine.match import Match
from game.session.speech import Speech
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import CELL, DANGER, FOCUS, GOOD, MUTED, PLAIN, STRONG, Rect, Style
from game.ui.fading import FadingStack
from game.ui.staging import entry_top
from systems.mechanics.grid import is_blocked

_CALLOUT_TICKS = 3 * TICKS_PER_SECOND
_FLASH_TICKS = 12
_SHORTEST_NAME_ROOM = 10


class Well:
    """Hidden rows are drawn over the top of the frame and above it, so that a piece is seen as it enters."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match = match
        self.view = match.seats[seat]
        self.edited_colors: dict[str, str] = {}
        board = match.rules.board
        self.width, self.height = board.width * CELL + 2, board.height + 2
        top = max(entry_top(book) - book.rules.entry.step_down for book in match.book.stages.values())
        self.rows_above = max(0, top - board.height - 1)
        """Those that an entering piece needs above the frame."""
        self.forget()

    def color_of(self, name: str) -> str:
        return self.edited_colors.get(name) or self.view.book.pieces[name].color

    def forget(self) -> None:
        """Drops what the events so far have left, as after a jump in time."""
        self._fading = FadingStack(self.view)
        self._speech = Speech()
        self._clear: Cleared | None = None
        self._cleared_at = self._flash_until = 0

    def observe(self, event: Event) -> None:
        tick = self._match.tick
        self._fading.observe(event, tick)
        self._speech.observe(event, tick)
        if isinstance(event, Cleared):
            self._clear, self._cleared_at, self._flash_until = event, tick, tick + _FLASH_TICKS
        elif isinstance(event, BoardWiped | GarbageRose):
            self._flash_until = 0  # its rows have moved

    @property
    def callout(self) -> list[tuple[str, Style]]:
        """Names the last clear, for a while."""
        clear = self._clear
        if not clear or self._match.tick >= self._cleared_at + _CALLOUT_TICKS:
            return []
        points = [(f"+{clear.points:,}", MUTED)] if clear.points else []
        return [(clear_title(clear), STRONG), *((extra, GOOD) for extra in clear_extras(clear)), *points]

    def paint_words(self, canvas: Canvas, row: Rect) -> bool:
        """What a trigger has just said, a line at a time if it is long. Returns whether there is anything."""
        tick = self._match.tick
        if words := self._speech.words(tick):
            lines = canvas.wrap(words.replace("\n", " · "), row.width - 2)
            line = lines[int(self._speech.share_gone(tick) * len(lines))]
            canvas.text(f" {line} ", row.center_x, row.y, FOCUS, "center", room=row.width)
        return bool(words)

    def paint(self, canvas: Canvas, frame: Rect, name: str = "") -> None:
        view, glyphs = self.view, canvas.glyphs
        paint_empty_well(canvas, frame)
        self._paint_stack(canvas, frame)
        # Over a stack that has spilled, but under the piece.
        canvas.text(name and f" {name} ", frame.x, frame.y - 1, STRONG, room=max(frame.width, _SHORTEST_NAME_ROOM))
        if view.piece:
            color = self.color_of(view.piece)
            if view.shows_ghost:
                paint_cells(canvas, frame, view.ghost, glyphs.ghost, Style(color))
            paint_cells(canvas, frame, view.cells, glyphs.piece, Style(color, reverse=glyphs.reversed_blocks))
        if self._clear and self._match.tick < self._flash_until and not view.over:
            for row in self._clear.rows:
                canvas.text("▸", frame.x, frame.bottom - 2 - row, GOOD)
                canvas.text("◂", frame.right - 1, frame.bottom - 2 - row, GOOD)

    def paint_guide(self, canvas: Canvas, frame: Rect, pieces: Iterable[tuple[str, Iterable[Cell]]]) -> None:
        """A piece's letter in each free cell where it belongs, which needs no colour to be read."""
        view, right_halves = self.view, frame._replace(x=frame.x + 1)  # the ghost keeps the left ones
        for name, cells in pieces:
            free = [cell for cell in cells if cell not in view.cells and not is_blocked(view.grid, *cell)]
            paint_cells(canvas, right_halves, free, name[0].lower(), Style(self.color_of(name), bold=True))

    def paint_meter(self, canvas: Canvas, frame: Rect) -> None:
        """Left of the frame, a mark for each row of garbage on its way."""
        y = frame.bottom - 2
        for batch in self.view.batches:
            mark, style = (canvas.glyphs.warning, Style("yellow")) if batch.wait > 0 else (canvas.glyphs.threat, DANGER)
            for _ in range(min(batch.rows, y - frame.y)):
                canvas.put(mark, frame.x - 1, y, style)
                y -= 1

    def paint_small(self, canvas: Canvas, area: Rect) -> None:
        """A column for each cell and a row for two, with no frame, and the meter to the left."""
        view, colors, strengths = self.view, self._tile_colors(), self._fading.strengths(self._match.tick)
        cells = {
            (x, y): colors[tile]
            for y, row in enumerate(view.grid.rows)
            for x, tile in enumerate(row)
            if tile == GARBAGE or (tile and (strengths is None or (x, y) in strengths))
        }
        cells |= dict.fromkeys(view.cells, self.color_of(view.piece) if view.piece else "")
        for row, x in product(range(area.height), range(area.width)):
            lower, upper = cells.get((x, 2 * row)), cells.get((x, 2 * row + 1))
            style = Style(color, dim=view.over) if (color := upper or lower) else MUTED
            canvas.put(canvas.glyphs.halves[bool(lower) + 2 * bool(upper)], area.x + x, area.bottom - 1 - row, style)
        for row in range(min(area.height, (view.incoming + 1) // 2)):
            canvas.put(canvas.glyphs.warning, area.x - 1, area.bottom - 1 - row, DANGER)

    def _tile_colors(self) -> dict[int, str]:
        pieces, edited = self.view.book.pieces, self.edited_colors
        return {piece.tile: edited.get(name, piece.color) for name, piece in pieces.items()} | {GARBAGE: "gray"}

    def _paint_stack(self, canvas: Canvas, frame: Rect) -> None:
        glyphs, strengths = canvas.glyphs, self._fading.strengths(self._match.tick)
        colors = self._tile_colors()
        for y, row in enumerate(self.view.grid.rows):
            for x, tile in enumerate(row):
                if tile == GARBAGE:
                    paint_cells(canvas, frame, [(x, y)], glyphs.garbage, Style("gray"))
                elif tile and (strength := 1 if strengths is None else strengths.get((x, y))):
                    style = Style(colors[tile], dim=strength <= 0.5, reverse=glyphs.reversed_blocks)
                    paint_cells(canvas, frame, [(x, y)], glyphs.stack, style)


def paint_empty_well(canvas: Canvas, frame: Rect) -> None:
    canvas.box(frame, style=PLAIN)
    for y in range(frame.y + 1, frame.bottom - 1):
        canvas.put(canvas.glyphs.empty * ((frame.width - 2) // CELL), frame.x + 1, y, MUTED)


def paint_cells(canvas: Canvas, frame: Rect, cells: Iterable[Cell], glyph: str, style: Style) -> None:
    for x, y in cells:
        canvas.put(glyph, frame.x + 1 + x * CELL, frame.bottom - 2 - y, style)
