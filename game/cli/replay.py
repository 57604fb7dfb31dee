"""`replay FILE`: watch it, verify it, or make a GIF or a fumen of it."""

import argparse
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.units import TICKS_PER_SECOND
from game.base.errors import ConfigError, refuse
from game.base.files import write_atomically, writing
from game.base.text import clock_time, print_table, printable
from game.cli.options import between
from game.cli.replay_file import add_file_arguments, inexact_line, open_playback, origin_fields, warn_if_inexact
from game.engine.view import SeatResult
from game.formats.replay.playback import Playback
from game.loading.find import find
from game.profile.library import usual_seat
from game.profile.theme import load_theme

MAX_GIF_SECONDS = 60
_USUAL_GIF_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, seconds = parser.add_argument, between(float, 0, 86_400)
    add_file_arguments(parser)
    add("--verify", action="store_true", help="play it without a window, and check that it goes as recorded")
    add("--json", action="store_true", help="verify it, and print the result as JSON")
    add("--gif", type=Path, metavar="OUT", help="write a span of it as an animated GIF")
    add("--fumen", action="store_true", help="print a span of your seat's game as a fumen")
    add("--from", dest="start", type=seconds, metavar="SECONDS", help="where the span starts (default: 0)")
    ending = f"where it ends (default: the end; for a GIF, {_USUAL_GIF_SECONDS} later)"
    add("--to", dest="end", type=seconds, metavar="SECONDS", help=ending)
    add("--theme", metavar="T", help="a theme's name or path")
    add("--mute", action="store_true", help="watch without sound")


def run(options: argparse.Namespace) -> int:
    if not (options.gif or options.fumen) and (options.start, options.end) != (None, None):
        raise refuse("--from and --to", "these choose a span, so they need --gif OUT or --fumen.")
    if options.fumen and options.json:
        raise refuse("--fumen", "this and --json cannot share the output.")
    if options.gif and options.gif.suffix.lower() != ".gif":
        raise refuse(options.gif, "the name must end in .gif.")
    with _failure_in_json(options.json):
        playback = open_playback(options)
    if options.fumen:
        _print_fumen(playback.afresh(), options.start or 0, math.inf if options.end is None else options.end)
    if options.gif:
        _write_gif(playback.afresh(), options)
    if options.verify or options.json:
        _verify(playback, options.json)
    elif options.gif or options.fumen:
        warn_if_inexact(playback.replay)
    else:
        from game.profile.profile import Profile
        from game.window import run_window

        return run_window(Profile(options.theme, mute=options.mute), lambda app: app.go.watch(playback))
    return 0


@contextmanager
def _failure_in_json(as_json: bool) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        if as_json:
            print(json.dumps({"verified": False, "error": str(error), "seats": []}))
        raise


def _verify(playback: Playback, as_json: bool) -> None:
    with _failure_in_json(as_json):
        while not playback.finished:
            playback.step()
    match, header = playback.match, playback.replay.header
    seats = [
        SeatResult.of(view, seat.nodes, seat.think_seconds)
        for view, seat in zip(match.seats, header.seats, strict=True)
    ]
    if as_json:
        game = {"rules": header.rules_name, "mode": header.mode_name, "seed": header.seed, "seconds": match.seconds}
        game |= origin_fields(playback.replay)
        print(
            json.dumps({"verified": True, **game, "winner": match.winner, "seats": [seat._asdict() for seat in seats]})
        )
        return
    rules = header.origin.game if header.origin else header.rules_name
    print(printable(f"Verified: {rules}, {header.mode_name}, {clock_time(match.seconds, 2)}"))
    if warning := inexact_line(playback.replay):
        print(warning)
    rows = [
        (entry.name, f"{seat.score:,}", seat.lines, seat.pieces, seat.attack, seat.ending or "", seat.place or "")
        for entry, seat in zip(header.seats, seats, strict=True)
    ]
    print_table([("Seat", "Score", "Lines", "Pieces", "Attack", "Ending", "Place" * (len(rows) > 1)), *rows], "<>>>><>")


def _print_fumen(playback: Playback, start: float, end: float) -> None:
    from game.coach.placements import PlacementReader
    from game.coach.positions import span_fumen

    reader = PlacementReader(playback, usual_seat(playback.replay))
    reader.load(reader.playback.length)
    try:
        print(span_fumen(reader.book, reader.between(start * TICKS_PER_SECOND, end * TICKS_PER_SECOND)))
    except ValueError as error:
        raise refuse(playback.source, str(error)) from None


def _write_gif(playback: Playback, options: argparse.Namespace) -> None:
    from game.cli.gif import make_gif

    start = options.start or 0
    end = start + _USUAL_GIF_SECONDS if options.end is None else options.end
    theme = load_theme(find("themes", options.theme or "dark"))
    length = (playback.length - playback.replay.header.countdown) / TICKS_PER_SECOND
    if start >= length:
        raise refuse("--from", f"the replay is only {max(0, length):.1f} seconds long.")
    end = min(end, length)
    if not 0 < end - start <= MAX_GIF_SECONDS:
        raise refuse("--to", f"it must be after --from, by at most {MAX_GIF_SECONDS} seconds.")
    while playback.match.tick < round(start * TICKS_PER_SECOND):
        playback.step()
    content = make_gif(playback, round(end * TICKS_PER_SECOND), theme)
    with writing(options.gif):
        write_atomically(options.gif, content)
    if not options.json:
        print(
            printable(
                f"Wrote {options.gif}: {clock_time(start, 1)} to {clock_time(end, 1)} of {clock_time(length, 1)}."
            )
        )
