"""The player's settings, over the shipped defaults."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from components.ruleset.overlay import overlay
from components.ruleset.timing import Handling
from components.schema import ANY_CASE, OFF, Header, Section
from game.base.folders import SHIPPED, user_config
from game.input.bindings import Keys, PadKeys, SeatKeys, doubled_keys
from game.loading.document import Document
from game.loading.find import entry_named
from game.loading.kinds import expect_kind
from game.loading.validate import validate

Statistic = Literal["pps", "apm", "app", "vs", "kpp", "finesse"]
_Pixels = Annotated[int, Field(ge=1, le=32_000)]


class Display(Section):
    """The window."""

    theme: Annotated[str, Field(min_length=1, max_length=1000)]
    """The theme's name or path."""
    fps: Annotated[int, Field(ge=20, le=1000)]
    """Frames drawn a second. The game's speed does not depend on it."""
    vsync: bool
    """Whether to wait for the screen's refresh: no tearing, a little more delay."""
    fullscreen: bool
    """Whether the game fills the screen."""
    size: Annotated[tuple[_Pixels, ...], Field(min_length=2, max_length=2, title="a pair [width, height]")]
    """The window's size, before the desktop's scaling. It shrinks to fit the screen."""
    patterns: bool
    """Whether each piece has a mark of its own, whatever the theme."""
    reduced_motion: bool
    """Whether flashes, sweeps, transitions and the menu's bot are off."""
    effects: Annotated[float, Field(ge=0, le=100)]
    """The strength of the theme's backdrop and effects, in percent."""
    statistics: Annotated[tuple[Annotated[Statistic, ANY_CASE], ...], Field(max_length=20)]
    """The rates that are shown beside the board."""
    ghost: bool
    """Whether your best run is played beside a game against the clock."""
    menu_bot: bool
    """Whether the bot plays behind the menu."""


class Sound(Section):
    """Sound effects and music."""

    mute: bool
    """Whether all sound is off."""
    volume: Annotated[float, Field(ge=0, le=100)]
    """Of the sound effects, in percent."""
    music: Annotated[float, Field(ge=0, le=100)]
    """The music's volume, in percent; 0 is off."""


class Interface(Section):
    """The key preset, and the unit of the settings page."""

    keys: Annotated[
        Annotated[str, Field(pattern=r"^[\w +-]{1,64}$", title="a key preset's name"), ANY_CASE] | None, OFF
    ] = None
    """The preset under your own bindings. Without it, the one that the ruleset suggests."""
    wait_unit: Annotated[Annotated[Literal["ms", "frames"], ANY_CASE] | None, OFF] = None
    """The unit in which the settings page steps and takes waits. Without it, frames if any of yours is in frames."""


class Gamepad(PadKeys):
    """The gamepad's buttons for each action, and its dead zone."""

    dead_zone: Annotated[float, Field(ge=0.05, le=0.95)]
    """The share of its travel for which a stick or trigger does nothing."""


class Replays(Section):
    """Recorded games."""

    keep: Annotated[int, Field(ge=1, le=1_000_000)]
    """How many of the latest are kept, besides those of best results and of games to continue."""


class Online(Section):
    """Play over a network."""

    name: Annotated[str, Field(min_length=1, max_length=20)]
    """What the others in a room see."""


class Settings(Header):
    """The player's own choices."""

    display: Display
    sound: Sound
    replays: Replays
    online: Online
    handling: Handling
    interface: Interface
    keys: Keys
    gamepad: Gamepad
    player1: SeatKeys
    player2: SeatKeys


def settings_path() -> Path:
    return entry_named(user_config(), "settings.toml")


def undo_path() -> Path:
    """What the last import of another game's settings changed."""
    return user_config() / "settings-before-import.json"


def load_settings(path: Path | None = None) -> Settings:
    """The defaults, with the file at `path` over them. Raises ConfigError."""
    return settings_in(Document.read(path) if path else None)


def settings_in(own: Document | None) -> Settings:
    """Raises ConfigError."""
    layers = [Document.read(SHIPPED / "settings.toml")]
    if own:
        layers.append(expect_kind(own, "settings"))
    data = overlay(layers[0].data, layers[-1].data)
    return validate(Settings, data, layers, doubled_keys)
