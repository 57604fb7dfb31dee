"""Seats bots in a game that runs in real time."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from components.ruleset import Ruleset
from game.bots.entrant import Entrant

if TYPE_CHECKING:
    from game.bots.planner import BotPlanner
    from game.bots.worker import WorkerPlanner


def seat_bots(entrants: Mapping[int, Entrant], rules: Ruleset, seed: int) -> "Mapping[int, BotPlanner | WorkerPlanner]":
    """By seat. Close each when the game is over."""
    if not entrants:
        return {}
    # Imported here, so that solo play waits for none of it.
    from game.bots.compiler import loaded_code

    if not loaded_code():
        from game.bots.worker import seat_in_worker

        return seat_in_worker(entrants, rules, seed)
    from game.bots.seating import seat_bot

    return {seat: seat_bot(bot, rules, seed + seat, live=True) for seat, bot in entrants.items()}
