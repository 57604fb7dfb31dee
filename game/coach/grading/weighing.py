"""What a move loses against the best that the search finds, in points of the chance to win. Every price is fitted."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from components.commands import Ending
from components.pilot import Observation, Target
from game.coach.grades import INACCURACY, Reason, Verdict
from game.coach.grading.analyst import Analyst
from game.coach.grading.chances import Scale, chance_of, scale_of
from game.coach.grading.holes import is_needless
from game.coach.grading.lines import Line
from game.coach.outcome import Outcome
from systems.bot.thinker import Choice

RIVALS = 2
"""So many of the search's favourites are weighed against the move."""
# As multiples of a first look.
_SECOND_LOOK, _MENDING, _RIVALS_BOARD = 8, 0.5, 0.25
# The log odds against a side that cannot avoid a top-out.
_SURE = 4


class Option(NamedTuple):
    outcome: Outcome
    worth: float
    cut_short: int
    """By how many pieces even its best line loses the game before the search ends."""


class Standing(NamedTuple):
    scale: Scale
    chance: float
    """To win after the best move."""

    def loss(self, cost: float) -> float:
        return self.scale.loss(self.chance, cost)

    def between(self, option: Option, best: Option) -> float:
        if best.cut_short:  # the game was lost before this move, unless it ends it at once
            return self.chance * (option.outcome.ending is Ending.LOST is not best.outcome.ending)
        return self.chance if option.cut_short else self.loss(self.scale.gain * (best.worth - option.worth))

    def verdict(self, loss: float, better: Target, reason: Reason | None = None) -> Verdict:
        verdict = Verdict(loss, max(0, round(self.chance - loss, 2)), better if loss else None, reason)
        if reason and loss >= INACCURACY:
            return verdict
        return verdict.unflagged()._replace(doubt=loss * (loss >= INACCURACY))


def best_of(options: Iterable[Option]) -> Option:
    """The first of equals."""
    return max(options, key=lambda option: (-option.cut_short, option.worth))


class Weigher:
    def __init__(self, analyst: Analyst, nodes: int) -> None:
        self._analyst, self._nodes = analyst, nodes

    def first_look(self, played: Outcome, choices: list[Choice]) -> list[Option]:
        """The move, the search's favourites, and the first of any perfect clear, which a beam can lose sight of."""
        perfect = self._analyst.perfect_clear_move(played.observation, self._nodes)
        favourites = [choice.target for choice in choices[:RIVALS]]
        is_favourite = played.move in favourites[:1]
        if is_favourite and not perfect:
            return [Option(played, choices[0].worth, choices[0].cut_short)]
        moves = played.move, *(() if is_favourite else favourites), perfect
        return self.weigh(played.observation, filter(None, moves))

    def weigh(self, observation: Observation, moves: Iterable[Target], second_look: bool = False) -> list[Option]:
        """Each has a search to itself, so that a poor move gets as fair a hearing as a good one."""
        nodes, options = self._nodes * (_SECOND_LOOK if second_look else 1), []
        for move in dict.fromkeys(moves):
            outcome = Outcome(self._analyst.book, observation, move)
            starts = [outcome, *filter(None, [self._perfect_clear_after(outcome)])]
            found = (self._analyst.weigh(each.observation, each.move, nodes, second_look) for each in starts)
            options.append(best_of(Option(outcome, each.worth, each.cut_short) for each in found))
        return options

    def standing(self, best: Option, rival: Observation | None) -> Standing:
        """With no opponent to look at, the best move keeps the chances even."""
        analyst, odds = self._analyst, 0.0
        scale = scale_of(evaluation := analyst.evaluation_at(best.outcome.observation))
        if rival and analyst.objective == "attack" and analyst.evaluation_at(rival) == evaluation:
            theirs = next(iter(analyst.rank(rival, int(_RIVALS_BOARD * self._nodes))), None)
            if not theirs or theirs.cut_short or best.cut_short:
                odds = _SURE * ((not theirs or theirs.cut_short > 0) - (best.cut_short > 0))
            else:
                odds = scale.lead * (best.worth - theirs.worth)
        return Standing(scale, round(chance_of(odds), 2))

    def loss(self, options: list[Option], standing: Standing, real: Line) -> tuple[float, Option]:
        """Of the first option, and the one that it is measured against."""
        own, best, other = options[0], best_of(options), best_of(options[1:] or options)
        is_in_doubt = not other.cut_short and (own.worth < other.worth or own.outcome.sealed)
        cover = self._cost_of_cover(own.outcome, other.outcome, real, standing.scale) if is_in_doubt else 0
        return max(standing.between(own, best), standing.loss(cover)), other if cover else best

    def _cost_of_cover(self, played: Outcome, better: Outcome, real: Line, scale: Scale) -> float:
        """The search often mends a hole in a way that no player would. A lid that the next piece lifts is none."""
        more = len(played.covered) - len(better.covered)
        is_worse = more > 0 or len(played.sealed) > len(better.sealed)
        if not (is_worse and is_needless(self._analyst, played, better, real)):
            return 0
        line = self._analyst.line(played.observation, played.move, int(_MENDING * self._nodes))
        if any((played.sealed or played.covered) <= each.uncovered | set(each.cells) for each in islice(line, 1, 2)):
            return 0
        return scale.cover + scale.cell * max(0, more - 1) + scale.seal * bool(played.sealed)

    def _perfect_clear_after(self, outcome: Outcome) -> Outcome | None:
        """Its last move. Weighed from there it sees as far as from the first, since the previews have run down."""
        while not outcome.ending and (onward := outcome.next_observation()):
            if not (move := self._analyst.perfect_clear_move(onward, self._nodes)):
                break
            if (outcome := Outcome(self._analyst.book, onward, move)).clear.perfect:
                return outcome
        return None
