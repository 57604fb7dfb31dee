"""How the player does at each opener."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from components.schema import Count
from game.base.errors import ConfigError
from game.profile.kept_file import KeptFile

VERSION = 1
RUN = 2
"""So many successes in a row take some help away, and so many failures bring some back."""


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


_FILE = KeptFile(
    "openers.json",
    _File,
    2**20,
    lambda _, aside: f"Your results at openers were damaged, and are as last backed up. The old file: {aside}",
)


class OpenerResults:
    """By the name of each opener's file. Trouble with the disk becomes a notice, and they then last for this run."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.path, self._notify = _FILE.path, notify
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
            with _FILE.changing(self._notify) as file:
                for name, success, peeked in self._unsaved:
                    file.openers[name] = file.openers.get(name, Results()).after(success, peeked)
        except ConfigError as error:
            self._notify(f"Your results at openers cannot be kept.\n{error}")
        else:
            self._known, self._unsaved = file.openers, []
