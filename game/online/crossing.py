"""Attacks that cross on the way cancel, as they would have on one machine. Both ends work it out alike."""

from dataclasses import dataclass

from components.ruleset import Ruleset
from systems.mechanics.referee import percent_taken


@dataclass(slots=True)
class Volley:
    """An attack that is on its way, with the rows that are left of it."""

    rows: int
    sender: int
    step: int


def cross(rules: Ruleset, outgoing: Volley, incoming: Volley) -> None:
    """Takes from each what it cancels of the other. The incoming rows count as the seat's handicap has them."""
    percent = percent_taken(rules.versus, outgoing.sender)
    if rules.garbage.cancel and (cancelled := min(outgoing.rows, incoming.rows * percent // 100)):
        outgoing.rows -= cancelled
        incoming.rows -= -(-cancelled * 100 // percent)
