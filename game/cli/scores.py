"""`scores [--json]`"""

import argparse
import json
import sys

from game.cli.table import print_table
from game.storage.records import Records
from game.text import clock_time, local_date, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def run(options: argparse.Namespace) -> int:
    games = Records(lambda notice: print(printable(notice), file=sys.stderr)).best()
    if options.json:
        fields = ("rules", "mode", "score", "lines", "seconds", "date")
        print(json.dumps([{field: getattr(game, field) for field in fields} for game in games]))
    elif games:
        rows = [
            (game.rules, game.mode, f"{game.score:,}", game.lines, clock_time(game.seconds), local_date(game.date))
            for game in games
        ]
        print_table([("Rules", "Mode", "Score", "Lines", "Time", "Date"), *rows], "<<>>><")
    else:
        print("No games yet.")
    return 0
