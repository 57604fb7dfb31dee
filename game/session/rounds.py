"""The figures of a finished round, which outlast its match."""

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


def round_of(match: Match, number: int) -> Round:
    seats = []
    for seat, view in enumerate(match.seats):
        pace = Side("", view.pieces, view.attack, view.garbage_rows, max(0, view.ticks))
        seats.append(Showing(pace, view.place, view.lines, view.sent, result_text(match, seat)))
    return Round(number, match.winner, tuple(seats))
