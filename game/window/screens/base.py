"""What the window asks of a screen."""

from typing import TYPE_CHECKING

from game.loading.keys import Bindings
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.style import PAGE_HEIGHT

if TYPE_CHECKING:
    from game.window.app import App


class Screen:
    """By default, keys and the mouse go to its menu. Points are in the page's units."""

    page: tuple[float, float] = (860, PAGE_HEIGHT)
    in_play = False
    """Whether the player is busy with a game, so that notices should not linger."""
    people = 0
    """How many play on this screen."""

    def __init__(self, app: "App", bindings: Bindings | None = None) -> None:
        self.app = app
        self.bindings = bindings or app.profile.bindings()
        self.menu: Menu | None = None

    @property
    def takes_raw_keys(self) -> bool:
        """If not, a gamepad's buttons arrive as the arrows, Enter and Esc."""
        return self.in_play

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Called once a frame, before it is painted."""

    def action_of(self, key: str) -> str | None:
        return next((action for action, keys in self.bindings.items() if key in keys), None)

    def key_down(self, key: str) -> None:
        if self.menu and self.menu.key(key):
            self.app.sounds.play("menu")
        elif key == "Esc":
            self.back()
        else:
            self.act(self.action_of(key))

    def act(self, action: str | None) -> None:
        """The actions that work on every screen."""
        if action == "mute":
            self.app.profile.toggle_mute()
        elif action == "theme":
            self.app.profile.next_theme()
        elif action == "fullscreen":
            self.app.profile.remember("display", "fullscreen", not self.app.fullscreen)
        elif action == "quit":
            self.app.leave()

    def key_repeat(self, key: str) -> None:
        """An arrow key is still held."""
        if self.menu:
            self.menu.key(key)

    def key_up(self, key: str) -> None:
        """Also called for every held key when the focus is lost."""

    def back(self) -> None:
        """Esc was pressed."""
        self.app.show_home()

    def hover(self, x: float, y: float) -> None:
        if self.menu:
            self.menu.hover(x, y)

    def click(self, x: float, y: float) -> None:
        if self.menu:
            self.menu.click(x, y)

    def unclick(self) -> None:
        """The mouse button came up."""

    def interrupt(self, reason: str = "") -> None:
        """The player cannot play just now: another window has the keyboard, or for the given reason."""

    def close(self) -> None:
        """The screen is being left, or the program is ending."""
