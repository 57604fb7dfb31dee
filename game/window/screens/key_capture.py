"""Waiting for the key that an action is to have."""

from collections.abc import Callable

from game.input.key_names import key_label
from game.input.pad import pad_button
from game.profile.profile import Profile
from game.ui.menu import Action
from game.ui.rebinding import Owner, bind, rival_for
from game.window.inputs import menu_key
from game.window.menu import Menu
from game.window.paint.style import BODY, STRONG
from game.window.screens.overlay import Line, Overlay

# On a pad every button can be bound, so none can be the way out.
_PAD_SECONDS = 5


class KeyCapture:
    def __init__(self, profile: Profile, owner: Owner, slot: int, done: Callable[[], None]) -> None:
        self._profile, self._owner, self._slot, self._done = profile, owner, slot, done
        self._for_pad = owner.table == "gamepad"
        self._waited = 0.0
        ask = "Press a button on the gamepad." if self._for_pad else "Press a key."
        way_out = f"Esc, or {_PAD_SECONDS} seconds, cancels." if self._for_pad else "Esc cancels."
        self.overlay = Overlay(owner.title, [Line(ask, STRONG, "text"), Line(way_out, BODY)], Menu([]))

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._for_pad and self._waited > _PAD_SECONDS and not self.overlay.menu.items:
            self._done()

    def key_down(self, key: str) -> None:
        button, menu = pad_button(key), self.overlay.menu
        if not menu.items and key != "Esc" and bool(button) == self._for_pad:
            self._offer(button or key, key_label(key))
        elif menu_key(key) == "Esc":
            self._done()
        elif menu.items:
            menu.key(menu_key(key))

    def _offer(self, name: str, label: str) -> None:
        def take() -> None:
            bind(self._profile, self._owner, self._slot, name)
            self._done()

        if rival := rival_for(self._profile, self._owner, name):
            choices = Menu([Action(f"Use it for {self._owner.title}", take), Action("Cancel", self._done, "Esc")])
            self.overlay = Overlay(
                f"{label} is taken", [Line(f"It is bound to {rival.title}.", BODY, "danger")], choices
            )
        else:
            take()
