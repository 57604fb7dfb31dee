"""How the sides of a versus game compare, round by round."""

from collections.abc import Sequence
from typing import NamedTuple

from game.base.text import clock_time
from game.profile.library import Side
from game.session.rounds import Round, Series, Showing
from game.ui.captions import place_text

_TITLES = {False: ("PPS", "APM", "VS", "Sent"), True: ("PPS", "Lines", "Result")}  # by whether it is a race
_MOST_PLACES = 4


class DuelRow(NamedTuple):
    title: str
    time: str
    figures: Sequence[Sequence[str]]
    """The left side's and the right's."""
    winner: int | None = None
    """0 for the left side."""


class Duel(NamedTuple):
    names: Sequence[str]
    titles: Sequence[str]
    """Of each side's figures."""
    rounds: Sequence[DuelRow]
    whole: DuelRow

    def latest(self, most: int) -> list[DuelRow]:
        """That many rounds, and after several, the figures over all of them."""
        return [*self.rounds[-most:], *[self.whole] * (len(self.rounds) > 1)]


def duel_of(series: Series, names: Sequence[str], seats: Sequence[int], race: bool) -> Duel:
    """`seats` are the left one and the right."""

    def row(title: str, rounds: Sequence[Round], winner: int | None) -> DuelRow:
        seconds = sum(max(seat.pace.seconds for seat in each.seats) for each in rounds)
        figures = [_figures([each.seats[seat] for each in rounds], race) for seat in seats]
        return DuelRow(title, clock_time(seconds), figures, None if winner is None else seats.index(winner))

    rounds = [row(str(each.number), [each], each.winner) for each in series.rounds]
    return Duel([names[seat] for seat in seats], _TITLES[race], rounds, row("All", series.rounds, None))


def standings(series: Series, names: Sequence[str], race: bool) -> list[tuple[str, ...]]:
    """A heading, then a row for each seat, as they came in the last round. Later rounds add each one's places."""
    shown = series.rounds[-_MOST_PLACES:]
    has_places = len(shown) > 1
    rows = [("", "Seat", "Wins", *_TITLES[race], *["Time"] * (not race), *["Places"] * has_places)]
    for seat, last in sorted(enumerate(shown[-1].seats), key=lambda each: each[1].place or 0):
        places = ", ".join(str(each.seats[seat].place or "–") for each in shown)
        figures = [*_figures([last], race), *[clock_time(last.pace.seconds)] * (not race), *[places] * has_places]
        rows.append((place_text(last.place), names[seat], str(series.wins(seat)), *figures))
    return rows


def _figures(rounds: Sequence[Showing], race: bool) -> tuple[str, ...]:
    """One seat's, over those rounds."""
    pace = Side("", *map(sum, zip(*(each.pace[1:] for each in rounds), strict=True)))
    if race:
        return f"{pace.pps:.2f}", str(sum(each.lines for each in rounds)), rounds[0].result * (len(rounds) == 1)
    return f"{pace.pps:.2f}", f"{pace.apm:.1f}", f"{pace.vs:.1f}", str(sum(each.sent for each in rounds))
