"""What a screen asks of its flow."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.flows.navigator import Navigator


class Flow:
    """The behaviour of one screen. This one has none, but that Esc leads to the menu."""

    def __init__(self, app: "Navigator") -> None:
        self.app = app

    @property
    def outlasts_replay(self) -> bool:
        """Whether leaving a replay that was opened from here returns here."""
        return False

    @property
    def shortcuts(self) -> Mapping[str, Callable[[], None]]:
        """What Ctrl does with each letter."""
        return {}

    def advance(self, seconds: float) -> None:
        """Called once a frame."""

    def key_down(self, key: str, action: str | None) -> bool:
        """Sees a key, and the action bound to it, before the menu does. Returns whether it took the key."""
        return False

    def act(self, action: str | None) -> bool:
        """Returns whether the action was its own."""
        return False

    def key_up(self, key: str) -> None:
        """Also called for every held key when the focus is lost."""

    def back(self) -> None:
        """Esc was pressed."""
        self.app.show_home()

    def interrupt(self, reason: str = "") -> None:
        """The player cannot play just now."""

    def close(self) -> None:
        """The screen is being left, or the program is ending."""
