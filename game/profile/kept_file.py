"""A JSON file of the player's that has a version and a backup. Any number of running copies can share it."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from game.base.errors import refuse
from game.base.files import read_bytes, write_atomically, writing
from game.base.folders import user_data
from game.base.sharing import locked
from game.profile.backup import keep_aside, read_backup, write_backup

_Content = TypeVar("_Content", bound=BaseModel)


class KeptFile(NamedTuple, Generic[_Content]):
    name: str
    model: type[_Content]
    """Its defaults make an empty file, of the present version."""
    max_bytes: int
    rescued: Callable[[_Content, Path], str]
    """What to say, given what the backup had and where the damaged file now is."""

    @property
    def path(self) -> Path:
        return user_data() / self.name

    @contextlib.contextmanager
    def changing(self, notify: Callable[[str], None]) -> Iterator[_Content]:
        """What is done to the content is saved. Raises ConfigError, and then leaves the file as it was."""
        with writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path):
                content = self._read(notify)
                before = content.model_dump_json()
                yield content
                if content.model_dump_json() != before:
                    self._write(content)

    def _read(self, notify: Callable[[str], None]) -> _Content:
        raw = read_bytes(self.path, self.max_bytes) if os.path.lexists(self.path) else None
        if content := self._parsed(raw or b""):
            return content
        content = self._parsed(read_backup(self.path)) or self.model()
        if raw is not None:
            aside = keep_aside(self.path, raw)
            self._write(content)
            notify(self.rescued(content, aside))
        return content

    def _parsed(self, raw: bytes) -> _Content | None:
        """None if it is damaged."""
        try:
            if json.loads(raw)["version"] > self.model.model_fields["version"].default:
                raise refuse(self.path, "this is from a newer Stackwright. It is left as it is.")
            return self.model.model_validate_json(raw)
        except (ValueError, LookupError, TypeError, RecursionError):
            return None

    def _write(self, content: _Content) -> None:
        raw = content.model_dump_json().encode()
        if len(raw) > self.max_bytes:
            raise refuse(self.path, f"it would be larger than the limit of {self.max_bytes // 2**20} MB.")
        write_atomically(self.path, raw)
        with contextlib.suppress(OSError):  # the last backup stays
            write_backup(self.path, raw)
