"""Shown until the bot's search is ready."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints
from game.window.paint.style import BODY, TITLE
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

# The compiler reports no progress, so the bar closes half of what is left in this many seconds.
_HALF_TIME = {True: 9.0, False: 0.4}


class PreparingScreen(Screen):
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

    def back(self) -> None:
        self.app.show_home()

    def paint(self, canvas: Canvas) -> None:
        bar, colors, loader = canvas.page.centered(420, 8), canvas.colors, self._loader
        canvas.text("Preparing the bot", bar.center_x, bar.y - 48, TITLE, colors.text, "center")
        canvas.box(bar, colors.raised, 4)
        done = 1 - 0.5 ** (loader.seconds / _HALF_TIME[loader.compiling])
        canvas.box(bar._replace(width=max(8, bar.width * done)), colors.accent, 4)
        if loader.compiling:
            note = "It is being compiled for this computer. That happens once, and takes about half a minute."
            canvas.text(note, bar.center_x, bar.y + 44, BODY, colors.muted, "center")
        hints(canvas, [("Esc", "Menu")], bar.center_x, 682)
