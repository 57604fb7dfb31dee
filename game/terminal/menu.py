"""A menu's look."""

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import DANGER, FOCUS, MUTED, PLAIN, STRONG, Rect
from game.ui.menu import Action, BaseMenu, Choice, Strip

_PICKER_WIDTH = 21
_LONG_LABEL = 13  # a longer one narrows only its own picker


class Menu(BaseMenu):
    def paint(self, canvas: Canvas, rect: Rect, first: int = 0) -> None:
        """The items from `first` on, as far as `rect` goes."""
        for y, number in zip(range(rect.y, rect.bottom), range(first, len(self.items)), strict=False):
            self.paint_item(canvas, number, Rect(rect.x, y, rect.width, 1))

    def paint_item(self, canvas: Canvas, number: int, row: Rect) -> None:
        item, focused = self.items[number], number == self.focus
        style, quiet = (FOCUS, FOCUS) if focused else (PLAIN, MUTED)
        if isinstance(item, Strip):
            _paint_strip(canvas, item, row, focused)
        elif focused:
            canvas.fill(row, FOCUS)
            canvas.text("▸", row.x, row.y, FOCUS)
        if isinstance(item, Action):
            taken = canvas.text(item.key, row.right - 1, row.y, quiet, "right", room=row.width // 2)
            canvas.text(item.label, row.x + 2, row.y, style, room=row.width - 3 - taken - bool(taken))
        elif isinstance(item, Choice):
            longest = max(canvas.measure(each.label) for each in self.items if isinstance(each, Choice))
            width = min(_PICKER_WIDTH, row.width - 4 - min(longest, max(_LONG_LABEL, canvas.measure(item.label))))
            picker = Rect(row.right - 1 - width, row.y, width, 1)
            canvas.text(item.label, row.x + 2, row.y, style, room=picker.x - row.x - 2)
            canvas.text("‹", picker.x, row.y, quiet)
            canvas.text(item.value(), picker.center_x, row.y, style, "center", room=picker.width - 4)
            canvas.text("›", picker.right, row.y, quiet, "right")


def _paint_strip(canvas: Canvas, strip: Strip, row: Rect, focused: bool) -> None:
    width = (row.width - _LONG_LABEL - 3) // len(strip.cells)
    canvas.text("▸" * focused, row.x, row.y, STRONG)
    style = DANGER if strip.alarming else STRONG if focused else PLAIN
    canvas.text(strip.label, row.x + 2, row.y, style, room=_LONG_LABEL + 1)
    for number, text in enumerate(strip.cells):
        cell = Rect(row.right - (len(strip.cells) - number) * width, row.y, width, 1)
        lit = focused and number == strip.chosen
        canvas.fill(cell, FOCUS if lit else PLAIN)
        canvas.text(text, cell.center_x, row.y, FOCUS if lit else PLAIN, "center", room=width - 1)
