"""What the screens of one room share."""

from collections.abc import Callable
from typing import NamedTuple

from game.online.address import Address
from game.online.client.visit import Visit


class Stay(NamedTuple):
    visit: Visit
    hosted_at: Address | None
    """Where friends find the room, if its server is inside this game."""
    show_lobby: Callable[[], None]
    leave: Callable[[], None]

    @property
    def invitation(self) -> Address:
        return self.hosted_at or self.visit.address

    @property
    def leaving_label(self) -> str:
        return "Close the room" if self.hosted_at else "Leave the room"
