"""Handling and keys in words, to tell the player what has changed."""

from collections.abc import Mapping

from components.ruleset.timing import Handling
from game.input.bindings import Bindings

_UNITS = {"ms": "{:g} ms", "frames": "{:g} f", "factor": "×{:g}"}


def worded(handling: Handling, bindings: Bindings) -> dict[str, str]:
    """By title. A wait has one, whatever its unit."""
    words = {}
    for key, value in handling:
        name, _, unit = key.rpartition("_")
        if value is not None and unit in _UNITS:
            words[_title(name)] = (
                "instant" if name == "soft_drop" and not value else _UNITS[unit].format(value) if value else "0"
            )
        elif isinstance(value, bool | str):
            words[_title(key)] = value.replace("_", " ") if isinstance(value, str) else "on" if value else "off"
        elif value is not None:
            words[_title(key)] = f"{value:g}"
    return words | {
        f"Keys for {action.replace('_', ' ')}": " ".join(keys) or "none" for action, keys in bindings.items()
    }


def _title(key: str) -> str:
    title = " ".join(word.upper() if word in ("das", "arr") else word for word in key.split("_"))
    return title[0].upper() + title[1:]


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return [f"{name}: {before.get(name, 'none')} → {now}" for name, now in after.items() if now != before.get(name)]
