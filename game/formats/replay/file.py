"""A replay as bytes. docs/replays.md describes the format."""

import hashlib
import json
import struct
import zlib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from components.ruleset import Ruleset
from game.base.errors import ConfigError, dotted, refuse
from game.base.files import read_bytes
from game.formats.replay.model import CHECK, CHECK_TICKS, COMMAND, ENGINE, MAX_TICKS, Header, Replay
from game.loading.consistency import faults_in
from game.loading.document import Document
from game.loading.validate import validate

SUFFIX = ".swr"
FORMAT = 1
MAX_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 24 * 2**20
MAX_HEADER_BYTES = 2 * 2**20

_MAGIC = b"\x89SWR\r\n\x1a\n"
_LEAD = struct.Struct("<8sH32s")  # the magic, the format, and the SHA-256 of all that follows
_SIZES = struct.Struct("<II")  # of the header and of the commands
_NEWER = "this replay is from a newer Stackwright. Upgrade to open it."


def stored_rules(rules: Ruleset) -> dict[str, Any]:
    """Resolved, and with nothing that names another file."""
    return rules.model_dump(mode="json", exclude={"extends": True, "kind": True, "interface": {"keys"}})


def encode(replay: Replay) -> bytes:
    """Raises ValueError if it is past a limit, so that nothing is written that could not be read."""
    fields = replay.header.model_dump(mode="json", exclude={"edits"})
    fields["edits"] = [edit.model_dump(mode="json", exclude_defaults=True) for edit in replay.header.edits]
    header = json.dumps(fields, separators=(",", ":")).encode()
    # Like bytes side by side pack to about two thirds of the size.
    planes = [replay.commands[start :: COMMAND.size] for start in range(COMMAND.size)]
    packed = zlib.compress(b"".join([_SIZES.pack(len(header), len(replay.commands)), header, *planes, replay.checks]))
    unpacked = _SIZES.size + len(header) + len(replay.commands) + len(replay.checks)
    sizes = (len(header), MAX_HEADER_BYTES), (unpacked, MAX_UNPACKED_BYTES), (_LEAD.size + len(packed), MAX_BYTES)
    if any(size > limit for size, limit in (*sizes, (replay.header.steps, MAX_TICKS))):
        raise ValueError("the game has outgrown the limits of a replay.")
    return _LEAD.pack(_MAGIC, FORMAT, hashlib.sha256(packed).digest()) + packed


def read_replay(path: Path) -> Replay:
    """Raises ConfigError. It does not play the replay: `Playback` finds a desync."""
    return decode(read_bytes(path, MAX_BYTES), str(path))


def decode(raw: bytes, source: str) -> Replay:
    body = _unpack(raw, source)
    try:
        header_size, commands_size = _SIZES.unpack_from(body)
        if header_size > MAX_HEADER_BYTES:
            raise refuse(source, f"its rules are larger than the limit of {MAX_HEADER_BYTES // 2**20} MB.")
        commands_start = _SIZES.size + header_size
        header = _read_header(body[_SIZES.size : commands_start], source)
        planes, checks = body[commands_start : commands_start + commands_size], body[commands_start + commands_size :]
        if commands_size % COMMAND.size or len(checks) != (header.steps // CHECK_TICKS + 1) * CHECK.size:
            raise ValueError("its parts do not add up")
        commands, count = bytearray(commands_size), commands_size // COMMAND.size
        for plane in range(COMMAND.size):
            commands[plane :: COMMAND.size] = planes[plane * count : (plane + 1) * count]
        return Replay(header, _read_rules(header, source), bytes(commands), checks)
    except ValidationError as error:
        raise refuse(source, f"this replay is not valid: {dotted(error.errors()[0]['loc'])} is wrong.") from None
    except (ValueError, struct.error, RecursionError) as error:
        raise refuse(source, f"this replay is not valid: {str(error)[:100]}.") from None


def _unpack(raw: bytes, source: str) -> bytes:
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
    return body


def _read_header(text: bytes, source: str) -> Header:
    fields = json.loads(text)
    engine = fields.get("engine") if isinstance(fields, dict) else None
    if type(engine) is int and engine > ENGINE:
        raise refuse(source, _NEWER)
    header = Header.model_validate_json(text)
    if header.steps > MAX_TICKS:
        raise refuse(source, "this replay is longer than the limit of 24 hours.")
    return header


def _read_rules(header: Header, source: str) -> Ruleset:
    document = Document(source, header.rules)
    try:
        rules = validate(Ruleset, document.data, [document], faults_in)
    except ConfigError as error:
        first = error.problems[0]
        if first.message.startswith("unknown key"):
            raise refuse(source, f"its rules have the key {first.key}, so {_NEWER}") from None
        raise
    if rules.extends or rules.interface.keys:
        raise ValueError("it names another file")
    if header.level < rules.levels.first:
        raise ValueError("it starts below the first level")
    return rules
