"""The player's settings, over the shipped defaults."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field

from components.ruleset.timing import Handling
from components.schema import Header, Section
from game.folders import SHIPPED, user_config
from game.loading.document import Document, merge
from game.loading.find import entry_named
from game.loading.keys import Keys, SeatKeys, doubled_keys
from game.loading.kinds import expect_kind
from game.loading.validate import Fault, validate


class Display(Section):
    """The window."""

    theme: Annotated[str, Field(min_length=1, max_length=1000)]
    """The theme's name or path."""
    fps: Annotated[int, Field(ge=20, le=1000)]
    """Frames drawn a second. The game's speed does not depend on it."""
    vsync: bool
    """Whether to wait for the screen's refresh: no tearing, a little more delay."""


class Sound(Section):
    """Sound effects."""

    mute: bool
    """Whether all sound is off."""


class Replays(Section):
    """Recorded games."""

    keep: Annotated[int, Field(ge=1, le=1_000_000)]
    """How many of the latest are kept, besides those of best results and of games to continue."""


class Settings(Header):
    """The player's own choices."""

    display: Display
    sound: Sound
    replays: Replays
    handling: Handling
    keys: Keys
    player1: SeatKeys
    player2: SeatKeys


def settings_path() -> Path:
    return entry_named(user_config(), "settings.toml")


def load_settings(path: Path | None = None) -> Settings:
    """The defaults, with the file at `path` over them. Raises ConfigError."""
    layers = [Document.read(SHIPPED / "settings.toml")]
    if path:
        layers.append(expect_kind(Document.read(path), "settings"))
    data = merge(layers[0].data, layers[-1].data)
    return validate(Settings, data, layers, _doubled_keys)


def _doubled_keys(settings: Settings) -> Iterator[Fault]:
    for table in ("keys", "player1", "player2"):
        yield from doubled_keys(getattr(settings, table), table)
