"""`tbp`: our bot, speaking the Tetris Bot Protocol on stdin and stdout."""

import argparse
import json
import sys

from game.base import VERSION
from game.bots.compiler import prepare_for_command
from game.bots.entrant import Entrant, load_bot
from game.cli.options import add_effort_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", default="max", metavar="B", help="a name or a path (default: max)")
    add_effort_options(parser)


def run(options: argparse.Namespace) -> int:
    entrant = Entrant(load_bot(options.bot)).with_effort(options.think_ms, options.nodes)
    info = {"type": "info", "name": "Stackwright", "version": VERSION, "author": "Stackwright", "features": []}
    print(json.dumps(info), flush=True)  # the protocol wants it at once
    prepare_for_command()
    from game.bots.tbp.server import serve

    serve(entrant, sys.stdin.buffer, sys.stdout)
    return 0
