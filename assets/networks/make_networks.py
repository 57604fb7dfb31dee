"""Trains one of the bot's networks by self-play: `python -m assets.networks.make_networks NAME`."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from assets.networks.fitting import Fitter
from assets.networks.self_play import Samples, SelfPlay
from components.bot import Weights
from game import load_rules
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.networks import FOLDER, jobs
from systems.bot.network import game_of, pack, pays_of
from systems.bot.tables import Tables
from systems.mechanics.rulebook import Rulebook

_GAMES, _GROUPS = 512, 4
# Each round draws this many times its own number of samples, from this share of all so far, the latest.
_REUSE, _WINDOW = 12, 0.6
_LAST_RATE_SHARE = 0.1
_REPORTS = 10
# Left to itself from the start, a network spends long on boards that good play never meets.
_TAUGHT_ROUNDS = 20


def train(given: argparse.Namespace) -> None:
    """The same arguments give the same network, on one machine."""
    job, start, seed = jobs()[given.name], given.start, given.seed
    # Without its bonus, since a network that counted on a perfect clear would be wrong for games that pay none.
    rules = load_rules(mode=job.mode, overrides={"attack.perfect_clear": False, **job.changes})
    bot = load_bot("max")
    objective = "attack" if job.weights == "attack" else Entrant(bot).objective_under(rules)
    names = list(Weights.model_fields)
    positional = {
        name: getattr(Entrant(bot, objective=objective).own_weights(rules), name) / 2
        for name in names[names.index("chain") :]
    }
    teacher = job.rewards.model_copy(update=positional)
    tables = Tables(Rulebook.of(rules), objective)
    file = np.load(start) if start else None
    fitter = Fitter(job, seed, given.decay, file and (file["table"], file["output"]))
    groups = [
        SelfPlay(tables, job, _GAMES, seed * _GROUPS + number, given.plies, given.straying) for number in range(_GROUPS)
    ]
    size = _GAMES * _GROUPS
    rounds, samples, reported = max(2, given.steps // size), None, 0
    with ThreadPoolExecutor(given.jobs) as pool:
        for done in range(rounds):
            network, have = pack(*fitter.rounded()), done * size
            cooled = given.rate * (1 - (1 - _LAST_RATE_SHARE) * done / rounds)
            taught = [teacher if done < _TAUGHT_ROUNDS and not start else None] * _GROUPS
            error = samples and pool.submit(fitter.fit, samples, int(have * (1 - _WINDOW)), have, _REUSE * size, cooled)
            for number, fresh in enumerate(
                pool.map(SelfPlay.step, groups, [network] * _GROUPS, [given.nodes] * _GROUPS, taught)
            ):
                samples = samples or Samples(
                    *(np.zeros((rounds * size, *each.shape[1:]), each.dtype) for each in fresh)
                )
                for kept, new in zip(samples, fresh, strict=True):
                    kept[have + number * _GAMES :][:_GAMES] = new
            if samples and error and error.result() and (done + 1) * _REPORTS // rounds > done * _REPORTS // rounds:
                recent, reported = slice(reported, have + size), have + size
                reward, deaths = samples.reward[recent].mean() / given.plies, samples.dead[recent].mean()
                print(
                    f"{reported} steps: {reward:.3f} a piece, {deaths:.2%} died, error {error.result():.3f}", flush=True
                )
                table, output = fitter.rounded()
                np.savez_compressed(
                    given.out or FOLDER / f"{given.name}.npz",
                    table=table,
                    output=output,
                    game=game_of(tables),
                    pays=pays_of(tables),
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("name", choices=jobs())
    add("--out", type=Path, help="default: the network that comes with the game")
    add("--start", type=Path, help="a network to go on from")
    add("--steps", type=int, default=1_000_000, help="default: %(default)s")
    add("--plies", type=int, default=6, choices=range(6, 15), help="pieces a step (default: %(default)s)")
    add("--nodes", type=int, default=1000, help="a step (default: %(default)s)")
    add("--straying", type=float, default=0.25, help="the share of steps after a poor move (default: %(default)s)")
    add("--rate", type=float, default=0.002, help="default: %(default)s")
    add("--decay", type=float, default=0.03, help="of the table, as a share of the rate (default: %(default)s)")
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    prepare_for_command()
    train(given)


if __name__ == "__main__":
    main()
