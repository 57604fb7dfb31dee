"""Typing one line of text, with keys on the screen for a gamepad or a mouse."""

from collections.abc import Callable, Mapping
from functools import partial

from game.ui.flows.entry import EntryFlow
from game.ui.menu import Action
from game.window.grid_menu import GridMenu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, PAD, STRONG, Rect
from game.window.paint.tiles import paint_button
from game.window.screens.base import Host, Screen

_FIELD = Rect(100, 130, 660, 54)
_KEYS = Rect(100, 350, 666, 290)
_LOWER = ("1234567890-_", "qwertyuiop:/", "asdfghjkl.~\\", "zxcvbnm,@[]=")
_UPPER = ("!?#$%^&*()+'", "QWERTYUIOP:/", "ASDFGHJKL.;|", 'ZXCVBNM"<>{}')
# What a pad's A and Y stand for here. Enter ends the typing, so it cannot press a key on the screen.
_PRESS, _SHIFT = "Insert", "Menu"


class EntryScreen(Screen):
    flow: EntryFlow
    menu: GridMenu

    def __init__(self, app: Host, flow: EntryFlow) -> None:
        super().__init__(app, flow)
        self.menu = GridMenu([])
        self._shifted = True
        self._pointed = False
        self._shift()

    @property
    def pad_keys(self) -> Mapping[str, str]:
        return {**super().pad_keys, "A": _PRESS, "X": "Backspace", "Y": _SHIFT, "Back": "Delete"}

    def _shift(self) -> None:
        self._shifted = not self._shifted
        lines = [
            [Action(mark, partial(self.flow.paste, mark)) for mark in marks]
            for marks in (_UPPER if self._shifted else _LOWER)
        ]
        last: dict[str, Callable[[], None]] = {
            "Shift": self._shift,
            "Space": partial(self.flow.paste, " "),
            "Erase": partial(self.tap, "Backspace"),
            "Clear": partial(self.tap, "Delete"),
            "Paste": self.flow.shortcuts["V"],
            "Done": partial(self.tap, "Enter"),
        }
        lines.append([Action(label, run) for label, run in last.items()])
        height = _KEYS.height / len(lines)
        self.menu.refill([key for line in lines for key in line])
        self.menu.lay_out(
            [
                Rect(
                    _KEYS.x + x * _KEYS.width / len(line), _KEYS.y + y * height, _KEYS.width / len(line) - 6, height - 6
                )
                for y, line in enumerate(lines)
                for x in range(len(line))
            ]
        )

    def key_down(self, key: str) -> None:
        if key == _SHIFT:
            self._shift()
        elif key == _PRESS:
            self.offer_to_menu("Enter")
        elif key in ("Left", "Right", "Up", "Down"):
            self.offer_to_menu(key)
        else:
            super().key_down(key)

    def hover(self, x: float, y: float) -> None:
        self._pointed = self.menu.hover(x, y)

    def paint(self, canvas: Canvas) -> None:
        flow, by_pad = self.flow, self.app.inputs.by_pad
        canvas.cached("field", (flow.shown, flow.problem), lambda: self._paint_field(canvas))
        for at, key in enumerate(self.menu.items):
            rect, lit = self.menu.rect_of(at), at == self.menu.focus and (by_pad or self._pointed)
            canvas.cached(at, (key.label, lit), partial(paint_button, canvas, rect, lit, key.label))
        keys = [(_PRESS, "Type"), ("Backspace", "Erase"), (_SHIFT, "Shift"), ("Enter", "Done"), ("Esc", "Back")]
        canvas.cached(
            "hints", by_pad, lambda: hints(canvas, keys if by_pad else flow.keys, canvas.page.center_x, FOOTER)
        )

    def _paint_field(self, canvas: Canvas) -> None:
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
