"""The cards of modes and rulesets, and their pictures."""

from collections.abc import Iterable

from components.board import GARBAGE
from components.piece import Cell
from game.ui.cards import Card
from game.ui.sketch import Sketch
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, fitted, paragraph, piece_icon
from game.window.paint.style import BODY, KEY_CAP, RADIUS, SMALL, STRONG, VALUE, Font, Rect

_NOTE = Font(14)
_FADED = 0.22
_LARGEST_CELL = 16


def paint_face(canvas: Canvas, rect: Rect, lit: bool) -> None:
    """What every card and tile lies on."""
    colors = canvas.colors
    canvas.box(rect, colors.raised if lit else colors.card, RADIUS)
    canvas.box(rect, colors.accent if lit else colors.border, RADIUS, outline=3 if lit else 1)


def paint_chosen(canvas: Canvas, card: Card, rect: Rect, lit: bool, place: str, pictured: bool) -> None:
    """Wide, between two arrows. `place` says which of how many it is."""
    colors, side = canvas.colors, min(rect.height - 20, 112)
    paint_face(canvas, rect, lit)
    picture = Rect(rect.x + 32, rect.center_y - side / 2, side + 14, side)
    paint_picture(canvas, card if pictured else None, picture)
    x, top = picture.right + 14, picture.y
    room = rect.right - 30 - x
    caption(canvas, card.kind, x, top + 9)
    canvas.text(place, x + room, top + 9, SMALL, colors.muted, "right")
    canvas.text(card.title, x, top + 34, fitted(canvas, card.title, (VALUE, STRONG), room), colors.text, room=room)
    text = Rect(x, top + 49, room, rect.bottom - top - 53)
    paragraph(canvas, card.text if card.setup else "This game cannot be loaded.", text, _NOTE, _ink(canvas, card))
    for mark, middle in (("‹", rect.x + 17), ("›", rect.right - 17)):
        canvas.text(mark, middle, rect.center_y - 2, VALUE, colors.accent if lit else colors.muted, "center")


def paint_small(canvas: Canvas, card: Card | None, rect: Rect, lit: bool) -> None:
    """Only the picture and the name. Without a card, the place where it will be."""
    paint_face(canvas, rect, lit)
    paint_picture(canvas, card, Rect(rect.x + 8, rect.y + 8, rect.width - 16, rect.height - 38))
    if card:
        room = rect.width - 10
        font = fitted(canvas, card.title, (_NOTE, KEY_CAP._replace(bold=False)), room)
        canvas.text(card.title, rect.center_x, rect.bottom - 16, font, _ink(canvas, card), "center", room=room)


def paint_full(canvas: Canvas, card: Card | None, rect: Rect, lit: bool, chosen: bool) -> None:
    colors = canvas.colors
    paint_face(canvas, rect, lit)
    picture = Rect(rect.x + 12, rect.y + 12, 132, rect.height - 24)
    paint_picture(canvas, card, picture)
    if not card:
        return
    x = picture.right + 14
    room = rect.right - 12 - x
    font = fitted(canvas, card.title, (VALUE, STRONG), room)
    canvas.text(card.title, x, rect.y + 28, font, colors.accent if chosen else colors.text, room=room)
    text = Rect(x, rect.y + 44, room, rect.height - 72 - 18 * bool(card.options))
    paragraph(canvas, card.text, text, _NOTE, _ink(canvas, card))
    canvas.text(card.options, x, rect.bottom - 40, SMALL, colors.text, room=room)
    if card.best:
        canvas.text(f"Best {card.best}", x, rect.bottom - 20, BODY._replace(bold=True), colors.good, room=room)


def _ink(canvas: Canvas, card: Card) -> str:
    return canvas.colors.muted if card.setup else canvas.colors.danger


def paint_picture(canvas: Canvas, card: Card | None, rect: Rect) -> None:
    colors = canvas.colors
    canvas.box(rect, colors.well, 8)
    if card and card.sketch:
        _paint_sketch(canvas, card.sketch, rect.inset(5))
    if card and card.badge:
        width = min(rect.width - 6, canvas.text_width(card.badge, KEY_CAP) + 12)
        badge = Rect(rect.x + 3, rect.y + 3, width, 18)
        canvas.box(badge, colors.card, 6)
        canvas.box(badge, colors.border, 6, outline=1)
        canvas.text(card.badge, badge.center_x, badge.center_y, KEY_CAP, colors.text, "center", room=width - 4)


def _paint_sketch(canvas: Canvas, sketch: Sketch, rect: Rect) -> None:
    columns, beside = sketch.grid.width, rect.width * 0.24 * bool(sketch.previews)
    size = canvas.snap(min((rect.width - beside) / columns, rect.height / sketch.rows, _LARGEST_CELL))
    rows = max(sketch.rows, int(rect.height / size))
    left = canvas.snap(rect.center_x - (columns * size + beside) / 2)
    board = Rect(left, canvas.snap(rect.bottom) - rows * size, columns * size, rows * size)
    canvas.grid(board, size, canvas.colors.grid)
    canvas.box(board.inset(-2), canvas.colors.border, 3, outline=1)

    def paint(cells: Iterable[Cell], color: str, alpha: float = 1) -> None:
        corners = [(board.x + x * size, board.bottom - (y + 1) * size) for x, y in cells if y < rows]
        canvas.cells(corners, size, color, alpha)

    for y, row in enumerate(sketch.grid.rows[:rows]):
        for x, tile in enumerate(row):
            if tile == GARBAGE:
                paint([(x, y)], canvas.hue("gray"))
            elif tile:
                paint([(x, y)], canvas.color_of(sketch.pieces[tile]), _FADED if sketch.fades else 1)
    paint(sketch.ghost, canvas.color_of(sketch.falling), 0.3)
    paint(sketch.cells, canvas.color_of(sketch.falling))
    for at, piece in enumerate(sketch.previews):
        spot = Rect(board.right + 6, board.y + at * board.height / 4, beside - 6, board.height / 4 - 3)
        piece_icon(canvas, piece, spot, min(size, beside / 4.8))
