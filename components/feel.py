"""How a seat's buttons behave."""

from typing import NamedTuple


class Feel(NamedTuple):
    """`components.ruleset.timing.Handling`, resolved and in engine units."""

    das: int
    arr: int
    soft_drop_percent: int
    soft_drop_speed: int | None
    drop_guard: int
    das_cut: int
    reversal_cancels_das: bool
    entry_turn: bool
    entry_hold: bool
    turn_follows_hold: bool
    drop_debounce: int
