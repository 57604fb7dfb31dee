"""`tune OUT`: tunes a bot's weights by self-play."""

import argparse
import contextlib
from pathlib import Path

import tomlkit
from tqdm import tqdm

from components.bot import Bot
from game.base.errors import refuse
from game.base.files import write_atomically, writing
from game.base.sharing import create_file
from game.base.text import printable
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.bots.headless import Fixture, game_player
from game.bots.tuning import tune
from game.cli.options import add_batch_options, add_game_options, between, chosen_setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help="the new bot file; it is kept up to date, so Ctrl+C loses nothing")
    add("--bot", default="max", metavar="B", help="the bot to start from (default: max)")
    add("--solo", action="store_true", help="play alone, not in duels; any objective but attack implies it")
    add("--nodes", type=between(int, 1, 50_000_000), default=4000, metavar="N", help="a move (default: %(default)s)")
    add("--rate", type=between(float, 0, 1), default=0.05, metavar="X", help="steps that one game moves a weight")
    add_batch_options(parser, games=4000, pieces=300)
    add_game_options(parser, "the game")


def run(options: argparse.Namespace) -> int:
    entrant = Entrant(load_bot(options.bot), objective=options.objective)
    rules = chosen_setup(options, 2).rules
    if options.solo or entrant.objective_under(rules) != "attack":
        rules = chosen_setup(options, 1).rules
    if rules.versus.seats > 2:
        raise refuse("versus.seats", "tuning plays alone or in duels, so it must be 1 or 2.")
    content = _as_file(entrant.bot)
    with writing(options.out):
        if not create_file(options.out, content):
            raise refuse(options.out, "this file exists already. Choose another name.")
    start = Fixture(
        rules, (entrant.with_effort(nodes=options.nodes),), options.seed or 0, options.pieces, options.level
    )
    prepare_for_command()
    with game_player(options.jobs) as play, tqdm(total=options.games, unit="game", leave=False, disable=None) as bar:
        for done, weights in tune(start, options.games, options.rate, play):
            content = _as_file(entrant.with_weights(entrant.weight_set(rules), weights).bot)
            with contextlib.suppress(OSError):  # hours of play must not end with a disk that is full for a moment
                write_atomically(options.out, content)
            bar.update(done - bar.n)
    try:
        write_atomically(options.out, content)
    except OSError as error:
        print(content.decode(), end="")
        raise refuse(options.out, f"cannot be written: {error.strerror}. The tuned bot was printed instead.") from None
    print(
        printable(
            f"Tuned weights.{entrant.weight_set(rules)}. Measure it with: stackwright simulate --bot {options.out}"
        )
    )
    return 0


def _as_file(bot: Bot) -> bytes:
    """One that stands alone."""
    tables = bot.model_dump(exclude={"name", "description", "author", "version", "extends", "kind"}, exclude_none=True)
    return tomlkit.dumps({"kind": "bot"} | tables).encode()
