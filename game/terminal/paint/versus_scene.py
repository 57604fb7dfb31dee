"""Boards side by side, each with one column for its pieces."""

from collections.abc import Mapping, Sequence

from game.base.text import clock_time
from game.engine.match import Match
from game.session.plan import Series
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.panels import BOX_MARGIN, Panels
from game.terminal.paint.parts import paint_hints, paint_pairs
from game.terminal.paint.style import GOOD, MUTED, SMALLEST, Rect
from game.terminal.paint.well import Well

_GUTTER = 5
_NARROWEST_SIDE = 30
_MOST_PIPS = 5
_FIGURE_ROWS = 2


class VersusScene:
    def __init__(self, match: Match, names: Sequence[str]) -> None:
        self._match, self._names = match, names
        self.wells = [Well(match, seat) for seat in range(len(names))]
        self._panels = [Panels(well) for well in self.wells]
        well = self.wells[0]
        self._column = self._panels[0].width + BOX_MARGIN
        self._side = max(_NARROWEST_SIDE, 1 + well.width + 1 + self._column)
        # The row of the names also serves an entering piece.
        self._top = max(1, well.rows_above)
        self._height = max(SMALLEST[1], well.height)
        self.smallest = (len(names) * (self._side + _GUTTER) - _GUTTER, self._top + self._height + 1)

    def frames(self, canvas: Canvas) -> list[Rect]:
        page = canvas.area.centered(*self.smallest)
        return [
            Rect(page.x + 1 + seat * (self._side + _GUTTER), page.y + self._top, well.width, well.height)
            for seat, well in enumerate(self.wells)
        ]

    def paint(self, canvas: Canvas, series: Series | None, keys: Mapping[int, Sequence[tuple[str, str]]]) -> None:
        frames = self.frames(canvas)
        canvas.text(clock_time(self._match.seconds), canvas.area.center_x, frames[0].y - 1, MUTED, "center")
        for seat, (well, frame) in enumerate(zip(self.wells, frames, strict=True)):
            column = Rect(frame.right + 1, frame.y, self._column, self._height)
            if series is not None:
                canvas.text(self._pips(series.wins(seat)), column.center_x, frame.y - 1, GOOD, "center")
            well.paint(canvas, frame, self._names[seat])
            well.paint_meter(canvas, frame)
            self._paint_column(canvas, seat, column)
            footer = Rect(frame.x - 2, column.bottom, self._side + 3, 1)
            if callout := well.callout:
                text = "  ".join(text for text, style in callout if style != MUTED)
                canvas.text(text, frame.x + 1, footer.y, GOOD, room=footer.width - 2)
            else:
                paint_hints(canvas, keys.get(seat, ()), footer)

    def _pips(self, wins: int) -> str:
        rounds = self._match.rules.versus.rounds
        return f"{wins} of {rounds}" if rounds > _MOST_PIPS else " ".join("●" * wins + "○" * (rounds - wins))

    def _paint_column(self, canvas: Canvas, seat: int, column: Rect) -> None:
        panels, view = self._panels[seat], self._match.seats[seat]
        y = panels.paint_hold(canvas, column, boxed=True)
        y = panels.paint_next(canvas, column._replace(height=column.height - _FIGURE_ROWS).below(y), boxed=True)
        # By whole seconds, so that the rate can be read.
        pace = view.pieces / max(1, int(self._match.seconds))
        paint_pairs(canvas, [("Sent", str(view.sent)), ("PPS", f"{pace:.1f}")], column.below(y).inset(1, 0))
