"""Sends attacks, and lets incoming and fed rows rise."""

from dataclasses import dataclass

from components.board import Board
from components.commands import Attack, Inbox
from components.events import AttackArrived, Attacked, Event, GarbageRose
from components.garbage import Batch, Garbage, Referee
from components.piece import Phase, Piece
from components.player import Player, Score
from components.timer import Timers
from components.units import TICK
from systems.mechanics.attack import attack_rows, cancel, next_feed_hole, raise_rows, rows_to_fill, take_due
from systems.mechanics.grid import fits
from systems.mechanics.referee import address
from systems.mechanics.rulebook import Rulebook, entry_at
from systems.mechanics.speeds import duration
from systems.motion import top_out
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    inbox: Inbox
    board: Board
    piece: Piece
    timers: Timers
    score: Score
    garbage: Garbage


@dataclass(slots=True)
class _Match:
    referee: Referee


class GarbageSystem(System):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._fills = bool(book.rules.feed.fill)

    def process(self, tick: Tick) -> None:
        seats, events = tick.query(_Seat), tick.events
        # Every seat attacks before any receives, so that no seat gains by its number.
        sent = {}
        for seat in seats:
            if seat.piece.phase is Phase.LOCKED and seat.score.last.lines and (rows := self._attack(seat, events)):
                sent[seat.player.seat] = rows
        for match in tick.query(_Match) if sent else ():
            playing = [seat.player.seat for seat in seats if not seat.player.ending]
            for target, attack in address(self.rules.versus, match.referee, sent, playing):
                tick.send(attack, target)
        for seat in seats:
            if seat.inbox.attacks:
                for attack in seat.inbox.attacks:
                    self._receive(seat, attack, events)
                seat.inbox.attacks = ()
            if seat.garbage.incoming and not seat.player.ending:
                self._rise_if_due(seat, events)
                seat.garbage.incoming = tuple(
                    [Batch(rows, max(0, wait - TICK), hole) for rows, wait, hole in seat.garbage.incoming]
                )
            if (self._fills or seat.garbage.feed_interval) and not seat.player.ending:
                self._feed(seat, tick.clock.tick >= 0, events)

    def _attack(self, seat: _Seat, events: list[Event]) -> int:
        garbage = seat.garbage
        left = rows = attack_rows(self.rules.attack, seat.score.last)
        if self.rules.garbage.cancel:
            garbage.incoming, left = cancel(garbage.incoming, rows)
        garbage.attack += rows
        garbage.sent += left
        if rows:
            events.append(Attacked(seat.player.seat, rows, left))
        return left

    def _receive(self, seat: _Seat, attack: Attack, events: list[Event]) -> None:
        garbage = seat.garbage
        percent = round(100 * entry_at(self.rules.versus.handicap, seat.player.seat))
        rows, garbage.owed = divmod(garbage.owed + attack.rows * percent, 100)
        if rows:
            garbage.incoming += (Batch(rows, self.book.garbage_delay, None),)
            events.append(AttackArrived(seat.player.seat, rows, attack.sender))

    def _rise_if_due(self, seat: _Seat, events: list[Event]) -> None:
        rules, garbage, board, piece = self.rules.garbage, seat.garbage, seat.board, seat.piece
        if rules.rise == "after_lock" and (piece.phase is not Phase.LOCKED or seat.score.last.lines):
            return
        holes, garbage.incoming, garbage.random = take_due(rules, garbage.incoming, board.grid.width, garbage.random)
        self._raise(seat, holes, events)

    def _feed(self, seat: _Seat, started: bool, events: list[Event]) -> None:
        feed, garbage, grid = self.rules.feed, seat.garbage, seat.board.grid
        rows = 0
        if feed.fill and seat.piece.phase in (Phase.WAITING, Phase.LOCKED):
            rows = rows_to_fill(self.rules, grid, seat.score.garbage_rows)
        if garbage.feed_interval and started and not seat.player.weightless:
            garbage.feed_elapsed += TICK
            if garbage.feed_elapsed >= garbage.feed_interval:
                rows += 1
                garbage.feed_elapsed -= garbage.feed_interval
                shortest = min(garbage.feed_interval, duration(feed.shortest_ms))
                garbage.feed_interval = max(shortest, garbage.feed_interval * round(feed.speedup * 10_000) // 10_000)
        holes = []
        for _ in range(rows):
            hole, garbage.random = next_feed_hole(garbage.feed_hole, grid.width, garbage.random)
            garbage.feed_hole = hole
            holes.append(hole)
        self._raise(seat, holes, events)

    def _raise(self, seat: _Seat, holes: list[int], events: list[Event]) -> None:
        if not holes:
            return
        seat.board.grid, overflowed = raise_rows(seat.board.grid, holes)
        events.append(GarbageRose(seat.player.seat, len(holes)))
        if overflowed or (seat.piece.phase is Phase.FALLING and not _lift_clear(seat, len(holes))):
            top_out(self.rules, seat, events)


def _lift_clear(seat: _Seat, most: int) -> bool:
    """Lifts the piece as far as the rising stack pushes it. Returns False if that is off the top."""
    piece = seat.piece
    for lift in range(most + 1):
        if fits(seat.board.grid, piece.shape, piece.pose.x, piece.pose.y + lift):
            piece.pose = piece.pose._replace(y=piece.pose.y + lift)
            piece.lowest_row += lift
            return True
    return False
