"""What a room has to say, and each connection's place in it. So a slow reader holds no copy of any of it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from game.online.protocol import Bye, Message

_MOST_NOTES = 8


class Place(NamedTuple):
    round: int
    seen: int
    """How many of that round's messages come before it."""


@dataclass(eq=False)
class Line:
    """One connection, as its room knows it."""

    place: Place
    notes: deque[Message] = field(default_factory=lambda: deque(maxlen=_MOST_NOTES))
    game: str = ""
    lobby: str = ""
    """These two as they were last sent."""
    clock_due: bool = True
    bye: Bye | None = None
    delay_ms: int = 0
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self, bye: Bye) -> None:
        self.bye = self.bye or bye
        self.news.set()


class Feed:
    def __init__(self) -> None:
        self.game = self.lobby = ""
        self.round = 0
        """The latest."""
        self._said: dict[int, list[str]] = {0: []}
        """Of that round and the one before, whose end a member may have missed."""

    @property
    def end(self) -> Place:
        return Place(self.round, len(self._said[self.round]))

    def add_round(self, said: list[str]) -> None:
        """The round goes on adding to `said`."""
        self._said = {self.round: self._said[self.round], self.round + 1: said}
        self.round += 1

    def next_for(self, line: Line) -> str | None:
        if line.notes:
            return line.notes.popleft().text()
        if line.game != self.game:
            line.game = self.game
            return line.game
        number, seen = line.place
        while seen >= len(self._said.get(number, ())) and number < self.round:
            number, seen = max(number + 1, self.round - 1), 0
        if seen < len(said := self._said[number]):
            line.place = Place(number, seen + 1)
            return said[seen]
        if line.lobby != self.lobby:
            line.lobby = self.lobby
            return line.lobby
        return None
