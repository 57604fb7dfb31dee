"""Follows `extends`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from components.ruleset import RulesHeader
from game.folders import SHIPPED
from game.loading.document import Document
from game.loading.find import find, is_shipped, search_path
from game.loading.kinds import KIND_BY_FOLDER, expect_kind
from game.loading.problems import ConfigError, Problem
from game.loading.validate import validate

MAX_PARENTS = 16
_HEADER_KEYS = tuple(RulesHeader.model_fields)


def lineage(path: Path, folder: str, model: type[BaseModel], problems: list[Problem]) -> list[Document]:
    """A file and its parents, the eldest first. A break in the line is added to `problems`."""
    chain: list[Document] = []
    try:
        chain.append(expect_kind(Document.read(path), KIND_BY_FOLDER[folder]))
        while isinstance(parent := chain[-1].data.get("extends"), str) and parent:
            chain.append(_parent(chain, parent, folder, model))
    except ConfigError as error:
        problems += error.problems
    return chain[::-1]


def _parent(chain: list[Document], reference: str, folder: str, model: type[BaseModel]) -> Document:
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
    if not parent.data.keys() & (model.model_fields.keys() - {"name", "description", "format"}):
        raise refusal(f'"{reference[:100]}" is not one of our files.')
    return expect_kind(parent, KIND_BY_FOLDER[folder])


def header_problems(layer: Document) -> Sequence[Problem]:
    header = {key: layer.data[key] for key in _HEADER_KEYS if key in layer.data}
    if layer.path is None:
        return [layer.problem((key,), "only a file can set this.") for key in header]
    try:
        validate(RulesHeader, header, [layer])
    except ConfigError as error:
        return error.problems
    return ()


def body_of(layer: Document) -> dict[str, Any]:
    """What a layer passes on."""
    return {key: value for key, value in layer.data.items() if key not in _HEADER_KEYS}


def own_header(layer: Document) -> dict[str, str]:
    return {"name": layer.data.get("name") or Path(layer.source).stem, "description": layer.data.get("description", "")}
