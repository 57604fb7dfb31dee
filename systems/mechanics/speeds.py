"""From a ruleset's frames and milliseconds to engine units."""

import math
from fractions import Fraction
from typing import Any

from components.commands import Feel
from components.ruleset import Ruleset
from components.ruleset.timing import Handling
from components.units import INSTANT_FALL, MILLISECOND, ROW, TICK

DEFAULT_HANDLING = Handling.model_construct(
    das_ms=167,
    arr_ms=33,
    soft_drop_factor=20,
    drop_guard_ms=100,
    das_cut_ms=0,
    reversal_cancels_das="on_press",
    entry_turn=False,
    entry_hold=False,
    turn_follows_hold=True,
    drop_debounce_ms=0,
)


def duration(milliseconds: float) -> int:
    return round(milliseconds * MILLISECOND)


def fall_speeds(rules: Ruleset) -> tuple[int, ...]:
    """Parts of a row a tick, by level from the first. Rounding up keeps a whole frame count exact."""
    speeds = (math.ceil(ROW / Fraction(str(frames))) for frames in rules.gravity.frames_per_row)
    return tuple(min(speed, INSTANT_FALL) for speed in speeds)


def soft_drop_speed(feel: Feel, gravity: int) -> int:
    if feel.soft_drop_speed is None:
        return gravity * feel.soft_drop_percent // 100
    return max(gravity, feel.soft_drop_speed)


def resolve_feel(rules: Ruleset, player: Handling | None) -> Feel:
    """The ruleset's handling over the player's over the defaults."""
    values: dict[str, Any] = {}
    for layer in (DEFAULT_HANDLING, player, rules.handling):
        chosen = {key: value for key, value in layer or () if value is not None}
        if "soft_drop_factor" in chosen:
            values.pop("soft_drop_ms", None)
        values |= chosen
    row_time = duration(values["soft_drop_ms"]) if "soft_drop_ms" in values else None
    return Feel(
        das=duration(values["das_ms"]),
        arr=duration(values["arr_ms"]),
        soft_drop_percent=round(values["soft_drop_factor"] * 100),
        soft_drop_speed=None if row_time is None else -(-ROW * TICK // max(row_time, 1)),
        drop_guard=duration(values["drop_guard_ms"]),
        das_cut=duration(values["das_cut_ms"]),
        reversal_cancels_das=bool(values["reversal_cancels_das"]),
        entry_turn=bool(values["entry_turn"]),
        entry_hold=bool(values["entry_hold"]),
        turn_follows_hold=bool(values["turn_follows_hold"]),
        drop_debounce=duration(values["drop_debounce_ms"]),
        resume_keeps_charge=values["reversal_cancels_das"] == "on_press",
        cut_holds_soft_drop=True,
    )
