"""The flags that choose a game."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.loading.setup import Setup

GAME_FLAGS = ("rules", "mode", "seed", "level", "set")


def add_game_options(parser: argparse.ArgumentParser, title: str) -> argparse._ArgumentGroup:
    group = parser.add_argument_group(title)
    group.add_argument("--rules", metavar="R", help="a ruleset's name or path (default: modern)")
    group.add_argument("--mode", metavar="M", help="a mode's name or path (default: marathon)")
    group.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same pieces")
    group.add_argument("--level", type=int, metavar="N", help="the start level")
    group.add_argument(
        "--set", action="append", type=_setting, metavar="KEY=VALUE", help="change a rule, such as board.width=8"
    )
    return group


def chosen_setup(options: argparse.Namespace, seats: int | None = None) -> "Setup":
    """With `seats`, a game for that many whatever the mode says. Raises ConfigError."""
    from components.ruleset.scoring import MAX_LEVEL
    from game.loading.document import Document, read_value
    from game.loading.problems import refuse
    from game.loading.rules import DEFAULT_MODE, DEFAULT_RULES, VERSUS_MODE
    from game.loading.setup import load_setup

    settings = [Document.from_setting(key, read_value(value)) for key, value in options.set or ()]
    setup = load_setup(
        DEFAULT_RULES if options.rules is None else options.rules,
        (VERSUS_MODE if seats == 2 else DEFAULT_MODE) if options.mode is None else options.mode,
        settings,
        seats,
    )
    first = setup.rules.levels.first
    if options.level is not None and not first <= options.level <= MAX_LEVEL:
        raise refuse("--level", f"{options.level} is not allowed. It must be from {first} to {MAX_LEVEL}.")
    return setup


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no value. Write it like board.width=8")
    return key, value.strip()
