"""`show NAME`: a ruleset with everything that it inherits, as TOML that loads to the same rules."""

import argparse

from game.loading.dump import plain, toml_text
from game.loading.find import find
from game.loading.rules import DEFAULT_MODE, build_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a ruleset's name or path")
    parser.add_argument("--mode", default=DEFAULT_MODE, metavar="M", help="with this mode on top")


def run(options: argparse.Namespace) -> int:
    rules = build_rules(find("rules", options.name), find("modes", options.mode))
    print(toml_text(plain(rules) | {"kind": "puzzle" if rules.puzzle else "rules"}), end="")
    return 0
