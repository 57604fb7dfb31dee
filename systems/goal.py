"""Counts the tick, and decides who has finished, won or lost."""

from dataclasses import dataclass

from components.commands import Ending, Inbox
from components.events import Ended
from components.garbage import Garbage, Referee
from components.piece import Phase, Piece
from components.player import Player, Score
from components.script import Script, Stage
from systems.mechanics.goals import is_race
from systems.mechanics.referee import contender, settle
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    inbox: Inbox
    piece: Piece
    score: Score
    garbage: Garbage
    script: Script
    stage: Stage


@dataclass(slots=True)
class _Match:
    referee: Referee


class GoalSystem(System):
    def process(self, tick: Tick) -> None:
        seats, ticks = tick.query(_Seat), tick.clock.tick + 1
        news = False
        for seat in seats:
            if seat.piece.phase is not Phase.OUT:
                time_is_up = 0 < seat.stage.time_limit <= ticks
                if (time_is_up or seat.stage.verdict) and not seat.script.ending:
                    _judge(seat, time_is_up and (tick.clock.time_finishes_race or not is_race(self.book.rules)))
                news = news or seat.player.ending is not None
            news = news or seat.inbox.finish is not None
        if news and tick.query(_Match):
            unplaced = [seat for seat in seats if not seat.player.place]
            contenders = [contender(self.book.rules, seat, seat.player.ended_at or ticks) for seat in unplaced]
            for number, finish in settle(self.book.rules.versus, contenders):
                tick.send(finish, number)
        tick.clock.tick += 1
        if news:
            for seat in seats:
                _retire(seat, tick)
            tick.clock.over = all(seat.piece.phase is Phase.OUT for seat in seats)


def _judge(seat: _Seat, time_finishes: bool) -> None:
    """The goal wins over a top-out in the same tick."""
    finished = time_finishes or seat.stage.verdict is Ending.GOAL
    seat.player.ending = Ending.GOAL if finished else seat.player.ending or Ending.LOST


def _retire(seat: _Seat, tick: Tick) -> None:
    player = seat.player
    if finish := seat.inbox.finish:
        seat.inbox.finish, player.place, player.ending = None, finish.place, player.ending or finish.ending
        tick.clock.winner = player.seat if finish.won else tick.clock.winner
    if player.ending and seat.piece.phase is not Phase.OUT:
        seat.piece.phase, player.ended_at = Phase.OUT, tick.clock.tick
        tick.events.append(Ended(player.seat, player.ending))
