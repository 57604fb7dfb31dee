"""Validates a file of any kind."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ConfigError, Problem
from game.bots.entrant import load_bot
from game.formats.cases import load_cases, rules_in
from game.formats.script import solution_replay
from game.input.bindings import read_preset
from game.loading.document import Document
from game.loading.find import find
from game.loading.kinds import KIND_BY_FOLDER, RULE_KINDS, expect_some_kind
from game.loading.setup import choosing, load_puzzle
from game.loading.suggestions import find_suggested, suggestions_in
from game.loading.warnings import warnings_about
from game.mods.opener_check import check_opener
from game.profile.settings import load_settings
from game.profile.theme import contrast_warnings, load_theme

LOADERS: dict[str, Callable[[Path], object]] = {
    "rules": lambda path: rules_in(path, "rules"),
    "mode": lambda path: rules_in(path, "mode"),
    "puzzle": load_puzzle,
    "theme": lambda path: load_theme(path, decode_music=True),
    "settings": load_settings,
    "keys": read_preset,
    "bot": load_bot,
    "cases": load_cases,
    "opener": check_opener,
}
_SETTINGS_REFERENCES = ((("interface", "keys"), "keys"), (("display", "theme"), "themes"))


class Checked(NamedTuple):
    kind: str
    warnings: list[Problem]


def check_file(path: Path) -> Checked:
    """Raises ConfigError."""
    document = Document.read(path)
    kind = expect_some_kind(document)
    warnings = []
    if kind in RULE_KINDS:
        rules = rules_in(path, kind)
        warnings = warnings_about(rules, document)
        for name, option in rules.options.items():
            for choice in option.choices if option.sets else ():
                rules_in(path, kind, choosing({name: choice}, f"{path}: with {name} = {choice}"))
        if "case" in document.data:
            load_cases(path)
        if kind == "puzzle" and (setup := load_puzzle(path)).rules.puzzle and setup.rules.puzzle.solution:
            solution_replay(setup, document)
        # In play, what a game suggests only falls back to the default, so the loaders let it pass.
        for suggestion in suggestions_in(document):
            LOADERS[KIND_BY_FOLDER[suggestion.folder]](find_suggested(document, suggestion))
    elif kind == "theme":
        warnings = contrast_warnings(load_theme(path, decode_music=True), document)
    else:
        LOADERS[kind](path)
    for key, folder in _SETTINGS_REFERENCES if kind == "settings" else ():
        if name := document.value_at(key):
            try:
                find(folder, name, path.parent)
            except ConfigError as error:
                raise ConfigError([document.problem(key, str(error))]) from None
    return Checked(kind, warnings)
