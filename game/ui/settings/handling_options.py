"""The rows of the settings' handling page, whose waits are in frames or in milliseconds."""

from collections.abc import Sequence
from math import inf
from string import ascii_lowercase
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.profile.profile import Profile
from game.ui.settings.numbers import read_number, tidy_number
from game.ui.settings.option_kinds import Number, Option, Stepped, next_to

_SOFT_DROP_FACTORS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 60, 100)
_REVERSALS: dict[object, str] = {"on_press": "On press", False: "Off", True: "Always"}
_PER_FRAME = {"frames": 1, "ms": 1000 / TICKS_PER_SECOND}


def _wait_unit(profile: Profile) -> str:
    in_frames = any(key.endswith("_frames") and value is not None for key, value in profile.settings.handling)
    return profile.settings.interface.wait_unit or ("frames" if in_frames else "ms")


class _Unit:
    label, about = "Waits in", "The unit in which the waits below are stepped and typed. A frame is 1/60 of a second."

    def text(self, profile: Profile) -> str:
        return "Frames" if _wait_unit(profile) == "frames" else "Milliseconds"

    def step(self, profile: Profile, step: int) -> None:
        profile.change("interface", "wait_unit", "ms" if _wait_unit(profile) == "frames" else "frames")


class _Wait(NamedTuple):
    """It is kept in the unit in which it was last set, so that a change of unit rounds nothing."""

    name: str
    label: str
    about: str
    milliseconds: Sequence[int]
    """Its steps. Those in frames go as far."""
    can_be_off: bool = False
    tenths_a_step: int = 1

    def text(self, profile: Profile) -> str:
        frames, ms = self._value(profile, "frames"), self._value(profile, "ms")
        both = [f"{round(frames, 2):g} f", f"{round(ms, 1):g} ms"]
        return (
            "Off" if self.can_be_off and not ms else " · ".join(both if _wait_unit(profile) == "frames" else both[::-1])
        )

    def step(self, profile: Profile, step: int) -> None:
        unit, most = _wait_unit(profile), round(self.milliseconds[-1] * 10 / _PER_FRAME["ms"])
        frames = [tenths / 10 for tenths in range(0, most + 1, self.tenths_a_step)]
        value = next_to(frames if unit == "frames" else self.milliseconds, self._value(profile, unit), step)
        self._set(profile, unit, tidy_number(value))

    def prompt(self, profile: Profile) -> str:
        if _wait_unit(profile) == "frames":
            return "In frames, or with its unit: 120ms."
        return "In milliseconds, or in frames: 7.2f."

    def enter(self, profile: Profile, text: str) -> None:
        number = text.rstrip(ascii_lowercase)
        unit = {"": _wait_unit(profile), "f": "frames"}.get(written := text[len(number) :], written)
        if unit not in _PER_FRAME:
            raise ValueError("The unit must be f or ms.")
        self._set(profile, unit, read_number(profile, f"handling.{self.name}_{unit}", number.strip()))

    def _value(self, profile: Profile, unit: str) -> float:
        """Rounded, so that 33.333 ms is not a step short of 2 frames."""
        in_frames = (
            value / per_frame
            for handling in (profile.settings.handling, profile.defaults.handling)
            for each, per_frame in _PER_FRAME.items()
            if (value := getattr(handling, f"{self.name}_{each}")) is not None
        )
        return float(round(next(in_frames) * _PER_FRAME[unit], 3))

    def _set(self, profile: Profile, unit: str, value: float) -> None:
        shown_in = _wait_unit(profile)
        profile.change("handling", f"{self.name}_{unit}", value)
        if _wait_unit(profile) != shown_in:
            profile.change("interface", "wait_unit", shown_in)


