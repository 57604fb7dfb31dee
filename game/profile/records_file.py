"""The way to the records' file: one copy of the game at a time, with a backup, and a rescue after damage."""

import contextlib
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.base.files import write_atomically
from game.base.sharing import locked
from game.profile.backup import backup_path, is_current, keep_aside, read_backup, write_backup
from game.profile.database import DamageError, NewerDatabaseError, is_damage, is_newer, opened, schema_version, verify
from game.profile.replays import own_replays
from game.profile.rescue import rebuilt

_T = TypeVar("_T")
_NEWER = "The records are from a newer Stackwright. They are left as they are, and new scores are not saved."
_BYTES_A_BACKUP = 2**20  # over 2,000 games
_FAILURES = (sqlite3.Error, UnicodeDecodeError, NewerDatabaseError)


class RecordsFile:
    """Each call opens the file afresh. Trouble becomes a notice, and the call gives None."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify
        self._checked = False
        self._backups_put_off = 0

    def read(self, action: Callable[[sqlite3.Connection], _T]) -> _T | None:
        def attempt() -> _T:
            with opened(self._path, write=False) as database:
                if is_newer(self._path):
                    self._notify(_NEWER)
                return action(database)

        return self._guarded(attempt, "read") if self._exists() else None

    def write(self, action: Callable[[sqlite3.Connection], _T]) -> _T | None:
        def attempt() -> _T:
            with opened(self._path, write=True) as database:
                return action(database)

        return self._guarded(attempt, "saved")

    def back_up(self) -> None:
        self._backups_put_off = 0
        if self._exists():
            self._guarded(self._check_and_back_up, "read")

    def back_up_if_due(self) -> None:
        """Every time while the file is small, and more rarely once checking it would be felt."""
        self._backups_put_off += 1
        with contextlib.suppress(OSError):
            if self._path.stat().st_size <= self._backups_put_off * _BYTES_A_BACKUP:
                self.back_up()

    def _exists(self) -> bool:
        return os.path.lexists(self._path) or os.path.lexists(backup_path(self._path))

    def _guarded(self, attempt: Callable[[], _T], verb: str) -> _T | None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._path):
                try:
                    if not self._checked:
                        self._check_and_back_up()
                    return attempt()
                except _FAILURES as error:
                    if not (isinstance(error, NewerDatabaseError) or is_damage(error, self._path)):
                        raise
                    if is_newer(self._path):
                        raise NewerDatabaseError from None
                    damaged, backup = self._content(), read_backup(self._path)
            self._rescue(damaged, backup)
            with locked(self._path):
                return attempt()
        except NewerDatabaseError:
            self._notify(_NEWER)
        except (*_FAILURES, OSError) as error:
            self._notify(f"The records cannot be {verb}: {getattr(error, 'strerror', None) or error} ({self._path}).")
        return None

    def _check_and_back_up(self) -> None:
        """Raises at any damage, so that it never gets into the backup."""
        self._checked = False
        if self._exists() and not is_newer(self._path):
            with opened(self._path, write=False) as database:
                database.execute("BEGIN")
                version = schema_version(database)  # this also takes back a write that a crash cut short
                content, backup = self._content(), read_backup(self._path)
                if not version and (backup or own_replays()):
                    raise DamageError("it is empty")
                if content != backup:
                    if is_current(backup, content):
                        raise DamageError("it differs from its backup")
                    verify(database)
                    with contextlib.suppress(OSError):  # the last backup stays, and the replays tell the rest
                        write_backup(self._path, content)
        self._checked = True

    def _rescue(self, damaged: bytes, backup: bytes) -> None:
        sound, games = rebuilt(damaged, backup)  # playing replays takes a while, so other copies are not kept waiting
        with locked(self._path):
            if self._content() == damaged:  # or else one of them was quicker
                aside = keep_aside(self._path, damaged)
                try:
                    write_atomically(self._path, sound)
                except OSError:
                    aside.unlink()
                    raise
                with contextlib.suppress(OSError):
                    write_backup(self._path, sound)
                self._notify(f"The records were damaged. {games} games were rescued; the old file is now {aside}.")

    def _content(self) -> bytes:
        return self._path.read_bytes() if self._path.exists() else b""
