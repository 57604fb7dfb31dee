"""Changes settings.toml, keeping the player's comments and spelling."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.base.errors import refuse
from game.base.files import write_atomically
from game.base.sharing import locked
from game.loading.decode import parse, read_text, tidy
from game.loading.document import Document
from game.profile.settings import load_settings, settings_in

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#[^\n]*)""")


def save_settings(path: Path, changes: Mapping[tuple[str, str], Any]) -> None:
    """Sets values by (table, key); None takes the key out.

    Raises ConfigError if the file is or would be broken, and OSError for trouble that may pass. It is then left alone.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        write_atomically(path, _changed(path, changes))


def _changed(path: Path, changes: Mapping[tuple[str, str], Any]) -> bytes:
    import tomlkit  # slow to import, and most launches write nothing
    from tomlkit.exceptions import TOMLKitError

    saved = ""
    if os.path.lexists(path):
        load_settings(path)
        saved = read_text(path)
        if not os.access(path, os.W_OK):
            raise refuse(path, "cannot be saved: the file is read-only.")
    try:
        document = tomlkit.parse(tidy(saved))
        for (table, key), value in changes.items():
            name = _as_written(document, table)
            if value is not None:
                section = document.setdefault(name, tomlkit.table())
                section[_as_written(section, key)] = list(value) if isinstance(value, tuple) else value
            elif name in document:
                document[name].pop(_as_written(document[name], key), None)
        text = _with_comments_of(tidy(saved), tomlkit.dumps(document))
        # Another copy of the game may have saved a choice that clashes with these, such as the same key.
        settings_in(Document(str(path), parse(text, path), text, path))
        return (text.replace("\n", "\r\n") if "\r\n" in saved else text).encode()
    except (TOMLKitError, UnicodeError) as error:
        raise refuse(path, f"cannot be saved: {error}.") from None


def _with_comments_of(old: str, new: str) -> str:
    """A comment inside a replaced list, or on a key that is gone, moves to the end."""
    lost = [comment for comment in _STRING_OR_COMMENT.findall(old) if comment not in new]
    return "\n".join([new.rstrip("\n"), *lost, ""]) if lost else new


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)
