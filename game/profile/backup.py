"""Copies of a player's file: a damaged one, and a backup in a zip, whose checksum shows whether it is sound."""

import contextlib
import io
import zipfile
import zlib
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from game.base.files import move, write_atomically
from game.base.sharing import create_file

_CHANGE_COUNT = slice(24, 28)  # in SQLite's header; every write raises it


def backup_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backup.zip")


def read_backup(path: Path) -> bytes:
    """Empty if there is no sound one."""
    try:
        with zipfile.ZipFile(io.BytesIO(backup_path(path).read_bytes())) as archive:
            return archive.read(path.name)
    except (OSError, EOFError, KeyError, ValueError, RuntimeError, OverflowError, zipfile.BadZipFile, zlib.error):
        return b""


def write_backup(path: Path, content: bytes) -> None:
    """Raises OSError, and leaves the last one whole."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(path.name, content)
    write_atomically(backup_path(path), packed.getvalue())


def is_current(backup: bytes, content: bytes) -> bool:
    """Whether nothing was written since the backup, so that any difference is damage."""
    return bool(backup) and backup[_CHANGE_COUNT] == content[_CHANGE_COUNT]


def keep_aside(path: Path, damaged: bytes) -> Path:
    """Copies the damaged file, never over another. Raises OSError."""
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.stem}-damaged-{stamp}-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if create_file(name, damaged))
    with contextlib.suppress(FileNotFoundError):
        move(Path(f"{path}-journal"), Path(f"{aside}-journal"))
    return aside
