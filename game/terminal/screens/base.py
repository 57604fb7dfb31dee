"""What the app asks of a screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.flows.screen import BaseScreen
from game.play.wording import first_key
from game.terminal.key_hints import usable
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import SMALLEST

if TYPE_CHECKING:
    from game.terminal.app import App

ARROWS = ("Left", "Right", "Up", "Down")


class Screen(BaseScreen):
    """By default, keys go to its menu."""

    app: "App"
    menu: Menu | None
    smallest = SMALLEST
    """The columns and rows that it needs."""

    @property
    def retreat(self) -> Callable[[], None] | None:
        """What Esc does while the terminal is too small. It must lose no play."""
        return None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key_for(self, action: str) -> str:
        """What is printed on the action's key; empty if it has none that works here."""
        return first_key(usable(self.bindings, self.app.reports_releases), action)

    def key_repeat(self, key: str) -> None:
        """A key is still held. Only a terminal that reports releases tells this from a press."""
        if key in ARROWS:
            self.key_down(key)
