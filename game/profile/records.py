"""Games that were played. Trouble with the disk becomes a notice, never an exception."""

import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from components.units import TICKS_PER_SECOND
from game.base.folders import user_data
from game.profile.database import (
    MIGRATIONS,
    NewerDatabaseError,
    is_damage,
    is_newer,
    opened,
    salvage,
    schema_version,
    set_aside,
)

MAX_SCORE = 2**63 - 1
BEST_RESULTS = 10
SAVED_GAMES = 20
_T = TypeVar("_T")

Groups = str | tuple[str, ...]
"""One group, or several whose games are listed together."""


class Record(NamedTuple):
    id: str
    rules_group: str
    rules: str
    mode: str
    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    date: str
    """UTC, in ISO 8601."""
    ending: str
    """An `Ending`, or empty for a game that was left."""
    ranked_by: str
    """A `RankBy`, or empty for a game that is no one's result, such as one between bots."""
    result: int | None
    """More is better. A game without one takes no rank."""
    marks: str = ""
    """`Tally.marks`, with spaces between."""
    resumable: int = 0
    accuracy: float | None = None
    """In percent, once the game has been reviewed."""

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def mark_ticks(self) -> list[int]:
        return [int(mark) for mark in self.marks.split() if mark.isdecimal()]


_NAMES = [{"result": "merit"}.get(field, field) for field in Record._fields]  # a released column keeps its name
_COLUMNS = ", ".join(_NAMES)
_COLUMNS_BY_VERSION = {1: _COLUMNS.replace("accuracy", "NULL")}
_INSERT = (
    f"INSERT INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(Record._fields))}) "
    f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _NAMES[1:])}"
)
_BEST_FIRST = "merit DESC, date"
_LATEST_FIRST = "date DESC, rowid DESC"
_NEWER = "The records are from a newer Stackwright. They are left as they are, and new scores are not saved."


