"""There is one search: as plain Python and as machine code it gives the same answers."""

import random

from hypothesis import example, given, settings

from components.commands import SendGarbage, SetBoard
from game import load_rules
from game.bots.entrant import load_bot
from game.engine.match import Match
from systems.bot.perft import perft
from systems.bot.router import Router
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from tests.support.bots import uncompiled
from tests.support.games import rubble
from tests.support.rulesets import rulesets, seeds

MAX = load_bot("max")


def answers(match):
    tables, observation = Tables(match.book, "attack"), match.seats[0].observation()
    thought = Thinker(tables, MAX, MAX.weights.default).think(observation, nodes=200, most=4096)
    presses = [Router(tables).presses(observation, choice.target, 30, 2) for choice in thought.choices[:1]]
    return thought, presses, perft(tables, [match.seats[0].piece])


@settings(max_examples=12)
@given(rulesets, seeds)
@example(load_rules(overrides={"board.width": 64, "board.height": 10, "queue.previews": 0}), 1)
def test_both_rank_every_move_alike(rules, seed):
    match = Match(rules, seed, countdown=1)
    match.send(SetBoard(rubble(rules, random.Random(seed))))
    match.send(SendGarbage(1, 0))
    match.step()
    compiled = answers(match)
    with uncompiled():
        assert answers(match) == compiled
