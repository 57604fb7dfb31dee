"""The results of a solo game, shown over it."""

from math import ceil

from components.units import TICKS_PER_SECOND
from game.session.session import Session
from game.ui.captions import gap_text, subtitle
from game.ui.menu import Dialog, Tone
from game.ui.panel import Panel, Reading
from game.window.menu import Menu
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, dialog, fitted, veil, wrap
from game.window.paint.readouts import paint_reading
from game.window.paint.style import BODY, CAPTION, HERO, PAD, RADIUS, SMALL, STRONG, TITLE, VALUE, Rect

_SIZE = (800, 560)
_LEFT = 250
_GRAPH_POINTS = 40
_CLEAR_ROWS = 3
_FIGURE_ROWS = 3
_REASON_PITCH, _MOST_REASON_LINES = 24, 3


class Results:
    def __init__(self, session: Session, words: Dialog) -> None:
        self.menu = Menu(words.rows, row_height=41)
        self.title = words.title
        self._lines = words.lines
        self._session = session
        panel = Panel(session.match)
        self._headline, self._figures = panel.headline(), panel.results(session.tally, session.recorder.replay())
        self._reason = "\n".join(text for text, tone in words.lines if tone is Tone.PLAIN)

    def paint(self, canvas: Canvas, fade: float = 1) -> None:
        veil(canvas, 0.72 * fade)
        rect = canvas.page.centered(min(_SIZE[0], canvas.page.width), _SIZE[1])
        rect = rect._replace(y=rect.y + 32 * bool(self._reason))
        canvas.cached("results", self, lambda: self._paint_card(canvas, rect))
        self.menu.paint(canvas, rect.x + 24, rect.bottom - 24 - self.menu.height, _LEFT - 24)

    def _paint_reason(self, canvas: Canvas, card: Rect) -> None:
        """Above the card."""
        lines = wrap(canvas, self._reason, STRONG, card.width - 2 * PAD, _MOST_REASON_LINES)
        height = len(lines) * _REASON_PITCH + 24
        rect = Rect(card.x, card.y - 12 - height, card.width, height)
        canvas.box(rect, canvas.colors.accent, RADIUS)
        for number, line in enumerate(lines):
            y = rect.y + 12 + (number + 0.5) * _REASON_PITCH
            canvas.text(line, rect.center_x, y, STRONG, canvas.colors.on_accent, "center")

    def _paint_card(self, canvas: Canvas, rect: Rect) -> None:
        dialog(canvas, rect)
        if self._reason:
            self._paint_reason(canvas, rect)
        self._paint_headline(canvas, Rect(rect.x + 26, rect.y + 24, _LEFT - 26, 0))
        body = Rect(rect.x + _LEFT + 30, rect.y + 32, rect.width - _LEFT - 54, rect.height - 56)
        columns, gap = (3, 24) if len(self._figures) <= 3 * _FIGURE_ROWS else (4, 10)
        pitch = (body.width + gap) / columns
        for number, (_, title, value) in enumerate(self._figures):
            row, column = divmod(number, columns)
            spot = Rect(body.x + column * pitch, body.y + row * 58, pitch - gap, 0)
            paint_reading(canvas, spot, Reading("", title, value), canvas.colors.text)
        self._paint_clears(canvas, Rect(body.x, body.y + 190, body.width, 0))
        self._paint_graph(canvas, Rect(body.x, body.y + 298, body.width, body.height - 298))

    def _paint_headline(self, canvas: Canvas, rect: Rect) -> None:
        session, colors = self._session, canvas.colors
        result = session.match.seats[0].result
        best = session.previous_best.result if session.previous_best else None
        canvas.text(self.title, rect.x, rect.y + 22, TITLE, colors.text)
        names = f"{subtitle(session.plan.setup)}  ·  {session.match.rules.name}"
        for number, line in enumerate(wrap(canvas, names, SMALL, rect.width, 2)):
            canvas.text(line, rect.x, rect.y + 58 + number * 16, SMALL, colors.muted)
        self._paint_result(canvas, rect._replace(y=rect.y + 122))
        notes = [
            (text, STRONG, colors.good) if tone is Tone.TRIUMPH else (text, BODY, colors.muted)
            for text, tone in self._lines
            if tone in (Tone.TRIUMPH, Tone.QUIET)
        ]
        if result is not None and best is not None:
            notes.append((gap_text(session.match.rules, result, best), BODY, colors.muted))
        for number, (text, font, color) in enumerate(notes):
            canvas.text(text, rect.x, rect.y + 174 + number * 26, font, color, room=rect.width)

    def _paint_result(self, canvas: Canvas, row: Rect) -> None:
        """A grade takes up to half of the row."""
        x, color = row.x, canvas.colors.good if self._session.leads else canvas.colors.text
        for reading in self._headline:
            room = row.right - x if reading is self._headline[-1] else row.width / 2 - PAD
            fonts = (HERO, TITLE, VALUE, STRONG, SMALL)[reading is not self._headline[0] :]
            font = fitted(canvas, reading.text, fonts, room)
            caption(canvas, reading.title, x, row.y - 26, room=room)
            canvas.text(reading.text, x, row.y + 8 * bool(reading.title), font, color, room=room)
            x += (
                min(room, max(canvas.text_width(reading.text, font), canvas.text_width(reading.title.upper(), CAPTION)))
                + PAD
            )

    def _paint_clears(self, canvas: Canvas, rect: Rect) -> None:
        colors, clears = canvas.colors, self._session.tally.clears.most_common(3 * _CLEAR_ROWS)
        caption(canvas, "Clears", rect.x, rect.y)
        if not clears:
            canvas.text("None", rect.x, rect.y + 28, SMALL, colors.muted)
        width = (rect.width + 24) / 3
        for number, (name, count) in enumerate(clears):
            column, row = divmod(number, _CLEAR_ROWS)
            x, y = rect.x + column * width, rect.y + 28 + row * 24
            canvas.text(name, x, y, SMALL, colors.muted, room=width - 50)
            canvas.text(str(count), x + width - 24, y, STRONG, colors.text, "right")

    def _paint_graph(self, canvas: Canvas, rect: Rect) -> None:
        match, colors = self._session.match, canvas.colors
        pace, heights = self._session.tally.graph(match.tick, _GRAPH_POINTS)
        canvas.box(rect, colors.well, RADIUS)
        speeds = graphs.axis_over([0, 1, *pace], 4, "{:g}".format, 0.1)
        # As many steps as the other axis has, so that both share its lines.
        steps = len(speeds.ticks) - 1
        step = ceil(max(match.rules.board.height, *heights) / steps)
        rows = graphs.Axis(0, step * steps, [(step * at, str(step * at)) for at in range(steps + 1)])
        room = Rect(
            rect.x + PAD, rect.y + 36, rect.width - 2 * PAD - graphs.labels_width(canvas, rows), rect.height - 44
        )
        time = graphs.clock_axis(max(1, match.tick / TICKS_PER_SECOND), 6)
        plot = graphs.Plot.within(canvas, room, speeds, time, "Time")
        plot.second_axis(rows).bars(heights, colors.muted, 0.35)
        plot.curve(pace, colors.accent)
        canvas.text(f"Pieces a second, up to {max(pace):.1f}", room.x, rect.y + 20, SMALL, colors.accent)
        height = f"Stack height in rows, up to {max(heights):.0f}"
        canvas.text(height, rect.right - PAD, rect.y + 20, SMALL, colors.muted, "right")
