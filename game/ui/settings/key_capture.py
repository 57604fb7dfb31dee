"""Waiting for the key that an action is to have."""

from collections.abc import Callable

from game.input.key_names import key_label
from game.input.pad import pad_button
from game.profile.profile import Profile
from game.ui.menu import Action, Dialog, Tone
from game.ui.settings.rebinding import Owner, bind, rival_for

# On a pad every button can be bound, so none can be the way out.
_PAD_SECONDS = 5


class KeyCapture:
    """If the key is taken, its dialog gains rows, and the keys are then that menu's."""

    def __init__(self, profile: Profile, owner: Owner, slot: int, done: Callable[[], None]) -> None:
        self._profile, self._owner, self._slot, self._done = profile, owner, slot, done
        self._for_pad = owner.table == "gamepad"
        self._waited = 0.0
        ask = "Press a button on the gamepad." if self._for_pad else "Press a key."
        way_out = f"Esc, or {_PAD_SECONDS} seconds, cancels." if self._for_pad else "Esc cancels."
        self.dialog = Dialog(owner.title, [], [(ask, Tone.PLAIN), (way_out, Tone.QUIET)])

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._for_pad and self._waited > _PAD_SECONDS and not self.dialog.rows:
            self._done()

    def key_down(self, key: str) -> None:
        button = pad_button(key)
        if key != "Esc" and bool(button) == self._for_pad:
            self._offer(button or key, key_label(key))
        elif key == "Esc" or button == "B":
            self._done()

    def _offer(self, name: str, label: str) -> None:
        def take() -> None:
            bind(self._profile, self._owner, self._slot, name)
            self._done()

        if rival := rival_for(self._profile, self._owner, name):
            rows = [Action(f"Use it for {self._owner.title}", take), Action("Cancel", self._done, "Esc")]
            self.dialog = Dialog(f"{label} is taken", rows, [(f"It is bound to {rival.title}.", Tone.DANGER)])
        else:
            take()
