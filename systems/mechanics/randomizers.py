"""Dealing pieces."""

from components.piece import Dealer, Supply
from components.ruleset import Ruleset
from systems.mechanics.random_stream import below


def dealt_pieces(rules: Ruleset) -> tuple[str, ...]:
    # Sorted, so that the order of tables in a file never changes a game.
    return rules.randomizer.pieces or tuple(sorted(rules.pieces))


def deal(rules: Ruleset, dealer: Dealer) -> tuple[tuple[str, ...], Dealer]:
    """The next piece's name, or none if the pieces have run out, and the dealer after it. Pinned pieces come first."""
    random, pinned, bag, history = dealer
    randomizer = rules.randomizer
    if pinned or randomizer.type == "none":
        return pinned[:1], dealer._replace(pinned=pinned[1:])
    choices = bag or (not history and randomizer.first) or dealt_pieces(rules)
    recent = history or randomizer.history
    if randomizer.type == "reroll":
        index, random = below(random, len(choices) + 1)
        if index == len(choices) or choices[index] in history:
            index, random = below(random, len(choices))
    else:
        for _ in range(randomizer.rolls if randomizer.type == "history" else 1):
            index, random = below(random, len(choices))
            if choices[index] not in recent:
                break
    name = choices[index]
    if randomizer.type == "bag":
        rest = list(bag or dealt_pieces(rules))
        rest.pop(rest.index(name) if choices is randomizer.first else index)
        bag = tuple(rest)
    return (name,), Dealer(random, (), bag, (*recent[1:], name))


def can_hold(rules: Ruleset, supply: Supply) -> bool:
    has_other = bool(supply.held or supply.previews or supply.dealer.pinned) or rules.randomizer.type != "none"
    return rules.queue.hold and not supply.hold_used and has_other
