"""`show NAME`: a file with everything that it inherits, as TOML that loads to the same."""

import argparse
from functools import reduce
from pathlib import Path
from typing import Any

from components.ruleset.overlay import merge
from game.base.errors import refuse
from game.base.folders import SHIPPED
from game.base.text import printable
from game.bots.entrant import merged_keys
from game.loading.decode import MAX_BYTES, read_text, tidy
from game.loading.document import Document
from game.loading.dump import plain, toml_text
from game.loading.find import find, find_any, installed
from game.loading.kinds import expect_some_kind
from game.loading.lineage import body_of, lineage, own_header
from game.loading.rules import DEFAULT_MODE, build_rules
from game.loading.suggestions import by_name
from game.mods.check import check_file
from game.profile.theme import theme_layers

_DEFAULTS = {"settings": SHIPPED / "settings.toml"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a path, or the name of anything installed")
    parser.add_argument("--mode", metavar="M", help="for a ruleset: with this mode on top")


def run(options: argparse.Namespace) -> int:
    # A ruleset's name comes first, or `show modern > modern` would read its own output.
    path = installed("rules").get(options.name.lower()) or find_any(options.name)[0]
    document = Document.read(path)
    kind = expect_some_kind(document)
    if kind in ("rules", "puzzle"):
        rules = build_rules(path, find("modes", DEFAULT_MODE if options.mode is None else options.mode))
        tables = plain(by_name(rules)) | {"kind": "puzzle" if rules.puzzle else "rules"}
    elif options.mode is not None:
        raise refuse("--mode", f'this goes on top of a ruleset, and {path} is a "{kind}" file.')
    elif kind == "cases":
        raise refuse(path, "cases inherit nothing, so there is no more to show. Play them with `test`.")
    elif kind == "opener":  # it inherits nothing, and only its own lines keep the pictures in shape
        check_file(path)
        print(*(printable(line, MAX_BYTES) for line in tidy(read_text(path)).expandtabs().splitlines()), sep="\n")
        return 0
    else:
        check_file(path)
        tables = {"kind": kind} | own_header(document) | plain(_with_inherited(path, kind))
    print(toml_text(tables), end="")
    return 0


def _with_inherited(path: Path, kind: str) -> dict[str, Any]:
    if kind == "bot":
        return merged_keys(lineage(path, "bots", []))
    if kind == "mode":
        layers = lineage(path, "modes", [])
    elif kind == "theme":
        layers = theme_layers(path, [])
    else:
        layers = [Document.read(each) for each in (_DEFAULTS.get(kind, path), path)]
    return reduce(merge, map(body_of, layers))
