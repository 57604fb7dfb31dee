"""Grades one move by how far it lowers the chance to win, with only what the player could see.

Importing this loads numpy.
"""

from operator import attrgetter
from typing import NamedTuple

from components.commands import Ending, Feel
from components.lock import Spin
from components.pilot import Observation, Target
from game.coach.grades import BLUNDER, INACCURACY, JUST, MISTAKE, Kind, Verdict
from game.coach.grading.analyst import Analyst
from game.coach.grading.hands import is_slip
from game.coach.grading.lines import Line, Lines, big_clears
from game.coach.grading.reasons import explain, fatal, finish_missed, hard_find
from game.coach.grading.weighing import RIVALS, Option, Standing, Weigher, best_of
from game.coach.outcome import Outcome, well_in
from systems.bot.thinker import Choice
from systems.mechanics.goals import finish_counts
from systems.mechanics.rulebook import Rulebook

NODES = 4000
"""For a first look at each move that is weighed. The other searches take multiples of it."""

_RANKING, _QUICK_LINE, _SLOW_LINE = 3, 0.5, 4
# One move in so many looks natural at a glance.
_NATURAL_ONE_IN = 4
_HARMS = (Kind.TOP_OUT, Kind.LOST_GAME, Kind.GOAL, Kind.HOLE, Kind.WELL)


class _Case(NamedTuple):
    """A move that a second look still finds worse."""

    own: Option
    standing: Standing
    line: Line
    """The bot's, after it."""
    real: Line
    is_natural: bool


