"""A column of choices."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import FOCUS, MUTED, PLAIN, Rect

_STEPS = {"Left": -1, "Right": 1}
_PICKER_WIDTH = 21


class Action(NamedTuple):
    label: str
    run: Callable[[], None]
    note: str = ""
    """Shown at the right, such as a shortcut."""


class Choice(NamedTuple):
    label: str
    value: Callable[[], str]
    step: Callable[[int], None]


class Menu:
    def __init__(self, items: Sequence[Action | Choice]) -> None:
        self.items = items
        self.focus = 0

    @property
    def focused(self) -> Action | Choice:
        return self.items[self.focus]

    def key(self, key: str) -> bool:
        """Returns whether the key was the menu's."""
        item = self.focused
        if key in ("Up", "Down", "Tab"):
            self.focus = (self.focus + (-1 if key == "Up" else 1)) % len(self.items)
        elif key in _STEPS and isinstance(item, Choice):
            item.step(_STEPS[key])
        elif key in ("Enter", "NumEnter"):
            item.step(1) if isinstance(item, Choice) else item.run()
        else:
            return False
        return True

    def paint(self, canvas: Canvas, rect: Rect, first: int = 0) -> None:
        """The items from `first` on, as far as `rect` goes."""
        for y, number in zip(range(rect.y, rect.bottom), range(first, len(self.items)), strict=False):
            self.paint_item(canvas, number, Rect(rect.x, y, rect.width, 1))

    def paint_item(self, canvas: Canvas, number: int, row: Rect) -> None:
        item, focused = self.items[number], number == self.focus
        ink, quiet = (FOCUS, FOCUS) if focused else (PLAIN, MUTED)
        if focused:
            canvas.fill(row, FOCUS)
            canvas.text("▸", row.x, row.y, FOCUS)
        if isinstance(item, Action):
            taken = canvas.text(item.note, row.right - 1, row.y, quiet, "right", room=row.width // 2)
            canvas.text(item.label, row.x + 2, row.y, ink, room=row.width - 3 - taken - bool(taken))
        else:
            picker = Rect(row.right - 1 - _PICKER_WIDTH, row.y, _PICKER_WIDTH, 1)
            canvas.text(item.label, row.x + 2, row.y, ink, room=picker.x - row.x - 2)
            canvas.text("‹", picker.x, row.y, quiet)
            canvas.text(item.value(), picker.center_x, row.y, ink, "center", room=picker.width - 4)
            canvas.text("›", picker.right, row.y, quiet, "right")
