"""The set-up: its rows, the keys as they stand, and a board to try them on."""

from typing import TYPE_CHECKING

from components.commands import Button
from components.events import Event
from game.input.bindings import with_pad
from game.input.key_names import key_label
from game.ui.wording import ACTION_TITLES
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.emblems import paint_logo
from game.window.paint.parts import cap_width, card, heading, hints, key_cap, paragraph
from game.window.paint.scene import BoardScene
from game.window.paint.style import BODY, FOOTER, HEADER, PAD, Rect
from game.window.paint.well import FRAME_RADIUS
from game.window.screens.base import Host, Screen

if TYPE_CHECKING:
    from game.ui.flows.welcome import WelcomeFlow

_ROWS = Rect(40, 96, 450, 510)
_KEYS = Rect(514, 96, 260, 504)
_BOARD = Rect(803, 101, 353, 494)
_ABOUT = Rect(42, 614, 1116, 50)


class WelcomeScreen(Screen):
    flow: "WelcomeFlow"
    menu: Menu
    page = (1200, 720)

    def __init__(self, app: Host, flow: "WelcomeFlow") -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus
        self._scene = BoardScene(flow.trial.match, _BOARD)
        flow.follow = self._follow

    @property
    def takes_raw_keys(self) -> bool:
        return self.flow.is_trying or bool(self.flow.asked)

    def _follow(self, events: list[Event], seconds: float) -> None:
        self.app.sounds.follow(events)
        self._scene.follow(events, seconds)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if not self.flow.is_trying:
            self._scene.follow([], seconds)  # so that the last effects play out

    def key_repeat(self, key: str) -> None:
        if not self.takes_raw_keys:
            super().key_repeat(key)

    def hover(self, x: float, y: float) -> None:
        if not self.takes_raw_keys:
            super().hover(x, y)

    def click(self, x: float, y: float) -> None:
        if self.takes_raw_keys:
            self.flow.stop()
        elif _BOARD.contains(x, y):
            self.flow.try_out()
        else:
            super().click(x, y)

    def paint(self, canvas: Canvas) -> None:
        flow, colors, count, by_pad = self.flow, canvas.colors, len(self.menu.items), self.app.inputs.by_pad
        canvas.cached("title", None, lambda: self._paint_title(canvas))
        pitch = _ROWS.height / count
        rects = [_ROWS._replace(y=_ROWS.y + at * pitch, height=pitch - 6) for at in range(count)]
        self.menu.paint_in(canvas, rects, focused=not self.takes_raw_keys)
        canvas.cached("keys", (self.app.profile.settings, flow.asked, by_pad), lambda: self._paint_keys(canvas))
        self._scene.paint(canvas)
        if flow.is_trying:
            canvas.box(self._scene.wells(canvas)[0].frame, colors.accent, FRAME_RADIUS, outline=3)
        about, color = (flow.question, colors.accent) if flow.asked else (self.menu.focused.about, colors.muted)
        canvas.cached("about", about, lambda: paragraph(canvas, about, _ABOUT, BODY, color))
        keys = [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Select"), ("Esc", "Skip" if flow.is_first else "Back")]
        keys = [("Start" if by_pad else "Esc", "Stop")] if self.takes_raw_keys else keys
        canvas.cached("hints", keys, lambda: hints(canvas, keys, canvas.page.center_x, FOOTER))

    def _paint_title(self, canvas: Canvas) -> None:
        heading(canvas, self.flow.title, _ROWS.x)
        paint_logo(canvas, _BOARD.right + 5 - 43 * canvas.snap(7), HEADER - 17, 7)

    def _paint_keys(self, canvas: Canvas) -> None:
        profile, colors, by_pad = self.app.profile, canvas.colors, self.app.inputs.by_pad
        bindings = with_pad({}, profile.pad_bindings(), 0) if by_pad else profile.bindings()
        card(canvas, _KEYS, "Your buttons" if by_pad else "Your keys")
        pitch = (_KEYS.height - 50) / len(Button)
        for at, action in enumerate(Button):
            row, asked = (
                Rect(_KEYS.x + 6, _KEYS.y + 42 + at * pitch, _KEYS.width - 12, pitch),
                action == self.flow.asked,
            )
            if asked:
                canvas.box(row.inset(0, 4), colors.accent, 9)
            color = colors.on_accent if asked else colors.text
            canvas.text(ACTION_TITLES[action], row.x + PAD - 6, row.center_y, BODY, color)
            right = row.right - PAD + 6
            for label in ["Press a key"] if asked else map(key_label, bindings.get(action, ())):
                if (left := right - cap_width(canvas, label)) > row.x + 96:
                    key_cap(canvas, label, left, row.center_y)
                    right = left - 5
