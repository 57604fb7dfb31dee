"""The kinds of row on the settings page: stepped through values, or typed too."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from game.profile.profile import Profile
from game.ui.settings.numbers import read_number


class Option(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def about(self) -> str: ...

    def text(self, profile: Profile) -> str: ...

    def step(self, profile: Profile, step: int) -> None: ...


@runtime_checkable
class Typed(Option, Protocol):
    """An option whose value can be typed too."""

    def prompt(self, profile: Profile) -> str: ...

    def enter(self, profile: Profile, text: str) -> None:
        """Raises ValueError, with words for the player, and then changes nothing."""


def next_to(values: Sequence[Any], current: Any, step: int) -> Any:
    """It stops at the ends, and a value from the file need not be among them."""
    further = [value for value in values[::step] if (value > current if step > 0 else value < current)]
    return further[0] if further else current


class Stepped(NamedTuple):
    """A switch, unless it has `values`."""

    key: str
    label: str
    about: str
    values: Sequence[Any] = ()
    shown: Callable[[Any], str] = lambda on: "On" if on else "Off"

    def value(self, profile: Profile) -> Any:
        table, key = self.key.split(".")
        value = getattr(getattr(profile.settings, table), key)
        return getattr(getattr(profile.defaults, table), key) if value is None else value

    def text(self, profile: Profile) -> str:
        return self.shown(self.value(profile))

    def step(self, profile: Profile, step: int) -> None:
        table, key = self.key.split(".")
        value = self.value(profile)
        profile.change(table, key, next_to(self.values, value, step) if self.values else not value)


class Number(Stepped):
    """It can be typed too. A share is typed in percent."""

    def prompt(self, profile: Profile) -> str:
        return "In percent." if self.text(profile).endswith("%") else f"It is {self.text(profile)} now."

    def enter(self, profile: Profile, text: str) -> None:
        table, key = self.key.split(".")
        profile.change(table, key, read_number(profile, self.key, text, 100 if max(self.values) <= 1 else 1))
