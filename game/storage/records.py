"""Finished games. Trouble with the disk becomes a notice, never an exception."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from components.units import TICKS_PER_SECOND
from game.folders import user_data
from game.storage.database import (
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
_T = TypeVar("_T")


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
    start_level: int

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND


_COLUMNS = ", ".join(Record._fields)
_INSERT = f"INSERT OR REPLACE INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(Record._fields))})"
_NEWER = "The records are from a newer Stackwright. They are left as they are, and new scores are not saved."


class Records:
    """Each call opens the file afresh, so any number of running copies can share it."""

    def __init__(self, notify: Callable[[str], None], path: Path | None = None) -> None:
        self.path = path or user_data() / "records.sqlite3"
        self._notify = notify
        self._unsaved: dict[str, Record] = {}

    def add(self, record: Record) -> None:
        """Saves a game, in place of any with its id. If that fails, it is tried again with the next."""
        # A file name may hold bytes that are not text, and a mod's score may outgrow SQLite's integers.
        rules, mode = (name.encode(errors="replace").decode() for name in (record.rules, record.mode))
        self._unsaved[record.id] = record._replace(rules=rules, mode=mode, score=min(record.score, MAX_SCORE))
        self.flush()

    def flush(self) -> None:
        if self._unsaved:
            self._guarded(self._write_unsaved, "saved")

    def best(self, group: str | None = None, limit: int | None = None) -> list[Record]:
        """Best first; of equal scores, the earlier."""
        found = {record.id: record for record in self._guarded(lambda: self._read(group, limit), "read") or ()}
        found |= {key: record for key, record in self._unsaved.items() if group in (None, record.rules_group)}
        return sorted(found.values(), key=lambda record: (-record.score, record.date))[:limit]

    def _write_unsaved(self) -> None:
        self._write(self._unsaved.values())
        self._unsaved.clear()

    def _write(self, records: Iterable[Record], path: Path | None = None) -> None:
        with opened(path or self.path, write=True) as database:
            database.executemany(_INSERT, records)

    def _read(self, group: str | None, limit: int | None) -> list[Record]:
        if not self.path.exists():
            return []
        with opened(self.path, write=False) as database:
            version = schema_version(database)
            if version > len(MIGRATIONS):
                self._notify(_NEWER)
            if version == 0:
                return []
            where, values = ("WHERE rules_group = ?", [group]) if group else ("", [])
            query = f"SELECT {_COLUMNS} FROM games {where} ORDER BY score DESC, date LIMIT ?"
            return _sound_records(database.execute(query, [*values, limit or -1]))

    def _guarded(self, action: Callable[[], _T], verb: str) -> _T | None:
        try:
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
        rescued = _sound_records(salvage(self.path, _COLUMNS))
        # The new file is whole before the old one moves, so that a full disk leaves things as they were.
        with tempfile.TemporaryDirectory(dir=self.path.parent) as folder:
            fresh = Path(folder, self.path.name)
            self._write(rescued, fresh)
            aside = set_aside(self.path)
            fresh.replace(self.path)
        self._notify(f"The records were damaged. {len(rescued)} games were rescued; the old file is now {aside}.")


def _sound_records(rows: Iterable[tuple[Any, ...]]) -> list[Record]:
    """SQLite checks no types, so damage can leave any value in any column."""
    types = tuple(Record.__annotations__.values())
    return [Record(*row) for row in rows if all(map(isinstance, row, types))]
