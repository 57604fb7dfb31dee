"""Large boards side by side, each with one column for its pieces, and any others small in two rows."""

from collections.abc import Mapping, Sequence

from components.units import TICKS_PER_SECOND
from game.base.text import clock_time
from game.engine.match import Match
from game.session.rounds import Series
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.panels import BOX_MARGIN, Panels
from game.terminal.paint.parts import paint_hints, paint_pairs
from game.terminal.paint.style import FOCUS, GOOD, MUTED, SMALLEST, STRONG, Rect
from game.terminal.paint.well import Well
from game.ui.captions import board_mark
from game.ui.panel import Panel

_GUTTER = 5
_NARROWEST_SIDE, _NARROWEST_LABEL = 30, 8
_MOST_PIPS = 5
_FIGURE_ROWS = 2
_USUAL_HEIGHT = 24


class VersusScene:
    def __init__(self, match: Match, names: Sequence[str], large: Sequence[int]) -> None:
        self._match, self._names = match, names
        self.wells = [Well(match, seat) for seat in range(len(names))]
        self._panel = Panel(match)
        self.large = large
        self._small = [seat for seat in range(len(names)) if seat not in self.large]
        self._panels = {seat: Panels(self.wells[seat]) for seat in self.large}
        well, board = self.wells[0], match.rules.board
        self._column = self._panels[self.large[0]].width + BOX_MARGIN
        self._side = max(_NARROWEST_SIDE, 1 + well.width + 1 + self._column)
        # The row of the names also serves an entering piece.
        self._top = max(1, well.rows_above)
        self._height = max(SMALLEST[1], well.height)
        self._large_width = len(self.large) * (self._side + _GUTTER) - _GUTTER
        # A small board has its meter beside it, its name above and its standing below.
        self._pitch = max(board.width, _NARROWEST_LABEL) + 1, (board.height + 1) // 2 + 2
        width = self._large_width + (len(self._small) + 1) // 2 * self._pitch[0]
        height = self._top + self._height + 1
        # To fit the usual terminal, it does without the top row of a piece that enters high.
        self._spare_row = height == _USUAL_HEIGHT + 1 and self._top > 1
        self.smallest = (width, max(height - self._spare_row, 2 * self._pitch[1] * bool(self._small)))

    def frames(self, canvas: Canvas) -> list[Rect]:
        """Those of the large boards."""
        page, well = canvas.area.centered(*self.smallest), self.wells[0]
        lefts = (page.x + 1 + at * (self._side + _GUTTER) for at in range(len(self.large)))
        top = page.y + self._top - (self._spare_row and canvas.height == _USUAL_HEIGHT)
        return [Rect(left, top, well.width, well.height) for left in lefts]

    def paint(self, canvas: Canvas, series: Series | None, keys: Mapping[int, Sequence[tuple[str, str]]]) -> None:
        frames, time = self.frames(canvas), clock_time(self._match.seconds)
        self._paint_small(canvas, series)
        if self._small:
            canvas.text(time, frames[0].right, frames[0].y - 1, MUTED, "right")
        else:
            canvas.text(time, canvas.area.center_x, frames[0].y - 1, MUTED, "center")
        for seat, frame in zip(self.large, frames, strict=True):
            well = self.wells[seat]
            column = Rect(frame.right + 1, frame.y, self._column, self._height)
            if series is not None:
                canvas.text(self._pips(series.wins(seat)), column.center_x, frame.y - 1, GOOD, "center")
            well.paint(canvas, frame, self._names[seat])
            well.paint_meter(canvas, frame)
            if mark := board_mark(well.view, self._match.rules):
                canvas.text(f" {mark} ", frame.center_x, frame.center_y, FOCUS, "center")
            self._paint_column(canvas, seat, column)
            footer = Rect(frame.x - 2, column.bottom, self._side + 3, 1)
            if well.paint_words(canvas, footer):
                continue
            if callout := well.callout:
                text = "  ".join(text for text, style in callout if style != MUTED)
                canvas.text(text, frame.x + 1, footer.y, GOOD, room=footer.width - 2)
            else:
                paint_hints(canvas, keys.get(seat, ()), footer)

    def _paint_small(self, canvas: Canvas, series: Series | None) -> None:
        page, (width, height), board = canvas.area.centered(*self.smallest), self._pitch, self._match.rules.board
        for at, seat in enumerate(self._small):
            row, column = divmod(at, (len(self._small) + 1) // 2)
            area = Rect(
                page.x + self._large_width + 1 + column * width, page.y + 1 + row * height, board.width, height - 2
            )
            well, wins = self.wells[seat], series.wins(seat) if series else 0
            canvas.text(self._names[seat], area.x, area.y - 1, STRONG, room=width - 1)
            well.paint_small(canvas, area)
            canvas.text("─" * area.width, area.x, area.bottom, MUTED)
            canvas.text("●" * wins, area.x, area.bottom, GOOD, room=area.width)
            if mark := board_mark(well.view, self._match.rules):
                canvas.text(f" {mark} ", area.center_x, area.center_y, FOCUS, "center")

    def _pips(self, wins: int) -> str:
        rounds = self._match.rules.versus.rounds
        return f"{wins} of {rounds}" if rounds > _MOST_PIPS else " ".join("●" * wins + "○" * (rounds - wins))

    def _paint_column(self, canvas: Canvas, seat: int, column: Rect) -> None:
        panels, view = self._panels[seat], self._match.seats[seat]
        y = panels.paint_hold(canvas, column, boxed=True)
        y = panels.paint_next(canvas, column._replace(height=column.height - _FIGURE_ROWS).below(y), boxed=True)
        # By whole seconds, so that the rate can be read.
        pace = view.pieces / max(1, view.ticks // TICKS_PER_SECOND)
        room = column.below(y).inset(1, 0)
        own = [(title, text) for _, title, text in self._panel.own(view)[: max(1, room.height - _FIGURE_ROWS)]]
        sent = [] if self._match.rules.versus.race else [("Sent", str(view.sent))]
        paint_pairs(canvas, [*own, *sent, ("PPS", f"{pace:.1f}")], room)