class Judge:
    """For one thread at a time. The same position and effort always give the same verdict."""

    def __init__(self, book: Rulebook, feel: Feel, nodes: int = NODES) -> None:
        self.analyst = Analyst(book, feel)
        self._book, self._nodes, self._weigher = book, nodes, Weigher(self.analyst, nodes)

    def best_move(self, observation: Observation, effort: int = 1) -> Target | None:
        """It does not put off a finish that would keep, as the search may."""
        nodes = effort * self._nodes
        choices = self.analyst.rank(observation, nodes)
        if finish := self._finish_among(observation, choices):
            return finish.move
        return self.analyst.perfect_clear_move(observation, nodes) or (choices[0].target if choices else None)

    def line(self, observation: Observation, move: Target, effort: float = _SLOW_LINE) -> list[Outcome]:
        """The move, and how the bot would go on with the pieces in sight."""
        return list(self.analyst.line(observation, move, int(effort * self._nodes)))

    def fairest_line(self, observation: Observation, move: Target) -> list[Outcome]:
        """The bot may save a big clear until past the previews, which would count against the move."""
        usual = self.line(observation, move)
        cashed = list(self.analyst.line(observation, move, self._nodes, cashing=True))
        return cashed if len(cashed) >= len(usual) and big_clears(cashed).total() > big_clears(usual).total() else usual

    def judge(
        self,
        observation: Observation,
        move: Target,
        rival: Observation | None = None,
        presses: int | None = None,
        real: Line = (),
    ) -> Verdict:
        """With the `presses` that the move took, it can tell a misdrop. `real` is the move and those that followed."""
        choices = self.analyst.rank(observation, _RANKING * self._nodes)
        played = Outcome(self._book, observation, move)
        options = self._weigher.first_look(played, choices)
        standing = self._weigher.standing(best_of(options), rival)
        if played.ending is Ending.GOAL:
            return Verdict(0, standing.chance)
        if finish := self._finish_among(observation, choices):
            return standing.verdict(MISTAKE, finish.move, finish_missed([finish]))
        loss, best = self._weigher.loss(options, standing, real)
        if not loss and not best.cut_short:
            return Verdict(0, standing.chance, praise=self._praise(options[0], choices, standing))
        if not self._is_worth_a_second_look(played, best.outcome.move, loss, real):
            return standing.verdict(loss, best.outcome.move)
        options = self._weigher.weigh(observation, [move, best.outcome.move], second_look=True)
        loss, best = self._weigher.loss(options, standing, real)
        if loss < INACCURACY:
            return standing.verdict(loss, best.outcome.move)
        meant = self._meant(played, presses, choices, standing) if presses is not None and played.covered else None
        is_natural = not meant and self._is_natural_cover(played, choices)
        case = _Case(options[0], standing, self.fairest_line(observation, move), real, is_natural)
        better = meant or best.outcome.move
        verdict = self._explained(case, better, loss, case.own.cut_short > best.cut_short)
        if verdict.reason:
            return verdict._replace(misdrop=bool(meant) and verdict.reason.kind in (Kind.HOLE, Kind.WELL))
        return (self._plainer(case, choices, better) if loss >= MISTAKE else None) or verdict

    def _is_worth_a_second_look(self, played: Outcome, better: Target, loss: float, real: Line) -> bool:
        """Most slight doubts can show nothing, which two quick lines tell."""
        if loss < INACCURACY or loss >= MISTAKE or played.covered:
            return loss >= INACCURACY
        own, other = (self.line(played.observation, each, _QUICK_LINE) for each in (played.move, better))
        return bool(explain(Lines(self.analyst, own, other, real)))

    def _explained(self, case: _Case, move: Target, loss: float, is_fatal: bool) -> Verdict:
        """The verdict against that better move, with whatever reason the two lines show."""
        rules, better = self._book.rules, self.fairest_line(case.own.outcome.observation, move)
        lines = Lines(self.analyst, case.line, better, case.real)
        reason = fatal(rules, case.line, better, case.real) if is_fatal else None
        reason = reason or explain(lines, case.is_natural, loss >= MISTAKE)
        if reason and reason.kind is Kind.GOAL and rules.goal.within_pieces:
            loss = case.standing.chance
        if reason and reason.kind is Kind.PERFECT_CLEAR:  # it is certain, where the search's worths are guesses
            won, own = (sum(map(self.analyst.gain_of, line)) for line in (better, lines.played))
            loss = max(loss, case.standing.loss(won - own))
        if reason and reason.kind not in _HARMS and self.analyst.objective == "score":
            loss = min(loss, BLUNDER - JUST)  # to stack plainly, for fewer points, is a style
        verdict = case.standing.verdict(loss, move, reason)
        first, second = (tuple(each.move for each in line[1:]) for line in (case.line, better))
        if not verdict.reason:
            return verdict
        return verdict._replace(lines=(first if verdict.reason.later or lines.is_bots_the_better else (), second))

    def _plainer(self, case: _Case, choices: list[Choice], tried: Target) -> Verdict | None:
        """The best move's point may be obscure, where that of another good one is plain."""
        played = case.own.outcome
        moves = *(each.target for each in choices[:RIVALS]), *_eye_catching(choices)[:1]
        others = (each for each in moves if each not in (played.move, tried))
        for option in self._weigher.weigh(played.observation, others, second_look=True):
            if (loss := case.standing.between(case.own, option)) >= INACCURACY:
                verdict = self._explained(case, option.outcome.move, loss, case.own.cut_short > 0)
                if verdict.reason:
                    return verdict
        return None

    def _is_natural_cover(self, played: Outcome, choices: list[Choice]) -> bool:
        """In a fight, players cover cells on purpose all the time: to skim, or to set up a spin."""
        may_be_meant = self.analyst.objective == "attack" and played.covered and not well_in(played.observation.grid)
        return bool(may_be_meant) and played.move in _eye_catching(choices)[: len(choices) // _NATURAL_ONE_IN]

    def _finish_among(self, observation: Observation, choices: list[Choice]) -> Outcome | None:
        if not finish_counts(self._book.rules):
            return None
        clears = (each.target for each in choices if each.clear[:2] != (0, Spin.NONE))
        outcomes = (Outcome(self._book, observation, move) for move in clears)
        return next((outcome for outcome in outcomes if outcome.ending is Ending.GOAL), None)

    def _meant(self, played: Outcome, presses: int, choices: list[Choice], standing: Standing) -> Target | None:
        """A good move that the hand just missed."""
        near = [each.target for each in choices if is_slip(self._book, played, presses, each.target)][:RIVALS]
        if not near:
            return None
        options = self._weigher.weigh(played.observation, [*near, choices[0].target])
        good = (each.outcome for each in options if standing.between(each, best_of(options)) < INACCURACY)
        return next((each.move for each in good if each.move in near and len(each.covered) < len(played.covered)), None)

    def _praise(self, own: Option, choices: list[Choice], standing: Standing) -> str:
        """For a move that is not the first to catch the eye, where that one and any other would be a mistake."""
        observation, move = own.outcome.observation, own.outcome.move
        if len(choices) < 2 or (obvious := _eye_catching(choices)[0]) == move:
            return ""
        first, second = (Option(own.outcome, each.worth, each.cut_short) for each in choices[:2])
        if choices[0].target != move or (not second.cut_short and standing.between(second, first) < MISTAKE):
            return ""
        others = self._weigher.weigh(observation, [obvious, choices[1].target])
        is_alone = all(standing.between(each, own) >= MISTAKE for each in others)
        return hard_find(self.line(observation, move, _QUICK_LINE)) if is_alone else ""


def _eye_catching(choices: list[Choice]) -> list[Target]:
    """The moves, by how good they look before any search."""
    return [choice.target for choice in sorted(choices, key=attrgetter("glance"), reverse=True)]
