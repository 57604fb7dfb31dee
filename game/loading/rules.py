"""Builds a ruleset from its layers: `extends`, then the mode, then `--set`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from components.ruleset import Ruleset, RulesHeader
from components.ruleset.pieces import FORM_KEYS
from game.folders import SHIPPED
from game.loading.consistency import faults_in
from game.loading.document import Document, merge
from game.loading.find import find, is_shipped, search_path
from game.loading.kinds import expect_kind
from game.loading.problems import ConfigError, Problem
from game.loading.validate import validate

DEFAULT_RULES = "modern"
DEFAULT_MODE = "marathon"
MAX_PARENTS = 16

_HEADER_KEYS = tuple(RulesHeader.model_fields)
_TIED_TO_FORM = (*FORM_KEYS, "kicks", "turns", "entry")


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
    base = _lineage(rules, "rules", problems)
    layers = [*base, *(_lineage(mode, "modes", problems) if mode else ()), *settings]
    orphaned = bool(problems)
    for layer in layers:
        problems += _header_problems(layer)

    data: dict[str, Any] = {}
    for layer in layers:
        data = _overlay(data, {key: value for key, value in layer.data.items() if key not in _HEADER_KEYS})
    if not orphaned and not any(layer.data for layer in base):
        problems.append(base[-1].problem((), f'the file is empty. Start it with extends = "{DEFAULT_RULES}".'))
    elif not orphaned and "pieces" not in data:
        problems.append(base[-1].problem((), f'there are no pieces. Add extends = "{DEFAULT_RULES}" at the top.'))
    if orphaned or "pieces" not in data:
        raise ConfigError([*problems, *_own_problems(data, layers)])
    ruleset = validate(Ruleset, data, layers, faults_in, problems)
    own = base[-1].data
    return ruleset.model_copy(update={"name": own.get("name") or rules.stem, "description": own.get("description", "")})


def _header_problems(layer: Document) -> Sequence[Problem]:
    header = {key: layer.data[key] for key in _HEADER_KEYS if key in layer.data}
    if layer.path is None:
        return [layer.problem((key,), "only a file can set this.") for key in header]
    try:
        validate(RulesHeader, header, [layer])
    except ConfigError as error:
        return error.problems
    return ()


def _own_problems(data: dict[str, Any], layers: list[Document]) -> list[Problem]:
    """What is wrong with a file whose parent is missing, leaving out all that the parent might supply."""
    sections = {key: value for key, value in data.items() if key != "pieces"}
    try:
        if layers:
            validate(Ruleset, sections, layers)
    except ConfigError as error:
        return [problem for problem in error.problems if problem.key != "pieces"]
    return []


def _lineage(path: Path, folder: str, problems: list[Problem]) -> list[Document]:
    """A file and its parents, the eldest first."""
    chain: list[Document] = []
    try:
        chain.append(expect_kind(Document.read(path), "rules" if folder == "rules" else "mode"))
        while isinstance(parent := chain[-1].data.get("extends"), str) and parent:
            chain.append(_parent(chain, parent, folder))
    except ConfigError as error:
        problems += error.problems
    return chain[::-1]


def _parent(chain: list[Document], reference: str, folder: str) -> Document:
    child = chain[-1]
    here = child.path or Path()

    def refusal(message: str) -> ConfigError:
        return ConfigError([child.problem(("extends",), message)])

    if len(chain) > MAX_PARENTS:
        raise refusal(f"more than {MAX_PARENTS} files extend each other.")
    places = [SHIPPED / folder] if is_shipped(here) else [*search_path(folder), here.parent]
    try:
        path = find(folder, reference, here.parent, places, skip=here)
    except ConfigError as error:
        raise refusal(f'"{reference[:100]}": {error.problems[0].message}') from None
    seen = [os.path.realpath(document.source) for document in chain]
    if os.path.realpath(path) in seen:
        circle = [Path(name).name for name in seen[seen.index(os.path.realpath(path)) :]]
        raise refusal(f"these files extend each other in a cycle: {' → '.join([*circle, circle[0]])}.")
    # A stranger's mod must not get some other file's keys and values shown in an error.
    if Path(os.path.realpath(path)).suffix.lower() != ".toml":
        raise refusal(f'"{reference[:100]}" is not a .toml file.')
    parent = Document.read(path)
    if not parent.data.keys() & (Ruleset.model_fields.keys() - {"name", "description", "format"}):
        raise refusal(f'"{reference[:100]}" holds no rules.')
    return expect_kind(parent, "rules" if folder == "rules" else "mode")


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
    return merge(base, over)
