"""The deck of mistakes on disk. Any number of running copies can share it, and it has a backup."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from game.base.errors import refuse
from game.base.files import read_bytes, write_atomically
from game.base.folders import user_data
from game.base.sharing import locked
from game.coach.deck import VERSION, Deck
from game.profile.backup import read_backup, write_backup
from game.profile.rescue import keep_aside

_MAX_BYTES = 32 * 2**20


def deck_path() -> Path:
    return user_data() / "mistakes.json"


def read_deck(notify: Callable[[str], None]) -> Deck:
    """Raises ConfigError."""
    with changing_deck(notify) as deck:
        return deck


@contextlib.contextmanager
def changing_deck(notify: Callable[[str], None]) -> Iterator[Deck]:
    """What is done to the deck is saved. Raises ConfigError, and then leaves the file as it was."""
    path = deck_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path):
            deck = _read(path, notify)
            before = deck.model_dump_json()
            yield deck
            if (after := deck.model_dump_json()) != before:
                _write(path, after.encode())
    except OSError as error:
        raise refuse(path, f"cannot be written: {error.strerror or error}.") from None


def _read(path: Path, notify: Callable[[str], None]) -> Deck:
    if not os.path.lexists(path):
        return _parsed(path, read_backup(path)) or Deck()
    content = read_bytes(path, _MAX_BYTES)
    if deck := _parsed(path, content):
        return deck
    rescued, aside = _parsed(path, read_backup(path)) or Deck(), keep_aside(path, content)
    write_atomically(path, rescued.model_dump_json().encode())
    notify(f"Your deck of mistakes was damaged. Its backup had {len(rescued.cards)}; the old file is now {aside}.")
    return rescued


def _parsed(path: Path, content: bytes) -> Deck | None:
    """None if it is damaged."""
    try:
        if json.loads(content)["version"] > VERSION:
            raise refuse(path, "this is from a newer Stackwright. It is left as it is.")
        deck = Deck.model_validate_json(content)
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return deck if all(card.rules in deck.rules for card in deck.cards) else None


def _write(path: Path, content: bytes) -> None:
    if len(content) > _MAX_BYTES:
        raise refuse(path, f"it would be larger than the limit of {_MAX_BYTES // 2**20} MB.")
    write_atomically(path, content)
    with contextlib.suppress(OSError):  # the last backup stays
        write_backup(path, content)
