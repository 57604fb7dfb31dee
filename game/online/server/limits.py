"""What the server allows, and the meter that holds clients and rooms to it. docs/server.md lists the limits."""

import time
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.online.protocol import RESUME_SECONDS, Bye, Reason


class Rate(NamedTuple):
    per_second: float
    burst: float


class Limits(NamedTuple):
    rooms: int = 200
    watchers: int = 16
    connections_an_address: int = 32
    """And as many open rooms of its making."""
    joins: Rate = Rate(5, 64)
    """From one address."""
    wrong_passwords: Rate = Rate(0.1, 10)
    message_bytes: int = 256 * 2**10
    messages: Rate = Rate(120, 1000)
    traffic: Rate = Rate(64 * 2**10, 2**20)
    room_cpu: Rate = Rate(0.25, 3)
    """In seconds."""
    hello_seconds: float = 5
    send_seconds: float = 10
    """For which a reader may leave the server unable to send."""
    resume_seconds: float = RESUME_SECONDS
    idle_seconds: float = 30 * 60
    countdown: int = 150
    round_steps: int = 3600 * TICKS_PER_SECOND
    commands_a_round: int = 200_000
    """For each seat."""
    tick_seconds: float = 0.25
    """Of the processor, for one tick of one seat."""


class RefusalError(Exception):
    """Ends a connection, with words for its player."""

    def __init__(self, reason: Reason, words: str) -> None:
        self.bye = Bye(reason=reason, words=words)
        super().__init__(words)


class Bucket:
    """A token bucket, which starts full."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second), now
        return self._left

    @property
    def is_full(self) -> bool:
        return self.left == self._rate.burst

    def take(self, amount: float = 1) -> bool:
        """Takes nothing unless there is enough."""
        if enough := self.left >= amount:
            self._left -= amount
        return enough
