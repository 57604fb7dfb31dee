"""What every system works with: the seats of the current esper world, and the rules."""

from typing import Any, NamedTuple

import esper

from components.board import Board
from components.events import Event
from components.garbage import Garbage
from components.piece import Piece, Supply
from components.pilot import Pilot
from components.player import Controls, Player, Score
from components.timer import Clock, Timers
from systems.mechanics.rulebook import Rulebook


class Seat(NamedTuple):
    """The components of one player's entity."""

    player: Player
    controls: Controls
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    garbage: Garbage
    pilot: Pilot


SEAT_COMPONENTS: tuple[type, ...] = tuple(Seat.__annotations__.values())


def query_seats() -> list[Seat]:
    """In seat order: esper's own order depends on the world's history."""
    found: list[tuple[int, tuple[Any, ...]]] = esper.get_components(*SEAT_COMPONENTS)
    seats = [tuple.__new__(Seat, components) for _, components in found]
    if len(seats) > 1:
        seats.sort(key=lambda seat: seat.player.seat)
    return seats


def query_clock() -> Clock:
    return esper.get_component(Clock)[0][1]


class System(esper.Processor):
    """A step of the tick. It holds no changing state: all of that is in components."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.rules = book.rules

    def process(self, seats: list[Seat], events: list[Event]) -> None:
        """Runs for one tick. The seats are queried once a tick and shared by all systems."""
        raise NotImplementedError
