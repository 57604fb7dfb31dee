"""What the screens of every front end share: the way from a key to the flow, the menu or an action."""

from typing import TYPE_CHECKING

from game.flows.base import Flow
from game.flows.menu import BaseMenu
from game.loading.key_names import key_label
from game.loading.keys import Bindings

if TYPE_CHECKING:
    from game.flows.navigator import Navigator

_CTRL = {"LCtrl", "RCtrl"}


class BaseScreen:
    """A front end adds the painting, and extends any of these methods for what is its own."""

    in_play = False
    """Whether the player is busy with a game, so that notices should keep out of the way."""

    def __init__(self, app: "Navigator", flow: Flow | None = None, bindings: Bindings | None = None) -> None:
        self.app = app
        self.flow = flow or Flow(app)
        self.bindings = bindings or app.profile.bindings()
        self.menu: BaseMenu | None = None
        self._ctrl_held_back: str | None = None

    def advance(self, seconds: float) -> None:
        """Called once a frame, before it is painted."""
        self.flow.advance(seconds)

    def action_of(self, key: str) -> str | None:
        return next((action for action, keys in self.bindings.items() if key in keys), None)

    def key_down(self, key: str) -> None:
        """Where there are shortcuts, Ctrl's own action waits until it is clear that none is meant."""
        if key in _CTRL and self.flow.shortcuts:
            self._let_ctrl_act()
            self._ctrl_held_back = key
        elif not (_CTRL.intersection(self.app.held_keys) and self.shortcut(key_label(key))):
            self._let_ctrl_act()
            self._press(key)

    def shortcut(self, letter: str) -> bool:
        """Returns whether Ctrl does anything with that letter here."""
        if run := self.flow.shortcuts.get(letter):
            self._ctrl_held_back = None
            run()
        return bool(run)

    def _let_ctrl_act(self) -> None:
        key, self._ctrl_held_back = self._ctrl_held_back, None
        if key:
            self._press(key)

    def _press(self, key: str) -> None:
        action = self.action_of(key)
        if not (self.flow.key_down(key, action) or self.offer_to_menu(key)):
            self.flow.back() if key == "Esc" else self.act(action)

    def offer_to_menu(self, key: str) -> bool:
        """Returns whether the key was the menu's."""
        return bool(self.menu and self.menu.key(key))

    def act(self, action: str | None) -> None:
        """The flow's own actions, and those that work on every screen."""
        if self.flow.act(action):
            return
        if action == "theme":
            self.app.profile.next_theme()
        elif action == "quit":
            self.app.leave()

    def key_up(self, key: str) -> None:
        if key == self._ctrl_held_back:
            self._let_ctrl_act()
        self.flow.key_up(key)

    def interrupt(self, reason: str = "") -> None:
        self.flow.interrupt(reason)

    def close(self) -> None:
        self.flow.close()
