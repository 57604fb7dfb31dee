"""Who is in a room, and what each has yet to be sent."""

import asyncio
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from components.ruleset.timing import Handling
from game.online.protocol import MAX_NAME, Bye, Message

_MOST_NOTES = 8


@dataclass(eq=False)
class Line:
    """One connection's place in what the room has to say. So a slow reader holds no copy of any of it."""

    round: int
    seen: int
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


@dataclass(eq=False)
class Member:
    id: int
    name: str
    token: str = field(default="", repr=False)
    watching: bool = False
    is_bot: bool = False
    owner: "Member | None" = None
    bot: str = ""
    """For one that has an owner, the name by which the owner knows it."""
    ready: bool = False
    handling: Handling | None = None
    handicap: int | None = None
    line: Line | None = None
    cut_at: float = 0

    @property
    def player(self) -> "Member":
        """Whoever sends its commands."""
        return self.owner or self


def free_name(wanted: str, others: Iterable[Member]) -> str:
    """Short, plain text that no other member has."""
    name = " ".join("".join(mark for mark in wanted if mark.isprintable()).split())[:MAX_NAME].strip() or "Player"
    taken = {member.name.casefold() for member in others}
    names = (name, *(f"{name[: MAX_NAME - 3]} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each.casefold() not in taken)
