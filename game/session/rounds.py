"""How a versus game stands: who won each round, and the figures that outlast its match."""

from typing import NamedTuple

from game.engine.match import Match
from game.profile.library import Side
from game.profile.results import result_text


class Showing(NamedTuple):
    """How one seat did."""

    pace: Side
    place: int | None
    lines: int
    sent: int
    result: str


class Round(NamedTuple):
    number: int
    """Within its series, from 1."""
    winner: int | None
    seats: tuple[Showing, ...]


class Series(NamedTuple):
    """The rounds of a versus game so far."""

    played: int = 0
    winners: tuple[int, ...] = ()
    rounds: tuple[Round, ...] = ()
    """The figures of those that were seen here."""

    def after(self, winner: int | None, *seen: Round) -> "Series":
        winners = self.winners if winner is None else (*self.winners, winner)
        return Series(self.played + 1, winners, (*self.rounds, *seen))

    def wins(self, seat: int) -> int:
        return self.winners.count(seat)


FIRST_ROUND = Series()


def round_of(match: Match, number: int) -> Round:
    seats = []
    for seat, view in enumerate(match.seats):
        pace = Side("", view.pieces, view.attack, view.garbage_rows, max(0, view.ticks))
        seats.append(Showing(pace, view.place, view.lines, view.sent, result_text(match, seat)))
    return Round(number, match.winner, tuple(seats))
