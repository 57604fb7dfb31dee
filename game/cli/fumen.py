"""`fumen STRING`: a shared board, as a mode file."""

import argparse
import sys

from game.base.errors import refuse
from game.cli.options import between
from game.formats.fumen import MAX_LENGTH, decode
from game.loading.dump import toml_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="STRING", help="a fumen, or a link that holds one")
    parser.add_argument("--page", type=between(int, 1, MAX_LENGTH), default=1, metavar="N", help="default: the first")


def run(options: argparse.Namespace) -> int:
    try:
        pages = decode(options.text)
    except ValueError as error:
        raise refuse("fumen", str(error)) from None
    if options.page > len(pages):
        raise refuse("--page", f"this fumen has only {len(pages)}.")
    rows = pages[options.page - 1].rows
    print(toml_text({"kind": "mode", "start": {"board": [*reversed(rows)]}}), end="")
    if not all("." in row for row in rows):
        print("This board has a full row. Take that out before you play it.", file=sys.stderr)
    return 0
