"""The keys that a terminal can report, and the codes that it sends for them."""

import contextlib
from collections.abc import Iterable

from game.input.bindings import Bindings
from game.input.key_names import KEY_NAMES, key_name

BY_FINAL_LETTER = {
    "A": "Up", "B": "Down", "C": "Right", "D": "Left", "E": "Num5", "H": "Home", "F": "End",
    "P": "F1", "Q": "F2", "S": "F4",
}  # fmt: skip
"""Of `ESC [ A` and the like. `ESC [ R` is no key, but a late report of the cursor's place."""

AFTER_ESC_O = BY_FINAL_LETTER | {"R": "F3", "M": "NumEnter"}

BEFORE_TILDE = {
    1: "Home", 2: "Insert", 3: "Delete", 4: "End", 5: "PageUp", 6: "PageDown", 7: "Home", 8: "End", 29: "Menu",
    57427: "Num5",
    **{code: f"F{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), start=1)},
}  # fmt: skip

MODIFIER_KEYS = {57441: "LShift", 57442: "LCtrl", 57443: "LAlt", 57447: "RShift", 57448: "RCtrl", 57449: "RAlt"}
"""Only the kitty protocol reports these."""

# The second run of digits is the keypad with Num Lock off.
_KEYPAD = (
    *"0123456789", "Decimal", "Divide", "Multiply", "Subtract", "Add", "Enter", "", "", *"46829371", "0", "Decimal", "5"
)  # fmt: skip
_BY_CODE = {
    8: "Backspace", 9: "Tab", 10: "Enter", 13: "Enter", 27: "Esc", 32: "Space", 127: "Backspace",
    57358: "CapsLock", 57362: "Pause", 57363: "Menu",
    **{code: f"Num{name}" for code, name in enumerate(_KEYPAD, start=57399) if name},
    **MODIFIER_KEYS,
}  # fmt: skip
# Russian, Ukrainian and Belarusian letters, and shifted marks, as the keys at their places on a US keyboard.
_PLACES = str.maketrans(
    'йцукенгшщзхъфывапролджэячсмитьбюёіїєў>?:"{}_+|~',
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'o./;'[]-=\\`",
)
# Each lies beside that player's turn keys.
_FOR_SHIFT = {"X": "LShift", "M": "RShift"}


def name_of_code(code: int) -> str | None:
    """For a character, or one of the kitty protocol's own codes."""
    with contextlib.suppress(ValueError, OverflowError):
        return _BY_CODE.get(code) or key_name(chr(code).lower().translate(_PLACES))
    return None


def stand_ins(seats: Iterable[Bindings]) -> dict[str, str]:
    """Free keys that act as the Shift keys, where an action has no other key: most terminals never report Shift."""
    bound = [keys for bindings in seats for keys in bindings.values()]
    return {
        key: shift for key, shift in _FOR_SHIFT.items() if (shift,) in bound and not any(key in keys for keys in bound)
    }


def usable(bindings: Bindings, reports_releases: bool, substitutes: dict[str, str] | None = None) -> Bindings:
    """The bindings that are worth showing. There is no sound to mute, and no gamepad."""
    swaps = {} if reports_releases else {shift: key for key, shift in (substitutes or {}).items()}
    works = set(KEY_NAMES)
    works -= set() if reports_releases else {*MODIFIER_KEYS.values(), "CapsLock"}
    return {
        action: tuple(swaps.get(key, key) for key in keys if key in works or key in swaps)
        for action, keys in bindings.items()
        if action != "mute"
    }