class _SoftDrop:
    label, about = "Soft drop", "How many times faster than gravity a held soft drop falls."

    def text(self, profile: Profile) -> str:
        handling = profile.settings.handling
        if self._factor(profile) == inf:
            return "Instant"
        if handling.soft_drop_frames:
            return f"{handling.soft_drop_frames:g} f a row"
        return f"{handling.soft_drop_ms:g} ms a row" if handling.soft_drop_ms else f"×{self._factor(profile):g}"

    def step(self, profile: Profile, step: int) -> None:
        self._set(profile, next_to((*_SOFT_DROP_FACTORS, inf), self._factor(profile), step))

    def prompt(self, profile: Profile) -> str:
        return "Times gravity, or 0 for instant."

    def enter(self, profile: Profile, text: str) -> None:
        self._set(profile, inf if text == "0" else read_number(profile, "handling.soft_drop_factor", text))

    def _factor(self, profile: Profile) -> float:
        handling = profile.settings.handling
        if 0 in (handling.soft_drop_ms, handling.soft_drop_frames):
            return inf
        return handling.soft_drop_factor or profile.defaults.handling.soft_drop_factor or 1

    def _set(self, profile: Profile, factor: float) -> None:
        profile.change("handling", "soft_drop_ms", 0 if factor == inf else None)
        profile.change("handling", "soft_drop_factor", None if factor == inf else factor)


class _Reversal:
    label = "Reversal cancels DAS"
    about = "A change of direction, with both held, starts the wait again. On press: letting go does not."

    def text(self, profile: Profile) -> str:
        return _REVERSALS[profile.settings.handling.reversal_cancels_das]

    def step(self, profile: Profile, step: int) -> None:
        values = list(_REVERSALS)
        at = values.index(profile.settings.handling.reversal_cancels_das)
        profile.change("handling", "reversal_cancels_das", values[(at + step) % len(values)])


def _frames_and_fives(most: int) -> list[int]:
    """Players know their handling in frames or in round milliseconds."""
    return sorted({*range(0, most + 1, 5), *(round(frame * 1000 / 60) for frame in range(most * 60 // 1000))})


HANDLING: list[Option] = [
    _Unit(),
    _Wait("das", "DAS", "How long a direction is held before it repeats.", _frames_and_fives(400)),
    _Wait(
        "arr",
        "ARR",
        "The time between repeats. At 0, a piece goes straight to the wall.",
        sorted({*range(10), *_frames_and_fives(150)}),
    ),
    _SoftDrop(),
    _Wait(
        "das_cut",
        "DAS cut",
        "How long a held direction pauses after a turn or an entry. A held soft drop pauses at entry too.",
        _frames_and_fives(200),
        can_be_off=True,
    ),
    _Reversal(),
    Stepped("handling.entry_turn", "Turn at entry", "A turn that is held as a piece enters is applied first."),
    Stepped("handling.entry_hold", "Hold at entry", "Holding the hold key as a piece enters swaps it at once."),
    Stepped(
        "handling.turn_follows_hold",
        "Turn follows hold",
        "A turn pressed together with hold turns the incoming piece, whichever finger lands first.",
    ),
    _Wait(
        "drop_guard",
        "Drop guard",
        "How long hard drop is ignored after a piece locks by itself.",
        range(0, 501, 25),
        can_be_off=True,
        tenths_a_step=10,
    ),
    _Wait(
        "drop_debounce",
        "Hard-drop debounce",
        "If a worn key drops two pieces for one press, raise this until it stops.",
        range(0, 101, 10),
        can_be_off=True,
        tenths_a_step=5,
    ),
    Stepped("handling.repeat_keeps_beat", "ARR keeps its beat", "A blocked direction waits for its next repeat."),
    Stepped("handling.das_cut_at_wall", "Cut only at a wall", "DAS cut pauses only a direction that is blocked."),
    Number(
        "handling.soft_drop_base",
        "Soft-drop base",
        "Under slower gravity than this, in rows a frame, soft drop multiplies this instead.",
        (0, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2),
        lambda rows: f"{rows:g}" if rows else "Off",
    ),
]
