"""A replay as bytes. docs/replays.md describes the format."""

import hashlib
import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from components.ruleset.versus import MAX_SEATS
from game.base.errors import dotted, refuse
from game.base.files import read_bytes
from game.formats.replay.format1 import upgrade
from game.formats.replay.model import CHECK, CHECK_TICKS, ENGINE, MAX_TICKS, Header, Replay
from game.formats.replay.stream import COMMAND, MAX_DETAILS, Stream
from game.formats.stored_rules import read_rules

SUFFIX = ".swr"
FORMAT = 2
MAX_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 48 * 2**20
MAX_HEADER_BYTES = 2 * 2**20

_MAGIC = b"\x89SWR\r\n\x1a\n"
_LEAD = struct.Struct("<8sH32s")  # the magic, the format, and the SHA-256 of all that follows
_SIZE = struct.Struct("<I")
_BAD_SIZES = "its parts do not add up"
_NEWER = "this replay is from a newer Stackwright. Upgrade to open it."


def encode(replay: Replay) -> bytes:
    """Raises ValueError if it is past a limit, so that nothing is written that could not be read."""
    header = json.dumps(replay.header.model_dump(mode="json"), separators=(",", ":")).encode()
    parts = [header, replay.checks]
    for codes, details in replay.streams:
        # Like bytes side by side pack to about two thirds of the size.
        parts += [b"".join(codes[start :: COMMAND.size] for start in range(COMMAND.size)), details]
    body = b"".join(_SIZE.pack(len(part)) + part for part in parts)
    packed = zlib.compress(body)
    sizes = (len(header), MAX_HEADER_BYTES), (len(body), MAX_UNPACKED_BYTES), (_LEAD.size + len(packed), MAX_BYTES)
    too_large = any(size > limit for size, limit in (*sizes, (replay.header.steps, MAX_TICKS)))
    if too_large or not all(stream.fits for stream in replay.streams):
        raise ValueError("the game has outgrown the limits of a replay.")
    return _LEAD.pack(_MAGIC, FORMAT, hashlib.sha256(packed).digest()) + packed


def read_replay(path: Path) -> Replay:
    """Raises ConfigError. It does not play the replay: `Playback` finds a desync."""
    return decode(read_bytes(path, MAX_BYTES), str(path))


def decode(raw: bytes, source: str) -> Replay:
    version, body = _unpack(raw, source)
    with refusing_nonsense(source):
        text, checks, *parts = _parts(body) if version > 1 else _parts_of_format_1(body)
        if len(text) > MAX_HEADER_BYTES:
            raise refuse(source, f"its rules are larger than the limit of {MAX_HEADER_BYTES // 2**20} MB.")
        fields = json.loads(text)
        engine = fields.get("engine") if isinstance(fields, dict) else None
        if type(engine) is int and engine > ENGINE:
            raise refuse(source, _NEWER)
        streams = [
            Stream(_from_planes(planes), details) for planes, details in zip(parts[::2], parts[1::2], strict=True)
        ]
        streams = streams if version > 1 else upgrade(fields, streams[0].codes)
        header = Header.model_validate_json(json.dumps(fields))
        if header.steps > MAX_TICKS:
            raise refuse(source, "this replay is longer than the limit of 24 hours.")
        if not all(stream.fits for stream in streams):
            raise refuse(source, f"a seat has more than the limit of {MAX_DETAILS:,} edits and messages.")
        if len(streams) != len(header.seats) or len(checks) != (header.steps // CHECK_TICKS + 1) * CHECK.size:
            raise ValueError(_BAD_SIZES)
        return Replay(header, read_rules(header.rules, header.level, source, _NEWER), tuple(streams), checks)


@contextmanager
def refusing_nonsense(source: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        wrong = dotted(error.errors()[0]["loc"]) or "a part"
        raise refuse(source, f"this replay is not valid: {wrong} is wrong.") from None
    except (ValueError, struct.error, RecursionError) as error:
        raise refuse(source, f"this replay is not valid: {str(error)[:100]}.") from None


def _parts(body: bytes) -> list[bytes]:
    parts: list[bytes] = []
    end = 0
    while end < len(body) and len(parts) < 2 + 2 * MAX_SEATS:
        start = end + _SIZE.size
        end = start + _SIZE.unpack_from(body, end)[0]
        parts.append(body[start:end])
    if end != len(body) or len(parts) < 4 or len(parts) % 2:
        raise ValueError(_BAD_SIZES)
    return parts


def _parts_of_format_1(body: bytes) -> list[bytes]:
    start, (header_size, commands_size) = 2 * _SIZE.size, struct.unpack_from("<II", body)
    middle, end = start + header_size, start + header_size + commands_size
    return [body[start:middle], body[end:], body[middle:end], b""]


def _from_planes(planes: bytes) -> bytes:
    count, odd = divmod(len(planes), COMMAND.size)
    if odd:
        raise ValueError(_BAD_SIZES)
    codes = bytearray(len(planes))
    for plane in range(COMMAND.size):
        codes[plane :: COMMAND.size] = planes[plane * count : (plane + 1) * count]
    return bytes(codes)


def _unpack(raw: bytes, source: str) -> tuple[int, bytes]:
    """The format, and all that follows the lead."""
    if not raw or not _MAGIC.startswith(raw[: len(_MAGIC)]):
        raise refuse(source, "this is not a Stackwright replay.")
    if len(raw) <= _LEAD.size:
        raise refuse(source, "this replay is cut short.")
    (_, version, digest), packed = _LEAD.unpack_from(raw), raw[_LEAD.size :]
    if version > FORMAT:
        raise refuse(source, _NEWER)
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise refuse(source, "this replay has been damaged or altered.") from None
    if len(body) > MAX_UNPACKED_BYTES:
        raise refuse(source, f"this replay unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
    if not unpacker.eof:
        raise refuse(source, "this replay is cut short.")
    if not version or unpacker.unused_data or hashlib.sha256(packed).digest() != digest:
        raise refuse(source, "this replay has been damaged or altered.")
    return version, body
