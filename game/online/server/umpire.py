"""One round on the server: it passes attacks between the seats, gives the places and writes the replay."""

import base64
from collections.abc import Callable, Iterable, Iterator

from components.commands import Attack, Resign
from components.ruleset import Ruleset
from game.formats.replay.file import encode
from game.formats.replay.model import CHECK_TICKS, Header, Replay, checksum_of
from game.online.crossing import Volley
from game.online.protocol import OfRound, Out, Over, Play, Sent
from game.online.server.limits import Limits
from game.online.server.seat import AWAY_TOO_LONG, LATE, CheckedSeat, FoulError
from systems.mechanics.attack import in_parts
from systems.mechanics.referee import address, settle
from systems.seating import new_referee


class Umpire:
    """`now` is the round's clock, in steps, and `tell` takes what every member must hear. It does no I/O."""

    def __init__(
        self, header: Header, rules: Ruleset, limits: Limits, now: Callable[[], int], tell: Callable[[OfRound], None]
    ) -> None:
        self._header, self._rules, self._limits, self._now, self._tell = header, rules, limits, now, tell
        matches = Replay(header, rules, (), b"").lone_matches()
        self.first_hash = matches[0].seat_hash(0)
        self.seats = [CheckedSeat(number, match, limits.commands_a_round) for number, match in enumerate(matches)]
        self._referee = new_referee(len(matches), header.seed)
        self.winner: int | None = None
        self.over = False
        self._ended_together: dict[int, int] = {}
        """By seat, the step at which its ending counts, where that is not its own."""

    def play(self, play: Play, arrived: int) -> Iterator[None]:
        """Yields after each tick. What comes a second time, as after a cut, is passed over."""
        seat = self.seats[play.seat]
        if seat.ended or play.end <= seat.steps:
            return
        try:
            for attacks in seat.play(play, arrived):
                for rows in attacks:
                    self._attack(seat, rows)
                yield
        except FoulError as foul:
            if not seat.ended:
                self.put_out(play.seat, str(foul))
                return
        self._tell(seat.relay())
        self._settle()

    def put_out(self, number: int, words: str) -> None:
        self.put_out_together([number], words)

    def put_out_together(self, numbers: Iterable[int], words: str) -> None:
        """They tie, or the last of them would win by its number."""
        seats = [self.seats[number] for number in numbers if not self.seats[number].ended]
        for seat in seats:
            self._tell(Out(seat=seat.number, step=seat.steps, words=words))
            seat.end_with(Resign())
            self._tell(seat.relay())
        self._ended_together |= {seat.number: max(each.steps for each in seats) for seat in seats}
        self._settle()

    def look(self) -> None:
        """Call it a few times a second, for what comes of silence."""
        now = self._now()
        self.put_out_together([seat.number for seat in self.seats if seat.is_lost(now)], AWAY_TOO_LONG)
        if now > self._limits.round_steps:
            self.put_out_together(range(len(self.seats)), "reached the longest that a round may last")

    def _attack(self, sender: CheckedSeat, rows: int) -> None:
        playing, view = [seat.number for seat in self.seats if not seat.ended], sender.view
        for number, attack in address(self._rules.versus, self._referee, [Attack(rows, sender.number)], playing):
            target, now = self.seats[number], self._now()
            for part in in_parts(attack.rows, [max(0, int(view.value(size))) for size in view.book.attack_parts]):
                target.incoming.append(Volley(part, sender.number, now))
                self._tell(Sent(seat=number, sender=sender.number, rows=part, step=now, heard=target.steps))

    def _settle(self) -> None:
        """Endings count in the order of their steps, not of their arrival, so that delay decides nothing."""
        for step in sorted({self._reach(seat) for seat in self.seats if seat.ended and not seat.view.place}):
            unplaced = [seat for seat in self.seats if not seat.view.place]
            if any(seat.steps < step and not seat.ended for seat in unplaced) and self._now() <= step + LATE:
                return
            contenders = [
                seat.view.contender() if self._reach(seat) <= step else seat.view.contender()._replace(ending=None)
                for seat in unplaced
            ]
            for number, finish in settle(self._rules.versus, contenders) if unplaced else ():
                self.winner = number if finish.won else self.winner
                self.seats[number].end_with(finish)
                self._tell(self.seats[number].relay())
        if not self.over and all(seat.view.place for seat in self.seats):
            self.over = True
            self._tell(Over(winner=self.winner, replay=base64.b64encode(encode(self._replay())).decode()))

    def _reach(self, seat: CheckedSeat) -> int:
        return self._ended_together.get(seat.number, seat.steps)

    def _replay(self) -> Replay:
        steps = max(seat.steps for seat in self.seats)
        moments = [*range(CHECK_TICKS, steps + 1, CHECK_TICKS), steps]
        checks = b"".join(checksum_of(seat.checked_at(step) for seat in self.seats) for step in moments)
        streams = tuple(seat.stream() for seat in self.seats)
        return Replay(self._header.model_copy(update={"steps": steps}), self._rules, streams, checks)
