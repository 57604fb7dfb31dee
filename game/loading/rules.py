"""Builds a ruleset from its layers: `extends`, then the mode, then `--set`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from components.ruleset import Ruleset
from components.ruleset.pieces import FORM_KEYS
from game.base.errors import ConfigError, Problem
from game.base.folders import SHIPPED
from game.base.text import did_you_mean
from game.loading.consistency import faults_in
from game.loading.document import Document, merge
from game.loading.find import find
from game.loading.lineage import body_of, header_problems, lineage, own_header
from game.loading.validate import validate

DEFAULT_RULES = "modern"
DEFAULT_MODE = "marathon"
VERSUS_MODE = "versus"
PRACTICE_MODE = "practice"

_TIED_TO_FORM = (*FORM_KEYS, "kicks", "turns", "entry", "middle_blocks_kicks")
# Setting the key drops its inherited companion, which would override it or no longer match it.
_REPLACES = (("handling", "soft_drop_factor", "soft_drop_ms"), ("gravity", "frames_per_row", "from_levels"))


def load_rules(
    rules: str | Path = DEFAULT_RULES,
    mode: str | Path = DEFAULT_MODE,
    overrides: Mapping[str, Any] | None = None,
) -> Ruleset:
    """Loads a ruleset and a mode, each by name or by path.

    `overrides` sets dotted keys on top of them, such as `{"board.width": 8}`.
    Raises ConfigError, which lists every problem.
    """
    settings = [Document.from_setting(key, value, "overrides") for key, value in (overrides or {}).items()]
    return build_rules(find("rules", rules), find("modes", mode), settings)


def build_rules(rules: Path, mode: Path | None = None, settings: Iterable[Document] = ()) -> Ruleset:
    """Raises ConfigError."""
    problems: list[Problem] = []
    base = lineage(rules, "rules", problems)
    for index, layer in enumerate(base):
        if "puzzle" in layer.data:
            base = [*base[:index], Document.read(SHIPPED / "puzzle.toml"), *base[index:]]
            break
    layers = [*base, *(lineage(mode, "modes", problems) if mode else ()), *settings]
    orphaned = bool(problems)
    for layer in layers:
        problems += header_problems(layer)

    data: dict[str, Any] = {}
    for layer in layers:
        problems += () if orphaned else _needless_switches(data, layer)
        data = _overlay(data, body_of(layer))
    if not orphaned and not any(layer.data for layer in base):
        problems.append(base[-1].problem((), f'the file is empty. Start it with extends = "{DEFAULT_RULES}".'))
    elif not orphaned and "pieces" not in data:
        problems.append(base[-1].problem((), f'there are no pieces. Add extends = "{DEFAULT_RULES}" at the top.'))
    if orphaned or "pieces" not in data:
        raise ConfigError([*problems, *_own_problems(data, layers)])
    return validate(Ruleset, data, layers, faults_in, problems).model_copy(update=own_header(base[-1]))


def _own_problems(data: dict[str, Any], layers: list[Document]) -> list[Problem]:
    """What is wrong with a file whose parent is missing, leaving out all that the parent might supply."""
    sections = {key: value for key, value in data.items() if key != "pieces"}
    try:
        if layers:
            validate(Ruleset, sections, layers)
    except ConfigError as error:
        return [problem for problem in error.problems if problem.key != "pieces"]
    return []


def _needless_switches(inherited: dict[str, Any], layer: Document) -> Iterator[Problem]:
    """Switching off an entry that is not there is a typo."""
    for table in ("pieces", "kicks"):
        entries, known = layer.data.get(table), inherited.get(table)
        names = list(known) if isinstance(known, dict) else []
        for name, entry in entries.items() if isinstance(entries, dict) else ():
            if entry is False and name not in names:
                yield layer.problem((table, name), f"nothing of this name is inherited.{did_you_mean(name, names)}")


def _overlay(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Merges a layer. A piece that it redraws loses what described the old form."""
    inherited, redrawn = base.get("pieces"), over.get("pieces")
    if isinstance(inherited, dict) and isinstance(redrawn, dict):
        pieces = dict(inherited)
        for name, piece in redrawn.items():
            old = pieces.get(name)
            if isinstance(old, dict) and isinstance(piece, dict) and any(piece.get(key) for key in FORM_KEYS):
                pieces[name] = {key: value for key, value in old.items() if key not in _TIED_TO_FORM}
        base = {**base, "pieces": pieces}
    for table, key, companion in _REPLACES:
        if isinstance(own := over.get(table), dict) and own.get(key):
            over = {**over, table: {companion: False} | own}
    return merge(base, over)
