"""Which of the bound keys a terminal can report."""

from collections.abc import Iterable

from game.loading.key_names import KEY_NAMES
from game.loading.keys import Bindings
from game.terminal.key_codes import MODIFIER_KEYS

# Each lies beside that player's turn keys.
_FOR_SHIFT = {"X": "LShift", "M": "RShift"}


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
