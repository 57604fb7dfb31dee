"""How the player does at each opener. Any number of running copies can share the file, and it has a backup."""

import contextlib
import json
import os
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from components.schema import Count
from game.base.errors import ConfigError, refuse
from game.base.files import read_bytes, write_atomically
from game.base.folders import user_data
from game.base.sharing import locked
from game.profile.backup import read_backup, write_backup
from game.profile.rescue import keep_aside

VERSION = 1
RUN = 2
"""So many successes in a row take some help away, and so many failures bring some back."""
_MAX_BYTES = 2**20


class Help(IntEnum):
    NONE = 0
    NEXT_PIECE = 1
    WHOLE_SHAPE = 2


class Results(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    tries: Count = 0
    successes: Count = 0
    help: Help = Help.WHOLE_SHAPE
    run: Annotated[int, Field(gt=-RUN, lt=RUN)] = 0
    """Successes in a row with this much help, or failures if it is below 0."""

    @property
    def rate(self) -> str:
        return f"{self.successes / self.tries:.0%}" if self.tries else ""

    def after(self, success: bool, peeked: bool = False) -> "Results":
        """A success that needed a look at the whole shape earns no less help."""
        run = min(self.run, 0) - 1 if not success else 0 if peeked else max(self.run, 0) + 1
        change = int(run / RUN)
        return self.model_copy(
            update={
                "tries": self.tries + 1,
                "successes": self.successes + success,
                "help": Help(max(Help.NONE, min(self.help - change, Help.WHOLE_SHAPE))),
                "run": 0 if change else run,
            }
        )


class _File(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    version: int = VERSION
    openers: dict[str, Results] = {}


class OpenerResults:
    """By the name of each opener's file. Trouble with the disk becomes a notice, and they then last for this run."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.path, self._notify = user_data() / "openers.json", notify
        self._known: dict[str, Results] = {}
        self._unsaved: list[tuple[str, bool, bool]] = []
        self._exchange()

    def of(self, name: str) -> Results:
        return self._known.get(name) or Results()

    def count(self, name: str, success: bool, peeked: bool = False) -> None:
        self._known[name] = self.of(name).after(success, peeked)
        self._unsaved.append((name, success, peeked))
        self._exchange()

    def _exchange(self) -> None:
        """Adds this copy's tries to those in the file, and takes up the sum."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path):
                file = self._read()
                for name, success, peeked in self._unsaved:
                    file.openers[name] = file.openers.get(name, Results()).after(success, peeked)
                if self._unsaved:
                    self._write(file)
        except (ConfigError, OSError) as error:
            cause = error if isinstance(error, ConfigError) else f"{self.path}: {error.strerror or error}."
            self._notify(f"Your results at openers cannot be kept.\n{cause}")
        else:
            self._known, self._unsaved = file.openers, []

    def _read(self) -> _File:
        content = read_bytes(self.path, _MAX_BYTES) if os.path.lexists(self.path) else None
        file = _parsed(self.path, content or b"")
        if not file:
            file = _parsed(self.path, read_backup(self.path)) or _File()
            if content is not None:
                aside = keep_aside(self.path, content)
                self._write(file)
                self._notify(f"Your results at openers were damaged, and are as last backed up. The old file: {aside}")
        return file

    def _write(self, file: _File) -> None:
        content = file.model_dump_json(indent=1).encode()
        write_atomically(self.path, content)
        with contextlib.suppress(OSError):  # the last backup stays
            write_backup(self.path, content)


def _parsed(path: Path, content: bytes) -> _File | None:
    """None if it is damaged. Raises ConfigError if it is too new."""
    try:
        if json.loads(content)["version"] > VERSION:
            raise refuse(path, "this is from a newer Stackwright. It is left as it is.")
        return _File.model_validate_json(content)
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
