"""`check FILE…`: validates files of any kind."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ConfigError, Problem
from game.base.text import printable
from game.bots.entrant import load_bot
from game.formats.cases import load_cases, rules_in
from game.formats.script import solution_replay
from game.input.bindings import read_preset
from game.loading.document import Document
from game.loading.find import find, find_any
from game.loading.kinds import RULE_KINDS, expect_some_kind
from game.loading.setup import load_puzzle
from game.loading.warnings import warnings_about
from game.profile.settings import load_settings
from game.profile.theme import contrast_warnings, load_theme

_LOADERS: dict[str, Callable[[Path], object]] = {
    "settings": load_settings,
    "keys": read_preset,
    "bot": load_bot,
    "cases": load_cases,
}
# In play, a missing theme or preset only falls back to the default, so the loaders let it pass.
_REFERENCES = ((("interface", "keys"), "keys"), (("display", "theme"), "themes"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a path, or the name of anything installed")


def run(options: argparse.Namespace) -> int:
    errors = []
    for reference in options.files:
        try:
            errors += [_report(path) for path in find_any(reference)]
        except ConfigError as error:
            print(error, file=sys.stderr)
            errors.append(True)
    return int(any(errors))


def _report(path: Path) -> bool:
    """Returns whether the file has an error."""
    try:
        kind, warnings = check_file(path)
    except ConfigError as error:
        print(error, file=sys.stderr)
        return True
    for warning in warnings:
        print(warning, file=sys.stderr)
    print(printable(f"{path}: ok ({kind})"))
    return False


class Checked(NamedTuple):
    kind: str
    warnings: list[Problem]


def check_file(path: Path) -> Checked:
    """Raises ConfigError."""
    document = Document.read(path)
    kind = expect_some_kind(document)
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
