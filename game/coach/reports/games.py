"""The games that a report is about, and how the player's own are found."""

import contextlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ConfigError
from game.base.text import listing, local_date, printable
from game.formats.replay.file import read_replay
from game.formats.replay.model import Replay
from game.formats.replay.playback import Playback
from game.profile.library import Library, own_name, usual_seat
from game.profile.replays import date_of, own_replays

RECENT = 20
_LONGEST_NAME = 40


class Game(NamedTuple):
    """One seat of a replay."""

    replay: Replay
    seat: int
    path: Path
    """Of the file that it came from, which may be another game's."""

    @property
    def date(self) -> str:
        """UTC, in ISO 8601, or empty."""
        origin = self.replay.header.origin
        return origin.date if origin else date_of(self.path)

    @property
    def round(self) -> int:
        origin = self.replay.header.origin
        return origin.round if origin else 1

    @property
    def order(self) -> tuple[str, int]:
        """It sorts the oldest first."""
        return self.date, self.round

    @property
    def player(self) -> str:
        return printable(self.replay.header.seats[self.seat].name, _LONGEST_NAME)

    @property
    def rivals(self) -> list[str]:
        seats = enumerate(self.replay.header.seats)
        return [printable(each.name, _LONGEST_NAME) for number, each in seats if number != self.seat]

    @property
    def mode(self) -> str:
        return printable(self.replay.header.mode_title, _LONGEST_NAME)

    @property
    def rules(self) -> str:
        return printable(self.replay.header.rules_name, _LONGEST_NAME)

    @property
    def title(self) -> str:
        """Such as "Sprint", or "Against bo, round 3"."""
        if not self.rivals:
            return self.mode
        return f"Against {listing(self.rivals, 3)}" + (f", round {self.round}" if self.replay.header.origin else "")

    @property
    def when(self) -> str:
        return printable(local_date(self.date), _LONGEST_NAME)

    def playback(self) -> Playback:
        """Raises ConfigError."""
        return Playback(self.replay, str(self.path))


def seat_named(replay: Replay, name: str) -> int | None:
    """Capitals matter only where two names differ in nothing else."""
    names = [seat.name for seat in replay.header.seats]
    alike = (number for number, each in enumerate(names) if each.casefold() == name.casefold())
    return names.index(name) if name in names else next(alike, None)


def recent_games(limit: int = RECENT, player: str | None = None) -> list[Game]:
    """The player's own and imported games, the newest first; or with `player`, the imported games of that name.

    Practice, puzzles and files that cannot be read are left out, and so are imported games until the player has
    said which name is theirs.
    """
    own = islice(own_games(), limit if player is None else 0)
    imported = _imported_games(player or own_name() or "", limit)
    return sorted([*own, *imported], key=lambda game: game.order, reverse=True)[:limit]


def own_games() -> Iterator[Game]:
    for path in reversed(own_replays()):
        replay = _read(path)
        if replay and len(replay.people) == 1 and not (replay.rules.puzzle or replay.rules.practice.type):
            yield Game(replay, usual_seat(replay), path)


def _imported_games(name: str, limit: int) -> Iterator[Game]:
    if not name:
        return
    library = Library()
    listed = [game for game in library.games() if name.casefold() in map(str.casefold, game.names)]
    listed.sort(key=lambda game: (game.origin.date, game.origin.round), reverse=True)
    for path in [*(game.path for game in listed[:limit]), *library.unlisted]:
        if (replay := _read(path)) and (seat := seat_named(replay, name)) is not None:
            yield Game(replay, seat, path)


def _read(path: Path) -> Replay | None:
    with contextlib.suppress(ConfigError):
        return read_replay(path)
    return None
