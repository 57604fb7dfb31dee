"""The game in a terminal. Importing this package does not load blessed; `run_terminal` does."""

import os
import sys

from game.profile.profile import Profile
from game.ui.shell import Opening


def terminal_problem() -> str | None:
    """Why there can be no game in this terminal, in one line."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return "Stackwright's --terminal needs a terminal for both input and output (over SSH, use ssh -t)."
    if (kind := os.environ.get("TERM")) in ("dumb", "unknown"):
        return f"Stackwright's --terminal needs a terminal that can move its cursor, and TERM={kind} cannot."
    return None


def run_terminal(profile: Profile, opening: Opening | None) -> int:
    """Shows the menu, or else what `opening` does, until the player leaves. Returns the exit code."""
    if problem := terminal_problem():
        print(problem, file=sys.stderr)
        return 1
    # blessed reads this as it loads. It would wait five seconds for each question that a terminal ignores.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.5")
    from game.terminal.app import App
    from game.terminal.console import Console
    from game.terminal.loop import Loop

    Loop(App(profile), Console()).run(opening)
    return 0
