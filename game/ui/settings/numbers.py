"""Reads the numbers that a player types for a setting."""

import re
from typing import Any

from game.loading.explain import describe, resolve
from game.profile.profile import Profile

_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")


def read_number(profile: Profile, key: str, text: str, scale: int = 1) -> float:
    """For a dotted key, or for one entry of it if it is a list. The setting is the typed number over `scale`.

    Raises ValueError, with words for the player.
    """
    table, name = key.split(".")
    root = getattr(profile.settings, table).model_json_schema()
    node = resolve(root, root["properties"][name])
    node = node.get("items", node)
    limits: dict[str, Any] = {"type": node["type"]} | {end: node[end] * scale for end in ("minimum", "maximum")}
    if not _NUMBER.fullmatch(text) or (limits["type"] == "integer" and "." in text):
        raise ValueError(f"Type {describe(root, limits)}.")
    if not limits["minimum"] <= float(text) <= limits["maximum"]:
        raise ValueError(f"{text} is out of range. Type {describe(root, limits)}.")
    return tidy_number(float(text) / scale)


def tidy_number(value: float) -> float:
    """A whole one is written without a point."""
    return int(value) if value == int(value) else value
