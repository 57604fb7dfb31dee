"""Files that several running copies of the game may reach for at once."""

import contextlib
import errno
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

WAIT_SECONDS = 2.0


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps out every other thread and process that asks for this path. Raises TimeoutError.

    SQLite's lock on an empty file works on every system, needs no disk space, and ends with a killed process.
    """
    with contextlib.ExitStack() as stack:
        try:
            lock = sqlite3.connect(path.with_name(f".{path.name}.lock"), timeout=WAIT_SECONDS, isolation_level=None)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # Any other failure means a folder that is missing or read-only, where there is nothing to race for.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise TimeoutError(errno.ETIMEDOUT, "locked by another copy of the game") from None
        yield


def create_file(path: Path, content: bytes) -> bool:
    """Returns False if the name is taken. Raises OSError, and then leaves no file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return True
