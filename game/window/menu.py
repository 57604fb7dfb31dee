"""A menu's look, and the mouse on it."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.ui.menu import Action, BaseMenu, Choice, Item, Row, Strip
from game.window.paint.canvas import Canvas
from game.window.paint.parts import cap_width, fitted, key_cap, paragraph, wrap
from game.window.paint.style import BODY, PAD, SMALL, STRONG, VALUE, Rect

ROW_HEIGHT = 44
_ROW_GAP = 6
_PAGE_PITCH = 54
_ARROWS_WIDTH, _LETTER, _LABEL_PITCH = 60, 9.5, 15
_ROW_LABEL, _ROW_LEAD = 230, 190


class Menu(BaseMenu):
    def __init__(self, items: Sequence[Item], row_height: float = ROW_HEIGHT) -> None:
        super().__init__(items)
        self._row_height = row_height
        self._rects: dict[int, Rect] = {}

    @property
    def height(self) -> float:
        return max(0, len(self.items) * (self._row_height + _ROW_GAP) - _ROW_GAP)

    def hover(self, x: float, y: float) -> bool:
        """Returns whether the point is on a row."""
        for number in range(len(self.items)):
            if self._is_at(number, x, y):
                self.focus = number
                return True
        return False

    def item_at(self, x: float, y: float) -> Item | None:
        return next((item for number, item in enumerate(self.items) if self._is_at(number, x, y)), None)

    def _is_at(self, number: int, x: float, y: float) -> bool:
        return number in self._rects and self._rects[number].contains(x, y)

    def scroll(self, step: int) -> None:
        self.jump(step)

    def click(self, x: float, y: float) -> None:
        if not self.hover(x, y):
            return
        item, rect = self.items[self.focus], self._rects[self.focus]
        if isinstance(item, Strip):
            item.choose(max(0, sum(cell.x <= x for cell in _strip_cells(item, rect)) - 1))
            if item.run:
                item.run()
        else:
            back = isinstance(item, Choice) and 0 <= x - (picker := _picker(item, rect)).x < picker.width / 3
            self.key("Left" if back else "Enter")

    def paint(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        pitch = self._row_height + _ROW_GAP
        self.paint_in(
            canvas, [Rect(x, y + number * pitch, width, self._row_height) for number in range(len(self.items))]
        )

    def paint_with_about(self, canvas: Canvas, room: Rect, about_height: float) -> None:
        """As a page's menu, with a word on the focused row under it."""
        count = len(self.items)
        pitch = min(_PAGE_PITCH, room.height / count)
        self.paint_in(canvas, [Rect(room.x, room.y + at * pitch, room.width, pitch - _ROW_GAP) for at in range(count)])
        about = Rect(room.x + 2, room.y + count * pitch + 8, room.width, about_height)
        paragraph(canvas, self.focused.about, about, BODY, canvas.colors.muted)

    def paint_in(self, canvas: Canvas, rects: Sequence[Rect], first: int = 0, focused: bool = True) -> None:
        """Each item from `first` on in the next of `rects`, as far as they go."""
        self.paint_at(canvas, dict(zip(range(first, len(self.items)), rects, strict=False)), focused)

    def paint_at(self, canvas: Canvas, rects: Mapping[int, Rect], focused: bool = True) -> None:
        """Only the items whose numbers are in `rects`."""
        self._rects = dict(rects)
        for number, rect in self._rects.items():
            item = self.items[number]
            lit = focused and number == self.focus
            state = (item, lit, item.value() if isinstance(item, Choice) else None)
            canvas.cached(("menu", rect), state, partial(paint_item, canvas, item, rect, lit))


def paint_item(canvas: Canvas, item: Item, rect: Rect, focused: bool) -> None:
    if isinstance(item, Strip):
        _paint_strip(canvas, item, rect, focused)
        return
    colors, x, y = canvas.colors, rect.x + PAD, rect.center_y
    color, quiet = (colors.on_accent, colors.on_accent) if focused else (colors.text, colors.muted)
    if focused or not isinstance(item, Row):
        canvas.box(rect, colors.accent if focused else colors.raised, 9)
    if isinstance(item, Row):
        (first, edge), *others = item.cells
        font = fitted(canvas, first, (STRONG, SMALL), _ROW_LEAD)
        taken = min(canvas.text_width(first, font), _ROW_LEAD)
        canvas.text(item.label, x, y, BODY, quiet, room=min(_ROW_LABEL, edge - taken - PAD - 6))
        canvas.text(first, rect.x + edge, y, font, color, "right", room=_ROW_LEAD)
        for text, right in others:
            canvas.text(text, rect.x + right, y, BODY, quiet, "right")
    elif isinstance(item, Action):
        canvas.text(item.label, x, y, STRONG, color, room=rect.width - 2 * PAD - 60 * bool(item.key))
        if key := canvas.prompts.shown(item.key) if item.key in ("Esc", "Enter") else item.key:
            key_cap(canvas, key, rect.right - PAD - cap_width(canvas, key), y)
    else:
        picker = _picker(item, rect)
        value, room = item.value(), picker.width - _ARROWS_WIDTH
        _paint_label(canvas, item.label, rect._replace(x=x, width=picker.x + 6 - x), quiet)
        canvas.text(value, picker.center_x, y, fitted(canvas, value, (STRONG, SMALL), room), color, "center", room=room)
        canvas.text("‹", picker.x + 20, y - 2, VALUE, quiet, "center")
        canvas.text("›", picker.right - 20, y - 2, VALUE, quiet, "center")


def _paint_label(canvas: Canvas, label: str, room: Rect, color: str) -> None:
    """A long one is smaller, and then takes two lines."""
    font = fitted(canvas, label, (BODY, SMALL), room.width)
    lines = wrap(canvas, label, font, room.width + 1, 2 if room.height >= 2 * _LABEL_PITCH else 1)
    for number, line in enumerate(lines):
        canvas.text(line, room.x, room.center_y + (number - (len(lines) - 1) / 2) * _LABEL_PITCH, font, color)


def _paint_strip(canvas: Canvas, strip: Strip, rect: Rect, focused: bool) -> None:
    colors = canvas.colors
    canvas.box(rect, colors.raised if strip.label else colors.card, 9)
    color = colors.danger if strip.alarming else colors.text if focused else colors.muted
    canvas.text(strip.label, rect.x + PAD, rect.center_y, BODY, color)
    for number, (text, cell) in enumerate(zip(strip.cells, _strip_cells(strip, rect), strict=True)):
        lit = number == strip.chosen and (focused or not strip.label)
        if lit:
            canvas.box(cell, colors.accent if focused else colors.raised, 9)
        color = colors.on_accent if lit and focused else colors.text if lit or strip.label else colors.muted
        canvas.text(text, cell.center_x, cell.center_y, STRONG, color, "center", room=cell.width - 8)


def _strip_cells(strip: Strip, row: Rect) -> list[Rect]:
    width = row.width * (0.62 if strip.label else 1) / len(strip.cells)
    return [row._replace(x=row.right - left * width, width=width) for left in range(len(strip.cells), 0, -1)]


def _picker(choice: Choice, row: Rect) -> Rect:
    """It gives a long label the room that its value does not need. Letters are counted, as a click has no canvas."""
    needed, spare = _ARROWS_WIDTH + _LETTER * max(3, len(choice.value())), row.width - PAD - _LETTER * len(choice.label)
    width = min(row.width * 0.7, 250, max(needed, spare))
    return Rect(row.right - width, row.y, width, row.height)
