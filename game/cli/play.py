"""No command: opens the window, or plays in the terminal."""

import argparse
import gc
from typing import TYPE_CHECKING

from game.cli.front_end import add_look_options, open_front_end
from game.cli.options import GAME_FLAGS, add_game_options, chosen_setup

if TYPE_CHECKING:
    from game.session.plan import GamePlan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "any of these starts a game at once")
    versus = parser.add_argument_group("versus; any of these starts a game at once")
    versus.add_argument("-v", "--vs", nargs="*", metavar="B", help="play against the computer, or against these bots")
    versus.add_argument(
        "--bot",
        metavar="B",
        help="the bot: a name, a path or tbp:COMMAND; hard@2 plays 2 pieces a second (default: the game's, or normal)",
    )
    versus.add_argument("--against", nargs="+", metavar="B", help="more bots, to watch them play the first")
    versus.add_argument("--two-players", action="store_true", help="two people on one keyboard")
    add_look_options(parser)


def run(options: argparse.Namespace) -> int:
    # Collections while the libraries load find nothing, and slow the launch. The front end turns them on again.
    gc.disable()
    try:
        plan = _plan(options)
        return open_front_end(options, (lambda app: app.go.start(plan)) if plan else None)
    finally:
        gc.enable()


def _plan(options: argparse.Namespace) -> "GamePlan | None":
    from game.base.errors import refuse
    from game.bots.entrant import DEFAULT_BOT
    from game.cli.entrants import entrants_from_flags
    from game.loading.find import find
    from game.session.plan import GamePlan

    named = [*(options.vs or ()), *[options.bot] * (options.bot is not None)]
    versus = options.vs is not None or named or options.against or options.two_players
    if not versus and all(getattr(options, flag) is None for flag in GAME_FLAGS):
        return None
    if options.two_players and options.against:
        raise refuse("--two-players", "with --against nobody plays. Name the bots after --vs.")
    people = 2 if options.two_players else 0 if options.against else 1
    unnamed = not named and people < 2
    references = [*named, *(options.against or ())]
    setup = chosen_setup(options, people + unnamed + len(references) if versus else None)
    people = min(people, setup.rules.versus.seats)
    has_bots = setup.rules.versus.seats > people
    if has_bots and (unnamed or not references):
        # As a whole path, a mod's choice cannot be taken for a `tbp:` command.
        references.insert(0, str(find("bots", setup.rules.interface.bot or DEFAULT_BOT).absolute()))
    bots = entrants_from_flags(references, setup.rules, people) if has_bots else []
    return GamePlan(setup, options.seed, options.level, (*[None] * people, *bots))
