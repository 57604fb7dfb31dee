"""Who sits at a board, what they press, and how they are doing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from components.commands import Button, Ending, Feel


class Spin(StrEnum):
    NONE = "none"
    MINI = "mini"
    FULL = "full"


class Clear(NamedTuple):
    """What one lock achieved; it may have cleared no lines."""

    lines: int = 0
    spin: Spin = Spin.NONE
    perfect: bool = False
    back_to_back: bool = False
    combo: int = 0
    """Clears in a row, this one included."""
    cascaded: int = 0
    """Further lines, cleared by groups that fell."""


@dataclass(slots=True)
class Player:
    seat: int
    feel: Feel
    ending: Ending | None = None
    ended_at: int | None = None
    """The tick."""
    place: int | None = None
    """From 1, among several seats. Seats that tie share one."""
    weightless: bool = False


@dataclass(slots=True)
class Controls:
    presses: tuple[Button, ...] = ()
    """Presses that wait for the next piece."""
    directions: tuple[Button, ...] = ()
    """The held directions, the newest last."""
    turns: tuple[Button, ...] = ()
    """The same for turns."""
    hold: bool = False
    soft_drop: bool = False
    soft_drop_fresh: bool = False
    """It was pressed in this tick, which already moved the piece a row."""
    soft_drop_spent: bool = False
    """The rules have ended it, and it does nothing until it is pressed again."""


@dataclass(slots=True)
class Score:
    start_level: int
    level: int
    points: int = 0
    lines: int = 0
    garbage_rows: int = 0
    """Those of the lines that had garbage in them."""
    pieces: int = 0
    combo_weight: int = 1
    """The arcade formula's measure of a combo."""
    chain: bool = False
    """The next difficult clear is back-to-back."""
    last: Clear = Clear()  # noqa: RUF009 (immutable)
