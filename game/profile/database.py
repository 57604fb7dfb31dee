"""The records' SQLite file: its schema, and how a damaged one is told from one that is too new."""

import contextlib
import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from game.base.text import encodable
from game.profile.results import Record

# Step N takes the schema from version N to N + 1. Steps only ever add, so older code can still read. Each must add a
# table, a column or an index: that is what tells a newer file from one whose version number is damaged.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, rules_group TEXT NOT NULL, rules TEXT NOT NULL, mode TEXT NOT NULL,
            score INTEGER NOT NULL, lines INTEGER NOT NULL, level INTEGER NOT NULL, pieces INTEGER NOT NULL,
            ticks INTEGER NOT NULL, date TEXT NOT NULL, ending TEXT NOT NULL, ranked_by TEXT NOT NULL, merit INTEGER,
            marks TEXT NOT NULL, resumable INTEGER NOT NULL, prunable INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_merit ON games (rules_group, merit DESC, date)",
        "CREATE INDEX games_by_group ON games (rules_group, date)",
        "CREATE INDEX games_by_date ON games (date)",
        "CREATE INDEX games_to_continue ON games (date) WHERE resumable",
        "CREATE INDEX games_to_prune ON games (date) WHERE prunable",
    ),
    ("ALTER TABLE games ADD COLUMN accuracy REAL",),
    (
        "ALTER TABLE games ADD COLUMN label TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN options TEXT NOT NULL DEFAULT ''",
    ),
    ("ALTER TABLE games ADD COLUMN accuracy_scale INTEGER NOT NULL DEFAULT 0",),
    (
        "ALTER TABLE games ADD COLUMN opponent TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN opponent_kind TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN won INTEGER",
        "ALTER TABLE games ADD COLUMN attack INTEGER",
    ),
    ("CREATE INDEX games_in_duels ON games (date) WHERE opponent_kind IN ('bot', 'person')",),
)
MAX_SCORE = 2**63 - 1
_LAST_VERSION = 255
_BUSY_SECONDS = 2.0
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

_NAMES = [{"result": "merit"}.get(field, field) for field in Record._fields]  # a released column keeps its name
_TYPES = tuple(Record.__annotations__.values())
COLUMNS = ", ".join(_NAMES)
_COLUMNS_BY_VERSION = {
    version: ", ".join(_NAMES[: _NAMES.index(first_lacking)])
    for version, first_lacking in enumerate(("accuracy", "label", "accuracy_scale", "opponent"), start=1)
}
# Another copy of the game may have stored a later state or a review, and neither is taken back.
_INSERT = f"""
    INSERT INTO games ({COLUMNS}) VALUES ({", ".join("?" * len(_NAMES))}) ON CONFLICT (id) DO UPDATE
    SET {", ".join(f"{name} = excluded.{name}" for name in _NAMES if name not in ("id", "accuracy", "accuracy_scale"))},
        accuracy_scale = CASE WHEN excluded.accuracy IS NULL THEN accuracy_scale ELSE excluded.accuracy_scale END,
        accuracy = coalesce(excluded.accuracy, CASE WHEN excluded.pieces = pieces THEN accuracy END)
    WHERE excluded.ticks >= ticks
"""


class NewerDatabaseError(Exception):
    """A later version wrote the file. It is never changed."""


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself lets pass."""


@contextlib.contextmanager
def opened(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """A connection; for writing, one inside a transaction on the current schema.

    Raises sqlite3.Error, OSError or NewerDatabaseError.
    """
    if write:
        path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
        if write:
            database.execute("BEGIN IMMEDIATE")
            _migrate(database)
        yield database
        database.commit()


@contextlib.contextmanager
def in_memory(content: bytes = b"") -> Iterator[sqlite3.Connection]:
    """A copy of a sound file, or else a new one, on the current schema. Raises NewerDatabaseError."""
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        if content:
            database.deserialize(content)
        _migrate(database)
        yield database


def storable(game: Record) -> Record:
    """A file name may hold bytes that are not text, and a mod's score may outgrow SQLite's integers."""
    rules, mode = encodable(game.rules), encodable(game.mode)
    result = game.result and min(game.result, MAX_SCORE)
    return game._replace(rules=rules, mode=mode, score=min(game.score, MAX_SCORE), result=result)


def store(database: sqlite3.Connection, game: Record) -> None:
    database.execute(_INSERT, storable(game))


def select(database: sqlite3.Connection, clauses: str = "", *values: object) -> list[Record]:
    version = schema_version(database)
    columns = _COLUMNS_BY_VERSION.get(version, COLUMNS)
    rows = database.execute(f"SELECT {columns} FROM games {clauses}", values).fetchall() if version else []
    if not all(map(is_sound, rows)):
        raise DamageError("a value is of the wrong type")
    return [Record(*row) for row in rows]


def has_column(database: sqlite3.Connection, name: str) -> bool:
    """An older file is read as it is, and to name a column that it lacks would look like damage."""
    return name in _COLUMNS_BY_VERSION.get(schema_version(database), COLUMNS).split(", ")


def is_sound(row: tuple[Any, ...]) -> bool:
    """SQLite checks no types, so damage can leave any value in any column."""
    return all(map(isinstance, row, _TYPES))


def verify(database: sqlite3.Connection) -> None:
    """Reads all of a file that is not from a newer version. Raises sqlite3.Error or UnicodeDecodeError."""
    version, layout = schema_version(database), _layout(database)
    is_whole = 0 <= version <= len(MIGRATIONS) and set(_layouts()[version]) <= set(layout)
    if not is_whole or layout in _layouts()[version + 1 :]:
        raise DamageError("its tables are not those of its version")
    if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise DamageError("its parts do not agree")
    select(database)


def schema_version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection) -> None:
    version = schema_version(database)
    if version > len(MIGRATIONS):
        raise NewerDatabaseError
    if version < len(MIGRATIONS):
        for step in MIGRATIONS[max(version, 0) :]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _layout(database: sqlite3.Connection) -> list[tuple[str, str | None]]:
    """Every table and index, with each table's columns."""
    query = "SELECT part.name, field.name FROM sqlite_master part LEFT JOIN pragma_table_info(part.name) field"
    return database.execute(f"{query} ORDER BY 1, 2").fetchall()


@cache
def _layouts() -> list[list[tuple[str, str | None]]]:
    """By version."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        layouts = [_layout(database)]
        for step in MIGRATIONS:
            database.executescript(";".join(step))
            layouts.append(_layout(database))
    return layouts


def is_damage(error: Exception, path: Path) -> bool:
    """As opposed to a locked file, a full disk and the like, which pass."""
    if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
        code = error.sqlite_errorcode & 0xFF
        # A write version above 2, in byte 18 of the header, makes SQLite take a writable file for a read-only one.
        return code in _DAMAGE_CODES or (code == sqlite3.SQLITE_READONLY and _header(path)[18:19] > b"\x02")
    return isinstance(error, DamageError | UnicodeDecodeError | sqlite3.OperationalError)  # the last two: not UTF-8


def is_newer(path: Path) -> bool:
    """By the version in the file's header, unless its tables prove that number wrong."""
    if not len(MIGRATIONS) < int.from_bytes(_header(path)[60:]) <= _LAST_VERSION:
        return False
    with contextlib.suppress(sqlite3.Error, UnicodeDecodeError), opened(path, write=False) as database:
        return _layout(database) not in _layouts()
    return True


def _header(path: Path) -> bytes:
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(64)
    return b""
