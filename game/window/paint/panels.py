"""The cards around a board."""

from collections.abc import Sequence

from game.engine.view import FullView
from game.window.paint.canvas import Canvas
from game.window.paint.parts import TITLE_ROOM, cap_width, caption, card, fitted, key_cap, piece_icon, wrap
from game.window.paint.style import BODY, PAD, SMALL, STRONG, TITLE, VALUE, Rect

HOLD_HEIGHT = 104
_PREVIEW_PITCH = 54
_ICON_CELL = 21
_LEGEND_PITCH = 21
_NOTE_PITCH = 22
_MOST_NOTE_LINES = 10


def paint_hold(canvas: Canvas, rect: Rect, view: FullView) -> None:
    book = view.book

    def paint() -> None:
        card(canvas, rect, "Hold")
        if view.hold:
            room = Rect(rect.x + PAD, rect.y + TITLE_ROOM, rect.width - 2 * PAD, _PREVIEW_PITCH)
            piece_icon(canvas, book.pieces[view.hold], room, _ICON_CELL, dimmed=view.hold_used)

    canvas.cached(("hold", rect), (book, view.hold, view.hold_used), paint)


def next_height(previews: int) -> float:
    return TITLE_ROOM + previews * _PREVIEW_PITCH + 14


def paint_next(canvas: Canvas, rect: Rect, view: FullView) -> None:
    book, names = view.book, view.next

    def paint() -> None:
        card(canvas, rect, "Next")
        pitch = (rect.height - next_height(0)) / book.rules.queue.previews
        for number, name in enumerate(names):
            slot = Rect(rect.x + PAD, rect.y + TITLE_ROOM + number * pitch, rect.width - 2 * PAD, pitch)
            piece_icon(canvas, book.pieces[name], slot.inset(0, pitch * 0.07), min(_ICON_CELL, pitch * 0.4))

    canvas.cached(("next", rect), (book, names), paint)


def paint_figure(canvas: Canvas, rect: Rect, title: str, value: str, color: str, large: bool = False) -> None:
    canvas.cached(
        ("figure", rect), (title, value, color), lambda: paint_figure_now(canvas, rect, title, value, color, large)
    )


def paint_figure_now(canvas: Canvas, rect: Rect, title: str, value: str, color: str, large: bool = False) -> None:
    """A caption with a number under it."""
    caption(canvas, title, rect.x, rect.y + 6, room=rect.width)
    font = fitted(canvas, value, (TITLE, VALUE, STRONG, SMALL)[0 if large else 1 :], rect.width)
    canvas.text(value, rect.x, rect.y + (35 if large else 30), font, color, room=rect.width)


def paint_note(canvas: Canvas, rect: Rect, title: str, text: str) -> float:
    """A card as high as its text needs. Returns that height."""
    lines = wrap(canvas, text, BODY, rect.width - 2 * PAD, _MOST_NOTE_LINES)
    rect = rect._replace(height=TITLE_ROOM + len(lines) * _NOTE_PITCH + 14)

    def paint() -> None:
        card(canvas, rect, title)
        for number, line in enumerate(lines):
            canvas.text(
                line, rect.x + PAD, rect.y + TITLE_ROOM + (number + 0.5) * _NOTE_PITCH, BODY, canvas.colors.text
            )

    canvas.cached(("note", rect), text, paint)
    return rect.height


def legend_height(rows: int) -> float:
    return rows * _LEGEND_PITCH + 20


def paint_legend(canvas: Canvas, rect: Rect, rows: Sequence[tuple[str, tuple[str, ...]]]) -> None:
    def paint() -> None:
        card(canvas, rect)
        for number, (title, keys) in enumerate(rows):
            y = rect.y + 10 + (number + 0.5) * _LEGEND_PITCH
            canvas.text(title, rect.x + PAD, y, SMALL, canvas.colors.muted)
            room = rect.width - 2 * PAD - canvas.text_width(title, SMALL)
            shown = list(keys)
            while len(shown) > 1 and sum(cap_width(canvas, key) + 4 for key in shown) > room:
                shown.pop()
            x = rect.right - PAD - sum(cap_width(canvas, key) + 4 for key in shown) + 4
            for key in shown:
                x += key_cap(canvas, key, x, y) + 4

    canvas.cached(("legend", rect), rows, paint)
