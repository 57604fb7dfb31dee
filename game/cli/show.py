"""`show NAME`: a ruleset with everything that it inherits, as TOML that loads to the same rules."""

import argparse
import re
from typing import Any

import tomlkit
from pydantic import BaseModel

from game.loading.find import find
from game.loading.rules import DEFAULT_MODE, build_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a ruleset's name or path")
    parser.add_argument("--mode", default=DEFAULT_MODE, metavar="M", help="with this mode on top")


def run(options: argparse.Namespace) -> int:
    rules = build_rules(find("rules", options.name), find("modes", options.mode))
    text = tomlkit.dumps(_plain(rules) | {"kind": "puzzle" if rules.puzzle else "rules"})
    # Escaped, the text of a name can neither steer a terminal nor depend on its encoding.
    print(re.sub(r"[^\n -~]", lambda mark: f"\\U{ord(mark[0]):08X}", text), end="")
    return 0


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        # A key that is off is left out, unless its default would then switch it on.
        return {
            key: False if item is None else _plain(item)
            for key, item in value
            if item is not None or fields[key].default
        }
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
