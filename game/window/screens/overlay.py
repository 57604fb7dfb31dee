"""A dialog over a game: a title, a few lines and a menu."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.menu import Dialog, Tone
from game.ui.standings import Duel
from game.window.menu import Menu
from game.window.paint import standings
from game.window.paint.canvas import Canvas
from game.window.paint.parts import dialog, fitted, veil, wrap
from game.window.paint.style import BODY, GAP, HERO, PAD, STRONG, TITLE, VALUE, Font, Rect

_WIDTH = 380
_NARROWEST = 300
_MOST_LINES = 8
_BESIDE_TABLE, _WIDEST = 290, 940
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
    beside: float | None = None
    """Where its left edge lies, if it leaves the board in sight."""
    table: Sequence[Sequence[str]] = ()
    duel: Duel | None = None

    @classmethod
    def of(cls, words: Dialog, board_right: float | None = None) -> "Overlay":
        lines = [Line(text, *_LOOKS[tone]) for text, tone in words.lines]
        beside = board_right + GAP if words.spares_board and board_right else None
        return cls(words.title, lines, Menu(words.rows), beside, words.table, words.duel)

    def paint(self, canvas: Canvas, fade: float = 1) -> None:
        veil(canvas, 0 if self.beside else 0.72 * fade)
        lines = [Line(self.title, TITLE, "text")]
        width: float = _BESIDE_TABLE if self.table or self.duel else _WIDTH
        if self.beside:
            width = max(_NARROWEST, min(width, canvas.window.right - GAP - self.beside))
        for line in self.lines:
            parts = wrap(canvas, line.text, BODY, width - 2 * PAD, _MOST_LINES) if line.font is BODY else [line.text]
            lines += [line._replace(text=part) for part in parts]
        heights = [line.font.size + (10 if line.font is BODY else 14) for line in lines]
        body = sum(heights) + self.menu.height + (3 if self.menu.items else 2) * PAD + 6
        rect = canvas.page.centered(width, body)
        if self.table or self.duel:
            needed = standings.height_of(self.duel or self.table) + 2 * PAD
            rect = canvas.page.centered(min(_WIDEST, canvas.page.width - 2 * PAD), max(body, needed))
        rect = rect._replace(y=rect.y + 16 * (1 - fade) ** 2)
        if self.beside:
            rect = rect._replace(x=self.beside)
        dialog(canvas, rect)
        y, room = rect.y + PAD + 6, width - 2 * PAD
        for line, height in zip(lines, heights, strict=True):
            smaller = [font for font in (TITLE, VALUE, STRONG) if font.size < line.font.size]
            font = fitted(canvas, line.text, [line.font, *smaller], room)
            color = getattr(canvas.colors, line.color)
            canvas.text(line.text, rect.x + width / 2, y + height / 2, font, color, "center", room=room)
            y += height
        if compared := self.duel or self.table:
            panel = Rect(rect.x + width, rect.y + PAD, rect.width - width - PAD, rect.height - 2 * PAD)
            canvas.cached("standings", (compared, panel), lambda: standings.paint(canvas, panel, compared))
        self.menu.paint(canvas, rect.x + PAD, rect.bottom - PAD - self.menu.height, room)
