"""Small pieces that many screens use."""

from collections.abc import Sequence

from components.piece import PieceType
from game.base.text import printable
from game.window.paint.canvas import Align, Canvas
from game.window.paint.prompts import spots_of
from game.window.paint.style import CAPTION, HEADER, KEY_CAP, PAD, RADIUS, SMALL, TITLE, Font, Rect

CAP_HEIGHT = 18
TITLE_ROOM = 36
_LEADING = 1.4
_CAPTIONS = (CAPTION, Font(11, True, 0.3), Font(9.5, True))


def card(canvas: Canvas, rect: Rect, title: str = "") -> None:
    canvas.box(rect, canvas.colors.card, RADIUS)
    canvas.box(rect, canvas.colors.border, RADIUS, alpha=0.5, outline=1)  # the backdrop may be of its colour
    if title:
        caption(canvas, title, rect.x + PAD, rect.y + 21, room=rect.width - 2 * PAD)


def caption(canvas: Canvas, text: str, x: float, y: float, align: Align = "left", room: float | None = None) -> None:
    text = text.upper()
    font = CAPTION if room is None else fitted(canvas, text, _CAPTIONS, room)
    canvas.text(text, x, y, font, canvas.colors.muted, align, room=room)


def heading(canvas: Canvas, title: str, x: float) -> None:
    canvas.text(title, x + 2, HEADER, TITLE, canvas.colors.text)


def veil(canvas: Canvas, alpha: float = 0.8) -> None:
    canvas.box(canvas.window, canvas.colors.background, alpha=alpha)


def dialog(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.colors.card, RADIUS * 1.5)
    canvas.box(rect, canvas.colors.border, RADIUS * 1.5, outline=1)


def cap_width(canvas: Canvas, label: str) -> float:
    return max(CAP_HEIGHT + 2, canvas.text_width(label, KEY_CAP) + 12)


def key_cap(canvas: Canvas, label: str, x: float, y: float) -> float:
    """Draws a key with its left edge at `x`, centred on `y`, and returns its width."""
    rect = Rect(x, y - CAP_HEIGHT / 2, cap_width(canvas, label), CAP_HEIGHT)
    canvas.box(rect, canvas.colors.background, 5)
    canvas.box(rect, canvas.colors.border, 5, outline=1)
    canvas.text(label, rect.center_x, y, KEY_CAP, canvas.colors.text, "center")
    return rect.width


def key_row(canvas: Canvas, pairs: Sequence[tuple[str, str]], center_x: float, y: float) -> list[Rect]:
    """A row of keys, each with what it does. An unbound action is left out. Returns where each lies."""
    shown = [(key, text, cap_width(canvas, key) + 7 + canvas.text_width(text, SMALL)) for key, text in pairs if key]
    x, places = center_x - (sum(width + 22 for *_, width in shown) - 22) / 2, []
    for key, text, width in shown:
        canvas.text(text, x + key_cap(canvas, key, x, y) + 7, y, SMALL, canvas.colors.muted)
        places.append(Rect(x, y - 13, width, 26))
        x += width + 22
    return places


def hints(canvas: Canvas, pairs: Sequence[tuple[str, str]], center_x: float, y: float) -> None:
    """A row of keys that a click presses too. While a pad is in use, it shows the pad's buttons."""
    shown = [(key, label, text) for key, text in pairs if (label := canvas.prompts.shown(key))]
    places = key_row(canvas, [(label, text) for _, label, text in shown], center_x, y)
    canvas.prompts.rows[center_x, y] = [
        spot
        for (key, label, _), place in zip(shown, places, strict=True)
        for spot in spots_of(key, place, cap_width(canvas, label))
    ]


def fitted(canvas: Canvas, text: str, fonts: Sequence[Font], room: float) -> Font:
    """The first font in which the text fits, or else the last."""
    return next((font for font in fonts if canvas.text_width(text, font) <= room), fonts[-1])


def wrap(canvas: Canvas, text: str, font: Font, room: float, most: int) -> list[str]:
    """Breaks at spaces, or anywhere in a word that is too long, such as a path."""
    lines: list[str] = []
    for block in text.split("\n")[: most + 1]:
        line, used = "", 0.0
        for letter in printable(block, 1500):
            used += canvas.text_width(letter, font)
            line += letter
            if used > room and len(line) > 1:
                cut = line.rfind(" ") if " " in line[1:] else len(line) - 1
                lines.append(line[:cut])
                line = line[cut:].lstrip()
                used = canvas.text_width(line, font)
        lines.append(line)
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:-2] + "…"]


def paragraph(canvas: Canvas, text: str, rect: Rect, font: Font, color: str, align: Align = "left") -> float:
    """Returns the height that it took."""
    pitch = font.size * _LEADING
    x = rect.center_x if align == "center" else rect.x
    lines = wrap(canvas, text, font, rect.width, max(1, int(rect.height // pitch)))
    for number, line in enumerate(lines):
        canvas.text(line, x, rect.y + (number + 0.5) * pitch, font, color, align)
    return len(lines) * pitch


def whole_paragraph(canvas: Canvas, text: str, rect: Rect, fonts: Sequence[Font], color: str) -> None:
    """In the first font in which none of it is cut, or else in the last."""

    def fits(font: Font) -> bool:
        most = int(rect.height // (font.size * _LEADING))
        return len(wrap(canvas, text, font, rect.width, most + 1)) <= most

    paragraph(canvas, text, rect, next(filter(fits, fonts), fonts[-1]), color)


def piece_icon(canvas: Canvas, piece: PieceType, rect: Rect, largest: float, dimmed: bool = False) -> None:
    """A piece as it enters, in the middle of `rect`."""
    shape = piece.shapes[0]
    size = canvas.snap(min(largest, rect.width / shape.width, rect.height / shape.height))
    area = rect.centered(shape.width * size, shape.height * size)
    corners = [(area.x + x * size, area.bottom - (y + 1) * size) for x, y in shape.cells]
    canvas.cells(
        corners,
        size,
        canvas.hue("gray") if dimmed else canvas.color_of(piece),
        0.5 if dimmed else 1,
        canvas.mark_of(piece),
    )
