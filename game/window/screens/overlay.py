"""A dialog over a game: a title, a few lines and a menu."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.menu import Dialog, Tone
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import dialog, fitted, veil, wrap
from game.window.paint.style import BODY, HERO, PAD, SMALL, STRONG, TITLE, VALUE, Font, Rect

_WIDTH = 380
_HALF_BOARD = 164
_MOST_LINES = 5
_TABLE_WIDTH, _TABLE_PITCH, _FIGURE_WIDTH = 540, 26, 62
_LOOKS = {
    Tone.PLAIN: (BODY, "muted"),
    Tone.QUIET: (BODY, "muted"),
    Tone.SCORE: (HERO, "text"),
    Tone.TRIUMPH: (HERO, "good"),
    Tone.DANGER: (BODY, "danger"),
}


class Line(NamedTuple):
    text: str
    font: Font
    color: str = "muted"
    """The name of one of the theme's colours."""


class Overlay(NamedTuple):
    title: str
    lines: Sequence[Line]
    menu: Menu
    aside: bool = False
    table: Sequence[Sequence[str]] = ()

    @classmethod
    def of(cls, words: Dialog) -> "Overlay":
        lines = [Line(text, *_LOOKS[tone]) for text, tone in words.lines]
        return cls(words.title, lines, Menu(words.rows), words.spares_board, words.table)

    def paint(self, canvas: Canvas, fade: float = 1) -> None:
        veil(canvas, 0 if self.aside else 0.72 * fade)
        lines = [Line(self.title, TITLE, "text")]
        for line in self.lines:
            parts = wrap(canvas, line.text, BODY, _WIDTH - 2 * PAD, _MOST_LINES) if line.font is BODY else [line.text]
            lines += [line._replace(text=part) for part in parts]
        heights = [line.font.size + (10 if line.font is BODY else 14) for line in lines]
        body = sum(heights) + len(self.table) * _TABLE_PITCH + self.menu.height
        rect = canvas.page.centered(
            _TABLE_WIDTH if self.table else _WIDTH, body + (3 if self.menu.items else 2) * PAD + 6
        )
        rect = rect._replace(y=rect.y + 16 * (1 - fade) ** 2)
        if self.aside:
            rect = rect._replace(x=min(canvas.page.center_x + _HALF_BOARD, canvas.window.right - _WIDTH))
        dialog(canvas, rect)
        y, room = rect.y + PAD + 6, rect.width - 2 * PAD
        for line, height in zip(lines, heights, strict=True):
            smaller = [font for font in (TITLE, VALUE, STRONG) if font.size < line.font.size]
            font = fitted(canvas, line.text, [line.font, *smaller], room)
            color = getattr(canvas.colors, line.color)
            canvas.text(line.text, rect.center_x, y + height / 2, font, color, "center", room=room)
            y += height
        for number, row in enumerate(self.table):
            _paint_row(canvas, row, Rect(rect.x + 2 * PAD, y, room - 2 * PAD, _TABLE_PITCH), is_heading=not number)
            y += _TABLE_PITCH
        self.menu.paint(canvas, rect.x + PAD, y + PAD, room)


def _paint_row(canvas: Canvas, cells: Sequence[str], rect: Rect, is_heading: bool) -> None:
    font, color = (SMALL, canvas.colors.muted) if is_heading else (BODY, canvas.colors.text)
    first, name, *figures = cells
    canvas.text(first, rect.x, rect.center_y, font, color)
    canvas.text(name, rect.x + 42, rect.center_y, font, color, room=rect.width - 32 - len(figures) * _FIGURE_WIDTH)
    for from_right, figure in enumerate(reversed(figures)):
        canvas.text(figure, rect.right - from_right * _FIGURE_WIDTH, rect.center_y, font, color, "right")
