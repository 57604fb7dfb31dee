"""From the bot's worths, and from seconds, to the chance to win."""

import math
from functools import cache
from typing import NamedTuple

import tomli

from game.base.folders import ASSETS

SCALES = ASSETS / "coach" / "scales.toml"
RACE = 200
"""A game played alone is judged as a race of this many pieces against an equal: about a game's worth."""
LOGISTIC_FOR_NORMAL = 1.7
"""The log odds that a lead of one standard deviation gives."""


class Scale(NamedTuple):
    gain: float
    """What a move that is worth a point more goes on to gain, in what ranks the game."""
    odds: float
    """The log odds of winning that a gain of 1 gives."""
    lead: float = 0
    """In a duel, the log odds that a board gives which is worth a point more than the opponent's."""
    cover: float = 0
    """What a needless cover of one cell costs, in the unit of a gain."""
    cell: float = 0
    """What each further cell adds to that."""
    seal: float = 0
    """What it adds if they are shut in."""

    def loss(self, chance: float, cost: float) -> float:
        """The points that a cost takes from that chance to win."""
        odds = 2 * math.atanh(chance / 50 - 1) if 0 < chance < 100 else math.copysign(math.inf, chance - 50)
        return max(0, round(chance - chance_of(odds - self.odds * cost), 2))


@cache
def scale_of(evaluation: str) -> Scale:
    return Scale(**tomli.loads(SCALES.read_text("utf-8"))[evaluation])


def chance_of(odds: float) -> float:
    """In percent."""
    return 50 + 50 * math.tanh(odds / 2)
