"""Recording games, and forging replays."""

import hashlib
import json
import struct
import zlib

from game.engine.match import Match
from game.formats.replay.file import decode
from game.formats.replay.playback import Playback
from game.formats.replay.recorder import Recorder
from game.loading.setup import Setup
from tests.support.games import crowd_mashing, feed_seats


def recorded(rules, seed=0, **options):
    match = Match(rules, seed, **options)
    seats = [(name, "person") for name in "ABCDEFGH"[: len(match.seats)]]
    return Recorder.starting(match, Setup(rules, "rules", "mode", "Mode", ""), seed, seats)


def mashed(rules, seed, ticks, countdown=3):
    """The recorder of a game in which every seat presses buttons at random."""
    recorder = recorded(rules, seed, countdown=countdown)
    for tick in crowd_mashing(seed, ticks, len(recorder.match.seats)):
        feed_seats(recorder.match, tick)
    return recorder


def played(raw):
    playback = Playback(decode(raw, "test"), "test")
    playback.play_to_end()
    return playback


def sealed(body, version=2):
    """A file with a right checksum, whatever is in it."""
    packed = zlib.compress(body)
    return b"\x89SWR\r\n\x1a\n" + struct.pack("<H", version) + hashlib.sha256(packed).digest() + packed


def forged(raw, change):
    """With its header as `change` leaves it."""
    body = zlib.decompress(raw[42:])
    version = raw[8]
    start, (size,) = (8 if version == 1 else 4), struct.unpack_from("<I", body)
    header = json.loads(body[start : start + size])
    change(header)
    text = json.dumps(header).encode()
    return sealed(struct.pack("<I", len(text)) + body[4:start] + text + body[start + size :], version)
