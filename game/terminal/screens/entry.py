"""Typing one line of text."""

from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, DANGER, FOCUS, MUTED, STRONG, Rect
from game.terminal.screens.base import Screen
from game.ui.flows.entry import EntryFlow

_WIDTH = 60


class EntryScreen(Screen):
    flow: EntryFlow

    def paint(self, canvas: Canvas) -> None:
        flow, area = self.flow, page(canvas, _WIDTH).inset(1, 1)
        field = Rect(area.x, area.y + 5, area.width, 3)
        canvas.text(flow.field.title, field.x + 1, field.y - 1, ACCENT)
        canvas.box(field)
        text = flow.shown
        while canvas.measure(text) > field.width - 5:  # its end is where the player types
            text = text[1:]
        canvas.text(" ", field.x + 2 + canvas.text(text, field.x + 2, field.y + 1, STRONG), field.y + 1, FOCUS)
        style = DANGER if flow.problem else MUTED
        canvas.paragraph(flow.problem or flow.field.about, area.below(field.bottom + 1), style, "center")
        paint_menu_hints(canvas, flow.keys)

    def key_repeat(self, key: str) -> None:
        if key == "Backspace":
            self.key_down(key)
