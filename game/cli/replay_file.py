"""The FILE of `replay` and `review`: one of our replays, or a round of another game's file."""

import argparse
import sys
from pathlib import Path

from game.base.errors import refuse
from game.base.text import counted, printable
from game.cli.options import between
from game.formats.replay.file import read_replay
from game.formats.replay.model import Replay
from game.formats.replay.playback import Playback
from game.formats.tetrio.files import REPLAY_SUFFIXES, Round, read_rounds
from game.profile.replays import find_replay


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    add, about = parser.add_argument, "a path, the name of one of your replays, or a TETR.IO .ttrm or .ttr file"
    add("file", type=find_replay, metavar="FILE", help=about)
    add("--round", type=between(int, 1, 10**6), default=1, metavar="N", help="which round of a .ttrm (default: 1)")


def open_playback(options: argparse.Namespace) -> Playback:
    """Raises ConfigError."""
    return Playback(open_replay(options.file, options.round), str(options.file))


def open_replay(path: Path, number: int, others: str = "Choose another with --round N.") -> Replay:
    """Raises ConfigError. `others` is said if the file has more rounds."""
    if path.suffix.lower() in REPLAY_SUFFIXES:
        rounds = read_rounds(path)
        if number > len(rounds):
            raise refuse("--round", f"this file has only {counted(len(rounds), 'round')}.")
        replay = foreign_round(path, rounds, number)
        if len(rounds) > 1:
            print(f"Round {number} of {len(rounds)}. {others}", file=sys.stderr)
        return replay
    if number > 1:
        raise refuse("--round", "this is for a .ttrm file. One of our replays holds a single round.")
    return read_replay(path)


def foreign_round(path: Path, rounds: list[Round], number: int) -> Replay:
    """Raises ConfigError."""
    from game.formats.tetrio.rounds import import_round

    if number > len(rounds):
        raise refuse(path, f"this file has only {counted(len(rounds), 'round')}.")
    replay, problem, _ = import_round(rounds[number - 1], number)
    if not replay:
        raise refuse(path, f"round {number} of {len(rounds)}: {problem}")
    return replay


def origin_fields(replay: Replay) -> dict[str, object]:
    """What an imported game adds to a command's JSON."""
    origin = replay.header.origin
    return {"exact": origin.exact, "origin": origin.model_dump()} if origin else {}


def warn_if_inexact(replay: Replay) -> None:
    """For a command whose output has no place to say so."""
    if warning := inexact_line(replay):
        print(warning, file=sys.stderr)


def inexact_line(replay: Replay) -> str:
    origin = replay.header.origin
    return printable(f"Not exact: {origin.problem}", 500) if origin and not origin.exact else ""
