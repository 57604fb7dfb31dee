"""Which music plays, and how loud. Whatever goes wrong with a file or the device, the game goes on."""

import contextlib
from pathlib import Path

from game.profile.music_files import GAME, MENU, Piece, files_of
from game.profile.profile import Profile
from game.window.music_stream import Stream

# The tensions at which the busy and the tense loop come in, and those under which they may leave.
_RISES_AT, _FALLS_AT = (0.28, 0.58), (0.2, 0.45)
_HOLD_SECONDS = 5
_DUCKED = 0.55
_FADE_SECONDS = 0.5
_WAIT_FRAMES = 12


class Mood:
    """It rises with the tension at once, and falls a step at a time, once the tension has stayed well down."""

    def __init__(self) -> None:
        self.level = 0
        self._eased_for = 0.0

    def follow(self, tension: float, seconds: float) -> None:
        self.level = max(self.level, sum(tension >= mark for mark in _RISES_AT))
        has_eased = self.level and tension < _FALLS_AT[self.level - 1]
        self._eased_for = self._eased_for + seconds if has_eased else 0
        if self._eased_for >= _HOLD_SECONDS:
            self.level, self._eased_for = self.level - 1, 0


class Music:
    def __init__(self, profile: Profile) -> None:
        self._profile, self._theme = profile, profile.theme
        self._files = self._theme_files()
        self._streams: dict[tuple[Path, ...], Stream] = {}
        self._mood = Mood()
        self._frames = 0
        self._failed = False

    def follow(self, seconds: float, tension: float | None, paused: bool) -> None:
        """Called once a frame. Outside a game there is no tension."""
        self._frames += 1
        if self._failed or self._frames <= _WAIT_FRAMES:  # the first frames come first
            return
        if self._theme is not self._profile.theme:
            self._theme = self._profile.theme
            self._files = self._theme_files()
        # Between games there is nothing to hold on for, and the next should start calm.
        self._mood.follow(tension or 0, _HOLD_SECONDS if paused or tension is None else seconds)
        loudness = 0 if self._profile.muted else self._profile.settings.sound.music / 100
        try:
            if tension is None:
                self._play(MENU, 0, loudness, seconds)
            else:
                self._play(GAME, self._mood.level, loudness * (_DUCKED if paused else 1), seconds)
        except Exception:  # each audio driver raises errors of its own
            self.close()

    def close(self) -> None:
        self._failed = True
        while self._streams:
            with contextlib.suppress(Exception):
                self._streams.popitem()[1].close(wait=True)

    def _theme_files(self) -> dict[Piece, tuple[Path, ...]]:
        return {piece: files_of(piece, self._theme.music) for piece in (MENU, GAME)}

    def _play(self, piece: Piece, level: int, loudness: float, seconds: float) -> None:
        wanted = self._files[piece]
        if loudness and wanted not in self._streams:
            self._streams[wanted] = Stream(wanted, level)
        for files, stream in list(self._streams.items()):
            if files == wanted:
                stream.level = level
                _fade(stream, loudness, seconds)
            else:
                _fade(stream, 0, seconds)
                if not stream.volume and files not in self._files.values():
                    self._streams.pop(files).close()
        if (playing := self._streams.get(wanted)) and playing.problem:
            self._fall_back(piece, playing.problem)

    def _fall_back(self, piece: Piece, problem: str) -> None:
        usual = files_of(piece, {})
        self._streams.pop(self._files[piece]).close()
        if self._files[piece] == usual:
            self._profile.notify(f"Playing no music: {problem}")
            self.close()
        else:
            self._profile.notify(f"Playing the usual music: {problem}")
            self._files[piece] = usual


def _fade(stream: Stream, loudness: float, seconds: float) -> None:
    # The ear hears the square as even steps.
    if stream.ready and stream.volume != loudness**2:
        now, step = stream.volume**0.5, seconds / _FADE_SECONDS
        stream.set_volume(min(max(loudness, now - step), now + step) ** 2)
