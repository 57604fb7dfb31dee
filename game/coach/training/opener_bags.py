"""Deals bags from which an opener can be built."""

from collections.abc import Sequence
from random import Random

from components.opener import TETROMINOES
from systems.mechanics.building import Hand, Progress, way_through

BAG = len(TETROMINOES)
# Enough for the longest opener, its spare pieces and the previews after them.
_BAGS = 8
_SHUFFLES = 60
_FRESH_STARTS = 12


def random_bag(random: Random) -> tuple[str, ...]:
    return tuple(random.sample(TETROMINOES, BAG))


def deal_for(
    progress: Progress, random: Random, seen: Sequence[str] = (), hand: Hand | None = None
) -> tuple[str, ...] | None:
    """A game's pieces from its first, in whole bags, that start as `seen` and can finish a line. None if none is found.

    In the middle of a game, `hand` has those of `seen` that are left to play.
    """
    hand = hand or Hand(tuple(seen))

    def allows(dealt: Sequence[str], as_far_as_seen: bool = True) -> bool:
        return (
            way_through(progress, hand._replace(queue=(*hand.queue, *dealt[len(seen) :])), as_far_as_seen) is not None
        )

    for _ in range(_FRESH_STARTS if allows(seen) else 0):
        dealt = list(seen)
        while len(dealt) < _BAGS * BAG:
            left = [piece for piece in TETROMINOES if piece not in dealt[len(dealt) // BAG * BAG :]]
            orders = (random.sample(left, len(left)) for _ in range(_SHUFFLES))
            if not (order := next((order for order in orders if allows([*dealt, *order])), None)):
                break
            dealt += order
        else:
            if allows(dealt, as_far_as_seen=False):
                return tuple(dealt)
    return None
