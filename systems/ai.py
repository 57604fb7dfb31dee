"""Presses a bot's buttons, one a tick at most, like any other player."""

from copy import copy
from typing import Protocol

from components.commands import Button, ButtonEvent
from components.events import Event, Forfeited
from components.piece import Phase
from components.pilot import Forfeit, Observation, Plan
from components.player import Ending
from systems.mechanics.randomizers import can_hold
from systems.mechanics.rulebook import Rulebook
from systems.motion import end_game
from systems.world import Seat, System, query_clock


class Planner(Protocol):
    def plan(self, observation: Observation) -> Plan | Forfeit | None:
        """Presses that start in the next tick. None means still thinking: it is asked again every tick."""


class AISystem(System):
    def __init__(self, book: Rulebook, planners: dict[int, Planner]) -> None:
        super().__init__(book)
        self._planners = sorted(planners.items())

    def process(self, seats: list[Seat], events: list[Event]) -> None:
        for number, planner in self._planners:
            seat = seats[number]
            stale = seat.pilot.presses is None or seat.pilot.grid is not seat.board.grid
            if stale and seat.controls.soft_drop:
                seat.controls.inbox += (ButtonEvent(Button.SOFT_DROP, False),)
            if seat.piece.phase is Phase.FALLING:
                if stale:
                    self._ask(planner, seat, events)
                _press_next(seat)

    def _ask(self, planner: Planner, seat: Seat, events: list[Event]) -> None:
        answer = planner.plan(observe(self.book, seat, query_clock().tick))
        pilot = seat.pilot
        pilot.presses, pilot.done, pilot.grid = None, 0, seat.board.grid
        if isinstance(answer, Plan):
            pilot.presses = answer.presses
        elif answer:
            end_game(seat, Ending.FORFEIT)
            events.append(Forfeited(seat.player.seat, answer.reason))


def _press_next(seat: Seat) -> None:
    pilot = seat.pilot
    if pilot.presses and pilot.done < len(pilot.presses):
        if button := pilot.presses[pilot.done]:
            stays_down = button is Button.SOFT_DROP and pilot.done == len(pilot.presses) - 1
            seat.controls.inbox += (ButtonEvent(button, True), ButtonEvent(button, False))[: 2 - stays_down]
        pilot.done += 1


def observe(book: Rulebook, seat: Seat, tick: int) -> Observation:
    supply, timers, score = seat.supply, seat.timers, seat.score
    return Observation(
        tick=tick,
        grid=seat.board.grid,
        piece=copy(seat.piece),
        fall=timers.fall,
        lock=timers.lock,
        guard=max(timers.guard, timers.bounce),
        previews=supply.previews,
        held=supply.held,
        can_hold=can_hold(book.rules, supply),
        bag=tuple(sorted(supply.dealer.bag)),
        incoming=tuple([(batch.rows, batch.wait) for batch in seat.garbage.incoming]),
        level=score.level,
        lines=score.lines,
        pieces=score.pieces,
        chain=score.chain,
        last=score.last,
    )
