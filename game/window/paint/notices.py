"""Messages that lie over any screen, where they cover no board."""

from game.window.paint.canvas import Canvas
from game.window.paint.parts import wrap
from game.window.paint.style import GAP, RADIUS, SMALL, STRONG, Rect

_NARROWEST, _WIDEST = 215, 380
_PITCH = 18
_MOST_LINES = 14


def paint_message(canvas: Canvas, message: str) -> None:
    def paint() -> None:
        width = min(canvas.text_width(message, STRONG) + 40, canvas.window.width - 2 * GAP)
        rect = Rect(canvas.window.right - GAP - width, canvas.window.y + GAP, width, 38)
        canvas.box(rect, canvas.colors.accent, 19)
        canvas.text(message, rect.center_x, rect.center_y, STRONG, canvas.colors.on_accent, "center", room=width - 30)

    canvas.cached("message", message, paint)


def paint_notices(canvas: Canvas, notices: list[str]) -> None:
    def paint() -> None:
        width = min(_WIDEST, max(_NARROWEST, -canvas.window.x))
        bottom = canvas.window.bottom - GAP
        for notice in reversed(notices[-2:]):
            lines = wrap(canvas, notice, SMALL, width - 24, _MOST_LINES)
            height = len(lines) * _PITCH + 20
            rect = Rect(canvas.window.x + GAP, bottom - height, width, height)
            canvas.box(rect, canvas.colors.card, RADIUS)
            canvas.box(rect, canvas.colors.danger, RADIUS, outline=1.5)
            for number, line in enumerate(lines):
                canvas.text(line, rect.x + 12, rect.y + 10 + (number + 0.5) * _PITCH, SMALL, canvas.colors.text)
            bottom = rect.y - GAP

    canvas.cached("notices", tuple(notices), paint)
