"""A dialog over a game: a title, a few lines, a menu and a table."""

from collections.abc import Sequence
from typing import NamedTuple

from game.base.text import table_lines
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_pairs
from game.terminal.paint.style import ACCENT, DANGER, GOOD, MUTED, PLAIN, STRONG, Rect, Style
from game.ui.menu import Dialog, Tone

_WIDTH = 22
_WIDEST_CELL = 10
_MOST_SPARE_ROWS = 7
_STYLES = {Tone.PLAIN: PLAIN, Tone.QUIET: MUTED, Tone.SCORE: STRONG, Tone.TRIUMPH: GOOD, Tone.DANGER: DANGER}


class Overlay(NamedTuple):
    title: str
    menu: Menu
    lines: Sequence[tuple[str, Style]] = ()
    table: Sequence[tuple[str, str]] = ()
    """Names and values, as many as there is room for."""
    block: Sequence[str] = ()
    """The dialog's own table, which widens it."""
    width: int = _WIDTH

    @classmethod
    def of(cls, words: Dialog, table: Sequence[tuple[str, str]] = ()) -> "Overlay":
        block = table_lines(words.table, "<<".ljust(len(words.table[0]), ">"), _WIDEST_CELL) if words.table else ()
        return cls(words.title, Menu(words.rows), [(text, _STYLES[tone]) for text, tone in words.lines], table, block)

    def paint(self, canvas: Canvas, over: Rect) -> None:
        """As wide as a standard well, so that over one it hides nothing else."""
        room, rows = max([self.width - 4, *map(canvas.measure, self.block)]), len(self.menu.items)
        lines = [(self.title, ACCENT), *self.lines]
        texts = [(part, style) for text, style in lines for part in canvas.wrap(text, room)]
        texts += [(line, PLAIN if number else MUTED) for number, line in enumerate(self.block)]
        texts = texts[: canvas.height - rows - 3]
        table = self.table[: max(0, canvas.height - len(texts) - rows - 4)]
        height = len(texts) + rows + len(table) + bool(table) + 3
        rect = over.centered(room + 4, height)
        rect = rect._replace(y=max(0, min(rect.y, canvas.height - height)))
        if over.width != _WIDTH:
            canvas.fill(rect.inset(-1, 0))
        # A frame just inside another would look like a mistake.
        takes_all = over.width == _WIDTH and 0 <= over.height - height <= _MOST_SPARE_ROWS
        canvas.box(over if takes_all else rect, style=PLAIN)
        for row, (text, style) in enumerate(texts, start=rect.y + 1):
            canvas.text(text, rect.center_x, row, style, "center")
        menu = Rect(rect.x + 1, rect.y + len(texts) + 2, room + 2, rows)
        self.menu.paint(canvas, menu)
        paint_pairs(canvas, table, Rect(rect.x + 2, menu.bottom + 1, room, len(table)))
