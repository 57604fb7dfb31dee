"""The board beside the menu, on which the bot plays the chosen game."""

from typing import TYPE_CHECKING

from game.engine.match import Match
from game.loading.setup import Setup
from game.window.paint.canvas import Canvas
from game.window.paint.scene import BoardScene
from game.window.paint.style import Rect

if TYPE_CHECKING:
    from game.ui.demo import Demo


class DemoBoard:
    def __init__(self, room: Rect) -> None:
        self.scene: BoardScene | None = None
        self._room = room
        self._group = ""
        self._demo: Demo | None = None

    def advance(self, setup: Setup, seconds: float) -> None:
        """Without it, the board stands still."""
        from game.ui.demo import Demo  # after the first frame, which its imports would delay

        if not self._demo or self._demo.group != setup.group or self._demo.finished:
            self.close()
            self._demo = Demo(setup)
        if not self.scene or self.scene.match is not self._demo.match:
            self.scene, self._group = BoardScene(self._demo.match, self._room), setup.group
        self.scene.follow(self._demo.advance(seconds), seconds)

    def paint(self, canvas: Canvas, setup: Setup) -> None:
        if not self.scene or self._group != setup.group:
            self.scene, self._group = BoardScene(Match(setup.rules), self._room), setup.group
        self.scene.paint(canvas)

    def close(self) -> None:
        if self._demo:
            self._demo.close()
