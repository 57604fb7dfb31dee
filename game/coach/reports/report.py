"""What a player's reviewed games show together, as plain data. games.py finds them, and report_text.py words it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from statistics import fmean, variance
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.coach.grades import Grade, Kind, Verdict
from game.coach.reports.games import Game
from game.coach.store import Stack, StoredReview
from game.coach.summary import Facts, Summary

EXAMPLES = 3
OPENER_PIECES = 14
FINISH_PIECES = 10
DIGGING_ROWS = 4
TREND_GAMES, TREND_DATES, TREND_PIECES = 8, 3, 20
# In standard errors. A report tests a dozen measures, so the usual 2 would find a trend in most sets of games.
_CLEAR = 3.5


class Phase(StrEnum):
    OPENER = "opener"
    MIDGAME = "midgame"
    DIGGING = "digging"
    PRESSURE = "pressure"
    FINISH = "finish"


class Reviewed(NamedTuple):
    game: Game
    review: StoredReview


class Move(NamedTuple):
    game: int
    """An index into `Report.games`."""
    number: int
    """From 1."""
    facts: Facts
    verdict: Verdict
    phase: Phase
    ticks: int
    """Since the lock before, so that the game's own delays count as they do in its pace."""


class Play(NamedTuple):
    """The totals of some moves."""

    pieces: int
    seconds: float
    attack: int
    dug: int
    faults: int
    """The pieces that took more presses than they needed."""
    extra_presses: int
    accuracy: float

    @classmethod
    def of(cls, moves: Sequence[Move]) -> "Play":
        facts = [move.facts for move in moves]
        return cls(
            len(moves),
            sum(move.ticks for move in moves) / TICKS_PER_SECOND,
            sum(each.attack for each in facts),
            sum(each.dug for each in facts),
            sum(each.extra_presses > 0 for each in facts),
            sum(each.extra_presses for each in facts),
            Summary.of(facts, [move.verdict for move in moves]).accuracy,
        )

    @property
    def pps(self) -> float:
        return self.pieces / self.seconds if self.seconds else 0

    @property
    def apm(self) -> float:
        return 60 * self.attack / self.seconds if self.seconds else 0

    @property
    def finesse(self) -> float:
        """The share of pieces with no extra press, in percent."""
        return 100 - 100 * self.faults / self.pieces


class Change(NamedTuple):
    """A measure's mean over the earlier half of the games, and over the later."""

    earlier: float
    later: float
    direction: int
    """1 if it rose, -1 if it fell, and 0 if chance could explain the difference."""


class Cost(NamedTuple):
    kind: Kind | None
    """None for misdrops, which count under no other kind."""
    moves: int
    loss: float
    share: float
    """Of what all the flagged moves lost, in percent."""
    per_100: float
    """The loss for 100 pieces."""
    examples: tuple[Move, ...]
    """The costliest first."""
    change: Change | None


class Opening(NamedTuple):
    name: str
    games: int
    clean: int
    """Those in which it had no flagged move."""
    won: int
    lost: int
    attack: float
    """The mean, from the first piece to the opener's last, or to the 14th."""


class Trend(NamedTuple):
    """Over the mode that was played most, since a change of mode would look like a change in the player."""

    mode: str
    games: tuple[int, ...]
    """Indexes into `Report.games`."""
    accuracy: Change
    pps: Change
    apm: Change
    finesse: Change


class Report(NamedTuple):
    games: tuple[Reviewed, ...]
    """The oldest first. Each has a move."""
    plays: tuple[Play, ...]
    """One for each game."""
    total: Play
    counts: Counter[Grade]
    praised: int
    costs: tuple[Cost, ...]
    """The greatest first."""
    openings: tuple[Opening, ...]
    phases: dict[str, dict[Phase, Play]]
    """By the mode's title, the most played first."""
    pieces: dict[str, Play]
    """By the piece's name, the worst finesse first."""
    trend: Trend | None
    """None with too few games."""


def make_report(reviewed: Iterable[Reviewed]) -> Report | None:
    """In any order. None if no game has a move."""
    games = tuple(sorted((each for each in reviewed if each.review.verdicts), key=lambda each: each.game.order))
    if not games:
        return None
    by_game = [_moves(index, each.review) for index, each in enumerate(games)]
    moves, plays = [move for own in by_game for move in own], tuple(map(Play.of, by_game))
    modes = _modes([each.game for each in games])
    trend = _trend(games, plays, modes)
    pieces = {name: Play.of(own) for name, own in _grouped(moves, lambda move: move.facts.piece).items()}
    by_mode = _grouped(moves, lambda move: modes[move.game])
    return Report(
        games,
        plays,
        Play.of(moves),
        Counter(move.verdict.grade for move in moves),
        sum(bool(move.verdict.praise) for move in moves),
        _costs(moves, plays, trend),
        _openings(games, by_game),
        {mode: _by_phase(by_mode[mode]) for mode in sorted(by_mode, key=lambda mode: -len(by_mode[mode]))},
        dict(sorted(pieces.items(), key=lambda item: item[1].finesse)),
        trend,
    )


