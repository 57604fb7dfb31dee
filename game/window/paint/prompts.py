"""The keys that a screen hints at: where a click presses them, and what a gamepad calls them."""

from collections.abc import Mapping
from typing import NamedTuple

from game.input.key_names import KEY_NAMES, key_label
from game.input.pad import DIRECTIONS
from game.window.paint.style import Rect

_SHORT_NAMES = {"PgUp": "PageUp", "PgDn": "PageDown", "Del": "Delete"}
CTRL = "Ctrl+"


class Spot(NamedTuple):
    rect: Rect
    key: str
    """A key's name, or a shortcut such as Ctrl+V."""


class Prompts:
    def __init__(self) -> None:
        self.rows: dict[tuple[float, float], list[Spot]] = {}
        """By the middle of each row of hints. They outlast a frame, as a cached row is not painted again."""
        self.pad_keys: Mapping[str, str] | None = None
        """While a pad is in use, the key that each button stands for."""

    def spot_at(self, x: float, y: float) -> Spot | None:
        return next((spot for row in self.rows.values() for spot in row if spot.rect.contains(x, y)), None)

    def shown(self, label: str) -> str:
        """With a pad, its buttons for those keys, or nothing if it has none."""
        if self.pad_keys is None or ((keys := _keys_in(label)) and set(keys) <= set(DIRECTIONS)):
            return label
        buttons = {key: button for button, key in reversed(list(self.pad_keys.items()))}
        return "  ".join(buttons[key] for key in keys if key in buttons)


def spots_of(label: str, hint: Rect, cap_width: float) -> list[Spot]:
    """Each key has its share of the cap, and the last has the words too."""
    keys = _keys_in(label)
    if not keys:
        return []
    edges = [hint.x - 4, *(hint.x + cap_width * at / len(keys) for at in range(1, len(keys))), hint.right + 4]
    return [Spot(hint._replace(x=edges[at], width=edges[at + 1] - edges[at]), key) for at, key in enumerate(keys)]


def _keys_in(label: str) -> list[str]:
    if label.startswith(CTRL):
        return [label]
    names = {key_label(name): name for name in KEY_NAMES} | _SHORT_NAMES if label else {}
    return [names[label]] if label in names else [names[word] for word in label.split() if word in names]
