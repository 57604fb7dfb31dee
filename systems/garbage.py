"""Sends attacks, and lets incoming and fed rows rise."""

from components.events import Attacked, Event, GarbageRose
from components.garbage import Batch
from components.piece import Phase
from components.units import TICK
from systems.mechanics.attack import attack_rows, cancel, next_feed_hole, raise_rows, rows_to_fill, take_due
from systems.mechanics.grid import fits
from systems.mechanics.speeds import duration
from systems.mechanics.tables import entry_at
from systems.motion import top_out
from systems.world import Seat, System, query_clock


class GarbageSystem(System):
    def process(self, seats: list[Seat], events: list[Event]) -> None:
        # Every seat attacks before any receives, so that no seat gains by its number.
        sent = []
        for seat in seats:
            if seat.piece.phase is Phase.LOCKED and seat.score.last.lines:
                sent.append((seat, self._attack(seat, events)))
        for sender, rows in sent:
            number = sender.player.seat
            rivals = [seat for seat in seats[number + 1 :] + seats[:number] if not seat.player.ending]
            if rivals:
                self._receive(rivals[0], rows)
        for seat in seats:
            if seat.garbage.incoming and not seat.player.ending:
                self._rise_if_due(seat, events)
                seat.garbage.incoming = tuple(
                    [Batch(rows, max(0, wait - TICK), hole) for rows, wait, hole in seat.garbage.incoming]
                )
            if (self.rules.feed.fill or seat.garbage.feed_interval) and not seat.player.ending:
                self._feed(seat, events)

    def _attack(self, seat: Seat, events: list[Event]) -> int:
        garbage = seat.garbage
        left = rows = attack_rows(self.rules.attack, seat.score.last)
        if self.rules.garbage.cancel:
            garbage.incoming, left = cancel(garbage.incoming, rows)
        garbage.attack += rows
        garbage.sent += left
        if rows:
            events.append(Attacked(seat.player.seat, rows, left))
        return left

    def _receive(self, seat: Seat, rows: int) -> None:
        garbage = seat.garbage
        percent = round(100 * entry_at(self.rules.versus.handicap, seat.player.seat))
        rows, garbage.owed = divmod(garbage.owed + rows * percent, 100)
        if rows:
            garbage.incoming += (Batch(rows, self.book.garbage_delay, None),)

    def _rise_if_due(self, seat: Seat, events: list[Event]) -> None:
        rules, garbage, board, piece = self.rules.garbage, seat.garbage, seat.board, seat.piece
        if rules.rise == "after_lock" and (piece.phase is not Phase.LOCKED or seat.score.last.lines):
            return
        holes, garbage.incoming, garbage.random = take_due(rules, garbage.incoming, board.grid.width, garbage.random)
        self._raise(seat, holes, events)

    def _feed(self, seat: Seat, events: list[Event]) -> None:
        feed, garbage, grid = self.rules.feed, seat.garbage, seat.board.grid
        rows = 0
        if feed.fill and seat.piece.phase in (Phase.WAITING, Phase.LOCKED):
            rows = rows_to_fill(self.rules, grid, seat.score.garbage_rows)
        if garbage.feed_interval and query_clock().tick >= 0 and not seat.player.weightless:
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

    def _raise(self, seat: Seat, holes: list[int], events: list[Event]) -> None:
        if not holes:
            return
        seat.board.grid, overflowed = raise_rows(seat.board.grid, holes)
        events.append(GarbageRose(seat.player.seat, len(holes)))
        if overflowed or (seat.piece.phase is Phase.FALLING and not _lift_clear(seat, len(holes))):
            top_out(self.rules, seat, events)


def _lift_clear(seat: Seat, most: int) -> bool:
    """Lifts the piece as far as the rising stack pushes it. Returns False if that is off the top."""
    piece = seat.piece
    for lift in range(most + 1):
        if fits(seat.board.grid, piece.shape, piece.pose.x, piece.pose.y + lift):
            piece.pose = piece.pose._replace(y=piece.pose.y + lift)
            piece.lowest_row += lift
            return True
    return False
