"""Imported games. Their replays are the truth, and an index saves playing each one through to list it."""

import contextlib
import json
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from components.schema import Whole
from components.units import TICKS_PER_SECOND
from game.base.errors import ConfigError, refuse
from game.base.files import read_bytes, write_atomically, writing
from game.base.folders import user_data
from game.engine.match import Match
from game.formats.replay.file import SUFFIX
from game.formats.replay.model import Origin, Replay
from game.formats.replay.playback import read_playback

# A new form takes a new number, so that two versions of the game each keep their own.
_INDEX = "index-1.jsonl"
_NAME_FILE = "player.json"
_MAX_BYTES = 256 * 2**20


class Side(NamedTuple):
    """How one player did in a round."""

    name: str
    pieces: Whole
    attack: Whole
    garbage_rows: Whole
    ticks: Whole

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def pps(self) -> float:
        return self._rate(self.pieces)

    @property
    def apm(self) -> float:
        return 60 * self._rate(self.attack)

    @property
    def vs(self) -> float:
        return 100 * self._rate(self.attack + self.garbage_rows)

    def _rate(self, count: int) -> float:
        return count / self.seconds if self.ticks else 0


class ImportedGame(NamedTuple):
    origin: Origin
    sides: tuple[Side, ...]
    winner: int | None

    @property
    def path(self) -> Path:
        return library_path(self.origin.id)

    @property
    def names(self) -> list[str]:
        return [side.name for side in self.sides]

    def seat_of(self, name: str | None) -> int:
        """The first, if that player took no part."""
        return self.names.index(name) if name in self.names else 0

    def opponents(self, seat: int) -> list[str]:
        return [name for number, name in enumerate(self.names) if number != seat]

    def won(self, seat: int) -> bool | None:
        """None for a solo game or a draw."""
        return None if self.winner is None or len(self.sides) < 2 else self.winner == seat


def library_path(game_id: str) -> Path:
    return _folder() / (game_id + SUFFIX)


def has_imports() -> bool:
    return any(_folder().glob(f"*{SUFFIX}"))


class Library:
    """What is on disk as it is made. Call `add` for each of `unlisted` to have all the games."""

    def __init__(self) -> None:
        present = {path.stem for path in _folder().glob("[0-9a-f]" * 16 + SUFFIX)}
        self._games = {game.origin.id: game for game in _read_index() if game.origin.id in present}
        self.unlisted = [library_path(game_id) for game_id in sorted(present - self._games.keys())]

    def add(self, path: Path) -> None:
        """Raises ConfigError."""
        playback = read_playback(path)
        origin = playback.replay.header.origin
        if not origin or origin.id != path.stem:
            raise refuse(path, "this is not the imported game of that name.")
        playback.play_to_end()
        self._games[origin.id] = index_game(playback.replay, playback.match)

    def games(self) -> list[ImportedGame]:
        """The latest match first, with its rounds in order."""
        games = sorted(self._games.values(), key=lambda game: (game.origin.round, game.origin.id))
        return sorted(games, key=lambda game: (game.origin.date, sorted(game.names)), reverse=True)

    def names(self) -> list[str]:
        """Whoever played most comes first."""
        return [name for name, _ in Counter(name for game in self.games() for name in game.names).most_common()]


def index_game(replay: Replay, match: Match) -> ImportedGame:
    """Adds an imported replay's line to the index. `match` stands where it ends."""
    header = replay.header
    assert header.origin
    sides = [
        Side(seat.name, view.pieces, view.attack, view.garbage_rows, max(0, view.ticks))
        for seat, view in zip(header.seats, match.seats, strict=True)
    ]
    game = ImportedGame(header.origin, tuple(sides), match.winner)
    # Appending needs no lock: a line that is torn or lost is only worked out again.
    with contextlib.suppress(OSError), (_folder() / _INDEX).open("ab") as index:
        index.write(b"\n" + _line_form().dump_json(game))
    return game


def _read_index() -> list[ImportedGame]:
    games = []
    with contextlib.suppress(ConfigError):
        for line in read_bytes(_folder() / _INDEX, _MAX_BYTES).split(b"\n"):
            with contextlib.suppress(ValueError):
                games.append(_line_form().validate_json(line))
    return [game for game in games if game.sides]


@cache
def _line_form() -> TypeAdapter[ImportedGame]:
    return TypeAdapter(ImportedGame)


def own_name() -> str | None:
    """The player's name in imported games. It is empty for "none of these", and None before they have answered."""
    try:
        name = json.loads(read_bytes(_folder() / _NAME_FILE, 2**20))["name"]
    except (ConfigError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return name if isinstance(name, str) else None


def keep_own_name(name: str) -> None:
    """Raises ConfigError."""
    path = _folder() / _NAME_FILE
    with writing(path):
        write_atomically(path, json.dumps({"name": name}).encode())


def usual_seat(replay: Replay) -> int:
    """The player's own, as far as that is known."""
    names = [seat.name for seat in replay.header.seats]
    name = own_name() if replay.header.origin else None
    return names.index(name) if name in names else replay.own_seat


def _folder() -> Path:
    return user_data() / "imported"
