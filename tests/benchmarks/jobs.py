"""`max` at the jobs that are no duel: `python -m tests.benchmarks.jobs`."""

import argparse
import os

from game import load_rules
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, game_player
from game.cli.simulate import mean_text
from tests.benchmarks import report
from tests.benchmarks.bot import FRESH_SEED

GAMES = 8
SEEDS = range(FRESH_SEED, FRESH_SEED + GAMES)


def seats(play, rules, level=None):
    fixtures = (Fixture(rules, (Entrant(load_bot("max")),), seed, 2000, level) for seed in SEEDS)
    return [game.seats[0] for game in play(fixtures)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    prepare_for_command()
    with game_player(options.jobs) as play:
        digs = seats(play, load_rules(mode="dig"))
        assert all(seat.ending == "goal" for seat in digs)
        report("Pieces to finish dig", mean_text([seat.pieces for seat in digs], 0), "175")
        classics = seats(play, load_rules("classic", overrides={"goal.lines": 230}), 18)
        report(
            "Score of classic from level 18, at 230 lines", mean_text([seat.score for seat in classics], 0), "1,100,000"
        )
