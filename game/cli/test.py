"""`test FILE… [--json]`"""

import argparse
import json
import sys
from pathlib import Path

from game.cases.format import load_cases
from game.cases.run import CaseResult, run_case
from game.loading.problems import ConfigError
from game.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print every step's state as JSON")


def run(options: argparse.Namespace) -> int:
    results: list[CaseResult] = []
    unreadable = 0
    for path in options.files:
        try:
            results += map(run_case, load_cases(path))
        except ConfigError as error:
            print(error, file=sys.stderr)
            unreadable += 1
    failed = [result for result in results if result.failures]
    if options.json:
        print(json.dumps([{"name": one.name, "passed": not one.failures, "steps": one.steps} for one in results]))
    else:
        for result in failed:
            print(f"FAILED {printable(result.name)}", *result.failures, sep="\n")
        skipped = f"; files that did not load: {unreadable}" if unreadable else ""
        print(f"{len(results) - len(failed)} passed, {len(failed)} failed{skipped}")
    return 1 if failed or unreadable else 0
