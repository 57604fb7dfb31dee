"""Validates a file of any kind."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.cases.format import load_cases, rules_in
from game.cases.solution import solution_replay
from game.loading.bots import load_bot
from game.loading.contrast import contrast_warnings
from game.loading.document import Document
from game.loading.find import find
from game.loading.keys import read_preset
from game.loading.kinds import RULE_KINDS, kind_of
from game.loading.problems import ConfigError, Problem
from game.loading.settings import load_settings
from game.loading.setup import load_puzzle
from game.loading.theme import load_theme
from game.loading.warnings import warnings_about

_LOADERS: dict[str, Callable[[Path], object]] = {
    "settings": load_settings,
    "keys": read_preset,
    "bot": load_bot,
    "cases": load_cases,
}
# In play, a missing theme or preset only falls back to the default, so the loaders let it pass.
_REFERENCES = ((("interface", "keys"), "keys"), (("display", "theme"), "themes"))


class Checked(NamedTuple):
    kind: str
    warnings: list[Problem]


def check_file(path: Path) -> Checked:
    """Raises ConfigError."""
    document = Document.read(path)
    kind = kind_of(document)
    warnings = []
    if kind in RULE_KINDS:
        warnings = warnings_about(rules_in(path, kind), document)
        if "case" in document.data:
            load_cases(path)
        if kind == "puzzle" and (setup := load_puzzle(path)).rules.puzzle and setup.rules.puzzle.solution:
            solution_replay(setup, document)
    elif kind == "theme":
        warnings = contrast_warnings(load_theme(path), document)
    else:
        _LOADERS[kind](path)
    for key, folder in _REFERENCES:
        if name := document.value_at(key):
            try:
                find(folder, name, path.parent)
            except ConfigError as error:
                raise ConfigError([document.problem(key, str(error))]) from None
    return Checked(kind, warnings)
