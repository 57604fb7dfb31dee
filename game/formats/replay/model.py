"""What a replay holds."""

import struct
import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, field_serializer

from components.commands import Feel
from components.ruleset import Ruleset
from components.ruleset.scoring import MAX_LEVEL
from components.ruleset.versus import MAX_SEATS
from components.schema import Section, Whole
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.stream import Stream
from game.loading.setup import Setup, rules_group
from systems.system import Planner

# Rises whenever the same commands would play differently. Engine 1 recorded no messages between seats,
# and took running out of time for a finish even in a race.
ENGINE = 2
MAX_TICKS = 24 * 3600 * TICKS_PER_SECOND
CHECK_TICKS = 30
CHECK = struct.Struct("<I")

SeatKind = Literal["person", "bot", "remote", "imported"]
_Text = Annotated[str, Field(max_length=400)]


class SeatEntry(Section):
    name: _Text
    kind: SeatKind
    handling: Feel
    nodes: Whole = 0
    think_seconds: Annotated[float, Field(ge=0)] = 0

    @field_serializer("handling")
    def _by_name(self, feel: Feel) -> dict[str, Any]:
        return feel._asdict()


class Origin(Section):
    """Where an imported game came from."""

    game: _Text
    id: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    """The same for the same round, in whatever file."""
    round: Annotated[int, Field(ge=1)]
    date: _Text
    """UTC, in ISO 8601, or empty."""
    exact: bool
    """Whether every seat came to the result that the file stated."""
    problem: _Text = ""


class Header(Section):
    engine: Annotated[int, Field(ge=1)] = ENGINE
    rules: dict[str, Any]
    rules_name: _Text
    mode_name: _Text
    mode_title: _Text
    seed: Annotated[int, Field(ge=0, lt=2**64)]
    level: Annotated[int, Field(ge=0, le=MAX_LEVEL)]
    countdown: Annotated[int, Field(ge=0, le=3600)]
    seats: Annotated[tuple[SeatEntry, ...], Field(min_length=1, max_length=MAX_SEATS)]
    steps: Annotated[int, Field(ge=0)] = 0
    """Ticks played, the countdown included."""
    origin: Origin | None = None


class Replay(NamedTuple):
    header: Header
    rules: Ruleset
    streams: tuple[Stream, ...]
    """By seat."""
    checks: bytes
    """A checksum after every `CHECK_TICKS` steps, and one more at the end."""

    @property
    def setup(self) -> Setup:
        header = self.header
        return Setup(self.rules, header.rules_name, header.mode_name, header.mode_title, rules_group(self.rules))

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.header.seats) if seat.kind == "person"]

    @property
    def own_seat(self) -> int:
        """The first person's, or else the first."""
        return next(iter(self.people), 0)

    def new_match(self, alone: int | None = None, planners: Mapping[int, Planner] | None = None) -> Match:
        """As it stood before the first command."""
        header = self.header
        return Match(
            self.rules,
            header.seed,
            seats=len(header.seats),
            level=header.level,
            countdown=header.countdown,
            feels=[seat.handling for seat in header.seats],
            planners=planners,
            refereed=header.engine == 1,
            alone=alone,
            time_finishes_race=header.engine == 1,
        )

    def lone_matches(self) -> list[Match]:
        """One for each seat."""
        return list(map(self.new_match, range(len(self.header.seats))))


def checksum(match: Match) -> bytes:
    return checksum_of(map(checked_values, match.seats))


def checked_values(view: FullView) -> str:
    """A named list of values, never whole components, so that a new field breaks no replay."""
    falling = view.falling
    piece = "{} {} {} {} {}".format(falling[0].name, *falling[1], view.hold) if falling and not view.over else ""
    score = f"{view.score} {view.lines} {view.level} {view.pieces}"
    if view.book.triggers:
        score += f" {' '.join(map(str, view.counters.values()))} {view.stage}"
    return "{:x} {} {} {} {}".format(view.grid.bits, piece, score, *view.random_states)


def checksum_of(seats: Iterable[str]) -> bytes:
    return CHECK.pack(zlib.crc32("|".join(seats).encode()))
