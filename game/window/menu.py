"""A column of choices, worked by keyboard or mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.window.paint.canvas import Canvas
from game.window.paint.parts import cap_width, key_cap
from game.window.paint.style import BODY, PAD, STRONG, VALUE, Rect

ROW_HEIGHT = 44
_ROW_GAP = 6
_ROW_LABEL = 230
_STEPS = {"Left": -1, "Right": 1}


class Action(NamedTuple):
    label: str
    run: Callable[[], None]
    key: str = ""
    """A shortcut to show."""


class Choice(NamedTuple):
    label: str
    value: Callable[[], str]
    step: Callable[[int], None]


class Row(NamedTuple):
    """A line of a table."""

    label: str
    cells: Sequence[tuple[str, float]]
    """Each with where its right edge lies. The first stands out."""
    run: Callable[[], None]


class Menu:
    def __init__(self, items: Sequence[Action | Choice | Row], row_height: float = ROW_HEIGHT) -> None:
        self.items = items
        self.focus = 0
        self._row_height = row_height
        self._rects: dict[int, Rect] = {}

    @property
    def height(self) -> float:
        return len(self.items) * (self._row_height + _ROW_GAP) - _ROW_GAP

    def key(self, key: str) -> bool:
        """Returns whether the key was the menu's."""
        item = self.items[self.focus]
        if key in ("Up", "Down", "Tab"):
            self.focus = (self.focus + (-1 if key == "Up" else 1)) % len(self.items)
        elif key in _STEPS and isinstance(item, Choice):
            item.step(_STEPS[key])
        elif key in ("Enter", "NumEnter"):
            item.step(1) if isinstance(item, Choice) else item.run()
        else:
            return False
        return True

    def hover(self, x: float, y: float) -> bool:
        """Returns whether the point is on a row."""
        for number, rect in self._rects.items():
            if rect.contains(x, y):
                self.focus = number
                return True
        return False

    def click(self, x: float, y: float) -> None:
        if self.hover(x, y):
            picker = _picker(self._rects[self.focus])
            back = isinstance(self.items[self.focus], Choice) and picker.x <= x < picker.x + picker.width / 3
            self.key("Left" if back else "Enter")

    def paint(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        pitch = self._row_height + _ROW_GAP
        self.paint_in(
            canvas, [Rect(x, y + number * pitch, width, self._row_height) for number in range(len(self.items))]
        )

    def paint_in(self, canvas: Canvas, rects: Sequence[Rect], first: int = 0) -> None:
        """Each item from `first` on in the next of `rects`, as far as they go."""
        self._rects = dict(zip(range(first, len(self.items)), rects, strict=False))
        for number, rect in self._rects.items():
            item = self.items[number]
            focused = number == self.focus
            state = (item, focused, item.value() if isinstance(item, Choice) else None)
            canvas.cached(("menu", rect), state, partial(_paint_item, canvas, item, rect, focused))


def _paint_item(canvas: Canvas, item: Action | Choice | Row, rect: Rect, focused: bool) -> None:
    colors, x, y = canvas.colors, rect.x + PAD, rect.center_y
    ink, quiet = (colors.on_accent, colors.on_accent) if focused else (colors.text, colors.muted)
    if focused or not isinstance(item, Row):
        canvas.box(rect, colors.accent if focused else colors.raised, 9)
    if isinstance(item, Row):
        canvas.text(item.label, x, y, BODY, quiet, room=_ROW_LABEL)
        for number, (text, right) in enumerate(item.cells):
            canvas.text(text, rect.x + right, y, BODY if number else STRONG, quiet if number else ink, "right")
    elif isinstance(item, Action):
        canvas.text(item.label, x, y, STRONG, ink, room=rect.width - 2 * PAD - 60 * bool(item.key))
        if item.key:
            key_cap(canvas, item.key, rect.right - PAD - cap_width(canvas, item.key), y)
    else:
        picker = _picker(rect)
        canvas.text(item.label, x, y, BODY, quiet, room=picker.x - x)
        canvas.text(item.value(), picker.center_x, y, STRONG, ink, "center", room=picker.width - 60)
        canvas.text("‹", picker.x + 20, y - 2, VALUE, quiet, "center")
        canvas.text("›", picker.right - 20, y - 2, VALUE, quiet, "center")


def _picker(row: Rect) -> Rect:
    width = min(row.width * 0.72, 260)
    return Rect(row.right - width, row.y, width, row.height)
