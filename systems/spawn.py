"""Brings in the next piece, from the queue or from hold."""

from components.events import Entered, Event, Held
from components.piece import Phase
from systems.mechanics.randomizers import deal
from systems.mechanics.rulebook import entry_pose
from systems.motion import put_in_play, top_out
from systems.world import Seat, System


class SpawnSystem(System):
    def process(self, seats: list[Seat], events: list[Event]) -> None:
        for seat in seats:
            phase = seat.piece.phase
            if phase is Phase.FALLING or seat.player.ending:
                continue
            if phase is Phase.SWAPPING:
                self._swap(seat, events)
            elif phase is Phase.LOCKED:
                self._follow_lock(seat, events)
            elif phase is Phase.WAITING:
                seat.timers.entry_ticks -= 1
                self._enter_when_due(seat, events)

    def _swap(self, seat: Seat, events: list[Event]) -> None:
        supply = seat.supply
        incoming, supply.held = supply.held, seat.piece.type.name
        supply.hold_used = True
        events.append(Held(seat.player.seat, supply.held))
        self._enter(seat, incoming or self._take(seat), events)

    def _follow_lock(self, seat: Seat, events: list[Event]) -> None:
        piece = seat.piece
        piece.phase = Phase.WAITING
        if self.rules.top_out.lock_above and piece.pose.y >= self.rules.board.height and not seat.score.last.lines:
            top_out(self.rules, seat, events)
            if seat.player.ending:
                return
        seat.supply.hold_used = False
        seat.timers.guard = seat.player.feel.drop_guard if piece.locked_itself else 0
        self._enter_when_due(seat, events)

    def _enter_when_due(self, seat: Seat, events: list[Event]) -> None:
        if seat.timers.entry_ticks <= 0:
            seat.timers.entry_ticks = 0
            self._enter(seat, self._take(seat), events)

    def _take(self, seat: Seat) -> str:
        supply = seat.supply
        dealt, supply.dealer = deal(self.rules, supply.dealer)
        queue = (*supply.previews, dealt)
        supply.previews = queue[1:]
        return queue[0]

    def _enter(self, seat: Seat, name: str, events: list[Event]) -> None:
        kind = self.book.pieces[name]
        if pose := entry_pose(self.book, seat.board.grid, kind, seat.score.level):
            put_in_play(seat, kind, pose)
            events.append(Entered(seat.player.seat, name))
        else:
            top_out(self.rules, seat, events)
            if not seat.player.ending:
                self._enter(seat, name, events)  # every piece can enter an empty board
