"""Arranges and mixes the game's music, and writes it beside this file: `python -m assets.music.make_music`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from assets.music import instruments as band
from assets.music import score
from assets.music.instruments import RATE, Instrument, Wave
from assets.music.score import STEPS, Bar

_ACCENTS = {"X": 1.0, "x": 0.6, "-": 0.3}
_CEILING = 0.8
_ROOM_SECONDS = 2.4


class Loop:
    """A ring of sound: a note or an echo that runs past the end goes on at the start, so there is no join."""

    def __init__(self, tempo: int, piece: list[score.Section]) -> None:
        self.bars = list(score.bars_of(piece))
        self._step = RATE * 60 // (tempo * 4)
        self._dry = np.zeros((2, len(self.bars) * STEPS * self._step), np.float32)
        self._wet = np.zeros(self._dry.shape[1], np.float32)

    def __iter__(self) -> Iterator[tuple[int, Bar]]:
        """Each bar, with its first step."""
        return ((number * STEPS, bar) for number, bar in enumerate(self.bars))

    def play(
        self, instrument: Instrument, at: float, pitch: int, steps: float, gain: float, pan: float = 0, room: float = 0
    ) -> None:
        wave = gain * instrument(pitch, steps * self._step / RATE)
        start = round(at * self._step) % len(self._wet)
        before_end = len(self._wet) - start
        for first, part in ((start, wave[:before_end]), (0, wave[before_end:])):
            for track, share in zip((*self._dry, self._wet), ((1 - pan) ** 0.5, (1 + pan) ** 0.5, room), strict=True):
                track[first : first + len(part)] += share * part

    def echo(self, instrument: Instrument, at: float, pitch: int, steps: float, gain: float) -> None:
        """The note, and then twice more from either side."""
        for delay, share, pan in ((0, 1, 0), (3, 0.2, -0.8), (6, 0.09, 0.8)):
            self.play(instrument, at + delay, pitch, steps, gain * share, pan, 0.45)

    def beat(self, drum: Instrument, at: int, pattern: str, gain: float, pan: float = 0, steps: float = 0.7) -> None:
        for step, accent in _hits(pattern):
            self.play(drum, at + step, 0, steps, gain * accent, pan, 0 if drum is band.kick else 0.2)

    def mix(self) -> Wave:
        """Frames of left and right, in a room."""
        length, sent, sides = len(self._wet), np.fft.rfft(self._wet), []
        for seed, dry in enumerate(self._dry):
            room = band.noise(_ROOM_SECONDS, 250, 4200, 10 + seed)
            times = np.arange(len(room)) / RATE
            room *= np.exp(-7 * times / _ROOM_SECONDS) * np.minimum(1, times / 0.04)
            sides.append(dry + np.fft.irfft(sent * np.fft.rfft(0.4 * room / np.linalg.norm(room), length), length))
        # Rounds off the few peaks where the drums meet.
        return np.asarray(_CEILING * np.tanh(np.stack(sides, axis=1) / _CEILING))


def _hits(pattern: str) -> list[tuple[int, float]]:
    return [(step, _ACCENTS[mark]) for step, mark in enumerate(pattern) if mark in _ACCENTS]


def _chord(loop: Loop, instrument: Instrument, at: int, bar: Bar, steps: float, gain: float, roll: float = 0) -> None:
    for number, pitch in enumerate(bar.voices):
        loop.play(instrument, at + number * roll, pitch, steps, gain, (-0.6, 0.3, -0.3, 0.6)[number], 0.5)


def _menu(loop: Loop) -> None:
    for at, bar in loop:
        _chord(loop, band.pad, at, bar, STEPS, 0.030)
        _chord(loop, band.keys, at, bar, 9, 0.034, roll=0.16)
        for step, pitch, steps in bar.tune:
            loop.echo(band.bell, at + step, pitch, steps, 0.115)
        for step, above, steps in ((0, 0, 10), (10, 7, 4), (14, 0, 2)) if bar.drive else ((0, 0, 15),):
            loop.play(band.round_bass, at + step, bar.root + above, steps, 0.085)
        if bar.drive:
            _chord(loop, band.keys, at + 10, bar, 5, 0.020, roll=0.1)
            loop.beat(band.kick, at, "X.........x.....", 0.15)
            loop.beat(band.rim, at, "....x.......X..." if bar.place % 4 < 3 else "....x.......X..-", 0.09, -0.2)
            loop.beat(band.hat, at, "-.x.-.x.-.x.-.x-", 0.07, 0.3)
        if bar.drive == 2:
            for number, voice in enumerate((0, 2, 1, 3, 2, 0, 3, 1)):
                loop.play(band.pluck, at + 2 * number, bar.voices[voice] + 12, 2, 0.028, 0.6 * (-1) ** number, 0.7)


def _calm(loop: Loop) -> None:
    """The tune on a piano, over a half-time beat."""
    for at, bar in loop:
        _chord(loop, band.pad, at, bar, STEPS, 0.034)
        for step, pitch, steps in bar.tune:
            loop.echo(band.keys, at + step, pitch, steps, 0.095)
        line = ((0, 0, 5), (6, 0, 3), (10, 0, 3), (14, 7, 2)) if bar.drive else ((0, 0, 15),)
        for step, above, steps in line:
            loop.play(band.round_bass, at + step, bar.root + above, steps, 0.095)
        loop.beat(band.hat, at, "-.x.-.x.-.x.-.x.", 0.075, 0.3)
        if bar.drive:
            loop.beat(band.kick, at, "X.........x.....", 0.20)
            loop.beat(band.rim, at, "........X......." if bar.place % 2 == 0 else "........X.....x.", 0.11, -0.2)
        if bar.drive == 2:
            for step in (6, 12):
                _chord(loop, band.keys, at + step, bar, 3, 0.022, roll=0.05)


def _busy(loop: Loop) -> None:
    """Adds a backbeat, running chords and a lead."""
    for at, bar in loop:
        for step, pitch, steps in bar.tune:
            loop.echo(band.lead, at + step, pitch, steps, 0.045)
        figure = (0, 2, 3, 1, 2, 3, 1, 2) if bar.place < 4 else (3, 1, 2, 0, 2, 1, 3, 2)
        for number, voice in enumerate(figure):
            loop.play(band.pluck, at + 2 * number, bar.voices[voice], 1.6, 0.075, -0.55, 0.4)
        for step in (2, 6, 10, 14):
            loop.play(band.reed_bass, at + step, bar.root + 12, 1.6, 0.075)
        loop.beat(band.hat, at, "x.X-x.X-x.X-x.X-", 0.055, -0.3)
        loop.beat(band.kick, at, "......x.X......." if bar.drive else "X.........x.....", 0.22)
        if bar.drive:
            loop.beat(band.snare, at, "....X.......X..." if bar.place < 7 else "....X.....x.X.xx", 0.19)
        if bar.place == 0:
            loop.beat(band.cymbal, at, "X", 0.06, 0.4)


def _tense(loop: Loop) -> None:
    """Adds sixteenths everywhere, a kick on every beat, and the tune in octaves."""
    for at, bar in loop:
        for step, pitch, steps in bar.tune:
            loop.play(band.lead, at + step, pitch - 12, steps, 0.070, -0.25, 0.3)
        for step in range(STEPS):
            pitch = bar.voices[(3, 1, 2)[step % 3]] + 12
            loop.play(band.pluck, at + step, pitch, 0.9, 0.075 if step % 3 == 0 else 0.045, 0.55, 0.4)
            if step % 2:
                loop.play(band.reed_bass, at + step, bar.root + (12 if step % 8 == 7 else 0), 0.9, 0.13)
        for step in (0, 3, 6) if bar.place % 2 == 0 else (0, 3, 6, 10, 13):
            _chord(loop, band.pluck, at + step, bar, 1.5, 0.040)
        loop.beat(band.kick, at, "....X.......X..." if bar.drive else "....X...X...X...", 0.22)
        loop.beat(band.hat, at, "..X...X...X...X.", 0.085, 0.2, steps=2.6)
        loop.beat(band.hat, at, ".x.x.x.x.x.x.x.x", 0.09, -0.4)
        fills = {3: ".......-.....x.x", 7: ".-.-..x-xx.x.X.."}
        loop.beat(band.snare, at, fills.get(bar.place, ".......-.-.....-"), 0.17)
        if bar.place == 4:
            loop.beat(band.cymbal, at, "X", 0.06, -0.4)


def render() -> Iterator[tuple[str, Wave]]:
    """Each of the game's loops holds all of the one before, so that a fade between them only adds or takes away."""
    menu, game = Loop(score.MENU_TEMPO, score.MENU), Loop(score.GAME_TEMPO, score.GAME)
    for name, loop, arrange in (
        ("menu", menu, _menu),
        ("calm", game, _calm),
        ("busy", game, _busy),
        ("tense", game, _tense),
    ):
        arrange(loop)
        yield name, loop.mix()


def main() -> None:
    for name, frames in render():
        with soundfile.SoundFile(Path(__file__).with_name(f"{name}.ogg"), "w", RATE, 2, compression_level=0.8) as file:
            # libsndfile's encoder overflows the stack on a long write.
            for start in range(0, len(frames), RATE):
                file.write(frames[start : start + RATE])


if __name__ == "__main__":
    main()
