"""Counts the tick, and decides who has finished, won or lost."""

from components.events import Ended, Event
from components.piece import Phase
from components.player import Ending
from systems.mechanics.goals import can_finish, meets_goal
from systems.mechanics.rulebook import Rulebook
from systems.world import Seat, System, query_clock


class GoalSystem(System):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._has_goal = can_finish(book.rules.goal)

    def process(self, seats: list[Seat], events: list[Event]) -> None:
        clock, goal = query_clock(), self.rules.goal
        clock.tick += 1
        time_is_up = bool(self.book.time_limit) and clock.tick == self.book.time_limit
        news = False
        for seat in seats:
            if seat.piece.phase is not Phase.OUT:
                # The goal wins over a top-out in the same tick.
                if time_is_up or (self._has_goal and meets_goal(goal, seat.score)):
                    seat.player.ending = Ending.GOAL
                elif goal.within_pieces and seat.score.pieces >= goal.within_pieces:
                    seat.player.ending = seat.player.ending or Ending.LOST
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
    best = max((seats[player.seat].score.points for player in finished), default=0)
    leaders = [player for player in finished if seats[player.seat].score.points == best] or playing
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
