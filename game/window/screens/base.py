"""What the window asks of a screen, and the one that shows a wait."""

from collections.abc import Mapping

from game.engine.view import FullView
from game.ui.flows.waiting import WaitingFlow
from game.ui.menu import Choice
from game.ui.shell import BaseScreen, Shell
from game.ui.staging import tension
from game.window.inputs import MENU_KEYS, Inputs
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import hints
from game.window.paint.prompts import CTRL
from game.window.paint.style import BODY, FOOTER, PAGE_HEIGHT, TITLE
from game.window.sounds import Sounds

_PAD_ACTIONS = {"Y": "review", "Back": "take_over"}


class Host(Shell):
    """What a screen can use of the window."""

    sounds: Sounds
    inputs: Inputs
    easel: Canvas


class Screen(BaseScreen):
    """By default, keys and the mouse go to its menu. Points are in the page's units."""

    app: Host
    menu: Menu | None
    page: tuple[float, float] = (860, PAGE_HEIGHT)
    people = 0
    """How many play on this screen."""
    wheel_keys = ("Up", "Down")
    """What the wheel presses where there is no menu."""
    has_way_back = True

    @property
    def takes_raw_keys(self) -> bool:
        """If not, a gamepad's buttons arrive as its `pad_keys`."""
        return self.in_play

    @property
    def followed(self) -> list[FullView]:
        """The seats to which the backdrop and the music answer."""
        return []

    @property
    def tension(self) -> float:
        """From 0 to 1."""
        return max(map(tension, self.followed), default=0)

    @property
    def pad_keys(self) -> Mapping[str, str]:
        """The key that each button stands for outside play. Over a game, the other buttons keep their bindings."""
        bound = {button: self.bindings.get(action) for button, action in _PAD_ACTIONS.items() if not self.people}
        return MENU_KEYS | {button: keys[0] for button, keys in bound.items() if keys}

    def key_down(self, key: str) -> None:
        """A pad's button may stand for a whole shortcut, such as Ctrl+C."""
        self.shortcut(key.removeprefix(CTRL)) if key.startswith(CTRL) else super().key_down(key)

    def tap(self, key: str) -> None:
        """The mouse stands in for a key."""
        self.key_down(key)
        self.key_up(key)

    def go_back(self) -> None:
        """The mouse's Esc, which pauses a game whatever Esc is bound to."""
        self.act("pause") if self.in_play else self.tap("Esc")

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
            self.app.profile.remember("display", "fullscreen", not self.app.profile.settings.display.fullscreen)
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

    def scroll(self, x: float, y: float, down: bool) -> None:
        """A notch of the wheel steps the choice under the pointer, or else moves through the list."""
        if not self.menu:
            if not self.takes_raw_keys:
                self.tap(self.wheel_keys[down])
        elif isinstance(self.menu.item_at(x, y), Choice):
            self.menu.hover(x, y)
            self.tap("Left" if down else "Right")
        else:
            self.menu.scroll(1 if down else -1)

    def unclick(self) -> None:
        """The mouse button came up."""


class WaitingScreen(Screen):
    flow: WaitingFlow

    def paint(self, canvas: Canvas) -> None:
        title, done, note = self.flow.progress
        bar, colors = canvas.page.centered(420, 8), canvas.colors
        canvas.text(title, bar.center_x, bar.y - 48, TITLE, colors.text, "center")
        canvas.box(bar, colors.raised, 4)
        canvas.box(bar._replace(width=max(8, bar.width * done)), colors.accent, 4)
        canvas.text(note, bar.center_x, bar.y + 44, BODY, colors.muted, "center")
        hints(canvas, [("Esc", "Cancel")], bar.center_x, FOOTER)