class Records:
    """Each call opens the file afresh, so any number of running copies can share it."""

    def __init__(self, notify: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or user_data() / "records.sqlite3"
        self._notify = notify
        self._unsaved: dict[str, Record] = {}
        self._lock = threading.RLock()

    def add(self, record: Record) -> None:
        """Saves a game, in place of any with its id. If that fails, it is tried again with the next."""
        # A file name may hold bytes that are not text, and a mod's score may outgrow SQLite's integers.
        rules, mode = (name.encode(errors="replace").decode() for name in (record.rules, record.mode))
        result = record.result and min(record.result, MAX_SCORE)
        with self._lock:
            self._unsaved[record.id] = record._replace(
                rules=rules, mode=mode, score=min(record.score, MAX_SCORE), result=result
            )
            self.flush()

    def flush(self) -> None:
        if self._unsaved:
            self._guarded(self._write_unsaved, "saved")

    def best(self, group: Groups, limit: int = BEST_RESULTS) -> list[Record]:
        """Best first; of equal results, the earlier."""
        groups = _listed(group)
        stored = self._select(f"{_among(groups)} AND merit NOT NULL", groups, _BEST_FIRST, limit)
        games = self._with_unsaved(stored, lambda game: game.rules_group in groups and game.result is not None)
        return sorted(games, key=_rank)[:limit]

    def recent(self, group: Groups | None, limit: int) -> list[Record]:
        """Latest first, in those groups or in all."""
        groups = _listed(group)
        stored = self._select("1" if group is None else _among(groups), groups, _LATEST_FIRST, limit)
        games = self._with_unsaved(stored, lambda game: group is None or game.rules_group in groups)
        return sorted(games, key=lambda game: game.date, reverse=True)[:limit]

    def results(self) -> list[Record]:
        """Every player's result. Those ranked by score come first, and each kind has its best first."""
        games = self._with_unsaved(self._select("ranked_by != ''", [], "rowid", -1), lambda game: bool(game.ranked_by))
        return sorted(games, key=lambda game: (game.ranked_by != "score", game.ranked_by, _rank(game)))

    def resumable(self, group: Groups | None, usable: Callable[[str], bool] = bool) -> Record | None:
        """The latest game to continue in those groups, or else in any, of those whose id is `usable`."""
        games = [game for game in self._select("resumable", [], _LATEST_FIRST, -1) if usable(game.id)]
        return next((game for game in games if game.rules_group in _listed(group)), next(iter(games), None))

    def note_review(self, game_id: str, accuracy: float, pieces: int) -> None:
        """For a game that is in the records, with that many pieces."""

        def write() -> None:
            with opened(self.path, write=True) as database:
                database.execute(
                    "UPDATE games SET accuracy = ? WHERE id = ? AND pieces = ?", [accuracy, game_id, pieces]
                )

        if self._select("id = ? AND ranked_by != ''", [game_id], "rowid", 1):
            self._guarded(write, "saved")

    def release_replays(self, keep: int) -> list[str]:
        """The games whose replays can go: all but the latest `keep`, the best results and those to continue."""
        return self._guarded(lambda: self._release(keep), "saved") or []

    def _release(self, keep: int) -> list[str]:
        with opened(self.path, write=True) as database:
            query = f"SELECT id FROM games WHERE prunable AND NOT resumable ORDER BY {_LATEST_FIRST} LIMIT -1 OFFSET ?"
            released = database.execute(query, [keep]).fetchall()
            database.executemany("UPDATE games SET prunable = 0 WHERE id = ?", released)
        return [str(game_id) for (game_id,) in released]

    def _write_unsaved(self) -> None:
        with opened(self.path, write=True) as database:
            for game in self._unsaved.values():
                database.execute(_INSERT, game)
                waiting = f"SELECT id FROM games WHERE resumable AND rules_group = ? ORDER BY {_LATEST_FIRST}"
                database.execute(
                    f"UPDATE games SET resumable = 0 WHERE id IN ({waiting} LIMIT -1 OFFSET ?)",
                    [game.rules_group, SAVED_GAMES],
                )
                # A game that enters the best results keeps its replay for good, even once it is beaten.
                best = f"SELECT id FROM games WHERE rules_group = ? AND merit NOT NULL ORDER BY {_BEST_FIRST} LIMIT ?"
                database.execute(
                    f"UPDATE games SET prunable = id NOT IN ({best}) WHERE id = ?",
                    [game.rules_group, BEST_RESULTS, game.id],
                )
        self._unsaved.clear()

    def _write(self, records: Iterable[Record], path: Path) -> None:
        with opened(path, write=True) as database:
            database.executemany(_INSERT, records)

    def _with_unsaved(self, stored: list[Record], wanted: Callable[[Record], bool]) -> list[Record]:
        with self._lock:
            unsaved = [game for game in reversed(self._unsaved.values()) if wanted(game)]
            return unsaved + [game for game in stored if game.id not in self._unsaved]

    def _select(self, where: str, values: Sequence[object], order: str, limit: int) -> list[Record]:
        def read() -> list[Record]:
            if not self.path.exists():
                return []
            with opened(self.path, write=False) as database:
                version = schema_version(database)
                if version > len(MIGRATIONS):
                    self._notify(_NEWER)
                columns = _COLUMNS_BY_VERSION.get(version, _COLUMNS)
                query = f"SELECT {columns} FROM games WHERE {where} ORDER BY {order} LIMIT ?"
                return _sound_records(database.execute(query, [*values, limit])) if version else []

        return self._guarded(read, "read") or []

    def _guarded(self, action: Callable[[], _T], verb: str) -> _T | None:
        try:
            with self._lock:
                try:
                    return action()
                except (sqlite3.Error, UnicodeDecodeError) as error:
                    if not is_damage(error, self.path):
                        raise
                    self._recover()
                    return action()
        except NewerDatabaseError:
            self._notify(_NEWER)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._notify(f"The records cannot be {verb}: {getattr(error, 'strerror', None) or error} ({self.path}).")
        return None

    def _recover(self) -> None:
        if is_newer(self.path):
            raise NewerDatabaseError
        rescued = _sound_records(salvage(self.path, _COLUMNS) or salvage(self.path, _COLUMNS_BY_VERSION[1]))
        # The new file is whole before the old one moves, so that a full disk leaves things as they were.
        with tempfile.TemporaryDirectory(dir=self.path.parent) as folder:
            fresh = Path(folder, self.path.name)
            self._write(rescued, fresh)
            aside = set_aside(self.path)
            fresh.replace(self.path)
        self._notify(f"The records were damaged. {len(rescued)} games were rescued; the old file is now {aside}.")


def _listed(group: Groups | None) -> tuple[str, ...]:
    return (group,) if isinstance(group, str) else group or ()


def _among(groups: tuple[str, ...]) -> str:
    return f"rules_group IN ({', '.join('?' * len(groups))})"


def _rank(game: Record) -> tuple[bool, int, str]:
    return game.result is None, -(game.result or 0), game.date


def _sound_records(rows: Iterable[tuple[Any, ...]]) -> list[Record]:
    """SQLite checks no types, so damage can leave any value in any column."""
    types = tuple(Record.__annotations__.values())
    return [Record(*row) for row in rows if all(map(isinstance, row, types))]
