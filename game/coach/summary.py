"""A reviewed game as plain data, and what is said of it as a whole."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from components.lock import Spin
from game.base.text import counted
from game.coach.grades import HABITS, INACCURACY, Grade, Kind, Verdict

_LISTED = 3
_EVEN = 50
# A pause takes this many times as long as the player's usual move.
PAUSE = 2.5


class Facts(NamedTuple):
    """What a move did and took, which needs no judge."""

    piece: str
    lines: int
    spin: Spin
    attack: int
    dug: int
    """The rows of garbage that it cleared."""
    garbage: int
    """Those that were on the board before it."""
    tick: int
    """At which it locked."""
    seconds: float
    """From the piece's entry to its lock, a hold included."""
    extra_presses: int
    """Shifts and turns past the fewest that would have done."""


class Summary(NamedTuple):
    accuracy: float
    """In percent. It follows the mean loss, so a blunder that loses the round counts in full."""
    counts: Counter[Grade]
    costliest: tuple[int, ...]
    """Up to three indexes, the worst first."""
    habit: tuple[Kind, int] | None
    """The one that cost most, and how often it showed."""
    misdrops: int
    finesse_faults: int
    pauses: tuple[int, ...]
    """The indexes of up to three moves that took far longer than the rest, the longest first."""
    praised: tuple[int, ...]
    opener: str | None

    @property
    def habit_text(self) -> str:
        return f"{HABITS[self.habit[0]]}, {counted(self.habit[1], 'time')}" if self.habit else "None"

    @classmethod
    def of(cls, facts: Sequence[Facts], verdicts: Sequence[Verdict]) -> "Summary":
        """Of the moves that have a verdict, of which there must be one."""
        facts, costs = facts[: len(verdicts)], dict[Kind, list[float]]()
        for verdict in verdicts:
            if verdict.reason and not verdict.misdrop:
                costs.setdefault(verdict.reason.kind, []).append(verdict.loss)
        habit = max(costs, key=lambda each: sum(costs[each]), default=None)
        faulty = [index for index, verdict in enumerate(verdicts) if verdict.loss >= INACCURACY]
        return cls(
            100 * math.exp2(-fmean(verdict.loss for verdict in verdicts) / INACCURACY),
            Counter(verdict.grade for verdict in verdicts),
            tuple(sorted(faulty, key=lambda index: -verdicts[index].loss)[:_LISTED]),
            (habit, len(costs[habit])) if habit else None,
            sum(verdict.misdrop for verdict in verdicts),
            sum(each.extra_presses > 0 for each in facts),
            _pauses(facts),
            tuple(index for index, verdict in enumerate(verdicts) if verdict.praise),
            next((verdict.book for verdict in reversed(verdicts) if verdict.book), None),
        )


def _pauses(facts: Sequence[Facts]) -> tuple[int, ...]:
    """The first piece is left out: its time is the player's getting ready."""
    usual = median(each.seconds for each in facts)
    slow = [index for index, each in enumerate(facts) if index and each.seconds > PAUSE * usual]
    return tuple(sorted(slow, key=lambda index: -facts[index].seconds)[:_LISTED])


def turning_point(verdicts: Sequence[Verdict], won: bool) -> int | None:
    """The move of a round after which the side that won was the likelier to, and stayed so."""
    behind = [index for index, verdict in enumerate(verdicts) if (verdict.chance > _EVEN) != won]
    return min(behind[-1] + 1, len(verdicts) - 1) if behind else None
