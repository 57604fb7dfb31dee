"""No command: opens the window."""

import argparse

from game.cli.game_options import GAME_FLAGS, add_game_options, chosen_setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "any of these starts a game at once")
    look = parser.add_argument_group("for this run only")
    look.add_argument("--theme", metavar="T", help="a theme's name or path")
    look.add_argument("--keys", metavar="K", help="a key preset's name or path")
    look.add_argument("--mute", action="store_true", help="start without sound")


def run(options: argparse.Namespace) -> int:
    from game.play.profile import Profile
    from game.play.session import GamePlan
    from game.window import run_window

    plan = None
    if any(getattr(options, flag) is not None for flag in GAME_FLAGS):
        plan = GamePlan(chosen_setup(options), options.seed, options.level)
    return run_window(Profile(options.theme, options.keys, options.mute), plan)
