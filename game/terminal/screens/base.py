"""What the app asks of a screen."""

from typing import TYPE_CHECKING

from game.loading.keys import Bindings
from game.play.wording import first_key
from game.terminal.key_hints import usable
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import SMALLEST

if TYPE_CHECKING:
    from game.terminal.app import App

ARROWS = ("Left", "Right", "Up", "Down")


class Screen:
    """By default, keys go to its menu."""

    smallest = SMALLEST
    """The columns and rows that it needs."""
    in_play = False
    """Whether the player is busy with a game, so that notices must keep off it."""

    def __init__(self, app: "App", bindings: Bindings | None = None) -> None:
        self.app = app
        self.bindings = bindings or app.profile.bindings()
        self.menu: Menu | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Called once a frame, before it is painted."""

    def action_of(self, key: str) -> str | None:
        return next((action for action, keys in self.bindings.items() if key in keys), None)

    def key_for(self, action: str) -> str:
        """What is printed on the action's key; empty if it has none that works here."""
        return first_key(usable(self.bindings, self.app.reports_releases), action)

    def key_down(self, key: str) -> None:
        if not (self.menu and self.menu.key(key)):
            self.back() if key == "Esc" else self.act(self.action_of(key))

    def act(self, action: str | None) -> None:
        """The actions that work on every screen."""
        if action == "theme":
            self.app.profile.next_theme()
        elif action == "quit":
            self.app.leave()

    def key_repeat(self, key: str) -> None:
        """A key is still held. Only a terminal that reports releases tells this from a press."""
        if key in ARROWS:
            self.key_down(key)

    def key_up(self, key: str) -> None:
        """Follows a tap at once."""

    def back(self) -> None:
        """Esc was pressed."""
        self.app.show_home()

    def interrupt(self) -> None:
        """The focus is lost, the terminal is too small, or the program is being suspended."""

    def close(self) -> None:
        """The screen is being left, or the program is ending."""
