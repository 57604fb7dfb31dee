"""`check FILE…`"""

import argparse
import sys
from pathlib import Path

from game.loading.check import check_file
from game.loading.problems import ConfigError
from game.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    code = 0
    for path in options.files:
        try:
            kind, warnings = check_file(path)
            for warning in warnings:
                print(warning, file=sys.stderr)
            print(printable(f"{path}: ok ({kind})"))
        except ConfigError as error:
            print(error, file=sys.stderr)
            code = 1
    return code
