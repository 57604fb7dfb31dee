"""Fits what a point of the bot's worth does to the chance to win: `python -m assets.coach.make_scales`.

Play-outs set a move against a worse one. In a duel the two boards play each other, and so do boards from different
games; a logistic fit of who won gives the odds. Alone, the game is taken as a race of `RACE` pieces against an equal,
and the odds come from what the worse move gains less, and from how far the results differ anyway.
"""

import math
import random
from itertools import islice
from typing import NamedTuple

import numpy as np
import tomlkit

from assets.coach.play_outs import PlayOuts, results
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, play_game
from game.coach.analyst import Analyst
from game.coach.chances import LOGISTIC_FOR_NORMAL, RACE, SCALES, Scale
from game.coach.outcome import Outcome
from game.coach.placements import Placement, PlacementReader
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from systems.bot.machine import Array

_POSITIONS, _FUTURES, _PIECES = 300, 8, 24
_DUELS, _LONGEST_DUEL = 12, 80
# Only early leads are fitted: a late one would count only if its duel ended in time.
_FITTED_STEPS = 12
# The search then plays about as well as a good player does.
_PLAYERS_NODES = 600
_NODES, _SECOND_LOOK, _TEMPTING = 8000, 32_000, 8
# Near the top, hand weights give shortfalls so large that a few would decide the fit.
_OUTLIER = 15
_FIRST_SEED = 2**47


class Game(NamedTuple):
    rules: str
    mode: str
    learned: bool


_GAMES = [
    Game("league-chain", "versus", True),
    *(Game("modern", mode, learned) for mode in ("versus", "dig", "marathon") for learned in (False, True)),
    Game("classic", "marathon", False),
    Game("modern", "sprint", False),
    Game("modern", "survival", False),
]


def positions(game: Game) -> tuple[Analyst, list[Placement]]:
    """From games of a middling bot."""
    setup, found, seed = load_setup(game.rules, game.mode), list[Placement](), _FIRST_SEED
    entrants = (Entrant(load_bot("normal")),) * setup.rules.versus.seats
    while len(found) < 2 * _POSITIONS:
        replay = play_game(Fixture(setup.rules, entrants, seed := seed + 1, 80, record_as=setup)).replay
        assert replay
        reader = PlacementReader(Playback(replay, "a game"))
        reader.load(reader.playback.length)
        found += reader.placements
    analyst = Analyst(reader.book, reader.playback.match.seats[0].feel, game.learned)
    return analyst, random.Random(0).sample(found, _POSITIONS)


def choices(analyst: Analyst, placements: list[Placement]) -> tuple[list[list[Outcome]], Array]:
    """Pairs of the best move and a tempting one, and by how much the second is worth less."""
    chance, pairs, shortfalls = random.Random(0), [], []
    for observation in (each.observation for each in placements):
        best, *others = analyst.rank(observation, _NODES)
        other = chance.choice(sorted(others, key=lambda choice: -choice.glance)[:_TEMPTING] or [best])
        first, second = (analyst.weigh(observation, each.target, _SECOND_LOOK, guessing=True) for each in (best, other))
        if not (first.cut_short or second.cut_short) and abs(first.worth - second.worth) < _OUTLIER:
            pairs.append([Outcome(analyst.book, observation, each.target) for each in (best, other)])
            shortfalls.append(first.worth - second.worth)
    return pairs, np.array(shortfalls)


def duels(analyst: Analyst, outcomes: list[Outcome]) -> tuple[Array, Array]:
    """For each two outcomes, 1 if the first won and -1 if the second did; and the first's lead at each step."""
    games = PlayOuts(analyst, outcomes, 0, _PLAYERS_NODES)
    winners, leads = np.zeros(len(outcomes) // 2), []
    for step in islice(games.steps(against_each_other=True), _LONGEST_DUEL):
        dead, worths = step.dead.reshape(-1, 2).astype(int), step.worth.reshape(-1, 2)
        winners = np.where(winners, winners, dead[:, 1] - dead[:, 0])
        leads.append(np.where((winners != 0) | dead.any(axis=1), 0, worths[:, 0] - worths[:, 1]))
    return winners, np.array(leads)


def in_duels(analyst: Analyst, pairs: list[list[Outcome]], shortfalls: Array) -> Scale:
    winners, leads = duels(analyst, [outcome for pair in pairs for _ in range(_DUELS) for outcome in pair])
    odds = _logistic_slope((leads[:_FITTED_STEPS] * winners).ravel())
    # Near even, wins less losses are half the log odds.
    return Scale(2 * winners.sum() / np.repeat(shortfalls, _DUELS)[winners != 0].sum() / odds, odds)


def _logistic_slope(winners_leads: Array) -> float:
    slopes = np.geomspace(0.002, 2, 300)
    return float(min(slopes, key=lambda slope: np.logaddexp(0, -slope * winners_leads).sum()))


def alone(analyst: Analyst, pairs: list[list[Outcome]], shortfalls: Array) -> Scale:
    sides = ([pair[side] for pair in pairs for _ in range(_FUTURES)] for side in (0, 1))
    better, worse = (results(analyst, side, 0, _PIECES, _PLAYERS_NODES).reshape(-1, _FUTURES) for side in sides)
    spread = math.sqrt(better.var(axis=1, ddof=1).mean() * 2 * RACE / _PIECES)
    return Scale(max(0, (better - worse).mean(axis=1).sum() / shortfalls.sum()), LOGISTIC_FOR_NORMAL / spread)


def main() -> None:
    prepare_for_command()
    file = tomlkit.document()
    file.add(
        tomlkit.comment(
            "Made by make_scales.py: what a point of each evaluation gains, and the log odds that a gain of 1 gives."
        )
    )
    for game in _GAMES:
        analyst, placements = positions(game)
        name = analyst.evaluation_at(placements[0].observation)
        scale = (in_duels if analyst.objective == "attack" else alone)(analyst, *choices(analyst, placements))
        file[name] = {key: round(float(value), 3) for key, value in scale._asdict().items()}
        print(name, file[name], flush=True)
    SCALES.write_text(tomlkit.dumps(file), "utf-8")


if __name__ == "__main__":
    main()
