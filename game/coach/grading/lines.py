"""Where two moves lead through the pieces in sight, and by how much the better one comes out ahead."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.grading.tally import Line, Tally
from game.coach.outcome import Outcome, title_of

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

GRACE = 3
"""A player who gets as much this many pieces later has got as much."""
FAR = 5
"""A gain that takes this many more pieces, each placed just so, is hard to see."""
WIDE_LEAD = 5
# A lead is in rows of attack. The surer the search is, the less it takes: their product must come to this.
_PROOF, _LEAST_LEAD, _MOST_NEEDED = 30, 2, 6
# The least differences that are worth a word: as a ratio of points, and in rows.
_MORE_POINTS, _MORE_ROWS = 1.4, 3
_QUAD = 4
# On a board this full, to get down sooner matters, by so much a row.
_TIGHT, _A_ROW_DOWN = 0.65, 0.5
_AT_THE_TOP = 0.9
# From this loss by the search, play-outs mostly find a mistake too.
_SURE = 14


def when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def shown(text: str, kind: Kind, better: Line, later: int = 0) -> Reason:
    return Reason(text, kind, better[later].cells, on_better=True, later=later)


def big_clears(line: Line) -> Counter[str]:
    return Counter(title_of(each) for each in line if each.is_big)


class Lines:
    """The bot's lines after the played move and after a better one, and the line that the player really took.

    The played move is credited with whichever of its two went better. `loss` is the search's.
    """

    def __init__(self, analyst: "Analyst", played: Line, better: Line, real: Line = (), loss: float = 0) -> None:
        self.whole, length = (played, better), min(len(played), len(better))
        self.analyst, self.loss, self.within = analyst, loss, f"Within {counted(length, 'piece')}"
        self.played, self.better, self.real = played[:length], better[:length], real[: length + GRACE]
        before, self.ceiling = played[0].observation, analyst.book.rules.board.height
        self.is_tight = len(before.grid.rows) + played[0].rows_coming >= _TIGHT * self.ceiling
        self.is_high = self.is_at_the_top(len(before.grid.rows))
        self.is_digging = analyst.objective in ("speed", "survival")
        self._needed = min(max(_PROOF / max(loss, 1), _LEAST_LEAD), _MOST_NEEDED)

    def is_at_the_top(self, height: int) -> bool:
        return height >= _AT_THE_TOP * self.ceiling

    @property
    def is_sure(self) -> bool:
        return self.loss >= _SURE

    def follows(self, test: Callable[[Outcome], object]) -> bool:
        """Whether such a move comes after the played one, from the bot or from the player."""
        return any(map(test, (*self.played, *self.real)))

    @property
    def has_big_clear(self) -> bool:
        """Whether the played move is one, or goes on to one."""
        return self.follows(attrgetter("is_big"))

    @property
    def breaks_chain(self) -> bool:
        """Whether the played move breaks a back-to-back that the better line keeps throughout."""
        played = self.played[0]
        return bool(played.observation.chain) and not played.chain and all(each.chain for each in self.better)

    @property
    def chain_spent(self) -> int:
        """The back-to-back that the better line breaks, and that the bot or the player keeps after the played move."""
        is_kept = any(
            line and all(each.chain for each in line) for line in (self.played, self.real[: len(self.better)])
        )
        return self.played[0].observation.chain * (is_kept and not all(each.chain for each in self.better))

    @cached_property
    def best(self) -> Tally:
        return Tally.of(self.analyst, self.better)

    @cached_property
    def own(self) -> list[Tally]:
        """The played move's: in the bot's hands, and then in the player's."""
        return [Tally.of(self.analyst, line) for line in (self.played, self.real[: len(self.better)]) if line]

    @cached_property
    def lead(self) -> float:
        """With the state that the boards are left in."""
        return self._ahead_in(self._worth)

    @cached_property
    def gained(self) -> float:
        """The part of the lead that is sent, scored or dug."""
        return self._ahead_in(self._gain)

    @property
    def leads(self) -> bool:
        return self.lead >= self._needed

    @property
    def is_far_ahead(self) -> bool:
        """In a fight, a player takes less than this for a matter of taste.

        A move that goes on to a big clear is not faulted for digging later, except near the top.
        """
        if self.analyst.objective != "attack":
            return True
        if not self.has_big_clear:
            return self.gained >= WIDE_LEAD - self.is_sure
        sends_more = self.best.attack >= max(each.attack for each in self.own) + _QUAD + min(self.chain_spent, _QUAD)
        return self.gained >= WIDE_LEAD and (sends_more or self.is_high)

    @property
    def is_matched(self) -> bool:
        """Whether the played move goes on to a big clear, and gains about as much or gives up digging for a chain."""
        is_close = _MORE_POINTS * max(map(self._gain, (*self.own, *self._late))) >= self._gain(self.best)
        may_trade = self.analyst.objective == "attack" and not self.is_high
        is_trade = self.best.attack <= self.own[0].attack + 1 and self.played[-1].chain > self.better[-1].chain
        return ((may_trade and is_trade) or (is_close and not self.leads)) and self.has_big_clear

    @property
    def made(self) -> Counter[str]:
        """The big clears that the played move gets, in the bot's hands or the player's."""
        return big_clears(self.played) | big_clears(self.real)

    @property
    def lacking(self) -> Counter[str]:
        """The big clears that only the better move gets."""
        return big_clears(self.better) - self.made

    @property
    def passed_up(self) -> str:
        """The better move's clear, if it is the bigger, and the player did not just put it off."""
        better = self.better[0]
        is_put_off = any(each.rows and not _outdoes(better, each) for each in self.real[1 : 1 + GRACE])
        is_put_off |= better.is_spin and self.follows(attrgetter("is_spin"))
        return title_of(better) if _outdoes(better, self.played[0]) and not is_put_off else ""

    @cached_property
    def more(self) -> str:
        """The figures, if the better move leads and plainly sends or scores more."""
        best, own = self.best, max(self.own, key=self._gain)
        whose = "after this one" if own is self.own[0] else "in the game"
        if self.is_digging or not self.leads or self.gained < _MORE_ROWS:
            return ""
        if self.analyst.objective == "score":
            is_more = best.points > _MORE_POINTS * own.points
            return (
                f"{self.within} the better move scores {best.points:,} points, against {own.points:,} {whose}."
                * is_more
            )
        if best.attack <= max(each.attack for each in self.own):
            return ""
        gained = f"{self.within} the better move sends {counted(best.attack, 'row')}"
        if best.dug == own.dug:
            return f"{gained}, against {own.attack} {whose}."
        own_gain = f"{own.attack} and {own.dug}" if own.attack or own.dug else "none"
        return f"{gained} and digs {best.dug}, against {own_gain} {whose}."

    @property
    def deeper(self) -> str:
        """The figures, if it plainly digs more. Where that is the job, one row is plain."""
        own = max(each.dug for each in self.own)
        if self.best.dug < own + (1 if self.is_digging else _MORE_ROWS - (self.leads and self.is_tight)):
            return ""
        dug = counted(self.best.dug, "row")
        return f"{self.within} the better move digs {dug} of garbage, and this one {_at_most(own)}."

    @property
    def lower(self) -> str:
        """The figures, if it plainly gets further down from a high stack."""
        own = max(each.cleared for each in self.own)
        if not (self.is_tight and self.leads) or self.best.cleared < own + _MORE_ROWS:
            return ""
        return f"{self.within} the better move clears {self.best.cleared} rows, and this one {_at_most(own)}."

    @cached_property
    def _late(self) -> list[Tally]:
        return [Tally.of(self.analyst, self.real[:end]) for end in range(len(self.better) + 1, len(self.real) + 1)]

    def _ahead_in(self, measure: Callable[[Tally], float]) -> float:
        """Each piece of the player's grace is taken to be worth a row."""
        late = (measure(tally) - extra for extra, tally in enumerate(self._late, 1))
        return measure(self.best) - max(*map(measure, self.own), *late, -1e9)

    def _worth(self, tally: Tally) -> float:
        down = _A_ROW_DOWN * tally.cleared * self.is_tight
        return self._gain(tally) + down + tally.in_store * (not self.is_digging) - tally.mess

    def _gain(self, tally: Tally) -> float:
        if self.analyst.objective != "score":
            return tally.dug + tally.attack * (not self.is_digging)
        # Points grow with the level, so they count as a share of the better line's big clears.
        return tally.dug + max(_QUAD * big_clears(self.better).total(), 1) * tally.points / max(self.best.points, 1)


def _outdoes(better: Outcome, played: Outcome) -> bool:
    def rank(outcome: Outcome) -> tuple[bool, bool, int]:
        return outcome.clear.perfect, outcome.is_spin, outcome.clear.lines

    return bool(better.rows) and rank(better) > rank(played)


def _at_most(count: int) -> str:
    return f"at most {count}" if count else "none"
