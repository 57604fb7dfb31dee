"""Rules as TOML that loads to the same rules."""

import re
from typing import Any

from pydantic import BaseModel


def plain(value: Any, defaults: bool = True) -> Any:
    """A model as the tables and lists of a file. Without `defaults`, keys that have theirs are left out."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        # A key that is off is left out, unless its default would then switch it on.
        return {
            key: False if item is None else plain(item, defaults)
            for key, item in value
            if (item is not None or fields[key].default) and (defaults or item != fields[key].default)
        }
    if isinstance(value, dict):
        return {key: plain(item, defaults) for key, item in value.items()}
    return [plain(item, defaults) for item in value] if isinstance(value, tuple) else value


def toml_text(tables: dict[str, Any]) -> str:
    """A starting board gets a line for each row."""
    import tomlkit  # slow to import

    if rows := tables.get("start", {}).get("board"):
        board = tomlkit.array().multiline(True)
        board.extend(rows)
        tables = tables | {"start": tables["start"] | {"board": board}}
    # Escaped, the text of a name can neither steer a terminal nor depend on its encoding.
    return re.sub(r"[^\n -~]", lambda mark: f"\\U{ord(mark[0]):08X}", tomlkit.dumps(tables))
