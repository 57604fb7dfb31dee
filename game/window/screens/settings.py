"""The settings, beside a small board that shows the effect."""

from collections.abc import Callable

from components.events import Event
from game.ui.flows.settings import WINDOW_PAGES, SettingsFlow
from game.ui.menu import Dialog
from game.window.menu import Menu
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.scene import BoardScene
from game.window.paint.style import BODY, FOOTER, GAP, Rect
from game.window.paint.well import FRAME, FRAME_RADIUS
from game.window.screens.base import Host, Screen
from game.window.screens.overlay import Overlay

_TABS = Rect(40, 80, 1040, 42)
_ROWS = Rect(40, 132, 740, 496)
_BOARD = Rect(800 + FRAME, 132 + FRAME, 270, 378)
_TALLEST_ROW = 50


class SettingsScreen(Screen):
    flow: SettingsFlow
    page = (1120, 720)

    def __init__(self, app: Host, back: Callable[[], None] | None = None) -> None:
        super().__init__(app, SettingsFlow(app, self, WINDOW_PAGES, back))
        self.rows = Menu([])
        self._scene = BoardScene(self.flow.trial.match, _BOARD)
        self._overlay: Overlay | None = None
        self.flow.refresh()

    @property
    def takes_raw_keys(self) -> bool:
        return self.flow.is_trying or self.flow.awaits_key

    def show_dialog(self, dialog: Dialog | None) -> None:
        self._overlay = Overlay.of(dialog) if dialog else None
        self.menu = self._overlay.menu if self._overlay else self.rows
        self.bindings = self.app.profile.bindings()
        self._scene.forget_effects()

    def follow(self, events: list[Event], seconds: float) -> None:
        self.app.sounds.follow(events)
        self._scene.follow(events, seconds)

    def key_repeat(self, key: str) -> None:
        if not (self._overlay or self.flow.is_trying):
            super().key_repeat(key)

    def click(self, x: float, y: float) -> None:
        if self.flow.is_trying:
            self.flow.stop_trying()
        elif self._overlay and not self._overlay.menu.items:
            self.flow.refresh()
        elif _BOARD.contains(x, y) and not self._overlay:
            self.flow.try_out()
        else:
            super().click(x, y)

    def act(self, action: str | None) -> None:
        if not self._overlay:
            super().act(action)
            self.flow.refresh()

    def paint(self, canvas: Canvas) -> None:
        flow, rows, item, colors = self.flow, self.rows, self.rows.focused, canvas.colors
        heading(canvas, "Settings", _TABS.x)
        pitch = min(_TALLEST_ROW, _ROWS.height / (len(rows.items) - 1))
        rects = [_ROWS._replace(y=_ROWS.y + at * pitch, height=pitch * 0.88) for at in range(len(rows.items) - 1)]
        rows.paint_in(canvas, [_TABS, *rects], focused=not flow.is_trying)
        (well,) = self._scene.wells(canvas)
        self._scene.paint(canvas)
        hold = Rect(well.frame.x, well.frame.bottom + GAP, well.frame.width, 0)
        panels.paint_hold(canvas, hold._replace(height=panels.HOLD_HEIGHT), flow.trial.match.seats[0])
        keys = [("↑ ↓", "Choose"), *flow.keys, ("PgUp  PgDn", "Page"), ("Esc", "Back")]
        if flow.is_trying:
            canvas.box(well.frame, colors.accent, FRAME_RADIUS, outline=3)
            keys = [("Start" if self.app.inputs.by_pad else "Esc", "Back to the settings")]
        about = Rect(_ROWS.x + 2, _ROWS.bottom + 4, _TABS.width, 46)
        canvas.cached("about", item.about, lambda: paragraph(canvas, item.about, about, BODY, colors.muted))
        canvas.cached("hints", keys, lambda: hints(canvas, keys, canvas.page.center_x, FOOTER))
        if self._overlay:
            self._overlay.paint(canvas)
