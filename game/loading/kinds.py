"""Tells what kind of file a document is."""

from components.ruleset import Ruleset
from components.schema import Header
from game.base.errors import ConfigError, Problem, refuse
from game.base.text import did_you_mean, listing
from game.loading.document import Document

KINDS = ("rules", "mode", "puzzle", "settings", "keys", "theme", "bot", "cases", "opener")
_SPELLINGS = {"ruleset": "rules", "case": "cases"}
KIND_BY_FOLDER = {
    "rules": "rules",
    "modes": "mode",
    "keys": "keys",
    "themes": "theme",
    "bots": "bot",
    "puzzles": "puzzle",
    "openers": "opener",
}
RULE_KINDS = ("rules", "mode", "puzzle")
# The first kind that has all of a file's tables.
_BY_TABLES = (
    ("cases", {"case"}),
    ("opener", {"stage"}),
    ("theme", {"extends", "colors", "hues", "cells", "text", "backdrop", "effects", "sounds", "music"}),
    ("settings", {"keys", "handling", "display", "sound", "replays", "interface", "gamepad", "player1", "player2"}),
    ("bot", {"extends", "pace", "effort", "style", "weights"}),
    (
        "mode",
        {
            "start",
            "feed",
            "goal",
            "records",
            "practice",
            "versus",
            "counters",
            "triggers",
            "stages",
            "options",
            "figures",
            "panel",
        },
    ),
)


def stated_kind(document: Document) -> str | None:
    """Raises ConfigError if the file states a kind that does not exist."""
    stated = document.data.get("kind")
    if not isinstance(stated, str):
        return None
    kind = _SPELLINGS.get(stated.lower(), stated.lower())
    if kind not in KINDS:
        message = f"unknown kind of file.{did_you_mean(kind, KINDS)} Allowed: {listing(KINDS)}."
        raise ConfigError([document.problem(("kind",), message)])
    return kind


def kind_of(document: Document) -> str:
    if kind := stated_kind(document):
        return kind
    if "puzzle" in document.data:
        return "puzzle"
    if document.path:
        if document.path.name.lower() == "settings.toml":
            return "settings"
        if kind := KIND_BY_FOLDER.get(document.path.absolute().parent.name.lower()):
            return kind
    tables = document.data.keys() - Header.model_fields.keys()
    tables = tables - {"case"} or tables
    # A misspelt table must not make a file a ruleset, or its errors would be about the wrong schema.
    telling = tables & (Ruleset.model_fields.keys() | {name for _, names in _BY_TABLES for name in names})
    return next((kind for kind, names in _BY_TABLES if telling - {"extends"} and telling <= names), "rules")


def expect_some_kind(document: Document) -> str:
    """As `kind_of`, but raises ConfigError where nothing at all tells the kind."""
    kind = kind_of(document)
    in_its_folder = document.path and document.path.absolute().parent.name.lower() in KIND_BY_FOLDER
    if kind == "rules" and not in_its_folder and document.data.keys() <= Header.model_fields.keys() - {"kind"}:
        advice = 'Start a ruleset with extends = "modern", and any other file with its kind, such as kind = "theme".'
        raise refuse(document.source, f"the file {'sets nothing' if document.data else 'is empty'}. {advice}")
    return kind


def expect_kind(document: Document, *wanted: str) -> Document:
    """Raises ConfigError if the file says that it is of another kind."""
    kind = stated_kind(document)
    if kind and kind not in wanted:
        problem: Problem = document.problem(("kind",), f'this is a "{kind}" file, where "{wanted[0]}" is needed.')
        raise ConfigError([problem])
    return document
