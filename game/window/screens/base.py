"""What the window asks of a screen."""

from typing import TYPE_CHECKING

from game.flows.screen import BaseScreen
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.style import PAGE_HEIGHT

if TYPE_CHECKING:
    from game.window.app import App


class Screen(BaseScreen):
    """By default, keys and the mouse go to its menu. Points are in the page's units."""

    app: "App"
    menu: Menu | None
    page: tuple[float, float] = (860, PAGE_HEIGHT)
    people = 0
    """How many play on this screen."""

    @property
    def takes_raw_keys(self) -> bool:
        """If not, a gamepad's buttons arrive as the arrows, Enter and Esc."""
        return self.in_play

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def offer_to_menu(self, key: str) -> bool:
        if taken := super().offer_to_menu(key):
            self.app.sounds.play("menu")
        return taken

    def act(self, action: str | None) -> None:
        if action == "mute":
            self.app.profile.toggle_mute()
        elif action == "fullscreen":
            self.app.profile.remember("display", "fullscreen", not self.app.fullscreen)
        else:
            super().act(action)

    def key_repeat(self, key: str) -> None:
        """An arrow key is still held."""
        if self.menu:
            self.menu.key(key)

    def hover(self, x: float, y: float) -> None:
        if self.menu:
            self.menu.hover(x, y)

    def click(self, x: float, y: float) -> None:
        if self.menu:
            self.menu.click(x, y)

    def unclick(self) -> None:
        """The mouse button came up."""
