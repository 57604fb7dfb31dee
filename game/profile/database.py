"""The records' SQLite file: its schema, and what happens when it is damaged or too new."""

import contextlib
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

# Step N takes the schema from version N to N + 1. Steps only ever add, so older code can still read.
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
)
_BUSY_SECONDS = 2.0
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class NewerDatabaseError(Exception):
    """A later version wrote the file. It is never changed."""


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


def is_damage(error: Exception, path: Path) -> bool:
    """As opposed to a locked file, a full disk and the like, which pass."""
    if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
        code = error.sqlite_errorcode & 0xFF
        # A write version above 2, in byte 18 of the header, makes SQLite take a writable file for a read-only one.
        return code in _DAMAGE_CODES or (code == sqlite3.SQLITE_READONLY and _header(path)[18:19] > b"\x02")
    return isinstance(error, UnicodeDecodeError | sqlite3.OperationalError)  # text that is not UTF-8


def is_newer(path: Path) -> bool:
    """Reads the version from the file's header, which works whatever state its tables are in."""
    header = _header(path)
    return header.startswith(b"SQLite format 3\0") and len(MIGRATIONS) < int.from_bytes(header[60:]) < 2**31


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(64)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, never over another. Raises OSError."""
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.stem}-damaged-{stamp}-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    path.rename(aside)
    with contextlib.suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside


def salvage(path: Path, columns: str) -> list[tuple[object, ...]]:
    """The rows that can still be read. One at a time, so that a bad page costs only its own rows."""
    rows: list[tuple[object, ...]] = []
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(path)) as database:
        # Lets SQLite read a file that is shorter than its header says.
        database.execute("PRAGMA writable_schema = ON")
        # No row is under 64 bytes. Saving a game again keeps its number, so the numbers have no gaps.
        for number in range(1, path.stat().st_size // 64):
            with contextlib.suppress(sqlite3.Error, UnicodeDecodeError):
                rows += database.execute(f"SELECT {columns} FROM games WHERE rowid = ?", (number,))
    return rows
