"""Notices when files are saved."""

from collections.abc import Iterable
from pathlib import Path

_LOOK_EVERY_SECONDS = 0.2


class Watcher:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)
        self._settled = self._latest = self._look()
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """Call it every frame. A change counts once two looks agree, since an editor may save in steps."""
        self._waited += seconds
        if self._waited < _LOOK_EVERY_SECONDS:
            return False
        before, self._latest, self._waited = self._latest, self._look(), 0
        if self._latest != before or self._latest == self._settled:
            return False
        self._settled = self._latest
        return True

    def _look(self) -> list[tuple[int, int, int] | None]:
        return list(map(_stamp, self._paths))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
