"""Is a bot stronger than another? Plays until the evidence is in: `python -m tests.benchmarks.sequential NEW OLD`.

It is a sequential probability ratio test, of "no better" against "better by --gain", with 5% for each kind of error.
Under a versus mode the two meet on each seed from both seats. Otherwise each plays the seed alone.
"""

import argparse
import math
from itertools import count
from statistics import fmean, variance

from components.bot import OBJECTIVES
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, play_game
from game.bots.tuning import fitness_of
from game.cli.options import add_game_options, chosen_setup
from tests.benchmarks import report
from tests.benchmarks.bot import FIRST_SEED

BOUND = math.log(0.95 / 0.05)
LEAST_PAIRS = 10


def log_likelihood_ratio(leads, gain):
    return len(leads) * gain * (fmean(leads) - gain / 2) / (variance(leads) or 1e-9)


def lead(game, new, old):
    """In a duel, the share of wins less that of losses. Alone, the gain as a share of the two results' mean."""
    if game.rules.versus.seats > 1:
        winners = [play_game(game._replace(entrants=pair)).winner for pair in ((new, old), (old, new))]
        return sum(0 if winner is None else 1 if winner == seat else -1 for seat, winner in enumerate(winners)) / 2
    objective = new.objective_under(game.rules)
    ours, theirs = (fitness_of(play_game(game._replace(entrants=(each,))), objective) for each in (new, old))
    return 2 * (ours - theirs) / (ours + theirs or 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs=2)
    for name, default in (("nodes", 20_000), ("pieces", 1000), ("pairs", 2000), ("gain", 0.05)):
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--think-ms", type=float, help="in place of --nodes, where a node does not cost both the same")
    parser.add_argument("--objective", choices=OBJECTIVES)
    add_game_options(parser, "the game")
    options = parser.parse_args()
    prepare_for_command()
    effort = {"think_ms": options.think_ms} if options.think_ms else {"nodes": options.nodes}
    new, old = (Entrant(load_bot(each), objective=options.objective).with_effort(**effort) for each in options.bots)
    rules, leads, ratio = chosen_setup(options).rules, [], 0
    for seed in count(options.seed or FIRST_SEED):
        leads.append(lead(Fixture(rules, (), seed, options.pieces, options.level), new, old))
        ratio = log_likelihood_ratio(leads, options.gain) if len(leads) >= LEAST_PAIRS else 0
        if abs(ratio) >= BOUND or len(leads) >= options.pairs:
            break
    verdict = "better" if ratio >= BOUND else "no better" if ratio <= -BOUND else "undecided"
    report(f"{len(leads)} pairs, a lead of {fmean(leads):+.1%}, a log ratio of {ratio:.1f}", verdict)


if __name__ == "__main__":
    main()
