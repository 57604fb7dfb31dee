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
from tests.support.games import mashing


def mashed(rules, seed, ticks, countdown=3):
    """The recorder of a game in which every seat presses buttons at random."""
    match = Match(rules, seed, countdown=countdown)
    recorder = Recorder.starting(match, Setup(rules, "rules", "mode", "Mode", ""), seed, ["A", "B"][: len(match.seats)])
    for tick in zip(*(mashing(seed + seat, ticks) for seat in range(len(match.seats))), strict=True):
        for seat, commands in enumerate(tick):
            for command in commands:
                match.send(command, seat)
        recorder.step()
    return recorder


def played(raw):
    playback = Playback(decode(raw, "test"), "test")
    while not playback.finished:
        playback.step()
    return playback


def sealed(body):
    """A file with a right checksum, whatever is in it."""
    packed = zlib.compress(body)
    return b"\x89SWR\r\n\x1a\n\1\0" + hashlib.sha256(packed).digest() + packed


def forged(raw, change):
    """With its header as `change` leaves it."""
    body = zlib.decompress(raw[42:])
    header_size, commands_size = struct.unpack_from("<II", body)
    header = json.loads(body[8 : 8 + header_size])
    change(header)
    text = json.dumps(header).encode()
    return sealed(struct.pack("<II", len(text), commands_size) + text + body[8 + header_size :])
