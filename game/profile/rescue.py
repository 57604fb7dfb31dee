"""Builds the records again from their backup, from what is left of a damaged file, and from the replays."""

import contextlib
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from components.events import Cleared
from game.base.errors import ConfigError
from game.formats.replay.file import read_replay
from game.formats.replay.playback import read_playback
from game.profile.backup import is_current
from game.profile.database import COLUMNS, in_memory, is_sound, store
from game.profile.replays import own_replays
from game.profile.results import Record, marks_reached, record_of

_TABLE_LEAF = 13  # the first byte of a page that holds rows


def rebuilt(damaged: bytes, backup: bytes) -> tuple[bytes, int]:
    """A sound file, and how many games it holds."""
    with in_memory(backup) as database:
        games = {row[0]: Record(*row) for row in database.execute(f"SELECT {COLUMNS} FROM games")}
        news: dict[str, Record] = {}
        for game in () if is_current(backup, damaged) else _salvaged(damaged):
            known = games.get(game.id)
            # The backup is sure to be right, so it yields only where the game can have moved on since.
            if not known or (known.resumable and game.ticks >= known.ticks):
                games[game.id] = news[game.id] = game
            elif known.accuracy is None and game.accuracy is not None:
                games[game.id] = news[game.id] = known._replace(
                    accuracy=game.accuracy, accuracy_scale=game.accuracy_scale
                )
        for path in own_replays():
            with contextlib.suppress(ConfigError, OSError):
                if _tells_more(path, games.get(path.stem)):
                    games[path.stem] = news[path.stem] = _played(path, path.stat().st_mtime)
        for game in sorted(news.values(), key=lambda game: game.date):
            store(database, game)
        return database.serialize(), len(games)


def _salvaged(damaged: bytes) -> list[Record]:
    """Each page of rows is read as the only one of an empty file, so that it needs no other page to be sound."""
    with in_memory() as database:
        empty = database.serialize()
        (size,) = database.execute("PRAGMA page_size").fetchone()
        (root,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
        database.execute("PRAGMA cell_size_check = ON")
        database.text_factory = lambda raw: raw.decode(errors="replace")
        rows = []
        for page in _pages_of_rows(damaged, size):
            database.deserialize(empty[: (root - 1) * size] + page + empty[root * size :])
            with contextlib.suppress(sqlite3.Error):
                for row in database.execute(f"SELECT rowid, {COLUMNS} FROM games NOT INDEXED"):
                    rows.append(row)
    games = [Record(*row[1:]) for row in sorted(rows, key=lambda row: row[0]) if is_sound(row[1:])]
    return [game for game in games if "\ufffd" not in game.id + game.rules_group + game.date]


def _pages_of_rows(content: bytes, size: int) -> Iterator[bytes]:
    pages = (content[start : start + size] for start in range(size, len(content), size))
    return (page.ljust(size, b"\0") for page in pages if page[0] == _TABLE_LEAF)


def _tells_more(path: Path, known: Record | None) -> bool:
    if known and known.resumable:
        header = read_replay(path).header
        return header.steps - header.countdown > known.ticks
    return not known


@cache  # on a full disk, the rescue is tried again and again
def _played(path: Path, saved_at: float) -> Record:
    playback = read_playback(path)
    match, seat = playback.match, playback.replay.own_seat
    marks: list[int] = []
    for events in playback.play(playback.length):
        if any(isinstance(event, Cleared) and event.rows and event.seat == seat for event in events):
            marks += [match.tick] * (marks_reached(match.rules, match.seats[seat]) - len(marks))
    return record_of(path.stem, playback.replay, match, marks, datetime.fromtimestamp(saved_at, UTC))
