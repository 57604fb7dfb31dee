"""Two boards side by side."""

from collections.abc import Mapping, Sequence

from game.base.text import clock_time
from game.engine.match import Match
from game.engine.view import SeatView
from game.session.plan import Series
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import card, hints
from game.window.paint.scene import Scene
from game.window.paint.style import GAP, MARGIN, PAD, PAGE_HEIGHT, SMALL, STRONG, VALUE, Rect
from game.window.paint.well import FRAME, METER, Well, WellShape, meter_track, paint_meter

_COLUMN = 122
_GUTTER = 44
_WIDEST_BOARD = 460
_TOP, _BOTTOM = 104.0, 674.0
_FIGURE_PITCH = 56
_MOST_PIPS = 5
# Rates are redrawn only this often, so that they can be read.
_RATE_TICKS = 15


class VersusScene(Scene):
    def __init__(self, match: Match, names: Sequence[str], keys: Mapping[int, Sequence[tuple[str, str]]]) -> None:
        super().__init__(match)
        self._names, self._keys = names, keys
        self._shape = shape = WellShape.of(match.seats[0])
        room = Rect(MARGIN + _COLUMN + GAP + METER + FRAME, _TOP + FRAME, _WIDEST_BOARD, _BOTTOM - _TOP - 2 * FRAME)
        room = room._replace(width=shape.columns * shape.cell_size(room))
        side = max(room.right + FRAME + GAP + _COLUMN - MARGIN, 560)
        self._rooms = [room._replace(x=room.x + seat * (side + _GUTTER)) for seat in range(len(names))]
        self.page = (2 * MARGIN + len(names) * (side + _GUTTER) - _GUTTER, float(PAGE_HEIGHT))

    def wells(self, canvas: Canvas) -> list[Well]:
        return [Well(canvas, self._shape, room) for room in self._rooms]

    def paint(self, canvas: Canvas, series: Series, status: str) -> None:
        time = clock_time(self.match.seconds)
        canvas.cached("clock", (time, status), lambda: self._paint_clock(canvas, time, status))
        wells = self.wells(canvas)
        for seat, well in enumerate(wells):
            self._paint_side(canvas, seat, well, series.wins(seat))
        for effects, well, rival in zip(self.effects, wells, wells[::-1], strict=True):
            track = meter_track(rival)
            effects.paint_attack(canvas, (well.rect.center_x, well.rect.center_y), (track.center_x, track.bottom - 20))

    def _paint_clock(self, canvas: Canvas, time: str, status: str) -> None:
        middle, colors = canvas.page.center_x, canvas.colors
        canvas.text(time, middle, 26, VALUE, colors.text, "center")
        canvas.text(status, canvas.page.right - MARGIN, 30, SMALL, colors.muted, "right")

    def _paint_side(self, canvas: Canvas, seat: int, well: Well, wins: int) -> None:
        view, queue = self.match.seats[seat], self.match.rules.queue
        left, right, y = well.frame.x - METER - GAP - _COLUMN, well.frame.right + GAP, _TOP
        canvas.cached(("heading", seat), wins, lambda: self._paint_heading(canvas, seat, well, wins))
        self.effects[seat].paint_well(canvas, well)
        paint_meter(canvas, well, view)
        if queue.previews:
            height = min(panels.next_height(queue.previews), _BOTTOM - _TOP)
            panels.paint_next(canvas, Rect(right, y, _COLUMN, height), view)
        if queue.hold:
            panels.paint_hold(canvas, Rect(left, y, _COLUMN, panels.HOLD_HEIGHT), view)
            y += panels.HOLD_HEIGHT + GAP
        rect = Rect(left, y, _COLUMN, 4 * _FIGURE_PITCH + 16)
        state = (self.match.tick // _RATE_TICKS, view.pieces, self.match.over)
        canvas.cached(("rates", seat), state, lambda: self._paint_figures(canvas, rect, view))
        self.effects[seat].paint_callout(canvas, Rect(left - 6, rect.bottom + GAP, _COLUMN + 12, 140))

    def _paint_heading(self, canvas: Canvas, seat: int, well: Well, wins: int) -> None:
        colors, middle, rounds = canvas.colors, well.rect.center_x, self.match.rules.versus.rounds
        left = well.frame.x - METER - GAP - _COLUMN + 2
        canvas.text(self._names[seat], left, _TOP - 46, STRONG, colors.text, room=_COLUMN + 70)
        if rounds > _MOST_PIPS:
            canvas.text(f"{wins} of {rounds}", left, _TOP - 22, SMALL, colors.good)
        for pip in range(rounds if rounds <= _MOST_PIPS else 0):
            rect = Rect(left + pip * 20, _TOP - 29, 14, 14)
            canvas.box(rect, colors.good if pip < wins else colors.muted, 7, outline=0 if pip < wins else 1.5)
        hints(canvas, self._keys.get(seat, ()), middle, _BOTTOM + 23)

    def _paint_figures(self, canvas: Canvas, rect: Rect, view: SeatView) -> None:
        seconds = max(self.match.seconds, 1)
        figures = {
            "Pieces/s": f"{view.pieces / seconds:.2f}",
            "Attack/min": f"{view.attack * 60 / seconds:.1f}",
            "Sent": str(view.sent),
            "Level": str(view.level),
        }
        card(canvas, rect)
        for number, (title, value) in enumerate(figures.items()):
            spot = Rect(rect.x + PAD, rect.y + 15 + number * _FIGURE_PITCH, rect.width - PAD - 6, 0)
            panels.paint_figure_now(canvas, spot, title, value, canvas.colors.text)
