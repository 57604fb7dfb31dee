"""What every system works with: the seats of the current esper world, and the rules."""

from typing import Any, ClassVar, NamedTuple

import esper

from components.board import Board
from components.events import Event
from components.garbage import Garbage
from components.pilot import Pilot
from components.piece import Piece, PieceType, Supply
from components.player import Controls, Player, Score
from components.ruleset import Ruleset
from components.timer import Clock, Timers
from systems.mechanics.pieces import build_pieces
from systems.mechanics.speeds import duration, fall_speeds
from systems.mechanics.tables import entry_at


class Seat(NamedTuple):
    """The components of one player's entity."""

    player: Player
    controls: Controls
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    garbage: Garbage
    pilot: Pilot


SEAT_COMPONENTS: tuple[type, ...] = tuple(Seat.__annotations__.values())


class Rulebook:
    """A ruleset, with what is worked out from it once. It never changes."""

    _latest: ClassVar["Rulebook | None"] = None

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.pieces: dict[str, PieceType] = build_pieces(rules)
        self.lock_delay = duration(rules.lock.delay_ms)
        self.garbage_delay = duration(rules.garbage.delay_ms)
        self._fall_speeds = fall_speeds(rules)

    @classmethod
    def of(cls, rules: Ruleset) -> "Rulebook":
        """Match after match under the same rules shares one book."""
        if cls._latest is None or cls._latest.rules is not rules:
            cls._latest = cls(rules)
        return cls._latest

    def gravity(self, level: int) -> int:
        return entry_at(self._fall_speeds, level - self.rules.levels.first)

    def known_piece(self, name: str) -> str:
        """A piece's name as these rules spell it. Raises ValueError if they have no such piece."""
        if name.upper() not in self.pieces:
            raise ValueError(f"these rules have no piece {name!r}; they have {' '.join(self.pieces)}")
        return name.upper()


def query_seats() -> list[Seat]:
    """In seat order: esper's own order depends on the world's history."""
    found: list[tuple[int, tuple[Any, ...]]] = esper.get_components(*SEAT_COMPONENTS)
    seats = [tuple.__new__(Seat, components) for _, components in found]
    if len(seats) > 1:
        seats.sort(key=lambda seat: seat.player.seat)
    return seats


def query_clock() -> Clock:
    return esper.get_component(Clock)[0][1]


class System(esper.Processor):
    """A step of the tick. It holds no changing state: all of that is in components."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.rules = book.rules

    def process(self, seats: list[Seat], events: list[Event]) -> None:
        """Runs for one tick. The seats are queried once a tick and shared by all systems."""
        raise NotImplementedError
