"""`join`: enters an online room, in the window, in the terminal, or as a bot with neither."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.front_end import add_look_options, open_front_end
from game.cli.options import add_game_options, between, chosen_setup

if TYPE_CHECKING:
    from components.ruleset import Ruleset
    from game.online.address import Address
    from game.online.client.visit import Guest

_BOT_FLAGS = ("players", "pieces", "save", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A room's password is asked for, or else taken from STACKWRIGHT_PASSWORD, which a new room gets."
    parser.add_argument("url", metavar="URL", help="the room, such as ws://192.168.1.20:7454/main")
    parser.add_argument("--name", metavar="S", help="what the others see (default: online.name in your settings)")
    parser.add_argument("--watch", action="store_true", help="take no seat")
    add_game_options(parser, "what a new room plays; a solo mode becomes a race")
    add_look_options(parser)
    add = parser.add_argument_group("one round by a bot, with no window").add_argument
    add("--bot", metavar="B", help="a name, a path or tbp:COMMAND; hard@2 plays 2 pieces a second")
    add("--players", type=between(int, 2, 8), metavar="N", help="be ready once so many are seated (default: 2)")
    add("--pieces", type=between(int, 1, 10**9), metavar="N", help="resign after so many")
    add("--save", type=Path, metavar="DIR", help="write the replay to this folder (default: among your replays)")
    add("--json", action="store_true", default=None, help="print the seat, the winner and the replay as JSON")


def run(options: argparse.Namespace) -> int:
    from game.base.errors import refuse
    from game.base.text import encodable
    from game.online.address import read_address
    from game.online.client.visit import Guest
    from game.online.games import offer
    from game.online.protocol import MAX_NAME, MAX_PASSWORD

    address, password = read_address(options.url), encodable(os.environ.get("STACKWRIGHT_PASSWORD", ""))
    if len(password) > MAX_PASSWORD:
        raise refuse("STACKWRIGHT_PASSWORD", f"a password has at most {MAX_PASSWORD} characters.")
    setup = chosen_setup(options, 2 if options.mode is None else None)
    name = encodable(options.name or "")[: 4 * MAX_NAME]
    guest = Guest(name, offer(setup, options.level, options.seed), password, options.watch)
    if options.bot is not None:
        return _play_bot(options, address, guest, setup.rules)
    if flag := next((flag for flag in _BOT_FLAGS if getattr(options, flag) is not None), None):
        raise refuse(f"--{flag}", "it needs --bot.")
    from game.ui.flows.online.room import join

    return open_front_end(
        options, lambda app: join(app, address, guest._replace(name=name or app.profile.settings.online.name))
    )


def _play_bot(options: argparse.Namespace, address: "Address", guest: "Guest", rules: "Ruleset") -> int:
    import json

    from game.base.errors import refuse
    from game.base.text import printable
    from game.bots.compiler import prepare_for_command
    from game.cli.entrants import entrants_from_flags
    from game.online.client.headless import play_round
    from game.profile.replays import make_folder, new_game_id, replay_path, write_replay

    if options.watch or options.terminal:
        raise refuse("--bot", "a bot takes a seat, and has no screen. Leave out --watch and --terminal.")
    bot, path = entrants_from_flags([options.bot], rules)[0], replay_path(new_game_id())
    path = options.save / path.name if options.save else path
    make_folder(path.parent)
    prepare_for_command()
    guest = guest._replace(name=guest.name or bot.bot.name, bot=bot)
    seat, winner, replay = play_round(address, guest, options.players or 2, options.pieces)
    write_replay(path, replay)
    if options.json:
        print(json.dumps({"seat": seat, "winner": winner, "replay": str(path)}))
    else:
        outcome = "A draw" if winner is None else f"{printable(replay.header.seats[winner].name)} won"
        print(f"{outcome}. This bot had seat {seat + 1}. The replay is {printable(str(path))}")
    return 0
