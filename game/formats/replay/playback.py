"""Plays a replay through a real match, checking it as it goes."""

import heapq
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from components.commands import Attack, Button, ButtonEvent, Command
from components.events import Entered, Event
from game.base.errors import ConfigError, refuse
from game.base.text import clock_time
from game.engine.match import Snapshot
from game.formats.replay.file import read_replay, refusing_nonsense
from game.formats.replay.model import CHECK, CHECK_TICKS, Replay, checksum

_SNAPSHOT_STEPS = 300
# A tap is over within its tick, so it is shown for a few more.
_TAP_SHOWN_STEPS = 6


class Playback:
    """Raises ConfigError, here or in `step`, for a replay that makes no sense or does not play as recorded."""

    def __init__(self, replay: Replay, source: str) -> None:
        self.replay, self.source = replay, source
        self.length = replay.header.steps
        self.position = self._cursor = 0
        self._steps, self._seats, self._times = array("I"), bytearray(), bytearray()
        self._commands: list[Command] = []
        streams = [zip(stream.commands(), repeat(seat)) for seat, stream in enumerate(replay.streams)]
        with refusing_nonsense(source):
            for (step, at, command), seat in heapq.merge(*streams, key=lambda each: each[0].step):
                if step > self.length or (isinstance(command, Attack) and command.sender >= len(streams)):
                    raise ValueError("a command is out of place")
                self._steps.append(step)
                self._seats.append(seat)
                self._times.append(at)
                self._commands.append(command)
        self._steps.append(self.length + 1)  # never reached, so the cursor always has a step to look at
        self.match = replay.new_match()
        self._arrive()

    @property
    def finished(self) -> bool:
        return self.position >= self.length

    def step(self) -> list[Event]:
        if self.position >= self.length:
            return []
        if self.match.over:
            raise self._desync()
        events = self.match.step()
        self.position += 1
        self._arrive()
        return events

    def play_to_end(self) -> None:
        while not self.finished:
            self.step()

    def afresh(self) -> "Playback":
        """Another of the same replay, which has not begun."""
        return Playback(self.replay, self.source)

    def play(self, most_steps: int) -> Iterator[list[Event]]:
        """Each step's events, up to the end."""
        return (self.step() for _ in range(min(most_steps, self.length - self.position)))

    def buttons(self, seat: int) -> set[Button]:
        """Those that are down, or were pressed a moment ago."""
        lit = set(self.match.seats[seat].repeating)
        for index in range(
            bisect_left(self._steps, self.position - _TAP_SHOWN_STEPS), bisect_left(self._steps, self.position)
        ):
            command = self._commands[index]
            if self._seats[index] == seat and isinstance(command, ButtonEvent) and command.pressed:
                lit.add(command.button)
        return lit

    def jump(self, position: int, snapshot: Snapshot) -> None:
        """To where a snapshot of this playback was taken."""
        self.match.restore(snapshot)
        self.position, self._cursor = position, bisect_right(self._steps, position)

    def _arrive(self) -> None:
        """Sends the commands that come before the next tick, and checks the state."""
        position, steps, checks = self.position, self._steps, self.replay.checks
        while steps[at := self._cursor] == position:
            try:
                self.match.send(self._commands[at], self._seats[at], self._times[at])
            except ValueError as error:
                raise refuse(self.source, f"this replay is not valid: an edit is wrong: {error}.") from None
            self._cursor += 1
        if position % CHECK_TICKS == 0 and position:
            end = position // CHECK_TICKS * CHECK.size
            if checksum(self.match) != checks[end - CHECK.size : end]:
                raise self._desync()
        if position == self.length and checksum(self.match) != checks[-CHECK.size :]:
            raise self._desync()

    def _desync(self) -> ConfigError:
        when = f"tick {self.match.tick} ({clock_time(self.match.seconds, 2)})"
        return refuse(self.source, f"desync at {when}: the game does not play as it was recorded.")


def read_playback(path: Path) -> Playback:
    """Raises ConfigError."""
    return Playback(read_replay(path), str(path))


class Timeline:
    """Makes a playback seekable. First call `load` until the playback has finished."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        self.playback, self.seat = playback, seat
        """Whose pieces `piece_entry` steps by. It may be changed at any time."""
        self._snapshots = [playback.match.snapshot()]
        self._entries = [[0] for _ in playback.match.seats]

    def load(self, steps: int) -> None:
        playback = self.playback
        for events in playback.play(steps):
            for seat in {event.seat for event in events if isinstance(event, Entered)}:
                self._entries[seat].append(playback.position)
            if playback.position % _SNAPSHOT_STEPS == 0:
                self._snapshots.append(playback.match.snapshot())

    def seek(self, position: int) -> None:
        playback = self.playback
        position = max(0, min(position, playback.length))
        index = position // _SNAPSHOT_STEPS
        if not index * _SNAPSHOT_STEPS <= playback.position <= position:
            playback.jump(index * _SNAPSHOT_STEPS, self._snapshots[index])
        while playback.position < position:
            playback.step()

    def piece_entry(self, forward: bool) -> int:
        """Where the seat's next piece enters, or its last one did."""
        position, entries = self.playback.position, self._entries[self.seat]
        index = bisect_right(entries, position) if forward else max(0, bisect_left(entries, position) - 1)
        return entries[index] if index < len(entries) else self.playback.length
