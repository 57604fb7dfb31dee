"""The files that hold the compiled search: the user's cache, or those that the standalone build brings."""

import contextlib
import hashlib
import json
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.base.errors import ConfigError
from game.base.files import read_bytes, write_atomically
from game.base.folders import ASSETS, cache_folders
from game.base.processes import FROZEN

_BUILT_IN = ASSETS / "bot"
_MAX_BYTES = 16 * 2**20
_DIGEST_BYTES = 32
# All that goes into the machine code, from the folder that holds the packages.
_SOURCES = (
    "systems/bot/*.py",
    "game/bots/machine_code.py",
    "components/bot.py",
    "components/units.py",
    "components/ruleset/pieces.py",
)


class MachineCode(NamedTuple):
    triple: str
    """The processor family and the system, as LLVM names them."""
    features: tuple[str, ...]
    """Those that the processor must have."""
    content: bytes

    def encode(self) -> bytes:
        body = json.dumps([self.triple, self.features]).encode() + b"\n" + self.content
        return hashlib.sha256(body).digest() + body


def cached_files() -> list[Path]:
    """Those that exist for this version of the search, whole or not."""
    places = sorted(_BUILT_IN.glob("*.bin"), reverse=True) if FROZEN else _places()
    return list(filter(os.path.isfile, places))


def read_code(path: Path) -> MachineCode | None:
    """None if the file is damaged."""
    with contextlib.suppress(ConfigError, ValueError):
        raw = read_bytes(path, _MAX_BYTES)
        if hashlib.sha256(raw[_DIGEST_BYTES:]).digest() == raw[:_DIGEST_BYTES]:
            header, _, content = raw[_DIGEST_BYTES:].partition(b"\n")
            triple, features = json.loads(header)
            return MachineCode(triple, tuple(features), content)
    return None


def keep(code: MachineCode) -> None:
    """In the first folder that takes it. If none does, the next run compiles again."""
    for path in _places():
        with contextlib.suppress(OSError):
            write_atomically(path, code.encode())
            return


def _places() -> list[Path]:
    return [folder / _file_name() for folder in cache_folders()]


@cache
def _file_name() -> str:
    root = Path(__file__).resolve().parents[2]
    sources = (path.read_bytes() for pattern in _SOURCES for path in sorted(root.glob(pattern)))
    return f"bot-{hashlib.sha256(b''.join(sources)).hexdigest()[:16]}.bin"