def phases_of(review: StoredReview) -> list[Phase]:
    """One for each move."""
    phases, count, untouched = [], len(review.facts), True
    for index, (facts, verdict, stack) in enumerate(zip(review.facts, review.verdicts, review.stacks, strict=True)):
        untouched &= not facts.garbage and bool(index or not stack.height)
        if verdict.book or (untouched and index < OPENER_PIECES):
            phases.append(Phase.OPENER)
        elif _is_pressed(stack):
            phases.append(Phase.PRESSURE)
        elif index >= count - FINISH_PIECES and count >= OPENER_PIECES + 2 * FINISH_PIECES:
            phases.append(Phase.FINISH)
        else:
            phases.append(Phase.DIGGING if facts.garbage >= DIGGING_ROWS else Phase.MIDGAME)
    return phases


def change_in(values: Sequence[float]) -> Change:
    """Welch's test, on four values or more."""
    earlier, later = values[: len(values) // 2], values[len(values) // 2 :]
    error = math.sqrt(variance(earlier) / len(earlier) + variance(later) / len(later))
    before, after = fmean(earlier), fmean(later)
    is_clear = abs(after - before) > _CLEAR * error and not math.isclose(before, after)
    return Change(before, after, is_clear * (1 if after > before else -1))


def _modes(games: Sequence[Game]) -> list[str]:
    """Each game's, with its rules where the same mode was played under several."""
    played = [(game.mode, game.rules) for game in games]
    rulesets = Counter(mode for mode, _ in set(played))
    return [mode if rulesets[mode] == 1 else f"{mode}, {rules}" for mode, rules in played]


def _is_pressed(stack: Stack) -> bool:
    return 3 * (stack.height + stack.incoming) >= 2 * (stack.height + stack.room)


def _moves(game: int, review: StoredReview) -> list[Move]:
    ticks = (max(0, end - start) for start, end in pairwise([0, *(facts.tick for facts in review.facts)]))
    columns = zip(review.facts, review.verdicts, phases_of(review), ticks, strict=True)
    return [Move(game, number, *each) for number, each in enumerate(columns, start=1)]


def _grouped(moves: Iterable[Move], key: Callable[[Move], str]) -> dict[str, list[Move]]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(key(move), []).append(move)
    return groups


def _by_phase(moves: Sequence[Move]) -> dict[Phase, Play]:
    groups = _grouped(moves, lambda move: move.phase)
    return {phase: Play.of(groups[phase]) for phase in Phase if phase in groups}


def _costs(moves: Sequence[Move], plays: Sequence[Play], trend: Trend | None) -> tuple[Cost, ...]:
    by_kind: dict[Kind | None, list[Move]] = {}
    for move in moves:
        if move.verdict.reason and move.verdict.loss:
            by_kind.setdefault(None if move.verdict.misdrop else move.verdict.reason.kind, []).append(move)
    costs, whole = [], sum(move.verdict.loss for own in by_kind.values() for move in own)
    for kind, own in by_kind.items():
        rates = [0.0] * len(plays)
        for move in own:
            rates[move.game] += 100 * move.verdict.loss / plays[move.game].pieces
        loss = sum(move.verdict.loss for move in own)
        examples = tuple(sorted(own, key=lambda move: -move.verdict.loss)[:EXAMPLES])
        change = change_in([rates[game] for game in trend.games]) if trend else None
        costs.append(Cost(kind, len(own), loss, 100 * loss / whole, 100 * loss / len(moves), examples, change))
    return tuple(sorted(costs, key=lambda cost: -cost.loss))


def _openings(games: Sequence[Reviewed], by_game: Sequence[Sequence[Move]]) -> tuple[Opening, ...]:
    tries: dict[str, list[tuple[bool, bool | None, int]]] = {}
    for (_, review), moves in zip(games, by_game, strict=True):
        if name := Summary.of(review.facts, review.verdicts).opener:
            last = max(move.number for move in moves if move.verdict.book)
            faults = [(move.number, move.verdict.reason.kind) for move in moves if move.verdict.reason]
            is_clean = not any(number <= last or kind is Kind.OPENER for number, kind in faults)
            attack = sum(move.facts.attack for move in moves[: max(last, OPENER_PIECES)])
            tries.setdefault(name, []).append((is_clean, review.won, attack))
    openings = []
    for name, own in tries.items():
        clean, results, attacks = zip(*own, strict=True)
        openings.append(Opening(name, len(own), sum(clean), results.count(True), results.count(False), fmean(attacks)))
    return tuple(sorted(openings, key=lambda opening: (-opening.games, opening.name)))


def _trend(games: Sequence[Reviewed], plays: Sequence[Play], modes: Sequence[str]) -> Trend | None:
    """The rounds of one match share a date, and show more of that opponent than of any progress."""
    by_mode: dict[str, list[int]] = {}
    for index, (game, _) in enumerate(games):
        if game.date and plays[index].pieces >= TREND_PIECES:
            by_mode.setdefault(modes[index], []).append(index)
    for mode, chosen in sorted(by_mode.items(), key=lambda item: -len(item[1])):
        if len(chosen) >= TREND_GAMES and len({games[index].game.date for index in chosen}) >= TREND_DATES:
            measures = ((play.accuracy, play.pps, play.apm, play.finesse) for play in map(plays.__getitem__, chosen))
            return Trend(mode, tuple(chosen), *map(change_in, zip(*measures, strict=True)))
    return None
