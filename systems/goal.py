"""Counts the tick, and decides who has finished, won or lost."""

from dataclasses import dataclass

from components.commands import Ending, Inbox
from components.events import Ended
from components.garbage import Referee
from components.piece import Phase, Piece
from components.player import Player, Score
from systems.mechanics.goals import can_finish, is_race, meets_goal
from systems.mechanics.referee import Contender, settle
from systems.mechanics.rulebook import Rulebook
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    inbox: Inbox
    piece: Piece
    score: Score


@dataclass(slots=True)
class _Match:
    referee: Referee


class GoalSystem(System):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._has_goal, self._most_pieces = can_finish(book.rules.goal), book.rules.goal.within_pieces

    def process(self, tick: Tick) -> None:
        seats = tick.query(_Seat)
        time_is_up = tick.clock.tick + 1 == self.book.time_limit
        time_finishes = time_is_up and (tick.clock.time_finishes_race or not is_race(self.rules))
        news = False
        for seat in seats:
            if seat.piece.phase is not Phase.OUT:
                # The goal wins over a top-out in the same tick.
                if time_finishes or (self._has_goal and meets_goal(self.rules.goal, seat.score)):
                    seat.player.ending = Ending.GOAL
                elif time_is_up or (self._most_pieces and seat.score.pieces >= self._most_pieces):
                    seat.player.ending = seat.player.ending or Ending.LOST
                news = news or seat.player.ending is not None
            news = news or seat.inbox.finish is not None
        if news and tick.query(_Match):
            unplaced = [seat for seat in seats if not seat.player.place]
            contenders = [Contender(seat.player.seat, seat.player.ending, seat.score.points) for seat in unplaced]
            for number, finish in settle(self.rules.versus, contenders):
                tick.send(finish, number)
        tick.clock.tick += 1
        if news:
            for seat in seats:
                _retire(seat, tick)
            tick.clock.over = all(seat.piece.phase is Phase.OUT for seat in seats)


def _retire(seat: _Seat, tick: Tick) -> None:
    player = seat.player
    if finish := seat.inbox.finish:
        seat.inbox.finish, player.place, player.ending = None, finish.place, player.ending or finish.ending
        tick.clock.winner = player.seat if finish.won else tick.clock.winner
    if player.ending and seat.piece.phase is not Phase.OUT:
        seat.piece.phase, player.ended_at = Phase.OUT, tick.clock.tick
        tick.events.append(Ended(player.seat, player.ending))
