"""Counts the tick, and decides who has finished, won or lost."""

from components.events import Ended, Event
from components.piece import Phase
from components.player import Ending
from systems.world import Seat, System, query_clock


class GoalSystem(System):
    def process(self, seats: list[Seat], events: list[Event]) -> None:
        query_clock().tick += 1
        lines = self.rules.goal.lines
        news = False
        for seat in seats:
            if seat.piece.phase is not Phase.OUT:
                # The goal wins over a top-out in the same tick.
                if lines is not None and seat.score.lines >= lines:
                    seat.player.ending = Ending.GOAL
                news = news or seat.player.ending is not None
        if news:
            _settle_match(seats, self.rules.versus.tie)
            _retire(seats, events)


def _settle_match(seats: list[Seat], tie: str) -> None:
    clock = query_clock()
    finished = [seat.player for seat in seats if seat.player.ending is Ending.GOAL]
    playing = [seat.player for seat in seats if seat.player.ending is None]
    if not finished and len(playing) > 1:
        return
    clock.over = True
    leaders = finished or playing
    if not leaders and tie == "first_seat_loses":
        leaders = [seat.player for seat in seats if seat.piece.phase is not Phase.OUT][-1:]
    if len(seats) > 1 and len(leaders) == 1:
        clock.winner = leaders[0].seat
    for player in playing:
        player.ending = Ending.LOST if finished else Ending.WON


def _retire(seats: list[Seat], events: list[Event]) -> None:
    for seat in seats:
        if seat.player.ending and seat.piece.phase is not Phase.OUT:
            seat.piece.phase = Phase.OUT
            events.append(Ended(seat.player.seat, seat.player.ending))
