"""Grades one move by how far it lowers the chance to win, with only what the player could see.

Importing this loads numpy.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from components.commands import Ending, Feel
from components.lock import Spin
from components.pilot import Observation, Target
from game.coach.grades import BLUNDER, INACCURACY, MISTAKE, Kind, Reason, Verdict
from game.coach.grading.analyst import Analyst
from game.coach.grading.chances import Scale, chance_of, scale_of
from game.coach.grading.hands import is_slip
from game.coach.grading.holes import WIDEST_ROOF, is_needless
from game.coach.grading.lines import FAR, WIDE_LEAD, Lines, big_clears
from game.coach.grading.reasons import explain, fatal, finish_missed, hard_find
from game.coach.grading.tally import Line, mending_of
from game.coach.outcome import Outcome, well_in
from systems.bot.thinker import Choice
from systems.mechanics.goals import finish_counts
from systems.mechanics.rulebook import Rulebook

NODES = 4000
"""For a first look at each move that is weighed. The other searches take multiples of it."""

_RANKING, _SECOND_LOOK, _QUICK_LINE, _SLOW_LINE, _RIVALS_BOARD = 3, 8, 0.5, 4, 0.25
_RIVALS = 2
# From this loss at the first look, a move is in doubt: one that covers cells, and any other.
_DOUBTFUL_COVER, _DOUBTFUL = 0.9 * INACCURACY, 1.5 * INACCURACY
# The log odds against a side that cannot avoid a top-out.
_SURE = 4
# A loss with no reason counts by this share, and is not flagged.
_UNSHOWN_SHARE = 0.4
_JUST = 0.1
# One move in so many looks natural at a glance, and so many rows are a cost that a player would notice.
_NATURAL_ONE_IN, _COST = 4, 4
# Play-outs find this share of a loss that only a later gain bears out.
_LATER_SHARE = 0.65
# Only these do the board harm, so a plain style is never a blunder.
_HARMS = (Kind.HOLE, Kind.WELL)
# These are mistakes only where the better move gains much more.
_BY_THEIR_GAIN = (Kind.PILE, Kind.DIG, Kind.GAP, Kind.HEIGHT, Kind.PLAN, Kind.SPIN, Kind.COMBO)


class _Option(NamedTuple):
    outcome: Outcome
    worth: float
    cut_short: int
    """By how many pieces even its best line loses the game before the search ends."""


class _Standing(NamedTuple):
    scale: Scale
    odds: float
    """The log odds of winning after the best move."""

    @property
    def before(self) -> float:
        return round(chance_of(self.odds), 2)

    def loss(self, option: _Option, best: _Option) -> float:
        if best.cut_short:  # the game was lost before this move, unless it ends it at once
            return BLUNDER * (option.outcome.ending is Ending.LOST is not best.outcome.ending)
        if option.cut_short:
            return max(self.before, BLUNDER)
        after = chance_of(self.odds + self.scale.odds * self.scale.gain * (option.worth - best.worth))
        return max(0, round(chance_of(self.odds) - after, 2))


class Judge:
    """For one thread at a time. The same position and effort always give the same verdict."""

    def __init__(self, book: Rulebook, feel: Feel, nodes: int = NODES) -> None:
        self.analyst = Analyst(book, feel)
        self._book, self._nodes = book, nodes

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
        options = self._first_look(played, choices)
        standing = self._standing(observation, _best(options), rival)
        if played.ending is Ending.GOAL:
            return Verdict(0, standing.before)
        if finish := self._finish_among(observation, choices):
            return Verdict(MISTAKE, max(0, standing.before - MISTAKE), finish.move, finish_missed([finish]))
        loss, best = self._loss(options, standing, real)
        if loss < (_DOUBTFUL_COVER if played.covered else _DOUBTFUL):
            praise = "" if loss or best.cut_short else self._praise(options[0], choices, standing)
            loss = min(loss, INACCURACY - _JUST)
            return Verdict(loss, standing.before - loss, best.outcome.move if loss else None, praise=praise)
        meant = self._meant(played, presses, choices, standing) if presses is not None and played.covered else None
        moves = move, meant or best.outcome.move
        # Most doubts can show nothing, even if a second look were to double them, and so are not worth its time.
        lines = [self.line(observation, each, _QUICK_LINE) for each in moves]
        if loss < MISTAKE and self._reason(lines, real, 2 * loss)[1] < INACCURACY:
            return Verdict(loss := _unshown(loss), standing.before - loss, best.outcome.move)
        options = self._weigh(observation, [move, best.outcome.move], second_look=True)
        reason, (loss, best) = None, self._loss(options, standing, real)
        if loss >= INACCURACY:  # a quick line may miss what the played move allows
            lines = [self._fairest_line(observation, move), self.line(observation, moves[1])]
            is_natural = not meant and self._is_natural_cover(played, choices)
            reason, loss = self._reason(lines, real, loss, options[0].cut_short > best.cut_short, is_natural)
        if not reason or loss < INACCURACY:
            return Verdict(loss, standing.before - loss, best.outcome.move if loss else None)
        first, second = (tuple(each.move for each in line[1:]) if reason.later else () for line in lines)
        misdrop = bool(meant) and reason.kind in (Kind.HOLE, Kind.WELL)
        return Verdict(loss, max(0, standing.before - loss), moves[1], reason, misdrop=misdrop, lines=(first, second))

    def _fairest_line(self, observation: Observation, move: Target) -> list[Outcome]:
        """The bot may save a big clear until past the previews, which would count against the move."""
        usual = self.line(observation, move)
        cashed = list(self.analyst.line(observation, move, self._nodes, cashing=True))
        return cashed if len(cashed) >= len(usual) and big_clears(cashed).total() > big_clears(usual).total() else usual

    def _is_natural_cover(self, played: Outcome, choices: list[Choice]) -> bool:
        """In a fight, players cover cells on purpose all the time: to skim, or to set up a spin."""
        may_be_meant = self.analyst.objective == "attack" and played.covered and not well_in(played.observation.grid)
        return bool(may_be_meant) and played.move in _eye_catching(choices)[: len(choices) // _NATURAL_ONE_IN]

    def _loss(self, options: list[_Option], standing: _Standing, real: Line) -> tuple[float, _Option]:
        """Of the first option, and the one that it is measured against."""
        own, best, other = options[0], _best(options), _best(options[1:] or options)
        is_in_doubt = not other.cut_short and (own.worth < other.worth or own.outcome.sealed)
        least = self._least_loss(own.outcome, other.outcome, real) if is_in_doubt else 0
        return max(standing.loss(own, best), least), other if least else best

    def _reason(
        self, lines: Sequence[Line], real: Line, loss: float, is_fatal: bool = False, is_natural: bool = False
    ) -> tuple[Reason | None, float]:
        """And the loss. The search errs too, so that counts in full only where the reason bears it out."""
        rules, (played, better) = self._book.rules, lines
        if is_fatal and (reason := fatal(rules, played, better, real)):
            return reason, loss
        reason = explain(compared := Lines(self.analyst, played, better, real, loss))
        # A natural cover is no fault, unless the lines show what it costs.
        is_a_skim = reason and reason.kind in _HARMS and is_natural and not compared.is_sure and compared.gained < _COST
        if not reason or is_a_skim:
            return None, _unshown(loss)
        if reason.kind is Kind.GOAL:
            return reason, max(loss, BLUNDER) if rules.goal.within_pieces else loss
        if reason.kind is Kind.PERFECT_CLEAR:  # the search overrates the stack that one spends
            loss = max(loss, MISTAKE)
        if reason.kind in _HARMS and not is_fatal:
            return reason, min(loss, BLUNDER - _JUST) if mending_of(real) else loss
        if reason.later and reason.kind is not Kind.PERFECT_CLEAR:
            loss = round(loss * _LATER_SHARE, 2)
        is_slight = reason.kind in _BY_THEIR_GAIN and compared.gained < WIDE_LEAD and not compared.is_digging
        is_sound = reason.kind in _BY_THEIR_GAIN and reason.later and compared.has_big_clear
        is_far = reason.later >= FAR and not played[0].sealed
        return reason, min(loss, (MISTAKE if is_far or is_slight or is_sound else BLUNDER) - _JUST)

    def _least_loss(self, played: Outcome, better: Outcome, real: Line) -> float:
        """The search often mends a hole in a way that no player would. A lid that the next piece lifts is none."""
        if len(played.covered) <= len(better.covered) and len(played.sealed) <= len(better.sealed):
            return 0
        if not is_needless(self.analyst, played, better, real):
            return 0
        line = self.analyst.line(played.observation, played.move, int(_QUICK_LINE * self._nodes))
        if any((played.sealed or played.covered) <= each.uncovered | set(each.cells) for each in islice(line, 1, 2)):
            return 0
        return MISTAKE if played.sealed or len(played.covered) > len(better.covered) + WIDEST_ROOF else INACCURACY

    def _finish_among(self, observation: Observation, choices: list[Choice]) -> Outcome | None:
        if not finish_counts(self._book.rules):
            return None
        clears = (each.target for each in choices if each.clear[:2] != (0, Spin.NONE))
        outcomes = (Outcome(self._book, observation, move) for move in clears)
        return next((outcome for outcome in outcomes if outcome.ending is Ending.GOAL), None)

    def _first_look(self, played: Outcome, choices: list[Choice]) -> list[_Option]:
        """The move, the search's favourites, and the first of any perfect clear, which a beam can lose sight of."""
        perfect = self.analyst.perfect_clear_move(played.observation, self._nodes)
        favourites = [choice.target for choice in choices[:_RIVALS]]
        is_favourite = played.move in favourites[:1]
        if is_favourite and not perfect:
            return [_Option(played, choices[0].worth, choices[0].cut_short)]
        moves = played.move, *(() if is_favourite else favourites), perfect
        return self._weigh(played.observation, filter(None, moves))

    def _weigh(self, observation: Observation, moves: Iterable[Target], second_look: bool = False) -> list[_Option]:
        """Each has a search to itself, so that a poor move gets as fair a hearing as a good one."""
        nodes, options = self._nodes * (_SECOND_LOOK if second_look else 1), []
        for move in dict.fromkeys(moves):
            outcome = Outcome(self._book, observation, move)
            starts = [outcome, *filter(None, [self._perfect_clear_after(outcome)])]
            found = (self.analyst.weigh(each.observation, each.move, nodes, second_look) for each in starts)
            options.append(_best(_Option(outcome, each.worth, each.cut_short) for each in found))
        return options

    def _perfect_clear_after(self, outcome: Outcome) -> Outcome | None:
        """Its last move. Weighed from there it sees as far as from the first, since the previews have run down."""
        while not outcome.ending and (onward := outcome.next_observation()):
            if not (move := self.analyst.perfect_clear_move(onward, self._nodes)):
                break
            if (outcome := Outcome(self._book, onward, move)).clear.perfect:
                return outcome
        return None

    def _standing(self, observation: Observation, best: _Option, rival: Observation | None) -> _Standing:
        """With no opponent to look at, the best move keeps the chances even."""
        scale = scale_of(evaluation := self.analyst.evaluation_at(observation))
        if not (rival and self.analyst.objective == "attack" and self.analyst.evaluation_at(rival) == evaluation):
            return _Standing(scale, 0)
        theirs = next(iter(self.analyst.rank(rival, int(_RIVALS_BOARD * self._nodes))), None)
        if not theirs or theirs.cut_short or best.cut_short:
            return _Standing(scale, _SURE * ((not theirs or theirs.cut_short > 0) - (best.cut_short > 0)))
        return _Standing(scale, scale.lead * (best.worth - theirs.worth))

    def _meant(self, played: Outcome, presses: int, choices: list[Choice], standing: _Standing) -> Target | None:
        """A good move that the hand just missed."""
        near = [each.target for each in choices if is_slip(self._book, played, presses, each.target)][:_RIVALS]
        if not near:
            return None
        options = self._weigh(played.observation, [*near, choices[0].target])
        good = (each.outcome for each in options if standing.loss(each, _best(options)) < INACCURACY)
        return next((each.move for each in good if each.move in near and len(each.covered) < len(played.covered)), None)

    def _praise(self, own: _Option, choices: list[Choice], standing: _Standing) -> str:
        """For a move that is not the first to catch the eye, where that one and any other would be a mistake."""
        observation, move = own.outcome.observation, own.outcome.move
        if len(choices) < 2 or (obvious := _eye_catching(choices)[0]) == move:
            return ""
        first, second = (_Option(own.outcome, each.worth, each.cut_short) for each in choices[:2])
        if choices[0].target != move or (not second.cut_short and standing.loss(second, first) < MISTAKE):
            return ""
        others = self._weigh(observation, [obvious, choices[1].target])
        is_alone = all(standing.loss(each, own) >= MISTAKE for each in others)
        return hard_find(self.line(observation, move, _QUICK_LINE)) if is_alone else ""


def _best(options: Iterable[_Option]) -> _Option:
    """The first of equals."""
    return max(options, key=lambda option: (-option.cut_short, option.worth))


def _eye_catching(choices: list[Choice]) -> list[Target]:
    """The moves, by how good they look before any search."""
    return [choice.target for choice in sorted(choices, key=attrgetter("glance"), reverse=True)]


def _unshown(loss: float) -> float:
    return min(round(loss * _UNSHOWN_SHARE, 2), INACCURACY - _JUST)
