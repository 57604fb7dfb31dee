"""The review on people's games: `python -m tests.benchmarks.real_games FILE.ttrm… [--parts PART…]`."""

import argparse
import copy
import random
import time
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

from assets.coach.play_outs import results
from components.lock import Spin
from game.bots.compiler import prepare_for_command
from game.coach.grades import BLUNDER, INACCURACY, MISTAKE, Kind, Verdict
from game.coach.grading.chances import chance_of, scale_of
from game.coach.outcome import Outcome
from game.coach.review import Review
from game.coach.summary import Summary
from game.formats.replay.file import read_replay
from game.formats.tetrio.files import read_rounds
from game.formats.tetrio.rounds import import_round
from systems.bot.router import Router
from tests.benchmarks import report
from tests.benchmarks.review import share_of
from tests.support.coaching import read

OPENER_PIECES = 14
PIECES_PLAYED_OUT, PLAYERS_NODES, STRONG_NODES = 24, 1800, 100_000
FUTURES, MOST_BATCHES, SURE = 24, 6, 2.5
FLAGGED, SAMPLED = 60, 2000


def readers_of(files):
    rounds = [pair for path in files for pair in enumerate(read_rounds(path), 1)]
    replays = [import_round(played, number).replay for number, played in rounds]
    return [read(replay, seat) for replay in replays for seat in (0, 1)]


@cache
def reviewed(reader):
    review = Review(reader)
    list(review.judge_all())
    return review


def pay_off(reader):
    """The index of a full spin of two lines or more, early and before any garbage."""
    for index, each in enumerate(reader.placements[:OPENER_PIECES]):
        if each.facts.garbage:
            return None
        if each.facts.spin is Spin.FULL and each.facts.lines >= 2:
            return index
    return None


def openers(readers, chance):
    paid = [(reader, end) for reader in readers if (end := pay_off(reader))]
    firsts = [list(zip(range(end + 1), Review(reader).judge_all(), strict=False)) for reader, end in paid]
    faulted = sum(any(verdict.loss >= MISTAKE for _, verdict in each) for each in firsts)
    report("Openers that paid off and still get a mistake", share_of(faulted, len(paid)), "under 10%")
    report("  named", share_of(sum(bool(each[0][1].book) for each in firsts), len(paid)))
    spoilt = [found for reader, end in paid for _ in range(3) if (found := spoil(reader, end, chance))]
    verdicts = [next(Review(reader, known=[Verdict(0, 50)] * index).judge_all()) for reader, index in spoilt]
    report(
        "A wrong piece planted in one is flagged", share_of(sum(bool(v.reason) for v in verdicts), len(spoilt)), "90%"
    )
    report("  as a mistake or worse", share_of(sum(each.loss >= MISTAKE for each in verdicts), len(spoilt)))


def spoil(reader, end, chance):
    """One piece lands a column off, or turned otherwise, and the player drops the rest as planned.

    None if the spin is made all the same, since the piece was then not wrong.
    """
    router, index = Router(Review(reader).judge.analyst.tables), chance.randrange(end)
    placements, grid = reader.placements[:index], reader.placements[index].observation.grid
    for number, real in enumerate(reader.placements[index : end + 1], index):
        seen, (piece, held, (state, x, _), _) = real.observation._replace(grid=grid), real.move
        moves = [each for each in map(router.target, router.landings(seen, held)) if each[:2] == (piece, held)]
        if number == index:
            moves = [each for each in moves if abs(each.pose.x - x) <= 1 and each.pose[:2] != (state, x)]
            move = chance.choice(moves)
        else:
            in_column = [each for each in moves if each.pose[:2] == (state, x)]
            move = real.move if real.move in moves else max(in_column, key=lambda each: each.pose.y, default=None)
        if not move:
            break
        outcome = Outcome(reader.book, seen, move)
        facts = real.facts._replace(lines=len(outcome.rows), spin=move.spin)
        placements.append(real._replace(observation=seen, move=move, facts=facts))
        grid = outcome.grid
    spoilt = copy.copy(reader)
    spoilt.placements = placements
    return None if pay_off(spoilt) else (spoilt, index)


