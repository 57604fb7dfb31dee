"""Fits what a point of the bot's worth does to the chance to win: `python -m assets.coach.make_scales`.

Play-outs set the best move against a tempting one, which shows what a point of worth really gains. Alone, the game is
taken as a race of `RACE` pieces against an equal, so the odds of a gain come from how far results differ anyway. In
versus they come from duels between boards of different games, by a logistic fit of who won to how the two stood.

The search mends a hole in ways that no player would. So a needless cover has a price of its own, from play-outs by a
player who does not look ahead. In a sprint that player is in a hurry too, since play-outs keep no clock.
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
from game.coach.grading.analyst import Analyst
from game.coach.grading.chances import LOGISTIC_FOR_NORMAL, RACE, SCALES, Scale
from game.coach.outcome import Outcome
from game.coach.placements import Placement, PlacementReader
from game.formats.replay.playback import Playback
from game.loading.setup import load_setup
from systems.bot.machine import Array

_POSITIONS, _FUTURES, _PIECES = 500, 12, 24
_DUELS, _LONGEST_DUEL = 800, 80
# The search then plays about as well as a good player does.
_PLAYERS_NODES = 600
# With so few it follows one line.
_PLAIN_NODES = 60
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
    """Pairs of the best move and a tempting one, and their worths."""
    chance, pairs, worths = random.Random(0), [], []
    for observation in (each.observation for each in placements):
        best, *others = analyst.rank(observation, _NODES)
        other = chance.choice(sorted(others, key=lambda choice: -choice.glance)[:_TEMPTING] or [best])
        first, second = (analyst.weigh(observation, each.target, _SECOND_LOOK, guessing=True) for each in (best, other))
        if not (first.cut_short or second.cut_short) and abs(first.worth - second.worth) < _OUTLIER:
            pairs.append([Outcome(analyst.book, observation, each.target) for each in (best, other)])
            worths.append((first.worth, second.worth))
    return pairs, np.array(worths)


def covers(analyst: Analyst, placements: list[Placement]) -> list[list[Outcome]]:
    """Pairs of a best move that covers nothing, and any move that does. Every other one seals what it covers."""
    chance, pairs = random.Random(0), []
    for number, observation in enumerate(each.observation for each in placements):
        best, *others = (Outcome(analyst.book, observation, each.target) for each in analyst.rank(observation, _NODES))
        covering = [each for each in others if each.covered and not each.rows and bool(each.sealed) == number % 2]
        if covering and not best.covered:
            pairs.append([best, chance.choice(covering)])
    return pairs


def played_out(analyst: Analyst, pairs: list[list[Outcome]], nodes: int, hasty: bool = False) -> list[Array]:
    """For each side of the pairs, a row of results for each move."""
    sides = ([pair[side] for pair in pairs for _ in range(_FUTURES)] for side in (0, 1))
    return [results(analyst, side, 0, _PIECES, nodes, hasty).reshape(-1, _FUTURES) for side in sides]


def prices(amounts: Array, better: Array, worse: Array) -> list[float]:
    """Of each column of amounts, by least squares. One that would be negative is left out, as 0."""
    found = np.linalg.lstsq(amounts, (better - worse).mean(axis=1), rcond=None)[0].round(6)
    if found.min() < 0:
        return prices(amounts * (found != found.min()), better, worse)
    return list(found)


def fit(analyst: Analyst, placements: list[Placement]) -> Scale:
    pairs, worths = choices(analyst, placements)
    better, worse = played_out(analyst, pairs, _PLAYERS_NODES)
    (gain,) = prices(worths[:, :1] - worths[:, 1:], better, worse)
    if analyst.objective == "attack":
        lead = odds_of_a_lead(analyst, [best for best, _ in pairs])
        odds = lead / np.polyfit(worths[:, 0], better.mean(axis=1), 1)[0]
    else:
        lead, odds = 0, LOGISTIC_FOR_NORMAL / math.sqrt(better.var(axis=1, ddof=1).mean() * 2 * RACE / _PIECES)
    pairs = covers(analyst, placements)
    amounts = np.array([(1, len(move.covered) - 1, bool(move.sealed)) for _, move in pairs], float)
    is_a_sprint = analyst.objective == "speed" and not analyst.book.rules.goal.garbage_rows
    return Scale(gain, odds, lead, *prices(amounts, *played_out(analyst, pairs, _PLAIN_NODES, is_a_sprint)))


def odds_of_a_lead(analyst: Analyst, outcomes: list[Outcome]) -> float:
    games = PlayOuts(analyst, random.Random(0).choices(outcomes, k=2 * _DUELS), 0, _PLAYERS_NODES)
    winners, leads = np.zeros(_DUELS), []
    for step in islice(games.steps(against_each_other=True), _LONGEST_DUEL):
        dead, worths = step.dead.reshape(-1, 2).astype(int), step.worth.reshape(-1, 2)
        winners = np.where(winners, winners, dead[:, 1] - dead[:, 0])
        leads.append(np.where((winners != 0) | dead.any(axis=1), 0, worths[:, 0] - worths[:, 1]))
    # A late lead would count only if its duel ended in time.
    winners_leads, slopes = np.array(leads[: _LONGEST_DUEL // 2]) * winners, np.geomspace(0.002, 2, 300)
    return float(min(slopes, key=lambda slope: np.logaddexp(0, -slope * winners_leads).sum()))


def main() -> None:
    prepare_for_command()
    file = tomlkit.document()
    file.add(
        tomlkit.comment("Made by make_scales.py. `Scale` in game/coach/grading/chances.py says what the keys mean.")
    )
    for game in _GAMES:
        analyst, placements = positions(game)
        name = analyst.evaluation_at(placements[0].observation)
        file[name] = {
            key: round(float(value), 3)
            for key, value in fit(analyst, placements)._asdict().items()
            if value or key == "gain"
        }
        print(name, file[name], flush=True)
    SCALES.write_text(tomlkit.dumps(file), "utf-8")


if __name__ == "__main__":
    main()
