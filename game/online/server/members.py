"""Who is in a room."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from components.ruleset.timing import Handling
from game.online.protocol import MAX_NAME
from game.online.server.feed import Line, Place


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
    came_at: Place = Place(0, 0)  # noqa: RUF009 (immutable)
    """It is sent nothing from before this."""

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
