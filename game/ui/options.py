"""The settings that are chosen by stepping through values."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from game.base.errors import ConfigError
from game.input.bindings import read_preset
from game.loading.find import installed
from game.profile.profile import Profile

_SOFT_DROP_FACTORS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 60, 100)
_SIZES = ((960, 540), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
_REVERSALS: dict[object, str] = {"on_press": "On press", False: "Off", True: "Always"}
_SEAT_PRESETS = ("player1", "player2")


class Option(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def about(self) -> str: ...

    def text(self, profile: Profile) -> str: ...

    def step(self, profile: Profile, step: int) -> None: ...


def _next_to(values: Sequence[Any], current: Any, step: int) -> Any:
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
        profile.change(table, key, _next_to(self.values, value, step) if self.values else not value)


class _Theme:
    label, about = "Theme", "The colours of the screens and the pieces."

    def text(self, profile: Profile) -> str:
        return profile.theme.name

    def step(self, profile: Profile, step: int) -> None:
        profile.next_theme(step)


class _Sound:
    label, about = "Sound", "All sound effects."

    def text(self, profile: Profile) -> str:
        return "Off" if profile.muted else "On"

    def step(self, profile: Profile, step: int) -> None:
        profile.toggle_mute()


class _SoftDrop:
    label, about = "Soft drop", "How many times faster than gravity a held soft drop falls."

    def text(self, profile: Profile) -> str:
        row_time = profile.settings.handling.soft_drop_ms
        return (
            f"×{self._factor(profile):g}" if row_time is None else f"{row_time:g} ms a row" if row_time else "Instant"
        )

    def step(self, profile: Profile, step: int) -> None:
        instant = float("inf")
        current = instant if profile.settings.handling.soft_drop_ms == 0 else self._factor(profile)
        factor = _next_to((*_SOFT_DROP_FACTORS, instant), current, step)
        profile.change("handling", "soft_drop_ms", 0 if factor == instant else None)
        profile.change("handling", "soft_drop_factor", None if factor == instant else factor)

    def _factor(self, profile: Profile) -> float:
        return profile.settings.handling.soft_drop_factor or profile.defaults.handling.soft_drop_factor or 1


class _Reversal:
    label = "Reversal cancels DAS"
    about = "A change of direction, with both held, starts the wait again. On press: letting go does not."

    def text(self, profile: Profile) -> str:
        return _REVERSALS[profile.settings.handling.reversal_cancels_das]

    def step(self, profile: Profile, step: int) -> None:
        values = list(_REVERSALS)
        at = values.index(profile.settings.handling.reversal_cancels_das)
        profile.change("handling", "reversal_cancels_das", values[(at + step) % len(values)])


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


def _milliseconds(value: float) -> str:
    return f"{value:g} ms"


def _filter(value: float) -> str:
    return _milliseconds(value) if value else "Off"


def _frames_and_fives(most: int) -> list[int]:
    """Players know their handling in frames or in round milliseconds."""
    return sorted({*range(0, most + 1, 5), *(round(frame * 1000 / 60) for frame in range(most * 60 // 1000))})


DISPLAY: list[Option] = [
    _Theme(),
    Stepped(
        "display.patterns",
        "Patterns",
        "A mark on each piece, to tell them apart without colour.",
        shown=lambda on: "Always" if on else "By theme",
    ),
    Stepped("display.reduced_motion", "Reduced motion", "No flashes, sweeps or transitions, and a still menu."),
    Stepped("display.menu_bot", "Bot behind the menu", "The bot plays the chosen game while you look at the menu."),
    Stepped("display.fullscreen", "Full screen", "The game fills the screen."),
    Stepped("display.size", "Window size", "Or drag its edge.", _SIZES, lambda size: "{} × {}".format(*size)),
    Stepped(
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
    Stepped("sound.volume", "Volume", "Of all sound effects.", range(0, 101, 5), "{:g}%".format),
    Stepped(
        "replays.keep",
        "Replays kept",
        "The latest ones. Those of best results and of games to continue are always kept.",
        (10, 50, 100, 200, 500, 1000, 10_000, 1_000_000),
        "{:,}".format,
    ),
]
HANDLING: list[Option] = [
    Stepped(
        "handling.das_ms",
        "DAS",
        "How long a direction is held before it repeats.",
        _frames_and_fives(400),
        _milliseconds,
    ),
    Stepped(
        "handling.arr_ms",
        "ARR",
        "The time between repeats. At 0, a piece goes straight to the wall.",
        sorted({*range(10), *_frames_and_fives(150)}),
        _milliseconds,
    ),
    _SoftDrop(),
    Stepped(
        "handling.das_cut_ms",
        "DAS cut",
        "How long a held direction pauses after a turn or an entry. A held soft drop pauses at entry too.",
        _frames_and_fives(200),
        _filter,
    ),
    _Reversal(),
    Stepped("handling.entry_turn", "Turn at entry", "A turn that is held as a piece enters is applied first."),
    Stepped("handling.entry_hold", "Hold at entry", "Holding the hold key as a piece enters swaps it at once."),
    Stepped(
        "handling.turn_follows_hold",
        "Turn follows hold",
        "A turn pressed together with hold turns the incoming piece, whichever finger lands first.",
    ),
    Stepped(
        "handling.drop_guard_ms",
        "Drop guard",
        "How long hard drop is ignored after a piece locks by itself.",
        range(0, 501, 25),
        _filter,
    ),
    Stepped(
        "handling.drop_debounce_ms",
        "Hard-drop debounce",
        "If a worn key drops two pieces for one press, raise this until it stops.",
        range(0, 101, 10),
        _filter,
    ),
]
KEYS: list[Option] = [_Preset()]
GAMEPAD: list[Option] = [
    Stepped(
        "gamepad.dead_zone",
        "Dead zone",
        "How far a stick or trigger moves before it counts.",
        [twentieths / 20 for twentieths in range(1, 20)],
        "{:.0%}".format,
    )
]
