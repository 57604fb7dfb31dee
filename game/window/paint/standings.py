"""The table of a versus result: a duel's rounds, side by side, or the standings of a larger game."""

from collections.abc import Sequence

from game.ui.standings import Duel, DuelRow
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, fitted
from game.window.paint.style import BODY, CAPTION, PAD, RADIUS, SMALL, STRONG, VALUE, Rect

Table = Sequence[Sequence[str]]

_PITCH, _NAMES_HEIGHT, _MOST_ROUNDS = 36, 44, 9
_MIDDLE, _PLACE_WIDTH, _COLUMN_GAP = 104, 42, 20
_MARK_WIDTH = 14


def height_of(compared: Duel | Table) -> float:
    if isinstance(compared, Duel):
        return _NAMES_HEIGHT + (len(compared.latest(_MOST_ROUNDS)) + 2) * _PITCH + PAD
    return len(compared) * _PITCH + PAD


def paint(canvas: Canvas, rect: Rect, compared: Duel | Table) -> None:
    canvas.box(rect, canvas.colors.background, RADIUS)
    inside = rect.inset(10, PAD / 2)
    _paint_duel(canvas, inside, compared) if isinstance(compared, Duel) else _paint_table(canvas, inside, compared)


def _paint_duel(canvas: Canvas, rect: Rect, duel: Duel) -> None:
    colors, heading = canvas.colors, Rect(rect.x, rect.y + _NAMES_HEIGHT, rect.width, _PITCH)
    for name, half in zip(duel.names, _halves(heading), strict=True):
        font = fitted(canvas, name, (VALUE, STRONG), half.width)
        canvas.text(name, half.center_x, rect.y + _NAMES_HEIGHT / 2 + 4, font, colors.text, "center", room=half.width)
        for title, cell in zip(duel.titles, _cells(half, len(duel.titles)), strict=True):
            caption(canvas, title, cell.center_x, cell.center_y, "center")
    caption(canvas, "Round", heading.center_x, heading.center_y, "center")
    for number, row in enumerate(duel.latest(_MOST_ROUNDS), start=1):
        place = heading._replace(y=heading.y + number * _PITCH + 6 * (row is duel.whole))
        if row is duel.whole:
            canvas.box(place._replace(y=place.y - 3, height=1), colors.border)
        _paint_round(canvas, place, row, row is duel.whole)
    key = Rect(rect.x + 4, rect.bottom - 20, _MARK_WIDTH - 8, 14)
    canvas.box(key, colors.good, 3)
    canvas.text("Won the round", key.right + 8, key.center_y, SMALL, colors.muted)


def _paint_round(canvas: Canvas, rect: Rect, row: DuelRow, is_whole: bool) -> None:
    colors = canvas.colors
    canvas.text(row.title, rect.center_x - 14, rect.center_y, STRONG, colors.text, "right")
    canvas.text(row.time, rect.center_x - 4, rect.center_y + 1, SMALL, colors.muted)
    for side, (figures, half) in enumerate(zip(row.figures, _halves(rect), strict=True)):
        if side == row.winner:
            canvas.box(half.inset(0, 3), colors.raised, 9)
            canvas.box(Rect(half.x + 4, half.y + 9, _MARK_WIDTH - 8, half.height - 18), colors.good, 3)
        color = colors.text if is_whole or side == row.winner else colors.muted
        for text, cell in zip(figures, _cells(half, len(figures)), strict=True):
            font = fitted(canvas, text, (BODY, SMALL), cell.width - 4)
            canvas.text(text, cell.center_x, cell.center_y, font, color, "center", room=cell.width - 4)


def _halves(row: Rect) -> list[Rect]:
    width = (row.width - _MIDDLE) / 2
    return [row._replace(width=width), row._replace(x=row.right - width, width=width)]


def _cells(half: Rect, count: int) -> list[Rect]:
    width = (half.width - _MARK_WIDTH) / count
    return [half._replace(x=half.x + _MARK_WIDTH + number * width, width=width) for number in range(count)]


def _paint_table(canvas: Canvas, rect: Rect, table: Table) -> None:
    """The names take what the figures leave."""
    colors, inside = canvas.colors, rect.inset(10, 0)
    widths = [
        max(canvas.text_width(title.upper(), CAPTION), *(canvas.text_width(text, BODY) for text in texts)) + _COLUMN_GAP
        for title, *texts in list(zip(*table, strict=True))[2:]
    ]
    for number, (place, name, *figures) in enumerate(table):
        row = rect._replace(y=rect.y + number * _PITCH, height=_PITCH)
        if number % 2:
            canvas.box(row.inset(0, 1), colors.raised if number == 1 else colors.card, 9)
        font, color = (BODY, colors.text) if number else (CAPTION, colors.muted)
        x = inside.right - sum(widths)
        canvas.text(place, inside.x, row.center_y, font, colors.muted)
        left = inside.x + _PLACE_WIDTH
        canvas.text(name if number else name.upper(), left, row.center_y, font, color, room=x - left + 10)
        for text, width in zip(figures, widths, strict=True):
            x += width
            canvas.text(text if number else text.upper(), x, row.center_y, font, color, "right")
