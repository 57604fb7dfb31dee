"""Writes the key reference from the schemas: `python -m docs.make_reference`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from components.bot import Bot
from components.opener import OpenerFile
from components.ruleset import Ruleset
from components.schema import Header
from game.loading.described import described_schema
from game.loading.explain import Schema, describe, resolve
from game.profile.settings import Settings, load_settings
from game.profile.theme import Theme

INTRODUCTION = """\
# Key reference

Generated from the schemas by `python -m docs.make_reference`. [Configuration](configuration.md) says how files
combine. A ruleset's defaults apply only to keys that no layer sets. `false` switches off a key that has no default.
"""


def reference() -> str:
    files: list[tuple[str, type[BaseModel], dict[str, Any]]] = [
        ("Any file", Header, {}),
        ("Rules, modes and puzzles", Ruleset, {}),
        ("Settings", Settings, load_settings().model_dump()),
        ("Bots", Bot, {}),
        ("Themes", Theme, {}),
        ("Openers", OpenerFile, {}),
    ]
    lines = [INTRODUCTION]
    for title, model, defaults in files:
        root = described_schema(model)
        if model is not Header:
            root["properties"] = {
                key: node for key, node in root["properties"].items() if key not in Header.model_fields
            }
        lines += [f"## {title}", "", "| Key | Allows | Default | Meaning |", "|---|---|---|---|"]
        lines += [*_rows(root, root, "", defaults, {}), ""]
    return "\n".join(lines)


def _rows(root: Schema, table: Schema, prefix: str, defaults: dict[str, Any], seen: dict[str, str]) -> Iterator[str]:
    for key, field in table["properties"].items():
        node = resolve(root, field)
        entry = resolve(root, next(iter(node.get("patternProperties", {}).values()), {}))
        if "properties" in node and node["title"] in seen:
            yield f"| `{prefix}{key}` | a table | | The same keys as `{seen[node['title']]}`. |"
        elif "properties" in node:
            seen[node["title"]] = prefix + key
            yield from _rows(root, node, f"{prefix}{key}.", defaults.get(key) or {}, seen)
        elif "properties" in entry:
            yield from _rows(root, entry, f"{prefix}{key}.NAME.", {}, seen)
        elif "properties" in (item := resolve(root, node.get("items", {}))):
            yield f"| `[[{prefix}{key}]]` | a list of tables | | {field['description']} |"
            yield from _rows(root, item, f"{prefix}{key}.", {}, seen)
        else:
            default = defaults.get(key, field.get("default"))
            shown = "" if default in (None, "") else f"`{json.dumps(default)}`"
            yield f"| `{prefix}{key}` | {describe(root, node)} | {shown} | {field['description']} |"


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(reference(), "utf-8")
