"""The flags that commands with bots share."""

import argparse
import os

from components.bot import OBJECTIVES
from game.cli.numbers import between


def add_effort_options(parser: argparse.ArgumentParser) -> None:
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--think-ms", type=between(float, 0.01, 10_000), metavar="N", help="each side's time a move")
    effort.add_argument(
        "--nodes", type=between(int, 1, 50_000_000), metavar="N", help="our bots' nodes a move: repeatable"
    )


def add_batch_options(parser: argparse.ArgumentParser, games: int, pieces: int) -> None:
    add = parser.add_argument
    add("--objective", type=str.lower, choices=OBJECTIVES, help="what the bots pursue (default: it follows the goal)")
    add("--games", type=between(int, 1, 1_000_000), default=games, metavar="N", help="default: %(default)s")
    add(
        "--pieces",
        type=between(int, 1, 10**9),
        default=pieces,
        metavar="N",
        help="a game's limit (default: %(default)s)",
    )
    add("--jobs", type=between(int, 1, 256), default=min(os.cpu_count() or 1, 8), metavar="N", help="processes to use")
