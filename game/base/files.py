"""Reading a file within a limit, and writing one so that a crash or a full disk leaves the old one whole."""

import contextlib
import os
import shutil
import stat
import time
from collections.abc import Iterator
from pathlib import Path

from game.base.errors import refuse

# Windows' codes for a file that another program has open, as a virus scanner does just after it is written.
_IN_USE = (5, 32, 33)
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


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


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """An OSError within it becomes a ConfigError that names the file."""
    try:
        yield
    except OSError as error:
        raise refuse(path, f"cannot be written: {error.strerror or error}.") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Raises OSError. A symbolic link keeps pointing at the file, which keeps its permissions."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not mkstemp: it ignores the umask, and on Windows tries for ever in a folder that cannot be written.
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.chmod(stat.S_IWRITE)  # Windows deletes no read-only file
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def move(source: Path, target: Path) -> None:
    """Replaces the target, waiting a moment if another program has either open. Raises OSError."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    source.replace(target)
