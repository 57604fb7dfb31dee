"""Sends attacks, and lets incoming and fed rows rise."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.board import Board
from components.commands import Attack, Inbox
from components.events import AttackArrived, Attacked, Event
from components.garbage import Batch, Garbage, Referee
from components.piece import Phase, Piece, Supply
from components.player import Player, Score
from components.script import Script, Stage
from components.timer import Timers
from components.units import TICK
from systems.mechanics.attack import cancel, in_parts, rows_to_fill, take_due, with_walls
from systems.mechanics.referee import address, percent_taken
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import duration
from systems.motion import feed_rows, raise_garbage
from systems.system import System, Tick


@dataclass(slots=True)
class _Seat:
    player: Player
    inbox: Inbox
    board: Board
    piece: Piece
    timers: Timers
    supply: Supply
    score: Score
    garbage: Garbage
    script: Script
    stage: Stage


@dataclass(slots=True)
class _Match:
    referee: Referee


class GarbageSystem(System):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        feeds = {name: stage.rules.feed for name, stage in book.stages.items()}
        self._feeds = any(feed.fill or feed.interval_ms or feed.walls for feed in feeds.values())
        height = book.rules.board.height
        self._walls = {name: book.grid_from([feed.walls] * height) for name, feed in feeds.items() if feed.walls}

    def process(self, tick: Tick) -> None:
        seats, events = tick.query(_Seat), tick.events
        # Every seat attacks before any receives, so that no seat gains by its number.
        sent: list[Attack] = []
        for seat in seats:
            if seat.garbage.outgoing:
                sent += self._attack(seat, tick)
        for match in tick.query(_Match) if sent else ():
            playing = [seat.player.seat for seat in seats if not seat.player.ending]
            for target, attack in address(self.book.rules.versus, match.referee, sent, playing):
                self._send(seats[attack.sender], attack, target, tick)
        for seat in seats:
            if seat.inbox.attacks:
                for attack in seat.inbox.attacks:
                    self._receive(seat, attack, events)
                seat.inbox.attacks = ()
            if seat.garbage.incoming and not seat.player.ending:
                self._rise_if_due(seat, tick)
                seat.garbage.incoming = tuple(
                    [Batch(rows, max(0, wait - TICK), hole) for rows, wait, hole in seat.garbage.incoming]
                )
            if self._feeds and not seat.player.ending:
                self._feed(seat, tick)

    def _attack(self, seat: _Seat, tick: Tick) -> Iterator[Attack]:
        """What is left of each attack after cancelling."""
        book, garbage, number = self.book.stages[seat.stage.name], seat.garbage, seat.player.seat
        attacks, garbage.outgoing = garbage.outgoing, ()
        for rows in attacks:
            left = rows
            if book.rules.garbage.cancel and garbage.incoming:
                again = book.cancel_twice.holds(seat, tick.played)
                left = cancel(book.rules, garbage, rows)
                if again:
                    cancel(book.rules, garbage, rows)
            garbage.sent += left
            tick.events.append(Attacked(number, rows, left))
            if left:
                yield Attack(left, number)

    def _send(self, sender: _Seat, attack: Attack, target: int, tick: Tick) -> None:
        sizes = [part.whole(sender, tick.played) for part in self.book.stages[sender.stage.name].attack_parts]
        for rows in in_parts(attack.rows, sizes):
            tick.send(Attack(rows, attack.sender), target)

    def _receive(self, seat: _Seat, attack: Attack, events: list[Event]) -> None:
        garbage = seat.garbage
        percent = percent_taken(self.book.rules.versus, seat.player.seat)
        rows, garbage.owed = divmod(garbage.owed + attack.rows * percent, 100)
        if rows:
            wait = 0 if seat.player.away else self.book.stages[seat.stage.name].garbage_delay
            garbage.incoming += (Batch(rows, wait, None),)
            events.append(AttackArrived(seat.player.seat, rows, attack.sender))

    def _rise_if_due(self, seat: _Seat, tick: Tick) -> None:
        rules = seat.stage.rules.garbage
        if rules.rise == "after_lock" and (seat.piece.phase is not Phase.LOCKED or seat.score.last.lines):
            return
        cap = self.book.stages[seat.stage.name].garbage_cap
        rows = take_due(seat.stage.rules, seat.garbage, cap.whole(seat, tick.played) if cap else None)
        raise_garbage(seat, rows, tick.events)

    def _feed(self, seat: _Seat, tick: Tick) -> None:
        rules, garbage = seat.stage.rules, seat.garbage
        rows = 0
        if seat.piece.phase in (Phase.WAITING, Phase.LOCKED):
            if rules.feed.walls:
                seat.board.grid = with_walls(seat.board.grid, self._walls[seat.stage.name])
            if rules.feed.fill:
                rows = rows_to_fill(rules, seat.board.grid, seat.score.garbage_rows)
        if garbage.feed_interval and tick.clock.tick >= 0 and not seat.player.weightless:
            garbage.feed_elapsed += TICK
            if garbage.feed_elapsed >= garbage.feed_interval:
                rows += 1
                garbage.feed_elapsed -= garbage.feed_interval
                garbage.feed_interval = self._next_interval(seat, tick.played)
        if rows:
            feed_rows(seat, rows, tick.events)

    def _next_interval(self, seat: _Seat, ticks: int) -> int:
        feed, last = seat.stage.rules.feed, seat.garbage.feed_interval
        formula = self.book.stages[seat.stage.name].feed_interval_ms
        if formula and isinstance(feed.interval_ms, str):
            return duration(formula.exact(seat, ticks))
        return max(min(last, duration(feed.shortest_ms)), last * round(feed.speedup * 10_000) // 10_000)
