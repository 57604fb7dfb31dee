"""Finds the command that the arguments name, and runs it."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from game.base import VERSION
from game.base.text import did_you_mean, printable

COMMANDS = {
    "new": "write a starter mod",
    "list": "list what is installed",
    "show": "print a ruleset with all that it inherits",
    "check": "validate TOML files of any kind",
    "test": "run files of rule cases",
    "pack": "put a mod and all that it needs into one file",
    "install": "install a pack",
    "join": "enter an online room",
    "serve": "run a server for online rooms",
    "scores": "list the records",
    "import": "turn TETR.IO's replays into ours",
    "replay": "watch or verify a replay, or make a GIF or fumen of it",
    "review": "grade each move of a replay, or report on many games",
    "fumen": "print a shared board as a mode file",
    "simulate": "play headless games between bots",
    "tune": "tune a bot's weights by self-play",
    "evaluate": "show a bot's best moves in a position, term by term",
    "perft": "count the ways to place a queue of pieces",
    "solve": "find perfect clears from a board",
    "tbp": "run our bot over the Tetris Bot Protocol",
    "launcher": "add the game to the application menu, or remove it",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(1, f"{self.prog}: error: {printable(message)}\n")


def run_command(arguments: Sequence[str] | None) -> int:
    """Returns the exit code."""
    _supply_missing_streams()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _dispatch([*(sys.argv[1:] if arguments is None else arguments)])
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # which only means that the reader has gone, as with `| head`
            print(printable(f"Stackwright had to stop: {error}"), file=sys.stderr)
        # Without this, Python fails again as it flushes the output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except ModuleNotFoundError as error:
        print(f"Stackwright needs the Python package {error.name}. Install it with: pip install .", file=sys.stderr)
        return 1
    return code


def _supply_missing_streams() -> None:
    """Without a console, as under pythonw on Windows, Python leaves them None."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser = _Parser(prog=f"stackwright {name}", description=COMMANDS[name], allow_abbrev=False)
    else:
        name, parser = "play", _main_parser()
    command = import_module(f"game.cli.{name}")
    command.add_arguments(parser)
    if name == "play" and arguments and not arguments[0].startswith("-"):
        parser.error(f'unknown command "{arguments[0]}".{did_you_mean(arguments[0], COMMANDS)}')
    options = parser.parse_args(arguments)

    from game.base.errors import ConfigError

    try:
        return int(command.run(options))
    except ConfigError as error:
        print(error, file=sys.stderr)
        return 1


def _main_parser() -> _Parser:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="stackwright",
        description="A falling-block game whose rules are TOML files. With no arguments it opens the menu.",
        epilog=f"commands (each has its own --help):\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Stackwright {VERSION}")
    return parser
