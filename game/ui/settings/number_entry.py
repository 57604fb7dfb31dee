"""Typing a setting's value."""

from collections.abc import Callable

from game.input.key_names import key_label
from game.profile.profile import Profile
from game.ui.menu import Dialog, Tone
from game.ui.settings.option_kinds import Typed

_LONGEST = 12
_MARKS = {"Period": ".", "Comma": ".", "NumDecimal": ".", "Space": " ", "NumMultiply": "x", "NumSubtract": "-"}


def character_of(key: str) -> str:
    """What a key types, or nothing. A comma is a decimal point."""
    label = key_label(key).lower().replace(",", ".")
    if key.removeprefix("Num").isdigit():
        return key[-1]
    return _MARKS.get(key) or (label if len(label) == 1 and label.isascii() else "")


class NumberEntry:
    def __init__(self, profile: Profile, option: Typed, done: Callable[[], None]) -> None:
        self._profile, self._option, self._done = profile, option, done
        self._text = self._problem = ""

    @property
    def dialog(self) -> Dialog:
        note = (self._problem, Tone.DANGER) if self._problem else (self._option.prompt(self._profile), Tone.PLAIN)
        lines = [(self._text + "_", Tone.SCORE), note, ("Enter sets it. Esc cancels.", Tone.QUIET)]
        return Dialog(self._option.label, [], lines)

    def advance(self, seconds: float) -> None:
        """It waits as long as the player likes."""

    def key_down(self, key: str) -> None:
        self._problem = ""
        if key == "Esc":
            self._done()
        elif key in ("Enter", "NumEnter"):
            self._submit()
        elif key in ("Backspace", "Delete"):
            self._text = self._text[:-1] if key == "Backspace" else ""
        else:
            self._text = (self._text + character_of(key))[:_LONGEST]

    def _submit(self) -> None:
        try:
            self._option.enter(self._profile, self._text.strip())
        except ValueError as error:
            self._problem = str(error)
        else:
            self._done()