def grades(readers, _):
    started = time.process_time()
    for reader in readers:
        read(reader.playback.replay, reader.seat)
    verdicts = [verdict for reader in readers for verdict in reviewed(reader).verdicts]
    speed = len(verdicts) / 2 / (time.process_time() - started)
    report(f"Speed on {len(verdicts):,} moves, against 2 pieces a second", f"{speed:.1f}×", "at least 10×")
    report("Grades", "", dict(Counter(str(verdict.grade) for verdict in verdicts).most_common()))
    kinds = Counter(str(verdict.reason.kind) for verdict in verdicts if verdict.reason)
    report("Moves that are flagged, each with a reason", share_of(kinds.total(), len(verdicts)))
    report("  kinds", "", dict(kinds.most_common()))
    report("  misdrops; praised", f"{sum(v.misdrop for v in verdicts)}; {sum(bool(v.praise) for v in verdicts)}")
    rounds = [pair for pair in zip(readers[::2], readers[1::2], strict=True) if all(each.placements for each in pair)]
    decided = [(pair, pair[0].playback.match.winner) for pair in rounds if pair[0].playback.match.winner is not None]
    agreed = sum(accuracy(pair[winner]) > accuracy(pair[1 - winner]) for pair, winner in decided)
    report("Rounds won by the more accurate side", share_of(agreed, len(decided)), "at least 79%")
    for low, high in ((0, 25), (25, 45), (45, 55), (55, 75), (75, 101)):
        won = [
            seat == winner
            for pair, winner in decided
            for seat in (0, 1)
            for verdict in reviewed(pair[seat]).verdicts
            if low <= verdict.chance < high
        ]
        report(f"  moves with a chance from {low}% whose side won", share_of(sum(won), len(won) or 1))


def accuracy(reader):
    return Summary.of(reviewed(reader).facts, reviewed(reader).verdicts).accuracy


def played_out(review, index, better, bar):
    """What the move cost against the other, in points of an even game. It plays on while that is near `bar`."""
    analyst, placement = review.judge.analyst, review.placements[index]
    if better in (None, placement.move):
        return 0
    outcomes = [Outcome(review.book, placement.observation, move) for move in (better, placement.move)]
    odds, leads = scale_of(analyst.evaluation_at(placement.observation)).odds, []
    for seed in range(index * MOST_BATCHES, (index + 1) * MOST_BATCHES):
        best, own = (results(analyst, [each] * FUTURES, seed, PIECES_PLAYED_OUT, PLAYERS_NODES) for each in outcomes)
        leads += list(odds * (best - own))
        mean, error = fmean(leads), SURE * stdev(leads) / len(leads) ** 0.5
        if not chance_of(mean - error) < 50 + bar < chance_of(mean + error):
            break
    return chance_of(mean) - 50


def play_outs(readers, chance):
    moves = [(reviewed(reader), index) for reader in readers for index in range(len(reader.placements))]
    sampled = chance.sample(moves, SAMPLED)  # first, so that every grading meets the same moves
    mistakes = [(review, index) for review, index in moves if review.verdicts[index].loss >= MISTAKE]
    flagged = chance.sample(mistakes, min(FLAGGED, len(mistakes)))
    costs = [played_out(*move, move[0].verdicts[move[1]].better, INACCURACY) for move in flagged]
    report(
        "Mistakes that cost an inaccuracy or more in play-outs",
        share_of(sum(each >= INACCURACY for each in costs), len(costs)),
        "90%",
    )
    report("  that cost anything", share_of(sum(each > 0 for each in costs), len(costs)))
    costs = []
    for review, index in sampled:
        best = review.judge.analyst.best_move(review.placements[index].observation, STRONG_NODES)
        costs.append((played_out(review, index, best, MISTAKE), review.verdicts[index]))
    costly, ruinous = ([verdict for cost, verdict in costs if cost >= least] for least in (MISTAKE, BLUNDER))
    report("Moves that cost a mistake or more in play-outs, and are flagged", share(costly, "reason"), "80%")
    report("  that cost a blunder or more", share(ruinous, "reason"))
    report("  flagged or doubted: of the costly moves", share(costly, "reason", "doubt"))
    report("  flagged or doubted: of all", share([verdict for _, verdict in costs], "reason", "doubt"))


def share(verdicts, *fields):
    return share_of(sum(any(getattr(each, field) for field in fields) for each in verdicts), len(verdicts) or 1)


def four_replays(folder):
    """Games that the first release got wrong."""
    names = ("dt-versus", "4w-versus", "pco-missed", "bot-dig")
    cannon, tower, perfect, dig = (reviewed(read(read_replay(folder / f"{name}.swr"))).verdicts for name in names)
    digging = (Kind.DIG, Kind.PILE)
    right = [
        all(each.book == "DT cannon" and not each.reason for each in cannon),
        all(each.loss < MISTAKE for each in tower),
        perfect[7].loss >= MISTAKE and perfect[7].reason.kind is Kind.PERFECT_CLEAR,
        all(each.loss < MISTAKE or each.reason.kind in digging for each in (dig[20], dig[26])),
    ]
    report("The four replays that are judged right", share_of(sum(right), len(right)), "all")


def main():
    parts = {"openers": openers, "grades": grades, "play-outs": play_outs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--replays", type=Path, help="the folder of dt-versus.swr and the three others")
    options = parser.parse_args()
    prepare_for_command()
    if options.replays:
        four_replays(options.replays)
    readers = readers_of(options.files)
    for part in options.parts:
        parts[part](readers, random.Random(0))


if __name__ == "__main__":
    main()
