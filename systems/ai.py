"""Presses a bot's buttons, one a tick at most, like any other player."""

from dataclasses import dataclass

from components.board import Board
from components.commands import Button, ButtonEvent, Resign
from components.events import Entered, Forfeited
from components.garbage import Garbage
from components.piece import Phase, Piece, Supply
from components.pilot import Pilot, Plan, Rival
from components.player import Controls, Player, Score
from components.script import Script, Stage
from components.timer import Timers
from systems.positions import observe
from systems.system import System, Tick


@dataclass(slots=True)
class _Bot:
    pilot: Pilot


@dataclass(slots=True)
class _Seat:
    player: Player
    controls: Controls
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    garbage: Garbage
    script: Script
    stage: Stage


class AISystem(System):
    def process(self, tick: Tick) -> None:
        for bot in tick.query(_Bot) if tick.planners else ():
            pilot = bot.pilot
            seats = tick.query(_Seat)
            seat = seats[pilot.seat - seats[0].player.seat]  # one that is played alone is the only one
            if any(isinstance(event, Entered) and event.seat == pilot.seat for event in tick.events):
                pilot.presses = None
            stale = pilot.presses is None or pilot.grid is not seat.board.grid
            if stale and seat.controls.soft_drop:
                tick.send(ButtonEvent(Button.SOFT_DROP, False), pilot.seat)
            if seat.piece.phase is Phase.FALLING and not seat.player.away:
                if stale:
                    self._ask(pilot, seat, tick)
                _press_next(pilot, tick)

    def _ask(self, pilot: Pilot, seat: _Seat, tick: Tick) -> None:
        rivals = [each for each in tick.query(_Seat) if each.player.seat != pilot.seat and not each.player.ending]
        rival = _as_rival(rivals[0]) if len(rivals) == 1 else None
        answer = tick.planners[pilot.seat].plan(observe(seat, tick.clock.tick)._replace(rival=rival))
        pilot.presses, pilot.done, pilot.grid = None, 0, seat.board.grid
        if isinstance(answer, Plan):
            pilot.presses = answer.presses
        elif answer:
            tick.send(Resign(), pilot.seat)
            tick.events.append(Forfeited(pilot.seat, answer.reason))


def _as_rival(seat: _Seat) -> Rival:
    return Rival(seat.board.grid, sum(batch.rows for batch in seat.garbage.incoming))


def _press_next(pilot: Pilot, tick: Tick) -> None:
    if pilot.presses and pilot.done < len(pilot.presses):
        if button := pilot.presses[pilot.done]:
            tick.send(ButtonEvent(button, True), pilot.seat)
            if button is not Button.SOFT_DROP or pilot.done < len(pilot.presses) - 1:
                tick.send(ButtonEvent(button, False), pilot.seat)
        pilot.done += 1
