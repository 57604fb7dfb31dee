"""The music files of the game and of a theme, read a little at a time."""

import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.base.files import read_bytes
from game.base.folders import ASSETS
from game.profile.sound_files import MAX_BYTES, decoding

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

    Frames = NDArray[float32]
    """A row of left and right for each sample."""

MusicName = Literal["menu", "calm", "busy", "tense"]
Piece = tuple[MusicName, ...]
"""The loops that play in step, by rising tension."""
MENU: Piece = ("menu",)
GAME: Piece = ("calm", "busy", "tense")
_LEAST_SECONDS, _MOST_SECONDS = 1, 300
_LEAST_RATE, _MOST_RATE = 8000, 48_000
_JOIN_SECONDS = 0.004


def files_of(piece: Piece, own: Mapping[MusicName, str]) -> tuple[Path, ...]:
    """A theme's loops never mix with ours: for one that it lacks, the next calmer plays, or else its calmest."""
    given = [Path(own[name]) for name in piece if name in own]
    if not given:
        return tuple(ASSETS / "music" / f"{name}.ogg" for name in piece)
    return tuple(given[max(0, sum(name in own for name in piece[: at + 1]) - 1)] for at in range(len(piece)))


class Loop:
    """A file that starts again whenever it ends. Opening and reading it raise ValueError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with decoding(path):
            import soundfile

            self._file = file = soundfile.SoundFile(io.BytesIO(read_bytes(path, MAX_BYTES)))
        self.rate: int = file.samplerate
        self.length: int = file.frames
        if file.channels > 2 or not _LEAST_RATE <= self.rate <= _MOST_RATE:
            limits = f"from {_LEAST_RATE // 1000} to {_MOST_RATE // 1000} kHz"
            raise ValueError(f"{path.name} must be mono or stereo, and {limits}.")
        if not _LEAST_SECONDS <= self.length / self.rate <= _MOST_SECONDS:
            raise ValueError(f"{path.name} must last from {_LEAST_SECONDS} second to {_MOST_SECONDS // 60} minutes.")
        self._ahead = self._decode(2)

    def read(self, count: int) -> "Frames":
        import numpy as np

        # Two frames are kept in hand, so that the way in which the file ends is known at its join.
        while (wanted := count + 2 - len(self._ahead)) > 0:
            more = self._decode(wanted)
            self._ahead = np.concatenate((self._ahead, more if len(more) else self._start_again()))
        frames, self._ahead = self._ahead[:count], self._ahead[count:]
        return frames

    def _start_again(self) -> "Frames":
        """The first frames, bent to go on from the last: a lossy codec or a rough cut leaves a step there."""
        import numpy as np

        with decoding(self._path):
            self._file.seek(0)
        start = self._decode(count := round(_JOIN_SECONDS * self.rate))
        if len(start) < count or len(self._ahead) < 2:
            raise ValueError(f"{self._path.name} is damaged, or is not a sound file.")
        before, last = self._ahead[-2:]
        step = last + (last - before + start[1] - start[0]) / 2 - start[0]
        start += step * np.cos(np.linspace(0, np.pi / 2, count))[:, None] ** 2
        return start

    def _decode(self, count: int) -> "Frames":
        import numpy as np

        with decoding(self._path):
            frames = self._file.read(count, dtype="float32", always_2d=True)
        stereo: Frames = np.nan_to_num(frames).clip(-1, 1)[:, (0, -1)]
        return stereo


def open_together(paths: Sequence[Path]) -> dict[Path, Loop]:
    """Raises ValueError."""
    loops = {path: Loop(path) for path in dict.fromkeys(paths)}
    for path, loop in loops.items():
        if loop.rate != (rate := loops[paths[0]].rate):
            raise ValueError(f"{path.name} must have the sample rate of {paths[0].name}, which is {rate} Hz.")
    return loops


def music_faults(files: Mapping[MusicName, Path], decode: bool) -> Iterator[tuple[MusicName, str]]:
    """Without `decode` it only sees that the files can be read, as decoding would hold up the first frame."""
    first: list[Path] = []
    for name in (name for name in (*MENU, *GAME) if name in files):
        path = files[name]
        try:
            with decoding(path):
                read_bytes(path, MAX_BYTES)
            if decode:
                loop = open_together([*first, path])[path]
                for _ in range(loop.length // loop.rate + 1):
                    loop.read(loop.rate)
        except ValueError as error:
            yield name, str(error)
        else:
            first = first or ([path] if name in GAME else [])
