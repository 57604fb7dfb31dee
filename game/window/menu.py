"""A column of choices, worked by keyboard or mouse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.window.paint.canvas import Canvas
from game.window.paint.parts import cap_width, key_cap
from game.window.paint.style import BODY, PAD, STRONG, VALUE, Rect

ROW_HEIGHT = 44
_ROW_GAP = 6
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


class Menu:
    def __init__(self, items: Sequence[Action | Choice], row_height: float = ROW_HEIGHT) -> None:
        self.items = items
        self.focus = 0
        self._row_height = row_height
        self._rects: list[Rect] = []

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
        for number, rect in enumerate(self._rects):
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
        pitch, colors = self._row_height + _ROW_GAP, canvas.colors
        self._rects = [Rect(x, y + number * pitch, width, self._row_height) for number in range(len(self.items))]
        for number, (item, rect) in enumerate(zip(self.items, self._rects, strict=True)):
            focused = number == self.focus
            ink = colors.on_accent if focused else colors.text
            canvas.box(rect, colors.accent if focused else colors.raised, 9)
            if isinstance(item, Action):
                canvas.text(item.label, rect.x + PAD, rect.center_y, STRONG, ink, room=rect.width - 2 * PAD)
                if item.key:
                    key_cap(canvas, item.key, rect.right - PAD - cap_width(canvas, item.key), rect.center_y)
                continue
            picker, quiet = _picker(rect), ink if focused else colors.muted
            canvas.text(item.label, rect.x + PAD, rect.center_y, BODY, quiet, room=picker.x - rect.x - PAD)
            canvas.text(item.value(), picker.center_x, rect.center_y, STRONG, ink, "center", room=picker.width - 60)
            canvas.text("‹", picker.x + 20, rect.center_y - 2, VALUE, quiet, "center")
            canvas.text("›", picker.right - 20, rect.center_y - 2, VALUE, quiet, "center")


def _picker(row: Rect) -> Rect:
    width = min(row.width * 0.6, 260)
    return Rect(row.right - width, row.y, width, row.height)
