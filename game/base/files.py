"""Reading a file within a limit, and writing one so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import shutil
import stat
import tempfile
from pathlib import Path

from game.base.errors import refuse


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises ConfigError if the file is missing, unreadable or too large."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refuse(path, "this is not a file.")
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise refuse(path, f"cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(raw) > limit:
        raise refuse(path, f"the file is larger than the limit of {limit // 2**20} MB.")
    return raw


def write_atomically(path: Path, content: bytes) -> None:
    """Raises OSError. A symbolic link keeps pointing at the file, which keeps its permissions."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, name)
        Path(name).replace(path)
    except BaseException:
        Path(name).unlink(missing_ok=True)
        raise
