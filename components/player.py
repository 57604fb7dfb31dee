"""Who sits at a board, what they press, and how they are doing."""

from dataclasses import dataclass

from components.commands import Button, Ending, Feel
from components.lock import Clear, Lock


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
    driven: bool = False
    away: bool = False


@dataclass(slots=True)
class Controls:
    presses: tuple[Button, ...] = ()
    """Presses that wait for the next piece."""
    directions: tuple[Button, ...] = ()
    """The held directions, the newest last."""
    turns: tuple[Button, ...] = ()
    """The same for turns."""
    blocked: bool = False
    """Whether the last shift was refused."""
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
    chain: int = 0
    """Difficult clears in a row. After any, the next is back-to-back."""
    last: Clear = Clear()  # noqa: RUF009 (immutable)
    lock: Lock = Lock()  # noqa: RUF009 (immutable)
