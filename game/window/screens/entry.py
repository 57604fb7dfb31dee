"""Typing one line of text."""

from game.ui.flows.entry import EntryFlow
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, PAD, STRONG, Rect
from game.window.screens.base import Screen

_FIELD = Rect(130, 280, 600, 54)


class EntryScreen(Screen):
    flow: EntryFlow

    def paint(self, canvas: Canvas) -> None:
        flow, colors, room = self.flow, canvas.colors, _FIELD.width - 2 * PAD
        heading(canvas, flow.field.title, _FIELD.x)
        canvas.box(_FIELD, colors.raised, 9)
        canvas.box(_FIELD, colors.accent, 9, outline=2)
        text = flow.shown[-80:]
        while canvas.text_width(text, STRONG) > room:  # its end is where the player types
            text = text[1:]
        canvas.text(text, _FIELD.x + PAD, _FIELD.center_y, STRONG, colors.text)
        canvas.box(Rect(_FIELD.x + PAD + canvas.text_width(text, STRONG) + 2, _FIELD.y + 14, 2, 26), colors.text)
        below = Rect(_FIELD.x + 2, _FIELD.bottom + 14, _FIELD.width, 120)
        paragraph(
            canvas, flow.problem or flow.field.about, below, BODY, colors.danger if flow.problem else colors.muted
        )
        hints(canvas, flow.keys, canvas.page.center_x, FOOTER)
