"""Dealing pieces."""

from components.piece import Dealer
from components.ruleset import Ruleset
from systems.mechanics.random_stream import below


def dealt_pieces(rules: Ruleset) -> tuple[str, ...]:
    # Sorted, so that the order of tables in a file never changes a game.
    return rules.randomizer.pieces or tuple(sorted(rules.pieces))


def deal(rules: Ruleset, dealer: Dealer) -> tuple[str, Dealer]:
    """The next piece's name, and the dealer after it. Pinned pieces come first."""
    random, pinned, bag = dealer
    if pinned:
        return pinned[0], Dealer(random, pinned[1:], bag)
    bag = bag or dealt_pieces(rules)
    index, random = below(random, len(bag))
    left = bag[:index] + bag[index + 1 :] if rules.randomizer.type == "bag" else ()
    return bag[index], Dealer(random, (), left)
