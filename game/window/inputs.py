"""Hands the keyboard's and the gamepads' presses to the current screen, and repeats a held arrow."""

from collections.abc import Callable, Mapping
from typing import Protocol

from game.input.pad import DIRECTIONS, pad_button
from game.window.gamepads import Gamepads

_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.08
MENU_KEYS = {
    **{prefix + way: way for way in DIRECTIONS for prefix in ("", "Stick")},
    "A": "Enter",
    "Start": "Enter",
    "B": "Esc",
    "X": "Delete",
    "LB": "PageUp",
    "RB": "PageDown",
}


class KeyTaker(Protocol):
    people: int

    @property
    def takes_raw_keys(self) -> bool: ...
    @property
    def pad_keys(self) -> Mapping[str, str]: ...
    def key_down(self, key: str) -> None: ...
    def key_repeat(self, key: str) -> None: ...
    def key_up(self, key: str) -> None: ...
    def interrupt(self, reason: str = "") -> None: ...


class Inputs:
    def __init__(self, screen: Callable[[], KeyTaker | None], dead_zone: Callable[[], float]) -> None:
        self.held: list[str] = []
        self.by_pad = False
        """Whether the latest press was a gamepad's."""
        self.focused = True
        self.gamepads = Gamepads(self, dead_zone)
        self._screen = screen
        self._repeat: tuple[str, float] | None = None

    @property
    def people(self) -> int:
        screen = self._screen()
        return screen.people if screen else 0

    def key_down(self, key: str) -> None:
        screen, by_pad = self._screen(), bool(pad_button(key))
        # A pad is heard whichever window has the focus.
        if screen and key not in self.held and (self.focused or not by_pad):
            self.held.append(key)
            self.by_pad = by_pad
            menu_key = screen.pad_keys.get(pad_button(key) or "", key) if by_pad else key
            self._repeat = (menu_key, _REPEAT_AFTER) if menu_key in DIRECTIONS else None
            screen.key_down(key if screen.takes_raw_keys else menu_key)

    def key_up(self, key: str) -> None:
        if key in self.held:
            self.held.remove(key)
            self.stop_repeating()
            if screen := self._screen():
                screen.key_up(key)

    def pad_unplugged(self) -> None:
        if screen := self._screen():
            screen.interrupt("A gamepad was unplugged.")

    def release_keyboard(self) -> None:
        for key in [key for key in self.held if not pad_button(key)]:
            self.key_up(key)

    def lose_focus(self) -> None:
        for key in list(self.held):
            self.key_up(key)
        self.focused = False

    def stop_repeating(self) -> None:
        self._repeat = None

    def advance(self, seconds: float) -> None:
        self.gamepads.settle()
        # Not in `lose_focus`: X11 also reports a loss just before it gives this window the focus.
        if not self.focused and (screen := self._screen()):
            screen.interrupt()
        if self._repeat and (screen := self._screen()):
            key, wait = self._repeat
            self._repeat = (key, wait - seconds if wait > seconds else _REPEAT_EVERY)
            if wait <= seconds:
                screen.key_repeat(key)
