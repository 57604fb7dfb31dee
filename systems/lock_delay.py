"""Decides when the falling piece locks."""

from dataclasses import dataclass

from components.board import Board
from components.events import Locked
from components.piece import Phase, Piece
from components.player import Controls, Player
from components.script import Stage
from components.timer import Timers
from components.units import ROW, TICK
from systems.mechanics.grid import cells_at
from systems.motion import is_grounded, is_soft_dropping
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    controls: Controls
    board: Board
    piece: Piece
    timers: Timers
    stage: Stage


class LockDelaySystem(System):
    def process(self, tick: Tick) -> None:
        for seat in tick.query(_Seat):
            piece = seat.piece
            phase = piece.phase
            if self._time_is_up(seat) if phase is Phase.FALLING else phase in (Phase.DROPPED, Phase.FORCED):
                piece.locked_itself = phase is not Phase.DROPPED
                piece.phase = Phase.LOCKED
                tick.events.append(
                    Locked(seat.player.seat, piece.type.name, cells_at(piece.shape, piece.pose), piece.presses)
                )

    def _time_is_up(self, seat: _Seat) -> bool:
        if seat.player.away:
            return False
        if not is_grounded(seat) or seat.player.driven:
            if seat.timers.lock and seat.stage.rules.lock.in_air == "reset":
                seat.timers.lock = 0
            return False
        seat.piece.landed = True
        soft = is_soft_dropping(seat.controls, seat.timers)
        if seat.stage.rules.drop.soft_locks and soft:
            return True
        if seat.stage.rules.lock.trigger == "blocked_fall":
            return seat.timers.fall >= ROW
        # Without gravity only the player locks a piece: by soft drop, where there is no hard drop.
        if seat.player.weightless and (seat.stage.rules.drop.hard or not soft):
            return False
        seat.timers.lock += TICK
        lock = seat.stage.rules.lock
        is_spent = lock.last_move == "lock" and seat.piece.resets_used >= lock.move_resets
        return is_spent or seat.timers.lock >= seat.stage.lock_delay
