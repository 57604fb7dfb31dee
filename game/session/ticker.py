"""Turns real time into ticks."""

from components.units import TICKS_PER_SECOND

LONGEST_FRAME = 0.25


class Ticker:
    def __init__(self) -> None:
        # Half a tick in hand, so that jitter at 60 frames a second never gives 0 ticks and then 2.
        self._owed = 0.5

    def ticks_for(self, seconds: float, speed: float = 1) -> int:
        """The ticks that a frame covers. The player saw nothing of a long stall, so it counts as one."""
        self._owed += speed * (seconds * TICKS_PER_SECOND if seconds <= LONGEST_FRAME else 1)
        ticks = int(self._owed)
        self._owed -= ticks
        return ticks
