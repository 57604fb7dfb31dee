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
# The least differences that are worth a word: in rows of attack, as a ratio of points, in rows dug, and in clears.
_MORE_ATTACK, _MORE_POINTS, _MORE_DUG, _LONGER_COMBO = 5, 1.4, 3, 2
_SHORTEST_COMBO, _QUAD, _TIGHT = 4, 4, 0.65
# What a held T or I, or back-to-back, will add, in rows of attack.
_KEPT = 1


def when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def shown(text: str, kind: Kind, better: Line, later: int = 0) -> Reason:
    return Reason(text, kind, better[later].cells, on_better=True, later=later)


class Lines:
    """The bot's lines after the played move and after a better one, and the line that the player really took."""

    def __init__(self, analyst: "Analyst", played: Line, better: Line, real: Line) -> None:
        length = min(len(played), len(better))
        self.played, self.better, self.real = played[:length], better[:length], real[: length + GRACE]
        before = played[0].observation
        filled = len(before.grid.rows) + sum(rows for rows, _ in before.incoming)
        # On so full a board, to get down a little sooner matters.
        self.is_tight = filled >= _TIGHT * analyst.book.rules.board.height
        self._analyst, self._within = analyst, f"Within {counted(length, 'piece')}"

    def follows(self, test: Callable[[Outcome], object]) -> bool:
        """Whether such a move comes after the played one, from the bot or from the player."""
        return any(map(test, (*self.played, *self.real)))

    @cached_property
    def lead(self) -> str:
        """Empty unless the better move plainly gains more, in the bot's hands and in the player's."""
        attack, points = (self._totals(measure) for measure in (_attack, _points))
        if self._analyst.objective == "attack" and attack[0] >= attack[2] + _MORE_ATTACK + self._in_store():
            return f"{self._within} that is {attack[0]} rows of attack, against {self._told(_attack)}."
        if self._analyst.objective == "score" and points[0] > _MORE_POINTS * points[2] and self._in_store() < _QUAD:
            return f"{self._within} that is {points[0]:,} points, against {self._told(_points)}."
        return ""

    @property
    def is_matched(self) -> bool:
        """Whether the played move goes on to gain about as much."""
        better, _, at_most = self._totals(_attack if self._analyst.objective == "attack" else _points)
        return self.follows(lambda each: each.is_big) and _MORE_POINTS * at_most >= better

    def gains(self) -> Iterator[Reason]:
        """Only what the better move plainly gets, and the played one does not."""
        if self.lead:
            yield from self._named(self.lead)
        # In a duel, to dig more is worth a word only if it also attacks more.
        if any(map(_dug, self.better)) and (self.lead or self._analyst.objective != "attack") and self.digging():
            text = self.digging()
            if self._analyst.objective == "attack":
                text += f" That is {sum(map(_attack, self.better))} rows of attack, against {self._told(_attack)}."
            yield shown(text, Kind.DIG, self.better, _last(self.better, _dug))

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

    def _told(self, measure: Measure) -> str:
        """The played move's total, marked if it is not that of the bot's line, which is the one that is shown."""
        total = self._totals(measure)[1]
        return f"{total:,}" + " in the game" * (total > sum(map(measure, self.played))) if total else "none"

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
        if extra := _big_clears(better) - have:
            later = max(
                (at for at, each in enumerate(better) if each.rows and title_of(each) in extra),
                key=lambda at: (better[at].attack, len(better[at].rows), at),
            )
            title = title_of(better[later])
            what = f"gets {'another' if have[title] else 'a'} {title}{f', {when(later)}' * bool(later)}"
            others = [name for name in extra.elements() if name != title]
            what += f", and a {others[0]}" if others else ""
            spent = self.played[0].move.piece
            if later and spent == better[later].move.piece and all(each.supply[0] == spent for each in better[:later]):
                what = f"keeps the {spent}, and {what}"
            kind = Kind.SPIN if better[later].clear.spin is Spin.FULL else Kind.PLAN
            yield shown(
                f"The better move {what}{f', and a combo of {combo}' * (is_combo and not others)}. {totals}",
                kind,
                better,
                later,
            )
        if is_combo:
            yield shown(f"The better move joins its clears into a combo of {combo}. {totals}", Kind.COMBO, better, end)


def _big_clears(line: Line) -> Counter[str]:
    return Counter(title_of(each) for each in line if each.is_big)


def _last(line: Line, measure: Measure) -> int:
    return max(at for at, each in enumerate(line) if measure(each))


def _attack(outcome: Outcome) -> int:
    return outcome.attack


def _points(outcome: Outcome) -> int:
    return outcome.points


def _dug(outcome: Outcome) -> int:
    return outcome.dug
