"""What a dialog over a game says. Each front end gives it a look."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.flows.menu import Action, Choice


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    SCORE = auto()
    TRIUMPH = auto()
    DANGER = auto()


class Dialog(NamedTuple):
    title: str
    rows: Sequence[Action | Choice]
    lines: Sequence[tuple[str, Tone]] = ()
    recalls_keys: bool = False
    """Whether a front end that may have no room for the keys beside the board should list them here."""
    spares_board: bool = False
    """Whether it speaks of the board, and should leave that in sight if there is room."""
