"""One frame, as a grid of styled characters. What falls outside it is dropped."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from game.terminal.paint.letters import cells_of, cut, wrap
from game.terminal.paint.style import MUTED, PLAIN, Glyphs, Rect, Style

Align = Literal["left", "center", "right"]
Line = list[tuple[str, Style]]
BLANK = (" ", PLAIN)


class Canvas:
    def __init__(self, width: int, height: int, glyphs: Glyphs) -> None:
        self.width, self.height, self.glyphs = width, height, glyphs
        self.area = Rect(0, 0, width, height)
        self.lines: list[Line] = [[BLANK] * width for _ in range(height)]

    def put(self, marks: Sequence[str], x: int, y: int, style: Style = PLAIN) -> None:
        """Marks of our own, one a column. Any other text goes through `text`."""
        start, end = max(0, x), min(self.width, x + len(marks))
        if not (0 <= y < self.height and start < end):
            return
        line = self.lines[y]
        # Half of a wide character cannot be shown.
        if not line[start][0]:
            line[start - 1] = BLANK
        if end < self.width and not line[end][0]:
            line[end] = BLANK
        line[start:end] = [(mark, style) for mark in marks[start - x : end - x]]
        if not line[start][0]:
            line[start] = BLANK
        if end - x < len(marks) and not marks[end - x]:
            line[end - 1] = BLANK

    def text(
        self, text: str, x: int, y: int, style: Style = PLAIN, align: Align = "left", room: int | None = None
    ) -> int:
        """Returns the columns that it took. Aligned right, it ends just before `x`."""
        unicode = self.glyphs.unicode
        cells = cut(cells_of(text, unicode), self.width if room is None else room, unicode)
        self.put(cells, x - {"left": 0, "center": len(cells) // 2, "right": len(cells)}[align], y, style)
        return len(cells)

    def measure(self, text: str) -> int:
        return len(cells_of(text, self.glyphs.unicode))

    def wrap(self, text: str, room: int) -> tuple[str, ...]:
        return wrap(text, room, self.glyphs.unicode)

    def paragraph(self, text: str, rect: Rect, style: Style = PLAIN, align: Align = "left") -> int:
        """Returns the rows that it took."""
        lines = self.wrap(text, rect.width)
        x = {"left": rect.x, "center": rect.center_x, "right": rect.right}[align]
        for row, line in enumerate(lines[: rect.height]):
            more = row == rect.height - 1 < len(lines) - 1
            self.text(line + "…" * more, x, rect.y + row, style, align, room=rect.width)
        return min(len(lines), rect.height)

    def fill(self, rect: Rect, style: Style = PLAIN) -> None:
        for y in range(rect.y, rect.bottom):
            self.put(" " * rect.width, rect.x, y, style)

    def box(self, rect: Rect, title: str = "", style: Style = MUTED, title_style: Style = MUTED) -> None:
        """A rounded frame on the edge of `rect`, emptied."""
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(self.glyphs.frame)
        self.fill(rect)
        self.put(top_left + across * (rect.width - 2) + top_right, rect.x, rect.y, style)
        self.put(bottom_left + across * (rect.width - 2) + bottom_right, rect.x, rect.bottom - 1, style)
        for y in range(rect.y + 1, rect.bottom - 1):
            self.put(down, rect.x, y, style)
            self.put(down, rect.right - 1, y, style)
        if title:
            self.text(f" {title} ", rect.center_x, rect.y, title_style, "center", room=rect.width - 2)

    def fade(self) -> None:
        """Dims all that is drawn so far, so that a dialog stands out."""
        blank = [BLANK] * self.width
        self.lines = [line if line == blank else list(map(_faded, line)) for line in self.lines]


@lru_cache(maxsize=1024)
def _faded(cell: tuple[str, Style]) -> tuple[str, Style]:
    return cell if cell == BLANK else (cell[0], cell[1]._replace(bold=False, dim=True))
