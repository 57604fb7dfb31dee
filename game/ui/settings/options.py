"""The rows of the settings' pages, but for the handling's."""

from game.base.errors import ConfigError
from game.input.bindings import read_preset
from game.loading.find import installed
from game.profile.profile import Profile
from game.profile.settings import Statistic
from game.ui.settings.numbers import read_number
from game.ui.settings.option_kinds import Number, Option, Stepped
from game.ui.statistics import MEANINGS

_SIZES = ((960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
_SEAT_PRESETS = ("player1", "player2")


class _Theme:
    label, about = "Theme", "The colours of the screens and the pieces."

    def text(self, profile: Profile) -> str:
        return profile.theme.name

    def step(self, profile: Profile, step: int) -> None:
        profile.next_theme(step)


class _Statistic:
    def __init__(self, name: Statistic) -> None:
        title, meaning = MEANINGS[name]
        self._name, self.label, self.about = name, f"Show {title}", f"Beside the board. {meaning}"

    def text(self, profile: Profile) -> str:
        return "On" if self._name in profile.settings.display.statistics else "Off"

    def step(self, profile: Profile, step: int) -> None:
        chosen = {*profile.settings.display.statistics} ^ {self._name}
        profile.change("display", "statistics", tuple(name for name in MEANINGS if name in chosen))


class _Sound:
    label, about = "Sound", "All sound effects and music."

    def text(self, profile: Profile) -> str:
        return "Off" if profile.muted else "On"

    def step(self, profile: Profile, step: int) -> None:
        profile.toggle_mute()


class _Size(Stepped):
    def prompt(self, profile: Profile) -> str:
        return "Width and height, such as 1280x720."

    def enter(self, profile: Profile, text: str) -> None:
        sides = text.replace("x", " ").split()
        if len(sides) != 2:
            raise ValueError("Type a width and a height, such as 1280x720.")
        profile.change("display", "size", tuple(read_number(profile, self.key, side) for side in sides))


class _Preset:
    label, about = "Preset", "The keys under your own bindings. Automatic takes those that the ruleset suggests."

    def text(self, profile: Profile) -> str:
        if path := installed("keys").get(profile.preset or ""):
            try:
                return read_preset(path).name or path.stem
            except ConfigError:
                return f"{path.stem} (broken)"
        return profile.preset or "Automatic"

    def step(self, profile: Profile, step: int) -> None:
        names = [None, *(name for name in installed("keys") if name not in _SEAT_PRESETS)]
        at = names.index(profile.preset) if profile.preset in names else 0
        profile.change("interface", "keys", names[(at + step) % len(names)])


_REPLAYS_KEPT = Number(
    "replays.keep",
    "Replays kept",
    "The latest ones. Those of best results and of games to continue are always kept.",
    (10, 50, 100, 200, 500, 1000, 10_000, 1_000_000),
    "{:,}".format,
)
_GHOST = Stepped("display.ghost", "Race your best", "In a game against the clock, its ghost plays beside you.")
DISPLAY: list[Option] = [
    _Theme(),
    Stepped(
        "display.patterns",
        "Patterns",
        "A mark on each piece, to tell them apart without colour.",
        shown=lambda on: "Always" if on else "By theme",
    ),
    Stepped("display.reduced_motion", "Reduced motion", "No flashes, sweeps or transitions, and a still menu."),
    Number("display.effects", "Effects", "The backdrop and the animations.", range(0, 101, 10), "{:g}%".format),
    Stepped("display.menu_bot", "Bot behind the menu", "The bot plays the chosen game while you look at the menu."),
    Stepped("display.fullscreen", "Full screen", "The game fills the screen."),
    _Size("display.size", "Window size", "Or drag its edge.", _SIZES, lambda size: "{} × {}".format(*size)),
    Number(
        "display.fps",
        "Frames a second",
        "The game's speed does not depend on it.",
        (30, 60, 75, 90, 120, 144, 165, 240, 360),
        str,
    ),
    Stepped("display.vsync", "Vertical sync", "No tearing, and a little more delay."),
]
GENERAL: list[Option] = [
    _Sound(),
    Number("sound.volume", "Volume", "Of all sound effects.", range(0, 101, 5), "{:g}%".format),
    Number("sound.music", "Music", "Its own volume. At 0% it is off.", range(0, 101, 5), "{:g}%".format),
    _REPLAYS_KEPT,
    _GHOST,
    *map(_Statistic, MEANINGS),
]
IN_A_TERMINAL: list[Option] = [_Theme(), _REPLAYS_KEPT, _GHOST]
"""Those of the two lists above that mean anything there."""
KEYS: list[Option] = [_Preset()]
GAMEPAD: list[Option] = [
    Number(
        "gamepad.dead_zone",
        "Dead zone",
        "How far a stick or trigger moves before it counts.",
        [twentieths / 20 for twentieths in range(1, 20)],
        lambda share: f"{share * 100:g}%",
    )
]
