"""Where two moves lead through the pieces in sight, and what a player can count on their boards."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.outcome import QUAD, Outcome, holes_in, title_of

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

Line = Sequence[Outcome]
"""A move and a way on from it."""

GRACE = 3
"""A player who gets as much this many pieces later has got as much."""
MORE = 2
"""The least difference in rows that is worth a word."""
# The same, as a ratio of points.
_MORE_POINTS = 1.4
# As shares of the board's height: from where to get down matters, where a stack is high, and where it is at the top.
TIGHT, HIGH, TOP = 0.65, 0.8, 0.9


class Tally(NamedTuple):
    attack: int
    points: int
    dug: int
    cleared: int

    @classmethod
    def of(cls, line: Line) -> "Tally":
        return cls(
            *map(sum, zip(*((each.attack, each.points, each.dug, len(each.rows)) for each in line), strict=True))
        )


def when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def shown(text: str, kind: Kind, better: Line, later: int = 0) -> Reason:
    return Reason(text, kind, better[later].cells, on_better=True, later=later)


def big_clears(line: Line) -> Counter[str]:
    return Counter(title_of(each) for each in line if each.is_big)


def first(line: Line, test: Callable[[Outcome], object]) -> int:
    """The index of such a move, or else the line's length."""
    return next((at for at, each in enumerate(line) if test(each)), len(line))


def mending_of(line: Line) -> Line:
    """The moves after the first, until all that it covers is filled or laid open. Empty if that never comes."""
    holes = line[0].after_clear(line[0].covered) if line else set()
    for count, (before, move) in enumerate(pairwise(line), 1):
        lift = len(move.observation.grid.rows) - len(before.grid.rows)
        holes = move.after_clear({(x, y + lift) for x, y in holes} & holes_in(move.placed, move.rows))
        if not holes:
            return line[1 : count + 1]
    return ()


class Lines:
    """The bot's lines after the played move and after a better one, and the line that the player really took.

    The played move is credited with whichever of its two went better.
    """

    def __init__(self, analyst: "Analyst", played: Line, better: Line, real: Line = ()) -> None:
        self.whole, length = (played, better), min(len(played), len(better))
        self.analyst = analyst
        self.played, self.better, self.real = played[:length], better[:length], real[: length + GRACE]
        self.height, self.ceiling = len(played[0].observation.grid.rows), analyst.book.rules.board.height
        self.is_tight = self.reaches(TIGHT, self.height + played[0].rows_coming)
        self.is_digging = analyst.objective in ("speed", "survival")

    def reaches(self, share: float, height: int) -> bool:
        return height >= share * self.ceiling

    def follows(self, test: Callable[[Outcome], object]) -> bool:
        """Whether such a move comes after the played one, from the bot or from the player."""
        return any(map(test, (*self.played, *self.real)))

    @property
    def has_big_clear(self) -> bool:
        """Whether the played move is one, or goes on to one."""
        return self.follows(attrgetter("is_big"))

    @property
    def chain_spent(self) -> int:
        """The back-to-back that the better line breaks, and that the bot or the player keeps after the played move."""
        is_kept = any(
            line and all(each.chain for each in line) for line in (self.played, self.real[: len(self.better)])
        )
        return self.played[0].observation.chain * (is_kept and not all(each.chain for each in self.better))

    @cached_property
    def best(self) -> Tally:
        return Tally.of(self.better)

    @cached_property
    def own(self) -> list[Tally]:
        """The played move's: in the bot's hands, and then in the player's."""
        return [Tally.of(line) for line in (self.played, self.real[: len(self.better)]) if line]

    @property
    def is_bots_the_better(self) -> bool:
        """Of the played move's two lines."""
        return max(self.own, key=self._gain) is self.own[0]

    @cached_property
    def lead(self) -> float:
        """By how many rows the better line gains more. Each piece of the player's grace counts as a row."""
        ends = range(len(self.better) + 1, len(self.real) + 1)
        late = (self._gain(Tally.of(self.real[:end])) - extra for extra, end in enumerate(ends, 1))
        return self._gain(self.best) - max([*map(self._gain, self.own), *late])

    @cached_property
    def lacking(self) -> Counter[str]:
        """The big clears that only the better move gets."""
        return big_clears(self.better) - (big_clears(self.played) | big_clears(self.real))

    @property
    def passed_up(self) -> str:
        """The better move's clear, if it is the bigger, and the player did not just put it off."""
        better = self.better[0]
        is_put_off = any(each.rows and not _outdoes(better, each) for each in self.real[1 : 1 + GRACE])
        is_put_off |= better.is_spin and self.follows(attrgetter("is_spin"))
        return title_of(better) if _outdoes(better, self.played[0]) and not is_put_off else ""

    def figures(self, subject: str = "the better move") -> str:
        """What the better line plainly gains more of, as a sentence. Empty if there is nothing."""
        best, own, objective = self.best, max(self.own, key=self._gain), self.analyst.objective
        gains = []
        if objective == "score" and best.points > _MORE_POINTS * own.points:
            gains.append((f"scores {best.points:,} points", own.points))
        if objective == "attack" and best.attack >= own.attack + MORE:
            gains.append((f"sends {best.attack} rows", own.attack))
        if best.dug >= own.dug + (1 if self.is_digging else MORE):
            gains.append((f"digs {best.dug if gains else counted(best.dug, 'row')}", own.dug))
        elif self.is_tight and best.cleared >= own.cleared + MORE:
            gains.append((f"clears {best.cleared}{' rows' * (not gains)}", own.cleared))
        more, less = " and ".join(text for text, _ in gains), " and ".join(f"{count:,}" for _, count in gains)
        whose = "after this one" if self.is_bots_the_better else "in the game"
        return f"Within {counted(len(self.better), 'piece')} {subject} {more}, against {less} {whose}." * bool(gains)

    def _gain(self, tally: Tally) -> float:
        """On a tight board, any row that is cleared counts as one that is dug."""
        down = tally.cleared if self.is_tight else tally.dug
        if self.analyst.objective != "score":
            return down + tally.attack * (not self.is_digging)
        # Points grow with the level, so they count as a share of the better line's big clears.
        return down + max(QUAD * big_clears(self.better).total(), 1) * tally.points / max(self.best.points, 1)


def _outdoes(better: Outcome, played: Outcome) -> bool:
    def rank(outcome: Outcome) -> tuple[bool, bool, int]:
        return outcome.clear.perfect, outcome.is_spin, outcome.clear.lines

    return bool(better.rows) and rank(better) > rank(played)
