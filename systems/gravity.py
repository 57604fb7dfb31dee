"""Lets the piece fall, faster under soft drop."""

from dataclasses import dataclass

from components.board import Board
from components.piece import Phase, Piece
from components.player import Controls, Player, Score
from components.script import Stage
from components.timer import Timers
from components.units import TICK
from systems.motion import fall
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    controls: Controls
    board: Board
    piece: Piece
    timers: Timers
    score: Score
    stage: Stage


class GravitySystem(System):
    def process(self, tick: Tick) -> None:
        for seat in tick.query(_Seat):
            if seat.piece.phase is Phase.FALLING and not (seat.player.driven or seat.player.away):
                fall(seat, TICK - seat.timers.fall_played)
            seat.timers.fall_played = 0
