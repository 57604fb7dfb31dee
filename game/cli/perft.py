"""`perft QUEUE`"""

import argparse

from game.base.errors import refuse
from game.base.interrupts import interruptible
from game.bots.compiler import prepare_for_command
from game.cli.position import queue_from
from game.loading.document import Document
from game.loading.find import find
from game.loading.rules import DEFAULT_RULES, build_rules
from systems.mechanics.rulebook import Rulebook

MAX_QUEUE = 8
# The rules under which other engines publish their counts.
_USUAL = {"rotation.half_turn": False, "entry.row": -1}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("queue", metavar="QUEUE", help="pieces, such as IOLJ; put spaces between longer names")
    parser.add_argument("--rules", metavar="R", help="count under this ruleset, not the usual SRS quarter turns")


def run(options: argparse.Namespace) -> int:
    usual = [] if options.rules else [Document.from_setting(*setting) for setting in _USUAL.items()]
    book = Rulebook(build_rules(find("rules", options.rules or DEFAULT_RULES), None, usual))
    queue = queue_from(options.queue, book, "QUEUE")
    if not 1 <= len(queue) <= MAX_QUEUE:
        raise refuse("QUEUE", f"it must have 1 to {MAX_QUEUE} pieces.")

    prepare_for_command()
    from systems.bot.perft import perft
    from systems.bot.tables import Tables

    with interruptible():
        print(perft(Tables(book, "survival"), queue))
    return 0
