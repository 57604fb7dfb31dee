"""The review on bots' games. People's games are in `real_games`, and the late frames in `thinking`."""

import random
import re
import statistics
import sys
import time
from collections import Counter

from game.bots.compiler import prepare_for_command
from tests.benchmarks import report

GAMES, PIECES = 6, 120
LEVELS = ("easy", "normal", "hard", "max")


def reviewed(replay):
    from game.coach.review import Review
    from tests.support.coaching import read

    review = Review(read(replay))
    for _ in review.judge_all():
        pass
    return review


def planted(reviews, buried, chance):
    """One error for each position that allows one. Returns their verdicts, and whether each names its hole."""
    from game.bots.seating import tables_for
    from systems.bot.router import Router
    from tests.support.coaching import burying_moves

    for review in reviews:
        router = Router(tables_for(review.book, "score"))
        for placement in review.placements:
            if moves := list(burying_moves(router, placement, buried)):
                move, holes = chance.choice(moves)
                verdict = review.judge.judge(placement.observation, move)
                named = verdict.reason and re.search(r"holes? in columns? ([\d, and]+)", verdict.reason.text)
                columns = {int(number) - 1 for number in re.findall(r"\d+", named[1])} if named else set()
                yield review, placement, move, verdict, columns == {x for x, _ in holes}


def share_of(count, total):
    return f"{count} of {total}, {count / total:.1%}"


def main(first_seed):
    from game.coach.grades import MISTAKE
    from game.coach.grading.judge import NODES, Judge
    from systems.mechanics.speeds import resolve_feel
    from tests.support.coaching import bot_game, covered, sealed

    seeds, reviews, blunders = range(first_seed, first_seed + GAMES), {}, []
    for level in LEVELS:
        replays = [bot_game(level, seed, PIECES) for seed in seeds]
        started = time.perf_counter()
        reviews[level] = [reviewed(replay) for replay in replays]
        seconds, verdicts = time.perf_counter() - started, [one for each in reviews[level] for one in each.verdicts]
        report(f"{level}: mean loss", f"{statistics.mean(one.loss for one in verdicts):.3f}", "falls; easy over 3× max")
        report("  speed, against 2 pieces a second", f"{len(verdicts) / 2 / seconds:.1f}×", "at least 10×")
        report("  grades", "", dict(Counter(str(one.grade) for one in verdicts).most_common()))
        for review in reviews[level]:
            pairs = zip(review.placements, review.verdicts, strict=True)
            blunders += [(review, each, each.move) for each, verdict in pairs if verdict.grade == "blunder"]

    for level in LEVELS:
        duels = [reviewed(bot_game(level, seed, PIECES, mode="versus")) for seed in seeds]
        loss = statistics.mean(verdict.loss for review in duels for verdict in review.verdicts)
        report(f"{level} against itself: mean loss", f"{loss:.3f}", "falls")

    for title, buried in (("sealed", sealed), ("covered", covered)):
        errors = list(planted(reviews["max"][:3], buried, random.Random(first_seed)))
        caught = sum(verdict.loss >= MISTAKE and named for *_, verdict, named in errors)
        report(f"Planted {title} holes: a mistake or worse, with the hole named", share_of(caught, len(errors)), "95%")
        flagged = sum(bool(named) for *_, named in errors)
        report("  at least an inaccuracy, with the hole named", share_of(flagged, len(errors)))
        blunders += [error[:3] for error in errors[::5] if error[3].grade == "blunder"]

    book = reviews["max"][0].book
    deeper = Judge(book, resolve_feel(book.rules, None), 20 * NODES)
    cleared = sum(deeper.judge(each.observation, move).grade in ("best", "good") for _, each, move in blunders)
    report("Blunders that 20× the effort calls good or best", share_of(cleared, len(blunders)), "under 5%")

    for title, hold in (("with", True), ("without", False)):
        games = [
            bot_game("max", seed, PIECES, nodes=5000, tucks=False, hold=hold, objective="survival") for seed in seeds
        ]
        grades = Counter(str(verdict.grade) for game in games for verdict in reviewed(game).verdicts)
        report(f"A flat stack with no spins, {title} hold: blunders", grades["blunder"], f"none; {dict(grades)}")


if __name__ == "__main__":
    prepare_for_command()
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
