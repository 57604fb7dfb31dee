"""The sound files that a theme names."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from game.base.errors import ConfigError
from game.base.files import read_bytes
from game.loading.find import in_any_case
from game.loading.packs import pack_around, within_pack

SoundName = Literal[
    "move", "turn", "hold", "lock", "drop", "clear", "big_clear", "spin", "perfect",
    "attack", "level", "garbage", "danger", "count", "go", "win", "game_over", "menu",
]  # fmt: skip
MAX_SECONDS = 10
MAX_BYTES = 16 * 2**20
_MOST_RATE, _MOST_CHANNELS = 192_000, 8
SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")


def sound_path(folder: Path, name: str) -> Path:
    """Raises ValueError unless it is a sound file within the theme's folder: a stranger's theme reads no other."""
    if (pack := pack_around(folder)) and within_pack(pack, folder, name) is None:
        raise ValueError("a file in a pack cannot name one outside it.")
    path = Path(os.path.realpath(in_any_case(folder, name)))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise ValueError("the file must lie beside the theme, or in a folder beside it.")
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"the file's name must end in one of {', '.join(SUFFIXES)}.")
    return path


@contextlib.contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Whatever goes wrong in reading the file becomes a ValueError that names it."""
    try:
        yield
    except ConfigError as error:
        raise ValueError(f"{path.name}: {error.problems[0].message}") from None
    except OSError as error:
        raise ValueError(f"the library that reads sound files cannot be loaded: {error}") from None
    except RuntimeError:
        raise ValueError(f"{path.name} is damaged, or is not a sound file.") from None


def read_sound(path: Path) -> io.BytesIO:
    """As a 16-bit mono WAV file, which every audio driver plays. Raises ValueError."""
    with decoding(path):
        import soundfile  # slow to import

        with soundfile.SoundFile(io.BytesIO(read_bytes(path, MAX_BYTES))) as file:
            rate = file.samplerate
            if rate > _MOST_RATE or file.channels > _MOST_CHANNELS or not 0 < file.frames <= MAX_SECONDS * rate:
                limits = f"{MAX_SECONDS} seconds, {_MOST_RATE // 1000} kHz and {_MOST_CHANNELS} channels"
                raise ValueError(f"{path.name} is empty, or past the limits of {limits}.")
            mono = file.read(dtype="float32", always_2d=True).mean(axis=1)
    mono[mono != mono] = 0  # a float file may hold NaN
    plain = io.BytesIO()
    soundfile.write(plain, mono.clip(-1, 1), rate, "PCM_16", format="WAV")
    plain.seek(0)
    return plain
