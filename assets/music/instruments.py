"""The instruments. Each gives one note in mono, with nothing above the band, so that nothing aliases."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
_HIGHEST_PARTIAL = 11_000

Wave = NDArray[np.float64]
Instrument = Callable[[int, float], Wave]
"""From a MIDI note number, and the seconds for which it is held."""


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _shaped(wave: Wave, attack: float, release: float) -> Wave:
    """It starts and ends at nothing, so that no note clicks."""
    times = np.arange(len(wave)) / RATE
    edges = np.minimum(1, times / attack) * np.minimum(1, times[::-1] / release)
    return np.asarray(wave * np.sin(edges * np.pi / 2) ** 2)


def _partials(pitch: float, seconds: float, partials: Iterable[tuple[float, float, float]], vibrato: float = 0) -> Wave:
    """Each is a multiple of the pitch, a strength, and how fast it dies away."""
    times, hertz = _times(seconds), 440 * 2 ** ((pitch - 69) / 12)
    bend = vibrato * np.clip(times * 3 - 0.5, 0, 1) * np.sin(2 * np.pi * 5.3 * times)
    phase, wave = 2 * np.pi * hertz * (times + np.cumsum(bend) / RATE), np.zeros_like(times)
    for multiple, strength, decay in partials:
        if multiple * hertz < _HIGHEST_PARTIAL:
            wave += strength * np.sin(multiple * phase) * np.exp(-decay * times)
    return wave


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    # The legacy generator, whose numbers numpy promises never to change.
    white = np.random.RandomState(seed).standard_normal(round(seconds * RATE))
    hertz = np.fft.rfftfreq(len(white), 1 / RATE)
    band = (hertz / low) ** 2 / (1 + (hertz / low) ** 2) / (1 + (hertz / high) ** 6)
    wave = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return np.asarray(wave / wave.std())


def _thump(seconds: float, high: float, low: float, decay: float) -> Wave:
    times = _times(seconds)
    hertz = low + (high - low) * np.exp(-38 * times)
    return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-decay * times))


@cache
def pad(pitch: int, seconds: float) -> Wave:
    partials = [(n, n**-1.7, 0.06 * n) for n in range(1, 8)]
    voices = [
        share * _partials(pitch + by, seconds + 0.5, partials) for by, share in ((-0.08, 0.3), (0, 0.5), (0.06, 0.25))
    ]
    return _shaped(np.sum(voices, axis=0), 0.3, 0.6)


@cache
def keys(pitch: int, seconds: float) -> Wave:
    """An electric piano."""
    partials = [(1, 1, 1.3), (2, 0.4, 2.2), (3, 0.2, 3.2), (4, 0.15, 4.5), (5, 0.06, 7), (7, 0.04, 18)]
    return _shaped(_partials(pitch, seconds + 0.18, partials), 0.005, 0.2)


@cache
def bell(pitch: int, seconds: float) -> Wave:
    partials = [(1, 1, 1.9), (2, 0.24, 2.6), (3, 0.08, 4), (4, 0.26, 5.5), (6, 0.05, 9), (10, 0.03, 24)]
    return _shaped(_partials(pitch, seconds + 0.4, partials), 0.004, 0.45)


@cache
def pluck(pitch: int, seconds: float) -> Wave:
    partials = [(n, 1 / n, 5 + 3.0 * n) for n in range(1, 20)]
    return _shaped(_partials(pitch, seconds + 0.08, partials), 0.003, 0.08)


@cache
def lead(pitch: int, seconds: float) -> Wave:
    partials = [(n, (1 if n % 2 else 0.45) * n**-1.25, 0.35 + 0.22 * n) for n in range(1, 14)]
    return _shaped(_partials(pitch, seconds + 0.04, partials, vibrato=0.007), 0.012, 0.08)


@cache
def round_bass(pitch: int, seconds: float) -> Wave:
    """With overtones enough for a laptop's speakers."""
    partials = [(1, 1, 0.7), (2, 0.55, 1.3), (3, 0.26, 2.2), (4, 0.12, 3.5), (5, 0.05, 5)]
    return _shaped(_partials(pitch, seconds, partials), 0.008, 0.06)


@cache
def reed_bass(pitch: int, seconds: float) -> Wave:
    partials = [(n, 1 / n, 2 + 1.1 * n) for n in range(1, 28)]
    return _shaped(_partials(pitch, seconds, partials), 0.004, 0.03)


@cache
def kick(_pitch: int, _seconds: float) -> Wave:
    beater = 0.05 * noise(0.28, 900, 3500) * np.exp(-160 * _times(0.28))
    return _shaped(_thump(0.28, 170, 52, 13) + beater, 0.002, 0.08)


@cache
def snare(_pitch: int, _seconds: float) -> Wave:
    wires = 0.36 * noise(0.25, 900, 7000, 1) * np.exp(-21 * _times(0.25))
    return _shaped(0.6 * _thump(0.25, 260, 185, 30) + wires, 0.002, 0.06)


@cache
def rim(_pitch: int, _seconds: float) -> Wave:
    return _shaped(_partials(69, 0.09, [(1, 0.7, 60), (2.7, 0.5, 75), (4.1, 0.3, 100)]), 0.001, 0.03)


@cache
def hat(_pitch: int, seconds: float) -> Wave:
    """The longer it is held, the more open it is."""
    return _shaped(0.4 * noise(seconds, 6500, 11_000, 2) * np.exp(-6 / seconds * _times(seconds)), 0.002, 0.02)


@cache
def cymbal(_pitch: int, _seconds: float) -> Wave:
    return _shaped(0.4 * noise(1.8, 3500, 9500, 3) * np.exp(-2.6 * _times(1.8)), 0.006, 0.5)
