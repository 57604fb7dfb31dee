"""Messages that lie over any screen."""

from collections.abc import Sequence

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import FOCUS, PLAIN, Rect

_WIDEST = 78
_MOST_LINES = 5


def paint_notices(canvas: Canvas, notices: Sequence[str], brief: bool) -> None:
    """If `brief`, only the latest, on the last row, where it covers no cell of a board."""
    if notices and brief:
        text = " ".join(notices[-1].split())
        canvas.text(f" {text} ", canvas.area.center_x, canvas.height - 1, FOCUS, "center")
    elif notices:
        text = "\n".join(reversed(notices))
        lines = canvas.wrap(text, min(_WIDEST, canvas.width) - 4)
        width, height = min(_WIDEST, canvas.width), min(len(lines), _MOST_LINES) + 2
        rect = canvas.area.centered(width, height)._replace(y=canvas.height - height)
        canvas.fill(canvas.area.below(rect.y))
        canvas.box(rect, style=PLAIN)
        canvas.paragraph(text, rect.inset(2, 1), align="center" if len(notices[-1].splitlines()) == 1 else "left")


def paint_too_small(canvas: Canvas, needed: tuple[int, int], quit_key: str, can_go_back: bool) -> None:
    text = f"Terminal too small\nIt is {canvas.width}×{canvas.height}, and this needs {needed[0]}×{needed[1]}."
    text += f"\nEnlarge it, or press {quit_key or 'Ctrl+C'} to quit." + "\nEsc goes back." * can_go_back
    top = max(0, (canvas.height - len(canvas.wrap(text, canvas.width))) // 2)
    canvas.paragraph(text, Rect(0, top, canvas.width, canvas.height - top), align="center")
