"""What the review says of a move."""

from enum import StrEnum
from typing import NamedTuple

from components.piece import Cell
from components.pilot import Target


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Kind(StrEnum):
    """Of a reason. `review --json` prints these, so they may only be added to."""

    TOP_OUT = "top_out"
    LOST_GAME = "lost_game"
    GOAL = "goal"
    PERFECT_CLEAR = "perfect_clear"
    OPENER = "opener"
    HOLE = "hole"
    WELL = "well"
    CLEAR = "clear"
    SPIN = "spin"
    BACK_TO_BACK = "back_to_back"
    COMBO = "combo"
    CANCEL = "cancel"
    DIG = "dig"
    PILE = "pile"
    GAP = "gap"
    HEIGHT = "height"
    PLAN = "plan"
    PAUSE = "pause"
    FINESSE = "finesse"


HABITS = {
    Kind.TOP_OUT: "Topping out",
    Kind.LOST_GAME: "Breaking the mode's rules",
    Kind.GOAL: "Missing the finish",
    Kind.PERFECT_CLEAR: "Missing perfect clears",
    Kind.OPENER: "Slipping in openers",
    Kind.HOLE: "Covering holes",
    Kind.WELL: "Blocking the well",
    Kind.CLEAR: "Missing clears",
    Kind.SPIN: "Passing up spins",
    Kind.BACK_TO_BACK: "Breaking back-to-back",
    Kind.COMBO: "Dropping combos",
    Kind.CANCEL: "Not cancelling",
    Kind.DIG: "Digging slowly",
    Kind.PILE: "Piling on holes",
    Kind.GAP: "Leaving deep gaps",
    Kind.HEIGHT: "Stacking too high",
    Kind.PLAN: "Not using the previews",
    Kind.PAUSE: "Pausing",
    Kind.FINESSE: "Pressing extra keys",
}
"""What a player does who often gets that kind of reason."""

INACCURACY, MISTAKE, BLUNDER = 3.0, 10.0, 20.0
JUST = 0.1
"""The step in which a loss is shown."""


def grade_of(loss: float) -> Grade:
    steps = ((BLUNDER, Grade.BLUNDER), (MISTAKE, Grade.MISTAKE), (INACCURACY, Grade.INACCURACY))
    return next((grade for least, grade in steps if loss >= least), Grade.GOOD if loss else Grade.BEST)


class Reason(NamedTuple):
    text: str
    kind: Kind
    cells: tuple[Cell, ...] = ()
    """Those that it speaks of, on the board as the piece locks."""
    on_better: bool = False
    """Whether they are on the better move's board."""
    later: int = 0
    """If not 0, they are on the board this many moves down that line."""


class Verdict(NamedTuple):
    """A player's deck stores this and `Reason` as lists, so a new field goes last and has a default."""

    loss: float
    """By how many points the move lowers the chance to win. 0 for the best move."""
    chance: float
    """To win after the move, in percent. Alone, that is against an equal who made the best move."""
    better: Target | None = None
    reason: Reason | None = None
    """Only for an inaccuracy or worse."""
    praise: str = ""
    book: str | None = None
    """The opener that the move is part of."""
    misdrop: bool = False
    """Whether a good move was one shift or turn away, so that the hand slipped and not the judgement."""
    lines: tuple[tuple[Target, ...], tuple[Target, ...]] = ((), ())
    """How the bot would go on after the move and after the better one, as the reason has it.

    The first is empty where the reason speaks of how the player went on.
    """
    doubt: float = 0.0
    """What the search puts the loss at, where that is an inaccuracy or worse and no reason can be shown."""

    @property
    def grade(self) -> Grade:
        return grade_of(self.loss)

    def unflagged(self) -> "Verdict":
        """For a move that cannot be shown to be worse. The search errs too, so it stops short of an inaccuracy."""
        loss = min(self.loss, INACCURACY - JUST)
        return Verdict(loss, round(self.chance + self.loss - loss, 2), self.better)
