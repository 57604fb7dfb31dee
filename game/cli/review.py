"""`review [FILE…]`: the bot's verdict on each move of one game, or a report on many."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from game.base.errors import ConfigError, refuse
from game.base.text import print_table, printable
from game.bots.compiler import prepare_for_command
from game.cli.options import between
from game.cli.replay_file import inexact_line
from game.cli.review_games import ALL, Choice, is_one_game
from game.cli.review_json import game_fields, many_fields
from game.coach.placements import PlacementReader
from game.coach.reports.games import Game
from game.coach.reports.report import Report, Reviewed, make_report
from game.coach.reports.report_text import game_sentences, games_section, sections
from game.coach.store import StoredReview, keep_review, stored_review
from game.profile.replays import find_replay

if TYPE_CHECKING:
    from game.cli.page import Page

_BAR = "{desc}{percentage:3.0f}%|{bar}| {elapsed}, {remaining} to go"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, whose = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    about = "a path, the name of one of your replays, a TETR.IO .ttrm or .ttr, or a folder (default: your recent games)"
    add("files", nargs="*", type=find_replay, metavar="FILE", help=about)
    add("--round", type=number, metavar="N", help="which round of a .ttrm, or all (default: 1; with many files, all)")
    whose("--seat", type=int, metavar="N", help="whose moves, counting from 0 (default: yours, or 0)")
    whose("--player", metavar="NAME", help="follow this player, in whatever seat")
    add("--json", action="store_true", help="print every move as JSON")
    add("--html", type=Path, metavar="OUT", help="also write a page to share")


def number(text: str) -> float | str:
    """argparse puts this function's name into its error."""
    return ALL if text == ALL else between(int, 1, 10**6)(text)


def run(options: argparse.Namespace) -> int:
    choice, page = Choice(options), None
    if options.html:
        from game.cli.page import Page

        page = Page(options.html)
    games, errors = _review_all(choice, page, is_one_game(options))
    report = make_report(games)
    for note in choice.notes:
        print(note, file=sys.stderr)
    if options.json:
        print(json.dumps(game_fields(games[0]) if is_one_game(options) else many_fields(games, report, errors)))
    elif is_one_game(options):
        _print_game(*games[0], is_chosen=(options.seat, options.player) != (None, None))
    elif report:
        _print_report(report)
    elif games:
        print("No piece was placed in these games.")
    if page:
        if not report:
            raise refuse(options.html, "there is no move to show, so it was not written.")
        page.write(report)
        print(printable(f"Wrote {options.html}.", 2000), file=sys.stderr if options.json else sys.stdout)
    return int(bool(errors))


def _review_all(choice: Choice, page: "Page | None", is_alone: bool) -> tuple[list[Reviewed], list[ConfigError]]:
    """A bad file is named at once, and raises ConfigError only if it `is_alone`."""
    games: list[Reviewed] = []
    errors: list[ConfigError] = []
    chosen = [*choice.games()] if is_alone else choice.games()  # one game's note comes before the bar
    # A little over 1, so that rounding never carries the shares past it.
    with tqdm(total=1 + 1e-6, leave=False, disable=None, bar_format=_BAR, miniters=0, smoothing=0) as bar:
        for found, share in chosen:
            done = bar.n + share
            bar.set_description("" if is_alone else f"Game {len(games) + 1}", refresh=False)
            result = _review(found, page, bar.update, share) if isinstance(found, Game) else found
            if isinstance(result, Reviewed):
                games.append(result)
            elif result and is_alone:
                raise result
            elif result:
                errors.append(result)
                tqdm.write(str(result), sys.stderr)
            bar.update(done - bar.n)
    return games, errors


def _review(
    game: Game, page: "Page | None", advance: Callable[[float], object], share: float
) -> Reviewed | ConfigError:
    """What is wrong with the game is returned. A bot that cannot start is raised, as it ends the command."""
    review = stored_review(game.replay, game.seat)
    if review and not page:
        return Reviewed(game, review)
    try:
        reader = PlacementReader(game.playback(), game.seat)
        reader.load(reader.playback.length)
    except ConfigError as error:
        return error
    if not review:
        with tqdm.external_write_mode():
            prepare_for_command()
        from game.coach.review import Review

        judging = Review(reader)
        for _ in judging.judge_all():
            advance(share / len(reader.placements))
        review = keep_review(reader, judging.verdicts)
    reviewed = Reviewed(game, review)
    if page:
        page.add(reviewed, reader)
    return reviewed


def _print_game(game: Game, review: StoredReview, is_chosen: bool) -> None:
    if game.replay.header.origin or is_chosen:
        print(printable(f"Seat {game.seat}: {game.replay.header.seats[game.seat].name}"))
    if warning := inexact_line(game.replay):
        print(warning)
    rows: Sequence[Sequence[object]] = [
        (number, facts.piece, verdict.grade, f"{verdict.loss:.1f}", "Misdrop. " * verdict.misdrop + verdict.reason.text)
        for number, (facts, verdict) in enumerate(zip(review.facts, review.verdicts, strict=True), start=1)
        if verdict.reason
    ]
    if rows:
        print_table([("Move", "Piece", "Grade", "Loss", "Why"), *rows], "><<><", widest=200)
        print()
    print(*game_sentences(review) if review.verdicts else ["No piece was placed in this game."], sep="\n")


def _print_report(report: Report) -> None:
    """The games come first, with their files, so that the findings are what stays on the screen."""
    games = games_section(report)
    rows = ((*row, game.path.name) for row, (game, _) in zip(games.rows, report.games, strict=True))
    print_table([(*games.head, "File"), *rows], games.align + "<", widest=100)
    for section in sections(report):
        print("", section.title, "-" * len(section.title), *section.sentences, sep="\n")
        if section.rows and section.sentences:
            print()
        if section.rows:
            print_table([section.head, *section.rows], section.align, widest=200)
