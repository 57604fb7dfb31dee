import random

import numpy as np
import pytest

from components.bot import Weights
from components.commands import SendGarbage, SetBoard
from game import load_rules
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, play_game
from game.bots.networks import FOLDER, jobs, network_for
from game.engine.match import Match
from systems.bot import features
from systems.bot.network import ONE, UNITS, Network, in_use, pack
from systems.bot.play_out import new_batch, play_batch
from systems.bot.search import new_workspace
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from systems.mechanics.rulebook import Rulebook
from tests.support.bots import uncompiled
from tests.support.games import rubble, staged

MAX = load_bot("max")
TABLES = Tables(Rulebook.of(load_rules()), "attack")


def network_of(bot=MAX, objective=None, rules="modern", mode="versus", changes=None):
    rules, entrant = load_rules(rules, mode, changes), Entrant(bot, objective=objective)
    return network_for(bot, entrant.weight_set(rules), Tables(Rulebook.of(rules), entrant.objective_under(rules)))


def described(boards, words=None, **node):
    """A batch with the features of these boards, each a list of columns."""
    batch = new_batch(len(boards))
    batch.boards[:, 1:-1], batch.turns["learned"], batch.turns["tucks"] = boards, True, True
    batch.turns["digs"], batch.turns["cues"][:, 0] = "needed" in node, features.cues(TABLES.rules, (), ())
    for name, value in node.items():
        batch.nodes[name] = value
    blank = pack(np.zeros((features.FEATURES, UNITS)), np.zeros(UNITS, int))
    play_batch(TABLES, Weights(), batch, new_workspace(8, 10)._replace(network=blank if words is None else words))
    return batch


def wild_boards(count):
    chance = np.random.default_rng(1)
    heights = chance.integers(0, 41, (count, 1)) * chance.random((count, 10)) ** chance.random((count, 1))
    cells = chance.integers(0, 2**40, (count, 10)) | chance.integers(0, 2**40, (count, 10))
    return cells & (1 << heights.astype(int)) - 1


@pytest.mark.parametrize("node", [{}, {"needed": 0}, {"needed": 18}, {"raised": 90, "combo": 23, "pressure": 500}])
def test_every_feature_keeps_to_its_own_rows_of_the_table(node):
    sizes = np.array([size for count, size in features._SORTS for _ in range(count)])
    values = described(wild_boards(3000), **node).features - (np.cumsum(sizes) - sizes)
    assert ((values >= 0) & (values < sizes)).all()


def test_holes_are_read_from_the_top_down_with_their_depth_cover_and_lids():
    rows = ["...#......", "#..##.....", "#.########", "###.######", "###.######", "..########"]
    columns = [sum((row[x] == "#") << y for y, row in enumerate(reversed(rows))) for x in range(10)]
    found = described([columns], needed=4).features[0].tolist()
    holes = [found[features._HOLES_AT + n] - features._HOLE - 401 * n - 1 for n in range(4)]
    lids = [found[features._LIDS_AT + n] - features._LIDS - 106 * n - 1 for n in range(3)]
    assert [(hole // 40, hole // 8 % 5, hole % 8) for hole in holes[:3]] == [(1, 1, 0), (3, 2, 2), (0, 0, 1)]
    assert holes[3] == -1
    # The second hole lies under two rows that lack 7 and 9 cells. The third's one row is among those.
    assert [divmod(lid, 21) for lid in lids] == [(0, 0), (2, 16), (0, 0)]


@pytest.mark.parametrize("name", jobs())
def test_the_packed_sums_are_those_of_plain_arithmetic(name):
    file = np.load(FOLDER / f"{name}.npz")
    batch = described(wild_boards(300), pack(file["table"], file["output"]))
    units = np.maximum(file["table"].astype(int)[batch.features].sum(axis=1), 0)
    assert batch.nodes["worth"].tolist() == (units @ file["output"] / ONE**2).tolist()


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ({}, "duel"),
        ({"changes": {"attack.perfect_clear": False, "queue.previews": 2}}, "duel"),
        ({"mode": "dig"}, "dig"),
        ({"mode": "marathon", "objective": "attack"}, "attack"),
        ({"mode": "marathon"}, "score"),
        ({"rules": "league"}, "spin-duel"),
        ({"rules": "classic", "mode": "marathon"}, None),
        ({"changes": {"triggers.flood": {"on": "clear", "rise": 1}}}, None),
        ({"changes": {"board.width": 9}}, None),
        ({"changes": {"attack.combo": [0]}}, None),
        ({"changes": {"queue.hold": False}}, None),
        ({"rules": "pentomino", "mode": "dig"}, None),
        ({"bot": load_bot("expert")}, None),
    ],
)
def test_a_network_plays_only_the_game_that_it_was_trained_for(game, name):
    network = network_of(**game)
    assert (network and network.name) == name


def test_a_file_with_weights_of_its_own_plays_by_them(write):
    assert network_of(load_bot(write("slow.toml", 'extends = "max"\npace.pieces_per_second = 1')))
    assert not network_of(load_bot(write("quads.toml", 'extends = "max"\nweights.default.quad = 4')))
    assert not network_of(Entrant(MAX).with_weights("default", Weights()).bot)


@pytest.mark.parametrize(("level", "used"), [(1, True), (19, False)])
def test_under_fast_gravity_the_weights_take_over(level, used):
    match = Match(load_rules(), level=level)
    assert bool(in_use(network_of(), match.seats[0].observation())) == used


def test_compiled_or_not_a_network_ranks_every_move_alike():
    match = Match(load_rules(), 3, countdown=1)
    match.send(SetBoard(rubble(match.book.rules, random.Random(3))))
    match.send(SendGarbage(3, 0))
    match.step()
    thinker = Thinker(TABLES, MAX, MAX.weights.default, network_of())
    compiled = thinker.think(match.seats[0].observation(), 200, most=99)
    with uncompiled():
        assert thinker.think(match.seats[0].observation(), 200, most=99) == compiled


def test_a_networks_rewards_take_the_place_of_the_weights():
    match = staged("#########. " * 4, queue="I O O O O O")
    blank = Network("blank", pack(np.zeros((features.FEATURES, UNITS)), np.zeros(UNITS, int)), Weights(quad=7), 0)
    thought = Thinker(TABLES, MAX, Weights(quad=-100, holes=-1), blank).think(match.seats[0].observation(), 1)
    assert {choice.glance for choice in thought.choices} == {7, 0}


def test_alone_it_attacks_more_than_spins_and_quads_allow():
    rules = load_rules(overrides={"attack.perfect_clear": False, "gravity.frames_per_row": [600]})
    (seat,) = play_game(Fixture(rules, (Entrant(MAX, objective="attack").with_effort(nodes=6000),), 1, 250)).seats
    assert seat.attack > 250
