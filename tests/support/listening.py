"""Measures of sound. Frames are rows of left and right, from -1 to 1."""

import numpy as np
import soundfile

from game.base.folders import ASSETS

RATE = 44_100


def shipped(name):
    return soundfile.read(ASSETS / "music" / f"{name}.ogg", dtype="float32")[0]


def decibels(frames):
    return 10 * np.log10(np.mean(np.square(frames, dtype=float)) + 1e-20)


def step_at(frames, at):
    """The jump into a frame, against the largest in the 10 ms on either side. A click is well above 1."""
    steps = abs(np.diff(frames[at - 442 : at + 441], axis=0)).max(axis=1)
    return steps[441] / np.delete(steps, 441).max()


def treble_at(frames, at):
    """In dB, above 5 kHz, in the 3 ms around a frame. That is where a click shows."""
    window = np.blackman(128)[:, None]
    spectrum = np.fft.rfft(frames[at - 64 : at + 64] * window, axis=0) / window.sum()
    return decibels(abs(spectrum[np.fft.rfftfreq(128, 1 / RATE) > 5000]))


def lag_of(part, whole):
    """Where the part fits the whole best, taking the whole as a loop."""
    product = np.fft.rfft(whole[:, 0]) * np.fft.rfft(part[:, 0], len(whole)).conj()
    return int(np.fft.irfft(product, len(whole)).argmax())


def write_tone(path, hertz, seconds=1.0, rate=RATE, channels=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    wave = 0.5 * np.cos(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    soundfile.write(path, np.tile(wave[:, None], channels), rate)
    return path


def strength_of(frames, hertz):
    """The amplitude of one pitch."""
    window = np.hanning(len(frames))
    turns = np.exp(2j * np.pi * hertz * np.arange(len(frames)) / RATE)
    return 2 * abs(np.sum(frames[:, 0] * window * turns)) / window.sum()


def recording_config(output):
    """For ALSOFT_CONF: OpenAL Soft then writes what a device would play."""
    general = f"drivers=wave\nsample-type=float32\nchannels=stereo\nfrequency={RATE}"
    return f"[general]\n{general}\n[wave]\nfile={output}\n"


def recorded(output):
    """So far. The header has no length until the device closes."""
    raw = output.read_bytes().partition(b"data")[2][4:] if output.exists() else b""
    return np.frombuffer(raw[: len(raw) // 8 * 8], np.float32).reshape(-1, 2)
