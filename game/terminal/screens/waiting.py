"""Screens that show a progress bar until something is ready."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.loading.problems import ConfigError
from game.replay.playback import Playback
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_bar, paint_menu_hints
from game.terminal.paint.style import MUTED, STRONG
from game.terminal.screens.base import Screen

if TYPE_CHECKING:
    from game.terminal.app import App

# The compiler reports no progress, so the bar closes half of what is left in this many seconds.
_HALF_TIME = {True: 9.0, False: 0.4}
_WORK_SECONDS_A_FRAME = 0.05
_STEPS_AT_A_TIME = 200


def _paint_progress(canvas: Canvas, title: str, done: float, note: str = "") -> None:
    area = page(canvas).inset(3, 1)
    canvas.text(title, area.center_x, area.center_y - 3, STRONG, "center")
    paint_bar(canvas, area.below(area.center_y - 1), done)
    canvas.paragraph(note, area.below(area.center_y + 1), MUTED, "center")
    paint_menu_hints(canvas, [("Esc", "Menu")])


class PreparingScreen(Screen):
    """Until the bot's search is loaded."""

    def __init__(self, app: "App", then: Callable[[], None]) -> None:
        super().__init__(app)
        self._then = then
        self._loader = app.search_loader

    def advance(self, seconds: float) -> None:
        if self._loader.ready:
            self._then()
        elif self._loader.error:
            self.app.profile.notify(f"The bot cannot be started: {self._loader.error}")
            self.back()

    def paint(self, canvas: Canvas) -> None:
        loader = self._loader
        note = "It is being compiled for this computer. That happens once, and takes about half a minute."
        done = 1 - 0.5 ** (loader.seconds / _HALF_TIME[loader.compiling])
        _paint_progress(canvas, "Preparing the bot", done, note if loader.compiling else "")


class LoadingScreen(Screen):
    """Until `load`, which plays some ticks of `playback`, has brought it to its end."""

    def __init__(self, app: "App", playback: Playback, load: Callable[[int], None], then: Callable[[], None]) -> None:
        super().__init__(app)
        self._playback, self._load, self._then = playback, load, then

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + _WORK_SECONDS_A_FRAME
        try:
            while not self._playback.finished and time.perf_counter() < deadline:
                self._load(_STEPS_AT_A_TIME)
        except ConfigError as error:
            self.app.profile.notify(str(error))
            self.back()
        else:
            if self._playback.finished:
                self._then()

    def paint(self, canvas: Canvas) -> None:
        _paint_progress(canvas, "Loading", self._playback.position / max(1, self._playback.length))
