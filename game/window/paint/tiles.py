"""The buttons of the home screen, and of pages that lead on as it does."""

from game.ui.menu import Action
from game.window.paint.canvas import Canvas
from game.window.paint.cards import paint_face
from game.window.paint.emblems import paint_emblem
from game.window.paint.parts import cap_width, fitted, key_cap, whole_paragraph
from game.window.paint.style import BODY, CAPTION, PAD, RADIUS, SMALL, STRONG, TITLE, VALUE, Rect

_PICTURE_HEIGHT = 122


def paint_start(canvas: Canvas, rect: Rect, lit: bool, label: str, game: str, figure: tuple[str, str]) -> None:
    """Play or Continue, with the game that it starts, and a figure under its caption."""
    colors = canvas.colors
    canvas.box(rect, colors.accent, RADIUS) if lit else paint_face(canvas, rect, False)
    ink, quiet, good = [colors.on_accent] * 3 if lit else (colors.text, colors.muted, colors.good)
    paint_emblem(canvas, "Play", Rect(rect.x + 20, rect.center_y - 20, 24, 40), ink if lit else colors.accent)
    x, right, (title, value) = rect.x + 62, rect.right - 20, figure
    font = fitted(canvas, value, (VALUE, STRONG), rect.width / 4)
    taken = min(rect.width / 4, max(canvas.text_width(value, font), canvas.text_width(title.upper(), CAPTION)))
    canvas.text(label, x, rect.center_y - 12, TITLE, ink)
    room = right - x - taken - 12
    canvas.text(game, x + 1, rect.center_y + 20, fitted(canvas, game, (BODY, SMALL), room), quiet, room=room)
    if value:
        canvas.text(title.upper(), right, rect.center_y - 14, CAPTION, quiet, "right")
        canvas.text(value, right, rect.center_y + 11, font, good, "right", room=rect.width / 4)


def paint_tile(canvas: Canvas, rect: Rect, lit: bool, label: str) -> None:
    paint_face(canvas, rect, lit)
    paint_emblem(canvas, label, Rect(rect.x, rect.y + 16, rect.width, rect.height - 60))
    canvas.text(label, rect.center_x, rect.bottom - 23, VALUE, canvas.colors.text, "center")


def paint_told_tile(canvas: Canvas, rect: Rect, lit: bool, row: Action) -> None:
    """With a word on where it leads, and its mark, such as how many are due."""
    colors, inside = canvas.colors, rect.inset(PAD)
    paint_face(canvas, rect, lit)
    picture = inside._replace(height=_PICTURE_HEIGHT)
    canvas.box(picture, colors.well, 8)
    paint_emblem(canvas, row.label, picture.inset(PAD))
    y = picture.bottom + 26
    canvas.text(row.label, inside.x, y, VALUE, colors.text)
    if row.key:
        key_cap(canvas, row.key, inside.right - cap_width(canvas, row.key), y)
    about = inside._replace(y=y + 18, height=rect.bottom - y - 26)
    whole_paragraph(canvas, row.about, about, (BODY, SMALL), colors.muted)


def paint_button(canvas: Canvas, rect: Rect, lit: bool, label: str) -> None:
    colors = canvas.colors
    canvas.box(rect, colors.accent if lit else colors.card, 9)
    canvas.text(label, rect.center_x, rect.center_y, STRONG, colors.on_accent if lit else colors.text, "center")
