"""Reasons from what two moves go on to gain. A line is a move and a way on from it, through the pieces in sight."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from components.board import GARBAGE
from components.lock import Spin
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.outcome import Outcome, holes_in, title_of, well_in

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

Line = Sequence[Outcome]
Measure = Callable[[Outcome], int]

GRACE = 3
"""A player who gets as much this many pieces later has got as much."""
# In a duel, a lead is in rows, sent or dug. A small one bears out a fault on the board, and a wide one needs none.
_SMALL_LEAD, _WIDE_LEAD = 3, 6
# From this loss by the search, play-outs mostly find a mistake too.
_SURE = 14
# The least differences that are worth a word: as a ratio of points, in rows dug or cleared, and in clears.
_MORE_POINTS, _MORE_DUG, _MORE_CLEARED, _LONGER_COMBO = 1.4, 3, 3, 2
_SHORTEST_COMBO, _QUAD, _TIGHT = 4, 4, 0.65
# What a held T or I, or back-to-back, will add, in rows of attack.
_KEPT = 1


def when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def shown(text: str, kind: Kind, better: Line, later: int = 0) -> Reason:
    return Reason(text, kind, better[later].cells, on_better=True, later=later)


class Lines:
    """The bot's lines after the played move and after a better one, and the line that the player really took."""

    def __init__(self, analyst: "Analyst", played: Line, better: Line, real: Line, loss: float) -> None:
        length = min(len(played), len(better))
        self.played, self.better, self.real = played[:length], better[:length], real[: length + GRACE]
        before = played[0].observation
        filled = len(before.grid.rows) + sum(rows for rows, _ in before.incoming)
        # On so full a board, to get down a little sooner matters.
        self.is_tight = filled >= _TIGHT * analyst.book.rules.board.height
        self.is_sure = loss >= _SURE
        self._analyst, self._within = analyst, f"Within {counted(length, 'piece')}"

    def follows(self, test: Callable[[Outcome], object]) -> bool:
        """Whether such a move comes after the played one, from the bot or from the player."""
        return any(map(test, (*self.played, *self.real)))

    @cached_property
    def lead(self) -> str:
        """Empty unless the better move gains more, in the bot's hands and in the player's."""
        own = max(self.played, self.real[: len(self.better)], key=lambda line: sum(map(self._gain, line)))
        attack, dug, points = ((sum(map(each, self.better)), sum(map(each, own))) for each in (_attack, _dug, _points))
        whose = "after this move" if own is self.played else "in the game"
        if self._analyst.objective == "score" and self._leads_by(_WIDE_LEAD):
            return f"{self._within} that is {points[0]:,} points, against {points[1]:,} {whose}."
        if self._analyst.objective != "attack" or not self._leads_by(_SMALL_LEAD) or attack[0] < attack[1]:
            return ""
        gained = f"{self._within} that is {counted(attack[0], 'row')} of attack"
        if dug[0] == dug[1]:
            return f"{gained}, against {attack[1]} {whose}."
        own_gain = f"{attack[1]} and {dug[1]}" if attack[1] or dug[1] else "none"
        return f"{gained} and {dug[0]} of garbage dug, against {own_gain} {whose}."

    @property
    def is_matched(self) -> bool:
        """Whether the played move goes on to gain about as much."""
        better, _, at_most = self._totals(self._gain)
        return not self.lead and self.follows(lambda each: each.is_big) and _MORE_POINTS * at_most >= better

    def gains(self) -> Iterator[Reason]:
        """Only what the better move plainly gets, and the played one does not."""
        if any(each.is_big for each in self.real[: 1 + GRACE]):
            return  # the player had a plan, and it paid
        if self.is_sure and not (_big_clears(self.better) or self.follows(lambda each: each.is_big)):
            yield from self._descent()
        is_wide = self.lead and self._leads_by(_WIDE_LEAD)
        attack, own, _ = self._totals(_attack)
        if (is_wide or (self.lead and self.is_sure)) and (attack >= 2 * own or self._analyst.objective != "attack"):
            yield from self._named(self.lead)
        if any(map(_dug, self.better)) and (digging := self.digging()):
            last = _last(self.better, _dug)
            if self._analyst.objective != "attack":
                yield shown(digging, Kind.DIG, self.better, last)
            elif is_wide or (self.lead and self.is_tight):
                yield shown(f"The better move digs faster. {self.lead}", Kind.DIG, self.better, last)

    def kept_for(self) -> int:
        """How much later the better line makes a big clear that the played one lacks, with the piece that it spent."""
        spent, lacking = self.played[0].move.piece, self._lacking()
        for later, each in enumerate(self.better):
            if each.move.piece == spent:
                return later if each.is_big and title_of(each) in lacking else 0
        return 0

    def digging(self) -> str:
        """Empty unless the better move plainly digs more. Where that is the job, one row is plain."""
        if not any(GARBAGE in row for row in self.played[0].observation.grid.rows):
            return self._mending()
        better, played, at_most = self._totals(_dug)
        is_job = self._analyst.objective in ("speed", "survival")
        if better < (played + 1 if is_job else _MORE_DUG + (played if self.is_tight else at_most)):
            return ""
        return (
            f"{self._within} the better move digs {counted(better, 'row')} of garbage, and this one {played or 'none'}."
        )

    def _descent(self) -> Iterator[Reason]:
        better, played, at_most = self._totals(_cleared)
        if self.is_tight and better >= max(played + _MORE_CLEARED, at_most):
            text = f"Your stack is high. {self._within} the better move clears {better} rows, and this one"
            yield shown(f"{text} {played or 'none'}.", Kind.HEIGHT, self.better, _last(self.better, _cleared))

    def _mending(self) -> str:
        ends = self.better[-1], self.played[-1], (self.real[: len(self.better)] or self.played)[-1]
        better, *own = (len(holes_in(each.grid)) for each in ends)
        if better or not min(own):
            return ""
        return f"{self._within} the better move has no hole left, and this one has {min(own)}."

    def _totals(self, measure: Measure) -> tuple[int, int, int]:
        """The better move's; the played one's, in whichever hands got more; and that with the player's grace."""
        lines = self.better, self.played, self.real[: len(self.better)], self.real
        better, played, real, late = (sum(map(measure, line)) for line in lines)
        return better, max(played, real), max(played, late)

    def _gain(self, outcome: Outcome) -> int:
        return outcome.attack + outcome.dug if self._analyst.objective == "attack" else outcome.points

    def _leads_by(self, rows: int) -> bool:
        """Each piece of the player's grace may win a row of it back."""
        better, own, late = self._totals(self._gain)
        if self._analyst.objective != "attack":
            return better > _MORE_POINTS * late and self._in_store < _QUAD
        return better >= rows + max(own, late - GRACE) and better >= rows + own + self._in_store

    def _lacking(self) -> Counter[str]:
        return _big_clears(self.better) - (_big_clears(self.played) | _big_clears(self.real))

    @cached_property
    def _in_store(self) -> int:
        """The previews cut a line off anywhere, so this is the attack by which the played one ends the readier."""
        own, other = (self._ready(line[-1]) for line in (self.played, self.better))
        return max(0, own - other)

    def _ready(self, outcome: Outcome) -> int:
        slot, rules, names = self._analyst.slot_after(outcome), self._analyst.tables.rules, self._analyst.tables.numbers
        is_held = names.get(outcome.supply[0] or "") in (rules["spinner"], rules["long_piece"])
        return (
            (2 * len(slot.rows) if slot else 0)
            + _QUAD * bool(well_in(outcome.grid))
            + _KEPT * (is_held + bool(outcome.chain))
        )

    def _named(self, totals: str) -> Iterator[Reason]:
        """The clear or the combo that makes the difference."""
        better = self.better
        end, own = max(range(len(better)), key=lambda at: better[at].clear.combo), (*self.played, *self.real)
        combo = better[end].clear.combo
        is_combo = combo >= max(_SHORTEST_COMBO, *(each.clear.combo + _LONGER_COMBO for each in own))
        have = _big_clears(self.played) | _big_clears(self.real)
        if extra := self._lacking():
            later = max(
                (at for at, each in enumerate(better) if each.rows and title_of(each) in extra),
                key=lambda at: (better[at].attack, len(better[at].rows), at),
            )
            title = title_of(better[later])
            what = f"gets {'another' if have[title] else 'a'} {title}{f', {when(later)}' * bool(later)}"
            others = [name for name in extra.elements() if name != title]
            what += f", and a {others[0]}" if others else ""
            kind = Kind.SPIN if better[later].clear.spin is Spin.FULL else Kind.PLAN
            yield shown(
                f"The better move {what}{f', and a combo of {combo}' * (is_combo and not others)}. {totals}",
                kind,
                better,
                later,
            )
        # To clear at once, and go on to the same big clears, is a fair choice.
        if is_combo and not (self.played[0].rows and have):
            yield shown(f"The better move joins its clears into a combo of {combo}. {totals}", Kind.COMBO, better, end)


def _big_clears(line: Line) -> Counter[str]:
    return Counter(title_of(each) for each in line if each.is_big)


def _last(line: Line, measure: Measure) -> int:
    return max(at for at, each in enumerate(line) if measure(each))


def _attack(outcome: Outcome) -> int:
    return outcome.attack


def _points(outcome: Outcome) -> int:
    return outcome.points


def _cleared(outcome: Outcome) -> int:
    return len(outcome.rows)


def _dug(outcome: Outcome) -> int:
    return outcome.dug
