"""The report over many games: its pages at the left, and the one that is open."""

from collections.abc import Sequence
from functools import cache

from game.ui.flows.report import ReportFlow
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, heading, hints, paragraph, wrap
from game.window.paint.style import BODY, CAPTION, FOOTER, PAD, SMALL, STRONG, VALUE, Rect
from game.window.screens.base import Host, Screen

_TABS = Rect(40, 88, 250, 388)
_TREND = Rect(40, 482, 250, 150)
_CARD = Rect(304, 88, 856, 544)
_NOTE = Rect(42, 637, 1116, 38)
_TAB_PITCH, _ROW_PITCH, _COLUMN_GAP = 46, 30, 30
_TAB_LINE, _LINE_PITCH, _MOST_LINES = 17, 21, 6


class ReportScreen(Screen):
    flow: ReportFlow
    page = (1200, 720)

    def __init__(self, app: Host, flow: ReportFlow) -> None:
        super().__init__(app, flow)
        pitch = min(_TAB_PITCH, _TABS.height / len(flow.pages))
        self._tabs = [Rect(_TABS.x, _TABS.y + at * pitch, _TABS.width, pitch - 6) for at in range(len(flow.pages))]
        self._rows: dict[int, Rect] = {}
        self._first = 0

    def key_repeat(self, key: str) -> None:
        self.key_down(key)

    def hover(self, x: float, y: float) -> None:
        self.flow.row = next((row for row, rect in self._rows.items() if rect.contains(x, y)), self.flow.row)

    def click(self, x: float, y: float) -> None:
        self.hover(x, y)
        if any(rect.contains(x, y) for rect in self._rows.values()):
            self.flow.open_row()
        for number, rect in enumerate(self._tabs):
            if rect.contains(x, y):
                self.flow.turn_to(number)

    def key_down(self, key: str) -> None:
        number = self.flow.number
        super().key_down(key)
        if number != self.flow.number:
            self._rows = {}  # those of the last page

    def paint(self, canvas: Canvas) -> None:
        canvas.cached("frame", self.flow.number, lambda: self._paint_frame(canvas))
        canvas.cached("page", (self.flow.number, self.flow.row), lambda: self._paint_page(canvas))

    def _paint_frame(self, canvas: Canvas) -> None:
        flow, colors = self.flow, canvas.colors
        heading(canvas, "My report", _TABS.x)
        for number, (page, rect) in enumerate(zip(flow.pages, self._tabs, strict=True)):
            is_open = number == flow.number
            canvas.box(rect, colors.accent if is_open else colors.raised, 9)
            color = colors.on_accent if is_open else colors.text
            width = rect.width - PAD - 8
            font = STRONG if canvas.text_width(page.title, STRONG) <= width else SMALL
            lines = wrap(canvas, page.title, font, width, max(1, int(rect.height // _TAB_LINE)))
            for at, line in enumerate(lines):
                canvas.text(line, rect.x + PAD, rect.center_y + (at - (len(lines) - 1) / 2) * _TAB_LINE, font, color)
        if values := flow.accuracies:
            card(canvas, _TREND, "Accuracy by game")
            room = Rect(_TREND.x + PAD, _TREND.y + 36, _TREND.width - 2 * PAD, _TREND.height - 44)
            graphs.paint_series(canvas, room, values, graphs.percent_axis(values, 3), "Game", 4)
        keys = [("← →", "Page"), ("↑ ↓" * bool(flow.page.rows), "Choose"), ("Enter" * bool(flow.page.links), "Review")]
        hints(canvas, [*keys, ("Esc", "Back")], canvas.page.center_x, FOOTER)

    def _paint_page(self, canvas: Canvas) -> None:
        page, colors, inside = self.flow.page, canvas.colors, _CARD.inset(PAD + 8, PAD)
        card(canvas, _CARD)
        canvas.text(page.title, inside.x, inside.y + 16, VALUE, colors.text, room=inside.width)
        y = inside.y + 40
        if page.sentences:
            y += paragraph(canvas, " ".join(page.sentences), inside._replace(y=y, height=160), BODY, colors.text) + 12
        self._rows = {}
        if page.rows:
            self._paint_table(canvas, inside._replace(y=y, height=inside.bottom - y))
        paragraph(canvas, self.flow.note, _NOTE, SMALL, colors.muted)

    def _paint_table(self, canvas: Canvas, rect: Rect) -> None:
        page, focus, colors = self.flow.page, self.flow.row, canvas.colors
        columns = _columns(canvas, page.head, page.rows, page.align, rect)

        @cache
        def lines_of(number: int) -> list[list[str]]:
            cells = zip(page.rows[number], columns, strict=True)
            return [_broken(canvas, text, room) for text, (_, room) in cells]

        def rows_from(first: int) -> dict[int, Rect]:
            rows: dict[int, Rect] = {}
            y = rect.y + _ROW_PITCH
            for number in range(first, len(page.rows)):
                height = _ROW_PITCH + _LINE_PITCH * (max(map(len, lines_of(number))) - 1)
                if rows and y + height > rect.bottom:
                    break
                rows[number], y = Rect(rect.x - 10, y, rect.width + 20, height), y + height
            return rows

        earliest = min(focus, max(self._first, focus - int(rect.height // _ROW_PITCH)))
        self._first = next(first for first in range(earliest, focus + 1) if focus in rows_from(first))
        self._rows = rows_from(self._first)
        scrolls = len(self._rows) < len(page.rows)
        for title, side, (x, _) in zip(page.head, page.align, columns, strict=True):
            caption(canvas, title, x, rect.y + _ROW_PITCH / 2, "left" if side == "<" else "right")
        for number, row in self._rows.items():
            if number == focus and (page.links or scrolls):
                canvas.box(row, colors.raised, 9)
            for lines, side, (x, _) in zip(lines_of(number), page.align, columns, strict=True):
                for at, line in enumerate(lines):
                    y = row.y + _ROW_PITCH / 2 + at * _LINE_PITCH
                    canvas.text(line, x, y, BODY, colors.text, "left" if side == "<" else "right")
        if scrolls:
            where = f"{focus + 1} of {len(page.rows)}"
            canvas.text(where, rect.right, _CARD.y + PAD + 16, SMALL, colors.muted, "right")


def _broken(canvas: Canvas, text: str, room: float) -> list[str]:
    return [text] if canvas.text_width(text, BODY) <= room else wrap(canvas, text, BODY, room, _MOST_LINES)


def _columns(
    canvas: Canvas, head: Sequence[str], rows: Sequence[Sequence[str]], align: str, rect: Rect
) -> list[tuple[float, float]]:
    """Each one's anchor and width. The widest gives way to the rest."""
    widths = [
        max(canvas.text_width(title.upper(), CAPTION), *(canvas.text_width(text, BODY) for text in set(texts)))
        for title, *texts in zip(head, *rows, strict=True)
    ]
    excess = sum(widths) + _COLUMN_GAP * (len(widths) - 1) - rect.width
    widths[widths.index(max(widths))] -= max(0, excess)
    gap = min(3 * _COLUMN_GAP, _COLUMN_GAP - min(0, excess) / max(1, len(widths) - 1))
    x, columns = rect.x, []
    for width, side in zip(widths, align, strict=True):
        columns.append((x + width * (side == ">"), width))
        x += width + gap
    return columns
