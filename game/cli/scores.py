"""`scores`: the records."""

import argparse
import csv
import json
import sys
from datetime import date
from pathlib import PureWindowsPath

from components.ruleset.mode import BY_TIME
from game.base.text import clock_time, local_date, print_table, printable
from game.cli.options import between
from game.loading.find import is_path
from game.profile.figures import title_of
from game.profile.records import Record, Records
from game.profile.replays import replay_path

_FIELDS = (
    "rules",
    "mode",
    "score",
    "lines",
    "seconds",
    "date",
    "level",
    "pieces",
    "ending",
    "ranked",
    "replay",
    "accuracy",
    "ranked_by",
    "result",
    "options",
    "opponent",
    "won",
    "pps",
    "apm",
)
_HEADING = ("Rules", "Mode", "Score", "Lines", "Time", "Date", "PPS", "APM", "Opponent", "Won", "")
_IN_COLUMNS = ("score", "lines", *BY_TIME)
# A spreadsheet runs a cell that starts with one of these, or with its full-width form.
_FORMULA_MARKS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", type=_name, metavar="R", help="only games under the ruleset of this name")
    add("--mode", type=_name, metavar="M", help="only games in the mode of this name")
    add("--since", type=_day, metavar="DATE", help="only games from this day on, as 2026-12-31")
    add("--limit", type=between(int, 1, 10**9), metavar="N", help="only the best N")
    add("--imported", action="store_true", help="list imported games in place of your own, the latest first")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a JSON list")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")


def run(options: argparse.Namespace) -> int:
    if options.imported:
        return _list_imported(options)
    everything = Records(lambda notice: print(printable(notice), file=sys.stderr)).results()
    games = [
        game
        for game in everything
        if options.rules in (None, game.rules)
        and options.mode in (None, game.mode)
        and (not options.since or local_date(game.date) >= options.since)
    ][: options.limit]
    if options.json:
        print(json.dumps(list(map(_fields, games))))
    elif options.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_FIELDS, *(map(_as_cell, _fields(game).values()) for game in games)])
    elif games:
        print_table([_HEADING, *map(_row, games)], "<<>>><>><<<", 100)
    else:
        print("No games match." if everything else "No games yet.")
    return 0


def _list_imported(options: argparse.Namespace) -> int:
    from game.cli import imported_scores

    games = imported_scores.chosen_games(options)
    if options.json:
        print(json.dumps(games))
    elif options.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([imported_scores.FIELDS, *(map(_as_cell, game.values()) for game in games)])
    else:
        imported_scores.print_games(games)
    return 0


def _name(reference: str) -> str:
    """Records know a file by its name alone."""
    return (PureWindowsPath(reference).stem if is_path(reference) else reference).lower()  # takes either slash


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a day. Write it like 2026-12-31") from None


def _fields(game: Record) -> dict[str, object]:
    replay = replay_path(game.id)
    own = {
        "ending": game.ending or None,
        "ranked": game.result is not None,
        "result": None if game.result is None else game.result_text,
        "options": game.options or None,
        "opponent": game.opponent or None,
        "won": None if game.won is None else bool(game.won),
        "replay": str(replay) if replay.exists() else None,
    }
    return {field: own[field] if field in own else getattr(game, field) for field in _FIELDS}


def _as_cell(value: object) -> object:
    if not isinstance(value, str):
        return round(value, 3) if isinstance(value, float) else value
    text = printable(value, 4096)
    return "'" + text if text.lstrip().startswith(_FORMULA_MARKS) else text


def _row(game: Record) -> tuple[object, ...]:
    """The last cell has any result that the others do not show, and the options."""
    result = game.result_text if game.label or game.ranked_by not in _IN_COLUMNS else ""
    result = (
        "unfinished"
        if game.result is None
        else result and f"{'Time' if game.ranked_by in BY_TIME else title_of(game.ranked_by)} {result}"
    )
    note = " · ".join(filter(None, (result, game.options)))
    return (
        game.rules,
        game.mode,
        f"{game.score:,}",
        game.lines,
        clock_time(game.seconds, 2),
        local_date(game.date),
        f"{game.pps:.2f}",
        "" if game.apm is None else f"{game.apm:.1f}",
        game.opponent,
        "" if game.won is None else "yes" if game.won else "no",
        note,
    )
