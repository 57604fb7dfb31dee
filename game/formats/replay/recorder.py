"""Writes down a match as it is played."""

from collections.abc import Mapping, Sequence

from components.commands import Command
from game.base.text import encodable
from game.engine.match import Listener, Match
from game.formats.replay.model import CHECK, CHECK_TICKS, Header, Replay, SeatEntry, SeatKind, checksum
from game.formats.replay.stream import Stream, StreamWriter
from game.formats.stored_rules import stored_rules
from game.loading.setup import Setup

_State = tuple[Header, list[StreamWriter], bytes]


class Recorder(Listener):
    """It hears every command, from whatever source, and goes back with `Match.restore`."""

    def __init__(self, match: Match, so_far: Replay) -> None:
        """`match` stands where `so_far` ends."""
        self.match, self._header = match, so_far.header
        self._writers = [StreamWriter() for _ in so_far.streams]
        for writer, stream in zip(self._writers, so_far.streams, strict=True):
            for timed in stream.commands():
                writer.add(*timed)
        self._checks = bytearray(so_far.checks[: max(0, self._steps - 1) // CHECK_TICKS * CHECK.size])
        match.listener = self

    @classmethod
    def starting(cls, match: Match, setup: Setup, seed: int, seats: Sequence[tuple[str, SeatKind]]) -> "Recorder":
        """For a match in which no tick has passed. `seats` has each one's name and kind."""
        header = Header(
            rules=stored_rules(setup.rules),
            rules_name=_text(setup.rules_name),
            mode_name=_text(setup.mode_name),
            mode_title=_text(setup.mode_title),
            seed=seed % 2**64,
            level=match.seats[0].start_level,
            countdown=-match.tick,
            seats=tuple(
                SeatEntry(name=_text(name), kind=kind, handling=view.feel)
                for (name, kind), view in zip(seats, match.seats, strict=True)
            ),
        )
        return cls(match, Replay(header, setup.rules, (Stream(),) * len(seats), b""))

    @property
    def _steps(self) -> int:
        return self.match.tick + self._header.countdown

    def hear(self, seat: int, command: Command, at: int) -> None:
        self._writers[seat].add(self._steps, at, command)

    def before_tick(self) -> None:
        self._checks += self._check_due()

    def snapshot(self) -> _State:
        return self._header, [writer.copy() for writer in self._writers], bytes(self._checks)

    def restore(self, snapshot: _State) -> None:
        self._header, writers, checks = snapshot
        self._writers, self._checks = [writer.copy() for writer in writers], bytearray(checks)

    def replay(self, thought: Mapping[int, tuple[int, float]] | None = None) -> Replay:
        """The game so far. `thought` has each bot's nodes and seconds, by seat."""
        seats = list(self._header.seats)
        for number, (nodes, seconds) in (thought or {}).items():
            seats[number] = seats[number].model_copy(update={"nodes": nodes, "think_seconds": seconds})
        header = self._header.model_copy(update={"steps": self._steps, "seats": tuple(seats)})
        checks = bytes(self._checks) + self._check_due() + checksum(self.match)
        return Replay(header, self.match.rules, tuple(writer.stream() for writer in self._writers), checks)

    def _check_due(self) -> bytes:
        """It is taken as late as can be, since playback checks a tick after its edits."""
        steps = self._steps
        return checksum(self.match) if steps and steps % CHECK_TICKS == 0 else b""


def _text(name: str) -> str:
    return encodable(name)[:400]
