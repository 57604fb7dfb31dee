"""`review FILE`: the bot's verdict on each move of one seat of a replay."""

import argparse
import json

from tqdm import tqdm

from game.base.errors import refuse
from game.base.text import counted, print_table, printable
from game.bots.compiler import prepare_for_command
from game.cli.replay_file import add_file_arguments, inexact_line, open_playback, origin_fields
from game.coach.grades import Grade, Verdict
from game.coach.placements import PlacementReader
from game.coach.summary import Summary
from game.profile.library import usual_seat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--seat", type=int, metavar="N", help="whose moves, counting from 0 (default: yours, or 0)")
    parser.add_argument("--json", action="store_true", help="print every move as JSON")


def run(options: argparse.Namespace) -> int:
    playback = open_playback(options)
    replay, seats = playback.replay, playback.replay.header.seats
    seat = usual_seat(replay) if options.seat is None else options.seat
    if not 0 <= seat < len(seats):
        choices = ", ".join(f"{number} ({printable(each.name, 40)})" for number, each in enumerate(seats))
        raise refuse("--seat", f"there is no seat {seat}. This replay has {choices}.")
    reader = PlacementReader(playback, seat)
    reader.load(reader.playback.length)
    prepare_for_command()
    from game.coach.review import Review

    review = Review(reader)
    verdicts = list(tqdm(review.judge_all(), total=len(review.placements), unit="move", leave=False, disable=None))
    names = [placement.move.piece for placement in review.placements]
    if options.json:
        moves = [_fields(*move) for move in zip(range(1, len(names) + 1), names, verdicts, strict=True)]
        accuracy = round(Summary.of(review.facts, verdicts).accuracy, 1) if verdicts else None
        print(json.dumps({"accuracy": accuracy, "moves": moves, **origin_fields(replay)}))
        return 0
    if replay.header.origin or options.seat is not None:
        print(printable(f"Seat {seat}: {seats[seat].name}"))
    if warning := inexact_line(replay):
        print(warning)
    if verdicts:
        _print_report(names, verdicts, Summary.of(review.facts, verdicts))
    else:
        print("No piece was placed in this game.")
    return 0


def _fields(number: int, piece: str, verdict: Verdict) -> dict[str, object]:
    reason = verdict.reason and verdict.reason.text
    return {"piece_number": number, "piece": piece, "grade": verdict.grade, "loss": verdict.loss, "reason": reason}


def _print_report(names: list[str], verdicts: list[Verdict], summary: Summary) -> None:
    rows = [
        (index + 1, names[index], verdict.grade, f"{verdict.loss:.1f}", verdict.reason.text)
        for index, verdict in enumerate(verdicts)
        if verdict.reason
    ]
    if rows:
        print_table([("Move", "Piece", "Grade", "Loss", "Why"), *rows], "><<><", widest=200)
        print()
    print(f"Accuracy {summary.accuracy:.0f}% over {counted(len(verdicts), 'move')}.")
    print(", ".join(f"{grade.capitalize()} {summary.counts[grade]}" for grade in Grade) + ".")
    if summary.costliest:
        print(f"Costliest: {', '.join(f'move {index + 1}' for index in summary.costliest)}.")
    if summary.habit:
        print(f"The habit that cost most: {summary.habit_text.lower()}.")
