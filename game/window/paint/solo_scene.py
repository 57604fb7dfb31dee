"""A solo game: the board in the middle, with a column of cards on each side."""

from collections.abc import Sequence

from game.match import Match
from game.text import clock_time
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.effects import Effects
from game.window.paint.parts import card
from game.window.paint.style import GAP, MARGIN, PAD, PAGE_HEIGHT, SMALL, STRONG, Rect
from game.window.paint.well import FRAME, Well, WellShape

_COLUMN = 200
_WIDEST_BOARD = 740
_TOP = 82.0
_BOTTOM = PAGE_HEIGHT - MARGIN
_FIGURES_HEIGHT = 260


class SoloScene:
    def __init__(self, match: Match, title: str, subtitle: str, legend: Sequence[tuple[str, tuple[str, ...]]]) -> None:
        self._match = match
        self._titles = (title, subtitle)
        self._legend = legend
        self.effects = [Effects()]
        self._shape = shape = WellShape.of(match.seats[0])
        room = Rect(MARGIN + _COLUMN + GAP + FRAME, _TOP + FRAME, _WIDEST_BOARD, _BOTTOM - _TOP - 2 * FRAME)
        self._room = room._replace(width=shape.columns * shape.cell_size(room))
        self.page = (self._room.right + FRAME + GAP + _COLUMN + MARGIN, float(PAGE_HEIGHT))

    def wells(self, canvas: Canvas) -> list[Well]:
        return [Well(canvas, self._shape, self._room)]

    def paint(self, canvas: Canvas, best: int, status: str) -> None:
        seat, queue = self._match.seats[0], self._match.rules.queue
        (well,) = self.wells(canvas)
        # Cells are whole pixels, so a full-height board falls a little short; the cards end with it.
        top, bottom = _TOP, well.frame.bottom if _BOTTOM - well.frame.bottom < 40 else _BOTTOM
        left, right = well.frame.x - GAP - _COLUMN, well.frame.right + GAP
        canvas.cached("titles", (self._titles, status), lambda: self._paint_titles(canvas, left, right, top, status))
        well.paint(seat)
        self.effects[0].paint_over_well(canvas, well)

        y = top
        if queue.hold:
            panels.paint_hold(canvas, Rect(left, y, _COLUMN, panels.HOLD_HEIGHT), seat)
            y += panels.HOLD_HEIGHT + GAP
        self._paint_figures(canvas, Rect(left, y, _COLUMN, _FIGURES_HEIGHT), best)
        self.effects[0].paint_callout(canvas, Rect(left, y + _FIGURES_HEIGHT + 2 * GAP, _COLUMN, 140))

        y, legend_height = top, panels.legend_height(len(self._legend))
        if queue.previews:
            height = min(panels.next_height(queue.previews), bottom - top - legend_height - GAP)
            panels.paint_next(canvas, Rect(right, y, _COLUMN, height), seat)
            y += height + GAP
        if self._legend:
            panels.paint_legend(canvas, Rect(right, y, _COLUMN, legend_height), self._legend)

    def _paint_titles(self, canvas: Canvas, left: float, right: float, top: float, status: str) -> None:
        colors = canvas.colors
        canvas.text(self._titles[0], left + 2, top - 39, STRONG, colors.text, room=_COLUMN)
        canvas.text(self._titles[1], left + 2, top - 18, SMALL, colors.muted, room=_COLUMN)
        canvas.text(status, right + _COLUMN - 2, top - 18, SMALL, colors.muted, "right", room=_COLUMN)

    def _paint_figures(self, canvas: Canvas, rect: Rect, best: int) -> None:
        seat, colors = self._match.seats[0], canvas.colors
        goal = self._match.rules.goal.lines
        x, width = rect.x + PAD, rect.width - 2 * PAD
        canvas.cached("figures", rect, lambda: card(canvas, rect))
        panels.paint_figure(canvas, Rect(x, rect.y + 15, width, 0), "Score", f"{seat.score:,}", colors.text, large=True)
        best_color = colors.good if seat.score >= best > 0 else colors.text
        panels.paint_figure(canvas, Rect(x, rect.y + 85, width, 0), "Best", f"{best:,}", best_color)
        panels.paint_figure(canvas, Rect(x, rect.y + 143, 64, 0), "Level", str(seat.level), colors.text)
        lines = f"{seat.lines}/{goal}" if goal else str(seat.lines)
        panels.paint_figure(canvas, Rect(x + 76, rect.y + 143, width - 76, 0), "Lines", lines, colors.text)
        panels.paint_figure(
            canvas, Rect(x, rect.y + 201, width, 0), "Time", clock_time(self._match.seconds, 1), colors.text
        )
