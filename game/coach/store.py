"""Finished reviews, kept so that they open at once. It is a cache: whatever is wrong with one, it is made again."""

import contextlib
import hashlib
import json
import os
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from components.pilot import Observation
from game.base.errors import ConfigError
from game.base.files import read_bytes, write_atomically
from game.base.folders import user_data
from game.coach.grades import Verdict
from game.coach.outcome import heights_of, holes_in
from game.coach.placements import PlacementReader
from game.coach.summary import Facts
from game.formats.replay.model import Replay
from game.loading.find import installed

GRADING = 5
"""Raise it whenever a move would get another verdict, or other facts."""

MOST_REVIEWS = 5000
MOST_BYTES = 64 * 2**20
_FORMAT = 1
_SUFFIX = ".review"


class Stack(NamedTuple):
    """What was on the board as a piece entered."""

    height: int
    room: int
    """The rows between the stack and the top of the board."""
    holes: int
    incoming: int
    """The rows of garbage that were on their way."""


class StoredReview(NamedTuple):
    """Of one seat. The three lists have an item for each move."""

    facts: tuple[Facts, ...]
    verdicts: tuple[Verdict, ...]
    stacks: tuple[Stack, ...]
    won: bool | None
    """None for a solo game, a draw, or one that was left unfinished."""


def stored_review(replay: Replay, seat: int) -> StoredReview | None:
    """None unless there is a sound one, by today's grading."""
    path = _path(replay, seat)
    try:
        unpacker = zlib.decompressobj()
        stamp, _, body = unpacker.decompress(read_bytes(path, MOST_BYTES), 4 * MOST_BYTES).partition(b"\n")
        if not unpacker.eof or stamp != _stamp(path):
            return None
        review = _form().validate_json(body)
    except (ConfigError, ValueError, zlib.error):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # those that were opened longest ago go first
    return review if len(review.facts) == len(review.verdicts) == len(review.stacks) else None


def keep_review(reader: PlacementReader, verdicts: Sequence[Verdict]) -> StoredReview:
    """`reader` is loaded to its end, and each of its moves has a verdict. A disk that refuses it is no error."""
    match, placements = reader.playback.match, reader.placements
    if not reader.playback.finished or len(verdicts) != len(placements):
        raise ValueError("only a finished review can be kept")
    review = StoredReview(
        tuple(each.facts for each in placements),
        tuple(verdicts),
        tuple(_stack(each.observation, reader.book.rules.board.height) for each in placements),
        None if match.winner is None or len(match.seats) < 2 else match.winner == reader.seat,
    )
    path = _path(reader.playback.replay, reader.seat)
    with contextlib.suppress(OSError):
        write_atomically(path, zlib.compress(_stamp(path) + b"\n" + _form().dump_json(review)))
        _prune(path)
    return review


def replay_key(replay: Replay) -> str:
    """The same for the same game, whatever its file is called."""
    digest = hashlib.sha256(json.dumps(replay.header.model_dump(mode="json"), sort_keys=True).encode())
    for part in (replay.checks, *(part for stream in replay.streams for part in stream)):
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:32]


def _stack(seen: Observation, rows: int) -> Stack:
    height = max(heights_of(seen.grid))
    return Stack(height, rows - height, len(holes_in(seen.grid)), seen.rows_coming)


def _path(replay: Replay, seat: int) -> Path:
    return user_data() / "reviews" / f"{replay_key(replay)}-{seat}{_SUFFIX}"


def _stamp(path: Path) -> bytes:
    """The first line of a file."""
    return f"format {_FORMAT} grading {GRADING} openers {_openers()} {path.stem}".encode()


def _openers() -> str:
    """A checksum of their files: a player who adds one wants it named in earlier games too."""
    digest = hashlib.sha256()
    for name, path in sorted(installed("openers").items()):
        with contextlib.suppress(ConfigError):
            digest.update(ascii(name).encode() + read_bytes(path, 2**20))
    return digest.hexdigest()[:16]


@cache
def _form() -> TypeAdapter[StoredReview]:
    return TypeAdapter(StoredReview)


def _prune(newest: Path) -> None:
    others = []
    for path in newest.parent.glob(f"*{_SUFFIX}"):
        with contextlib.suppress(OSError):  # another copy of the game may be pruning too
            if path != newest:
                others.append((path.stat(), path))
    size = newest.stat().st_size
    for count, (status, path) in enumerate(sorted(others, key=lambda each: -each[0].st_mtime_ns), 2):
        size += status.st_size
        if count > MOST_REVIEWS or size > MOST_BYTES:
            with contextlib.suppress(OSError):
                path.unlink()
