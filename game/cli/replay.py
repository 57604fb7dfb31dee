"""`replay FILE`: watch it, verify it, or make a GIF of it."""

import argparse
import json
from pathlib import Path

from components.units import TICKS_PER_SECOND
from game.cli.numbers import between
from game.cli.table import print_table
from game.loading.find import find
from game.loading.problems import ConfigError, refuse
from game.loading.theme import load_theme
from game.replay.file import read_replay
from game.replay.playback import Playback
from game.seat_result import SeatResult
from game.storage.atomic import write_atomically
from game.text import clock_time, printable

MAX_GIF_SECONDS = 60
_USUAL_GIF_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, seconds = parser.add_argument, between(float, 0, 86_400)
    add("file", type=Path, metavar="FILE")
    add("--verify", action="store_true", help="play it without a window, and check that it goes as recorded")
    add("--json", action="store_true", help="verify it, and print the result as JSON")
    add("--gif", type=Path, metavar="OUT", help="write a span of it as an animated GIF")
    add("--from", dest="start", type=seconds, metavar="SECONDS", help="where the GIF starts (default: 0)")
    add(
        "--to", dest="end", type=seconds, metavar="SECONDS", help=f"where it ends (default: {_USUAL_GIF_SECONDS} later)"
    )
    add("--theme", metavar="T", help="a theme's name or path")
    add("--mute", action="store_true", help="watch without sound")


def run(options: argparse.Namespace) -> int:
    if not options.gif and (options.start, options.end) != (None, None):
        raise refuse("--from and --to", "these choose the span of a GIF, so they need --gif OUT.")
    if options.gif:
        _write_gif(options)
    if options.verify or options.json:
        _verify(options.file, options.json)
    elif not options.gif:
        from game.play.profile import Profile
        from game.window import run_window

        playback = _open(options.file)
        return run_window(Profile(options.theme, mute=options.mute), playback)
    return 0


def _open(path: Path) -> Playback:
    return Playback(read_replay(path), str(path))


def _verify(path: Path, as_json: bool) -> None:
    try:
        playback = _open(path)
        while not playback.finished:
            playback.step()
    except ConfigError as error:
        if as_json:
            print(json.dumps({"verified": False, "error": str(error), "seats": []}))
        raise
    match, header = playback.match, playback.replay.header
    seats = [
        SeatResult.of(view, seat.nodes, seat.think_seconds)
        for view, seat in zip(match.seats, header.seats, strict=True)
    ]
    if as_json:
        game = {"rules": header.rules_name, "mode": header.mode_name, "seed": header.seed, "seconds": match.seconds}
        print(
            json.dumps({"verified": True, **game, "winner": match.winner, "seats": [seat._asdict() for seat in seats]})
        )
        return
    print(printable(f"Verified: {header.rules_name}, {header.mode_name}, {clock_time(match.seconds, 2)}"))
    rows = [
        (entry.name, f"{seat.score:,}", seat.lines, seat.pieces, seat.attack, seat.ending or "")
        for entry, seat in zip(header.seats, seats, strict=True)
    ]
    print_table([("Seat", "Score", "Lines", "Pieces", "Attack", "Ending"), *rows], "<>>>><")


def _write_gif(options: argparse.Namespace) -> None:
    from game.replay.gif import make_gif

    start = options.start or 0
    end = start + _USUAL_GIF_SECONDS if options.end is None else options.end
    if options.gif.suffix.lower() != ".gif":
        raise refuse(options.gif, "the name must end in .gif.")
    playback, theme = _open(options.file), load_theme(find("themes", options.theme or "dark"))
    length = (playback.length - playback.replay.header.countdown) / TICKS_PER_SECOND
    if start >= length:
        raise refuse("--from", f"the replay is only {max(0, length):.1f} seconds long.")
    end = min(end, length)
    if not 0 < end - start <= MAX_GIF_SECONDS:
        raise refuse("--to", f"it must be after --from, by at most {MAX_GIF_SECONDS} seconds.")
    while playback.match.tick < round(start * TICKS_PER_SECOND):
        playback.step()
    content = make_gif(playback, round(end * TICKS_PER_SECOND), theme)
    try:
        write_atomically(options.gif, content)
    except OSError as error:
        raise refuse(options.gif, f"cannot be written: {error.strerror}.") from None
    if not options.json:
        print(
            printable(
                f"Wrote {options.gif}: {clock_time(start, 1)} to {clock_time(end, 1)} of {clock_time(length, 1)}."
            )
        )
