"""What goes into a match."""

from enum import StrEnum
from typing import NamedTuple

from components.position import Position


class Button(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    CW = "cw"
    CCW = "ccw"
    FLIP = "flip"
    HOLD = "hold"


QUARTERS = {Button.CW: 1, Button.FLIP: 2, Button.CCW: 3}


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


class ButtonEvent(NamedTuple):
    """A press or a release. It acts in the next tick, in arrival order."""

    button: Button
    pressed: bool


class SetBoard(NamedTuple):
    """Replaces the stack at once. Rows come top first: `.` is empty, a piece's letter takes its colour."""

    rows: tuple[str, ...]


class SetPiece(NamedTuple):
    """Replaces the falling piece at once, with fresh timers."""

    name: str
    turns: int
    x: int
    y: int


class SetLines(NamedTuple):
    """Sets the lines cleared so far; the level follows."""

    lines: int


class SendGarbage(NamedTuple):
    """Rows arrive as if from an opponent."""

    rows: int
    hole: int


class SetHandling(NamedTuple):
    """Changes the seat's handling."""

    feel: Feel


class SetPosition(NamedTuple):
    """Replaces the seat's game at once. Its piece enters afresh."""

    position: Position


class SetGravity(NamedTuple):
    """Without gravity, a piece neither falls nor locks by itself, and no row is fed."""

    on: bool


class Resign(NamedTuple):
    """The seat forfeits."""


Edit = SetBoard | SetPiece | SetLines | SendGarbage | SetHandling | SetPosition | SetGravity | Resign
Command = ButtonEvent | Edit
