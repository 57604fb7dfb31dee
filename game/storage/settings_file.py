"""Changes settings.toml, keeping the player's comments and spelling."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.loading.decode import read_text, tidy
from game.loading.problems import refuse
from game.loading.settings import load_settings
from game.storage.atomic import write_atomically


def save_settings(path: Path, changes: Mapping[tuple[str, str], Any]) -> None:
    """Sets values by (table, key). Raises ConfigError, and leaves the file alone, if it is broken or unwritable."""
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
            section = document.setdefault(_as_written(document, table), tomlkit.table())
            section[_as_written(section, key)] = value
        text = tomlkit.dumps(document)
        write_atomically(path, (text.replace("\n", "\r\n") if "\r\n" in saved else text).encode())
    except (OSError, TOMLKitError, UnicodeError) as error:
        raise refuse(path, f"cannot be saved: {getattr(error, 'strerror', None) or error}.") from None


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)
