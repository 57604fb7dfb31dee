"""One number that changes only when the search does. A commit that means to change it gives its sequential test."""

import re

import pytest

from components.commands import SendGarbage
from game.bots.entrant import load_bot
from game.bots.networks import network_for
from systems.bot.tables import Tables
from systems.bot.thinker import Thinker
from tests.support.games import staged

SIGNATURE = 510_165
POSITIONS = [
    ("modern", "", "I T O L J S Z", 0),
    ("modern", "####...... ###...#### ####.#####", "O T S Z L I J", 0),
    ("modern", ".#.#.#.... ##.#.#.... #..##....# ##.#..#### #########. ###.######", "S Z I T O J L", 5),
    ("league", "JJ........ JJJ..JJJJJ JJ..JJJJJJ", "Z S T I L O J", 2),
    ("classic", "###...##.. #########. #########.", "L I", 0),
    ("cascade", "##..##..## #.######.#", "T O I J", 0),
]


def test_the_search_takes_as_many_nodes_as_its_signature():
    bot, nodes = load_bot("max"), 0
    for rules, board, queue, incoming in POSITIONS:
        match = staged(board, rules=rules, queue=queue)
        if incoming:
            match.send(SendGarbage(incoming, 0))
        tables, seen = Tables(match.book, "attack"), match.seats[0].observation()
        for network in (None, *filter(None, [network_for(bot, "default", tables)])):
            thinker = Thinker(tables, bot, bot.weights.default, network)
            nodes += sum(thinker.think(seen, budget).nodes for budget in (2_000, 9_000, 40_000))
    assert nodes == SIGNATURE


@pytest.mark.parametrize(("rules", "least_terms"), [("modern", 2), ("candy", 6)], ids=["network", "weights"])
def test_the_printed_terms_add_up_to_each_moves_worth(cli, rules, least_terms):
    board = "v115@9gF8DeF8DeF8AeA8BeI8KeAgH"
    code, out, _ = cli("evaluate", board, "--queue", "TIOLJ", "--nodes", 2000, "--rules", rules)
    *terms, glance, _ = ([float(each) for each in re.findall(r"-?\d+\.\d\d", line)] for line in out.splitlines()[2:])
    assert (code, len(glance), len(terms) >= least_terms) == (0, 3, True)
    assert [sum(column) for column in zip(*terms, strict=True)] == pytest.approx(glance, abs=0.1)
    assert "no piece 'X'" in cli("evaluate", "v115@vhAAgH", "--queue", "X")[2]
