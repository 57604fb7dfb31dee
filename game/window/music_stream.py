"""One piece of music on its way to the device: decoded on a thread, a little ahead, and played without end."""

import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from pyglet.media import Player, StreamingSource
from pyglet.media.codecs import AudioData, AudioFormat

from game.profile.music_files import Loop, open_together

_BLOCKS_A_SECOND = 10
_FADE_BLOCKS = 15
# pyglet takes 0.9 seconds to start with, and then a third of that at a time.
_BLOCKS_TO_START, _BLOCKS_AHEAD = 14, 6


class Mixer:
    """Plays loops in step, and fades to the one that `level` names."""

    def __init__(self, loops: dict[Path, Loop], paths: Sequence[Path]) -> None:
        self._loops, self._paths = loops, paths
        self.rate = loops[paths[0]].rate
        self._blend: float | None = None

    def block(self, level: int) -> bytes:
        """A tenth of a second, in 16-bit stereo."""
        import numpy as np

        count = self.rate // _BLOCKS_A_SECOND
        before = level if self._blend is None else self._blend
        self._blend = min(max(level, before - 1 / _FADE_BLOCKS), before + 1 / _FADE_BLOCKS)
        blend = np.linspace(before, self._blend, count, endpoint=False)[:, None]
        # Those that are not heard are read too: seeking in a compressed file is not exact.
        frames = {path: loop.read(count) for path, loop in self._loops.items()}
        mixed = np.zeros((count, 2))
        for at, path in enumerate(self._paths):
            if min(abs(before - at), abs(self._blend - at)) < 1:
                mixed += frames[path] * np.maximum(0, 1 - abs(blend - at))
        return bytes((mixed.clip(-1, 1) * 32767).round().astype(np.int16))


class _Feed(StreamingSource):
    """It never waits: pyglet asks while it holds a lock that every sound effect needs."""

    def __init__(self, rate: int) -> None:
        self.audio_format = AudioFormat(2, 16, rate)  # type: ignore[assignment]
        self.blocks: deque[bytes] = deque()
        self.taken = threading.Event()

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        data = b""
        while self.blocks and len(data) < num_bytes:
            data += self.blocks.popleft()
        if rest := data[num_bytes:]:
            self.blocks.appendleft(rest)
        self.taken.set()
        return AudioData(data[:num_bytes].ljust(num_bytes, b"\0"), num_bytes)


class _SteadyPlayer(Player):
    """pyglet cuts or pads the sound, with a click, whenever the device's clock drifts from the system's."""

    def _create_audio_player(self) -> None:
        super()._create_audio_player()
        if self._audio_player:
            self._audio_player.get_audio_time_diff = lambda _: (0, False)


class Stream:
    def __init__(self, paths: Sequence[Path], level: int) -> None:
        self.level = level
        self.problem = ""
        """Why its files cannot be played, once that is known."""
        self.volume = 0.0
        self._feed: _Feed | None = None
        self._player: Player | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._decode, args=(paths,), name="music", daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        return self._feed is not None

    def set_volume(self, volume: float) -> None:
        """Once it is ready. At 0 it stops, and keeps its place. Each audio driver raises errors of its own."""
        assert self._feed
        if not self._player:
            self._player = _SteadyPlayer()
            self._player.queue(self._feed)
        self._player.volume = self.volume = volume
        if bool(volume) != self._player.playing:
            self._player.play() if volume else self._player.pause()

    def close(self, wait: bool = False) -> None:
        self._closed = True
        if self._feed:
            self._feed.taken.set()
        if self._player:
            self._player.delete()
        if wait:  # Python may crash if it ends while the thread is within a library
            self._thread.join(2)

    def _decode(self, paths: Sequence[Path]) -> None:
        try:
            mixer = Mixer(open_together(paths), paths)
            feed = _Feed(mixer.rate)
            feed.blocks.extend(mixer.block(self.level) for _ in range(_BLOCKS_TO_START))
            self._feed = feed
            while not self._closed:
                if len(feed.blocks) < _BLOCKS_AHEAD:
                    feed.blocks.append(mixer.block(self.level))
                else:
                    feed.taken.wait()
                    feed.taken.clear()
        except ValueError as error:
            self.problem = str(error)
