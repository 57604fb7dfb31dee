"""The records' rolling backup: a zip file, whose checksum tells a sound copy from a damaged one."""

import io
import zipfile
import zlib
from pathlib import Path

from game.base.files import write_atomically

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
