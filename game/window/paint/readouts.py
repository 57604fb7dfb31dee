"""The numbers and streaks that stand close beside a board, with no card behind them."""

from collections.abc import Sequence
from functools import partial

from game.ui.panel import Reading
from game.window.paint.canvas import Align, Canvas
from game.window.paint.parts import caption, fitted, wrap
from game.window.paint.style import KEY_CAP, SMALL, STRONG, TITLE, VALUE, Font, Rect

PITCH = 46
_LARGE_PITCH, _STREAK_PITCH = 58, 30
_TINY = Font(11)


def paint_readings(
    canvas: Canvas, room: Rect, readings: Sequence[Reading], align: Align, lead: bool = False, lit: str = ""
) -> float:
    """Downwards, and ending at the foot of `room`. With `lead` the first is large. Returns their top."""
    extra = (_LARGE_PITCH - PITCH) * lead
    pitch = min(PITCH, (room.height - extra) / max(1, len(readings)))
    y = top = room.bottom - len(readings) * pitch - extra
    for number, reading in enumerate(readings):
        spot, large = Rect(room.x, y, room.width, 0), lead and not number
        color = canvas.colors.good if reading.name == lit else canvas.colors.text
        paint = partial(paint_reading, canvas, spot, reading, color, align, large)
        canvas.cached(("reading", spot), (reading, color), paint)
        y += pitch + extra * large
    return top


def paint_reading(
    canvas: Canvas, spot: Rect, reading: Reading, color: str, align: Align = "left", large: bool = False
) -> None:
    x, value = spot.right if align == "right" else spot.x, reading.text
    caption(canvas, reading.title, x, spot.y + 10, align, spot.width)
    font = fitted(canvas, value, (TITLE, VALUE, STRONG, SMALL)[0 if large else 1 :], spot.width)
    if font is SMALL and " " in value and canvas.text_width(value, font) > spot.width:
        for number, line in enumerate(wrap(canvas, value, _TINY, spot.width, 2)):
            canvas.text(line, x, spot.y + 25 + number * 13, _TINY, color, align)
    else:
        canvas.text(value, x, spot.y + (37 if large else 31), font, color, align, room=spot.width)


def paint_streaks(canvas: Canvas, room: Rect, streaks: Sequence[Reading]) -> float:
    """Each on a badge against the right of `room`. Returns the height that they take."""

    def paint() -> None:
        for number, (_, title, text) in enumerate(streaks):
            words = f"{title} {text}".upper()
            font = fitted(canvas, words, (STRONG, KEY_CAP), room.width - 20)
            width = min(room.width, canvas.text_width(words, font) + 20)
            badge = Rect(room.right - width, room.y + number * _STREAK_PITCH, width, _STREAK_PITCH - 4)
            canvas.box(badge, canvas.colors.card, 7)
            canvas.box(badge, canvas.colors.good, 7, outline=1.5)
            canvas.text(words, badge.center_x, badge.center_y, font, canvas.colors.good, "center", room=width - 12)

    canvas.cached(("streaks", room), streaks, paint)
    return len(streaks) * _STREAK_PITCH
