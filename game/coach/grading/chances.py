"""From the bot's worths, and from seconds, to the chance to win."""

import math
from functools import cache
from typing import NamedTuple

import tomli

from game.base.folders import ASSETS

SCALES = ASSETS / "coach" / "scales.toml"
RACE = 600
"""A game played alone is judged as a race of this many pieces against an equal."""
LOGISTIC_FOR_NORMAL = 1.7
"""The log odds that a lead of one standard deviation gives."""


class Scale(NamedTuple):
    gain: float
    """What a move that is worth a point more goes on to gain, in what ranks the game."""
    odds: float
    """The log odds of winning that a gain of 1 gives."""
    lead: float = 0
    """In a duel, the log odds that a board gives which is worth a point more than the opponent's."""


@cache
def scale_of(evaluation: str) -> Scale:
    return Scale(**tomli.loads(SCALES.read_text("utf-8"))[evaluation])


def chance_of(odds: float) -> float:
    """In percent."""
    return 50 + 50 * math.tanh(odds / 2)
