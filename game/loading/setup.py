"""A ruleset and a mode, ready to play, with the names and the group that records keep."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from components.ruleset import Ruleset, RulesHeader
from game.folders import SHIPPED
from game.loading.document import Document
from game.loading.find import find
from game.loading.lineage import own_header
from game.loading.problems import ConfigError
from game.loading.rules import DEFAULT_MODE, DEFAULT_RULES, build_rules

_NOT_PLAY: dict[str, Any] = {
    **dict.fromkeys([*RulesHeader.model_fields, "interface"], True),
    "versus": {"rounds"},
    "pieces": {"__all__": {"color"}},
}


class Setup(NamedTuple):
    rules: Ruleset
    rules_name: str
    mode_name: str
    mode_title: str
    group: str
    mode_description: str = ""


def load_setup(
    rules: str | Path = DEFAULT_RULES,
    mode: str | Path = DEFAULT_MODE,
    settings: Sequence[Document] = (),
    seats: int | None = None,
) -> Setup:
    """With `seats`, a game for that many whatever the mode says. Raises ConfigError."""
    paths = find("rules", rules), find("modes", mode)
    ruleset = build_rules(*paths, settings)
    group = rules_group(ruleset)
    rules_name, mode_name = (path.stem.lower() for path in paths)
    # A game that plays differently from what its names stand for must not pass for it.
    namesakes = [SHIPPED / "rules" / f"{rules_name}.toml", SHIPPED / "modes" / f"{mode_name}.toml"]
    rules_file, mode_file = (one if one.exists() else own for one, own in zip(namesakes, paths, strict=True))
    if (settings or (rules_file, mode_file) != paths) and group != _group_of(rules_file, mode_file):
        rules_name += " (modded)"
        ruleset = ruleset.model_copy(update={"name": f"{ruleset.name} (modded)"})
    header = own_header(Document.read(paths[1]))
    setup = Setup(ruleset, rules_name, mode_name, header["name"], group, header["description"])
    if seats and seats != ruleset.versus.seats:
        return with_versus(setup, seats=seats)._replace(mode_name=f"{mode_name} ({'versus' if seats > 1 else 'solo'})")
    return setup


def with_versus(setup: Setup, **changes: object) -> Setup:
    """With keys of `[versus]` changed to values that are known to be allowed."""
    rules = setup.rules.model_copy(update={"versus": setup.rules.versus.model_copy(update=changes)})
    return setup._replace(rules=rules, group=rules_group(rules))


def rules_group(rules: Ruleset) -> str:
    """A fingerprint of the rules that affect play.

    Keys at their defaults are left out, so a key added in a later version starts no new group.
    """
    unused = dict.fromkeys(("attack", "garbage", "versus") if rules.versus.seats == 1 else (), True)
    playing = rules.model_dump(mode="json", exclude=_NOT_PLAY | unused, exclude_defaults=True)
    return hashlib.sha256(json.dumps(_canonical(playing), sort_keys=True).encode()).hexdigest()[:16]


def _group_of(rules: Path, mode: Path) -> str | None:
    try:
        return rules_group(build_rules(rules, mode))
    except ConfigError:  # the files work only with the settings on top
        return None


def _canonical(value: Any) -> Any:
    """60 and 60.0 are one value, and an empty table is none."""
    if isinstance(value, dict):
        tables = {key: _canonical(item) for key, item in value.items()}
        return {key: item for key, item in tables.items() if item != {}}
    if isinstance(value, list):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def seed_for(rules: Ruleset, chosen: int | None) -> int:
    """The date's seed wins over a chosen one, so that a daily game is the same for everyone."""
    if rules.start.seed == "date":
        return int(datetime.now(UTC).strftime("%Y%m%d"))
    return secrets.randbits(48) if chosen is None else chosen
