"""How a seat's game went, as `simulate` and `replay` print it."""

from typing import NamedTuple

from components.player import Ending
from game.seat_view import SeatView


class SeatResult(NamedTuple):
    score: int
    lines: int
    pieces: int
    attack: int
    over: bool
    """Its own game ended: outlasting an opponent does not count."""
    nodes: int
    think_seconds: float
    ending: Ending | None

    @classmethod
    def of(cls, seat: SeatView, nodes: int, think_seconds: float) -> "SeatResult":
        over = seat.over and seat.ending is not Ending.WON
        return cls(seat.score, seat.lines, seat.pieces, seat.attack, over, nodes, think_seconds, seat.ending)
