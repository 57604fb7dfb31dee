"""Writes a JSON Schema for each kind of file, for editors: `python -m assets.schemas.make_schemas`."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from components.bot import Bot
from components.opener import OpenerFile
from components.ruleset import Ruleset
from game.formats.cases import Case, CaseFile
from game.input.bindings import KeyPreset
from game.loading.described import described_schema
from game.profile.settings import Settings
from game.profile.theme import Theme


class RulesFile(Ruleset):
    """A ruleset, a mode or a puzzle."""

    case: tuple[Case, ...] = ()
    """Cases that the `test` command plays under these rules."""


MODELS: dict[str, type[BaseModel]] = {
    **dict.fromkeys(("rules", "mode", "puzzle"), RulesFile),
    "settings": Settings,
    "keys": KeyPreset,
    "theme": Theme,
    "bot": Bot,
    "cases": CaseFile,
    "opener": OpenerFile,
}
_OFF = {"const": False}


def schema_text(kind: str) -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_for_one_file(described_schema(MODELS[kind])),
    }
    return json.dumps(schema, ensure_ascii=False, indent=1) + "\n"


def _for_one_file(node: Any, are_names: bool = False) -> Any:
    """The models describe merged rules. One file may leave anything out, and writes `false` for none."""
    if isinstance(node, list):
        return [_for_one_file(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node == {"type": "null"}:
        return _OFF
    node = {key: _for_one_file(item, key == "properties") for key, item in node.items()}
    if are_names:
        return node
    for key in (
        "required",
        "title",
        "step",
        "or_formula",
        "minProperties",
        *["default"] * (node.get("default", 0) is None),
    ):
        node.pop(key, None)
    for pattern, entry in node.get("patternProperties", {}).items():
        node["patternProperties"][pattern] = {"anyOf": [entry, _OFF]}
    if turns := node.get("propertyNames", {}).get("enum") if "0-r" in str(node.get("propertyNames")) else None:
        node["propertyNames"]["enum"] = list(dict.fromkeys([*turns, *(turn.upper() for turn in turns[:-1])]))
        node["additionalProperties"] = {"anyOf": [node["additionalProperties"], _OFF]}
    return node


if __name__ == "__main__":
    for name in MODELS:
        Path(__file__).with_name(f"{name}.json").write_text(schema_text(name), "utf-8")
