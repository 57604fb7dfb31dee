"""The cards around a board."""

from collections.abc import Sequence
from functools import lru_cache

from game.engine.view import FullView
from game.window.paint.canvas import Canvas
from game.window.paint.parts import TITLE_ROOM, cap_width, card, key_cap, piece_icon, wrap
from game.window.paint.style import BODY, KEY_CAP, PAD, RADIUS, SMALL, STRONG, Font, Rect

HOLD_HEIGHT = 104
_PREVIEW_PITCH = 54
_ICON_CELL = 21
_LEGEND_PITCH = 21
_NOTE_PITCH = 22
_MOST_NOTE_LINES = 10
_WORDS_PAD, _WORDS_LEADING = 12, 1.3


def paint_hold(canvas: Canvas, rect: Rect, view: FullView) -> None:
    book = view.book

    def paint() -> None:
        card(canvas, rect, "Hold")
        if not book.rules.queue.hold:
            _paint_off(canvas, rect)
        elif view.hold:
            room = Rect(rect.x + PAD, rect.y + TITLE_ROOM, rect.width - 2 * PAD, _PREVIEW_PITCH)
            piece_icon(canvas, book.pieces[view.hold], room, _ICON_CELL, dimmed=view.hold_used)

    canvas.cached(("hold", rect), (book, view.hold, view.hold_used), paint)


def _paint_off(canvas: Canvas, rect: Rect) -> None:
    """In a card that this stage does without."""
    canvas.text("Off", rect.center_x, rect.y + TITLE_ROOM + _PREVIEW_PITCH / 2, BODY, canvas.colors.muted, "center")


def next_height(previews: int) -> float:
    return TITLE_ROOM + previews * _PREVIEW_PITCH + 14


def paint_next(canvas: Canvas, rect: Rect, view: FullView, slots: int) -> None:
    book, names = view.book, view.next

    def paint() -> None:
        card(canvas, rect, "Next")
        if not book.rules.queue.previews:
            _paint_off(canvas, rect)
        pitch = (rect.height - next_height(0)) / slots
        for number, name in enumerate(names):
            slot = Rect(rect.x + PAD, rect.y + TITLE_ROOM + number * pitch, rect.width - 2 * PAD, pitch)
            piece_icon(canvas, book.pieces[name], slot.inset(0, pitch * 0.07), min(_ICON_CELL, pitch * 0.4))

    canvas.cached(("next", rect), (book, names), paint)


def paint_words(canvas: Canvas, room: Rect, words: str, wished_top: float) -> float:
    """A trigger's words, on a card at `wished_top` or as much higher as it needs to fit `room`. Returns its top."""
    width, height = room.width - 2 * _WORDS_PAD, room.height - 2 * _WORDS_PAD
    for font in (STRONG, KEY_CAP):
        pitch = font.size * _WORDS_LEADING
        lines = _wrapped(canvas, words, font, width, max(1, int(height // pitch)), canvas.scale)
        if " ".join(lines).split() == words.split():  # nothing is cut, and no word is broken
            break
    height = len(lines) * pitch + 2 * _WORDS_PAD
    rect = Rect(room.x, min(wished_top, room.bottom - height), room.width, height)

    def paint() -> None:
        canvas.box(rect, canvas.colors.accent, RADIUS)
        for number, line in enumerate(lines):
            y = rect.y + _WORDS_PAD + (number + 0.5) * pitch
            canvas.text(line, rect.center_x, y, font, canvas.colors.on_accent, "center")

    canvas.cached(("words", rect), words, paint)
    return rect.y


@lru_cache(maxsize=8)
def _wrapped(canvas: Canvas, words: str, font: Font, width: float, most: int, scale: float) -> list[str]:
    """Kept between frames. Letters are measured in pixels, so `scale` is part of the key."""
    return wrap(canvas, words, font, width, most)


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


def paint_legend(canvas: Canvas, room: Rect, rows: Sequence[tuple[str, tuple[str, ...]]]) -> None:
    """The first rows, as many as fit."""
    rows = rows[: max(0, round((room.height - legend_height(0)) / _LEGEND_PITCH - 0.25))]
    rect = room._replace(height=legend_height(len(rows)))

    def paint() -> None:
        for number, (title, keys) in enumerate(rows):
            y = rect.y + 10 + (number + 0.5) * _LEGEND_PITCH
            canvas.text(title, rect.x + 4, y, SMALL, canvas.colors.muted)
            room = rect.width - 8 - canvas.text_width(title, SMALL)
            shown = list(keys)
            while len(shown) > 1 and sum(cap_width(canvas, key) + 4 for key in shown) > room:
                shown.pop()
            x = rect.right - sum(cap_width(canvas, key) + 4 for key in shown) + 4
            for key in shown:
                x += key_cap(canvas, key, x, y) + 4

    if rows:
        canvas.cached(("legend", rect), rows, paint)
