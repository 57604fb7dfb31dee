"""The report over many games, a page at a time."""

from collections.abc import Callable, Sequence

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_hints
from game.terminal.paint.style import ACCENT, FOCUS, MUTED, PLAIN, STRONG, Rect, Style
from game.terminal.screens.base import Host, Screen
from game.ui.flows.report import ReportFlow

_WIDEST, _TALLEST = 110, 40
_GAP = 2
_NOTE_HEIGHTS = 2, 4  # the least and the most


class ReportScreen(Screen):
    flow: ReportFlow
    smallest = (80, 24)

    def __init__(self, app: Host, flow: ReportFlow) -> None:
        super().__init__(app, flow)
        self._first = 0

    @property
    def retreat(self) -> Callable[[], None]:
        return self.flow.back

    def paint(self, canvas: Canvas) -> None:
        flow, page = self.flow, self.flow.page
        area = canvas.area.centered(min(_WIDEST, canvas.width), min(_TALLEST, canvas.height)).inset(1, 0)
        taken = canvas.text("My report", area.x, area.y, ACCENT) + _GAP
        canvas.text(page.title, area.x + taken, area.y, STRONG, room=area.width - taken - 14)
        canvas.text(f"Page {flow.number + 1} of {len(flow.pages)}", area.right, area.y, MUTED, "right")
        note_height = max(_NOTE_HEIGHTS[0], min(len(canvas.wrap(flow.note, area.width)), _NOTE_HEIGHTS[1]))
        y, bottom = area.y + 2, area.bottom - 1 - note_height
        if page.sentences:
            y += canvas.paragraph(" ".join(page.sentences), area.below(y)._replace(height=8)) + 1
        if page.rows:
            self._paint_table(canvas, Rect(area.x, y, area.width, bottom - y - 1))
        canvas.paragraph(flow.note, Rect(area.x, bottom, area.width, note_height), MUTED)
        keys = [("← →", "Page"), ("↑ ↓" * bool(page.rows), "Choose"), ("Enter" * bool(page.links), "Review")]
        paint_hints(canvas, [*keys, ("Esc", "Back")], area.below(area.bottom - 1))

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        page, focus, fit = self.flow.page, self.flow.row, rect.height - 1
        widths = [max(map(canvas.measure, set(column))) for column in zip(page.head, *page.rows, strict=True)]
        while sum(widths) + _GAP * len(widths) > rect.width:
            widths[widths.index(max(widths))] -= 1

        def paint_row(cells: Sequence[str], y: int, style: Style) -> None:
            x = rect.x + _GAP
            for text, side, width in zip(cells, page.align, widths, strict=True):
                canvas.text(text, x + width * (side == ">"), y, style, "left" if side == "<" else "right", room=width)
                x += width + _GAP

        paint_row(page.head, rect.y, MUTED)
        self._first = min(focus, max(self._first, focus - fit + 1))
        for at, cells in enumerate(page.rows[self._first : self._first + fit]):
            y, is_lit = rect.y + 1 + at, self._first + at == focus and bool(page.links or len(page.rows) > fit)
            if is_lit:
                canvas.fill(Rect(rect.x, y, rect.width, 1), FOCUS)
                canvas.text("▸", rect.x, y, FOCUS)
            paint_row(cells, y, FOCUS if is_lit else PLAIN)
        if len(page.rows) > fit:
            canvas.text(f"{focus + 1} of {len(page.rows)}", rect.right, rect.bottom, MUTED, "right")
