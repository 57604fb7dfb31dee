"""What goes into a match: buttons, edits, and messages from other seats."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from components.position import Position
from components.ruleset.versus import MAX_SEATS
from components.schema import Count, Rows, Whole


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
    """`Handling`, resolved and in engine units. A default is how a replay without that field was played."""

    das: Whole
    arr: Whole
    soft_drop_percent: Whole
    soft_drop_speed: Whole | None
    drop_guard: Whole
    das_cut: Whole = 0
    reversal_cancels_das: bool = True
    entry_turn: bool = False
    entry_hold: bool = False
    turn_follows_hold: bool = False
    drop_debounce: Whole = 0
    resume_keeps_charge: bool = False
    cut_holds_soft_drop: bool = False
    soft_drop_base: Whole = 0
    repeat_keeps_beat: bool = False
    das_cut_at_wall: bool = False


class Ending(StrEnum):
    TOP_OUT = "top_out"
    GOAL = "goal"
    WON = "won"
    LOST = "lost"
    FORFEIT = "forfeit"


class ButtonEvent(NamedTuple):
    """A press or a release. It acts in the next tick, in the order of time, and then of arrival."""

    button: Button
    pressed: bool


class Nudge(StrEnum):
    """One step that time would bring about, for a driven seat. It acts in order among the buttons."""

    LEFT = "repeat_left"
    RIGHT = "repeat_right"
    FALL = "fall"
    SOFT_FALL = "soft_fall"
    LOCK = "lock"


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

    lines: Count


class SendGarbage(NamedTuple):
    """Rows arrive as if from an opponent. The rules choose whatever is None."""

    rows: Rows
    hole: Count | None
    wait_ticks: Count | None = None


class SetHandling(NamedTuple):
    """Changes the seat's handling."""

    feel: Feel


class SetPosition(NamedTuple):
    """Replaces the seat's game at once. Its piece enters afresh."""

    position: Position


class SetGravity(NamedTuple):
    """Without gravity, a piece neither falls nor locks by itself, and no row is fed."""

    on: bool


class SetAway(NamedTuple):
    """While its player is away, a seat's piece stands still and takes no press. Attacks on it then have no wait."""

    on: bool


class Drive(NamedTuple):
    """From now on the seat's piece repeats, falls and locks only by `Nudge`, so it can follow another game's timing."""


class Resign(NamedTuple):
    """The seat forfeits."""


class Attack(NamedTuple):
    """Rows from another seat, before the handicap. They arrive in the next tick, after this seat's own attack."""

    rows: Rows
    sender: Count


class Finish(NamedTuple):
    """The seat's place is settled. If it is still playing, its game ends with the next tick."""

    place: Annotated[int, Field(ge=1, le=MAX_SEATS)]
    won: bool
    ending: Ending


Edit = SetBoard | SetPiece | SetLines | SendGarbage | SetHandling | SetPosition | SetGravity | SetAway | Drive | Resign
Message = Attack | Finish
Command = ButtonEvent | Nudge | Edit | Message


@dataclass(slots=True)
class Inbox:
    """What waits for the next tick. Only `systems.commands` fills it, and only the systems empty it."""

    buttons: tuple[tuple[int, ButtonEvent | Nudge], ...] = ()
    """Each after its time within the tick, which is below 0 for one that has waited for the next piece."""
    attacks: tuple[Attack, ...] = ()
    finish: Finish | None = None
