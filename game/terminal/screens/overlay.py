"""A dialog over a game: a title, a few lines, a menu and a table."""

from collections.abc import Sequence
from typing import NamedTuple

from game.base.text import printable, table_lines
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_pairs
from game.terminal.paint.style import ACCENT, DANGER, GOOD, MUTED, PLAIN, STRONG, Rect, Style
from game.ui.menu import Dialog, Tone
from game.ui.standings import Duel

_WIDTH = 22
_WIDEST_CELL = 12
_MOST_ROUNDS = 6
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
    duel: Duel | None = None
    width: int = _WIDTH

    @classmethod
    def of(cls, words: Dialog, table: Sequence[tuple[str, str]] = ()) -> "Overlay":
        lines = [(text, _STYLES[tone]) for text, tone in words.lines]
        block = table_lines(words.table, "<<".ljust(len(words.table[0]), ">"), _WIDEST_CELL) if words.table else ()
        return cls(words.title, Menu(words.rows), lines, table, block, words.duel)

    def paint(self, canvas: Canvas, over: Rect) -> None:
        """As wide as a standard well, so that over one it hides nothing else."""
        block = _duel_lines(canvas, self.duel) if self.duel else self.block
        room, rows = max([self.width - 4, *map(canvas.measure, block)]), len(self.menu.items)
        lines = [(self.title, ACCENT), *self.lines]
        texts = [(part, style) for text, style in lines for part in canvas.wrap(text, room)]
        for number, line in enumerate(block, start=-bool(self.duel)):  # a duel's names come above its heading
            texts.append((line + " " * (room - canvas.measure(line)), {-1: STRONG, 0: MUTED}.get(number, PLAIN)))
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


def _duel_lines(canvas: Canvas, duel: Duel) -> list[str]:
    """The names, a heading and the rounds, with as many of the figures as fit."""
    for count in range(len(duel.titles), 0, -1):
        rows = [["", *duel.titles[:count], "Round", "Time", *duel.titles[:count], ""]]
        for row in duel.latest(_MOST_ROUNDS):
            left, right = ("Won" if row.winner == side else "   " for side in range(2))
            rows.append([left, *row.figures[0][:count], row.title, row.time, *row.figures[1][:count], right])
        lines = table_lines(rows, "<" + ">" * count + "^" + ">" * (count + 2), _WIDEST_CELL)
        if (width := max(map(canvas.measure, lines))) + 4 <= canvas.width:
            break
    left, right = (printable(name, width // 4 if canvas.measure(name) >= width // 2 else width) for name in duel.names)
    return [left + " " * (width - canvas.measure(left + right)) + right, *lines]
