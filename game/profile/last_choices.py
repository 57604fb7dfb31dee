"""What the menus last chose, from one run to the next. Losing it does no harm, so trouble is never reported."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from components.ruleset.versus import MAX_SEATS
from game.base.errors import ConfigError
from game.base.files import read_bytes, write_atomically
from game.base.folders import user_data
from game.profile.library import has_imports
from game.profile.records import Records
from game.profile.settings import settings_path

VERSION = 1
_MAX_BYTES = 2**20


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)


class LastSolo(_Part):
    rules: str = ""
    mode: str = ""
    level: int | None = None
    options: dict[str, int] = {}


class LastVersus(_Part):
    """Only what the player chose. The rest follows the rules."""

    rules: str = ""
    seats: Annotated[list[str], Field(max_length=MAX_SEATS)] = []
    """Each bot's name, or nothing for a person."""
    speeds: dict[int, Annotated[float, Field(ge=0.1, le=60)]] = {}
    rounds: Annotated[int, Field(ge=1, le=99)] | None = None


class LastChoices(_Part):
    version: int = VERSION
    solo: LastSolo | None = None
    versus: LastVersus | None = None


def _path() -> Path:
    return user_data() / "menu.json"


def greet_once(records: Records) -> bool:
    """Whether this is a newcomer. It makes the file, and is False if it cannot, so that nobody is greeted twice."""
    if any(map(os.path.lexists, (_path(), settings_path(), records.path))) or has_imports():
        return False
    keep_choices()
    return os.path.lexists(_path())


def _read() -> LastChoices | None:
    """One that is damaged counts as missing. Of a newer one there is only the version."""
    try:
        content = json.loads(read_bytes(_path(), _MAX_BYTES))
        return LastChoices.model_validate({"version": content["version"]} if content["version"] > VERSION else content)
    except (ConfigError, ValueError, LookupError, TypeError, RecursionError):
        return None


def last_solo() -> LastSolo | None:
    return last.solo if (last := _read()) else None


def last_versus() -> LastVersus | None:
    return last.versus if (last := _read()) else None


def keep_choices(**parts: LastSolo | LastVersus) -> None:
    """With no part, it only makes the file."""
    before = _read()
    after = (before or LastChoices()).model_copy(update=parts)
    if after != before and after.version <= VERSION:
        with suppress(OSError):
            write_atomically(_path(), json.dumps(after.model_dump(mode="json", exclude_none=True)).encode())
