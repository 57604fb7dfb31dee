"""Opens the window or the terminal for a command."""

import argparse
import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.shell import Opening

_COMPILE_AFTER_SECONDS = 2
_NO_DISPLAY = "No display: playing in the terminal."


def add_look_options(parser: argparse.ArgumentParser) -> None:
    look = parser.add_argument_group("for this run only")
    look.add_argument("--theme", metavar="T", help="a theme's name or path")
    look.add_argument("--keys", metavar="K", help="a key preset's name or path")
    look.add_argument("--mute", action="store_true", help="start without sound")
    look.add_argument("--terminal", action="store_true", help="play in this terminal, with no window")


def open_front_end(options: argparse.Namespace, opening: "Opening | None") -> int:
    from game.profile.profile import Profile
    from game.terminal import run_terminal, terminal_problem
    from game.window import run_window

    profile = Profile(options.theme, options.keys, options.mute)
    _compile_soon(profile.notify)
    if options.terminal:
        return run_terminal(profile, opening)

    def play_here() -> int:
        profile.notify(_NO_DISPLAY)
        return run_terminal(profile, opening)

    return run_window(profile, opening, without_display=None if terminal_problem() else play_here)


def _compile_soon(notify: Callable[[str], None]) -> None:
    """So that the bot is ready by the time it is wanted, and the launch is not slowed."""
    timer = threading.Timer(
        _COMPILE_AFTER_SECONDS, lambda: import_module("game.bots.compiler").compile_if_missing(notify)
    )
    timer.daemon = True
    timer.start()
