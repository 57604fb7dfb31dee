"""Openers, and ways to play them."""

from itertools import permutations

from components.opener import TETROMINOES
from game.api.listing import listing_of
from game.api.placement import play
from game.engine.match import Match
from game.loading.rules import load_rules, with_changes
from systems.mechanics.building import Hand, Progress, way_through
from systems.mechanics.grid import cells_at

TKI = """\
kind = "opener"
name = "Mine"

[[stage]]
spin = "T"
board = [
    "L..ZZ.S...",
    "LTTTZZSSOO",
    "LLTIIIISOO",
]
"""


def modern(**changes):
    return with_changes(load_rules(), changes, "test")


def bags_that_build(book, lines):
    start = Progress(book, lines)
    return sum(way_through(start, Hand(bag)) is not None for bag in permutations(TETROMINOES))


def cells_of_target(book, target):
    return set(cells_at(book.pieces[target.piece].shapes[target.pose.state], target.pose))


def placement_for(match: Match, target):
    """The engine's own way to a target, as the bot's router finds it."""
    wanted = target.piece, target.held, cells_of_target(match.book, target), target.spin
    found = [
        each
        for each in listing_of(match, 0).placements
        if (each.piece, each.held, set(each.cells), each.spin) == wanted
    ]
    assert found, f"the engine cannot play {target} on {match.seats[0].board}"
    return found[0]


def play_target(match, target):
    return play(match, placement_for(match, target))
