"""Writes the game's sounds beside this file: `python assets/sounds/make_sounds.py`."""

import math
import random
import struct
import wave
from pathlib import Path
from typing import NamedTuple

RATE = 44_100
ATTACK_SECONDS = 0.003


class Note(NamedTuple):
    pitch: float
    """A MIDI note number: 69 is the A at 440 Hz."""
    start: float
    seconds: float
    loudness: float
    slide: float = 0
    """Semitones by which it bends over its length."""
    breath: bool = False
    """Whether it is a rush of air around its pitch, and not a tone."""


def run(pitches: tuple[int, ...], step: float, seconds: float, loudness: float, start: float = 0) -> list[Note]:
    return [Note(pitch, start + number * step, seconds, loudness) for number, pitch in enumerate(pitches)]


# All in C major pentatonic, so that sounds that overlap agree.
SOUNDS = {
    "move": [Note(79, 0, 0.03, 0.10, -2)],
    "turn": [Note(81, 0, 0.06, 0.13, 3)],
    "hold": [Note(72, 0, 0.08, 0.15), Note(67, 0.04, 0.10, 0.15)],
    "lock": [Note(48, 0, 0.11, 0.42, -9), Note(67, 0, 0.025, 0.10, -5)],
    "clear": [*run((72, 76, 79), 0.04, 0.26, 0.17), Note(60, 0, 0.2, 0.14), Note(100, 0, 0.2, 0.05, 10, breath=True)],
    "big_clear": [
        *run((72, 76, 79, 84, 88), 0.04, 0.45, 0.15),
        *run((60, 67), 0.02, 0.55, 0.11),
        Note(48, 0, 0.45, 0.20),
        Note(96, 0.02, 0.6, 0.08, 19, breath=True),
    ],
    "drop": [Note(43, 0, 0.16, 0.46, -12), Note(55, 0, 0.07, 0.14, -7), Note(72, 0, 0.02, 0.08, -5)],
    "spin": [
        Note(76, 0, 0.09, 0.12, 5),
        *run((81, 84, 88, 93), 0.045, 0.42, 0.14),
        *run((45, 57, 64), 0.02, 0.45, 0.14),
        Note(84, 0, 0.35, 0.11, 36, breath=True),
    ],
    "perfect": [
        *run((72, 79, 84, 88, 91, 96), 0.055, 0.55, 0.13),
        *run((48, 60, 67), 0.02, 0.9, 0.14),
        *run((76, 84, 91), 0.01, 0.8, 0.08, start=0.36),
        Note(100, 0.02, 1.0, 0.07, 19, breath=True),
    ],
    "attack": [Note(98, 0.06, 0.35, 0.13, -30, breath=True), Note(67, 0.06, 0.28, 0.16, -24)],
    "danger": [Note(57, 0, 0.14, 0.20), Note(57, 0.17, 0.20, 0.20, -1)],
    "level": run((79, 84, 88, 91), 0.07, 0.30, 0.14, start=0.18),
    "game_over": [*run((69, 64, 60, 57), 0.15, 0.40, 0.20), Note(45, 0.45, 0.70, 0.25)],
    "win": [*run((67, 72, 76, 79), 0.10, 0.30, 0.16), *(Note(pitch, 0.42, 0.8, 0.13) for pitch in (72, 79, 84, 88))],
    "count": [Note(72, 0, 0.14, 0.20)],
    "go": [Note(84, 0, 0.30, 0.18), Note(79, 0, 0.30, 0.10)],
    "garbage": [Note(40, 0, 0.22, 0.36, 5), Note(52, 0, 0.12, 0.12, 5)],
    "menu": [Note(76, 0, 0.05, 0.11)],
}


def render(notes: list[Note]) -> bytes:
    """16-bit mono samples of a soft, struck tone for each note."""
    samples = [0.0] * (int(max(note.start + note.seconds for note in notes) * RATE) + 2)
    for note in notes:
        phase, length = 0.0, int(note.seconds * RATE)
        chance, low, band = random.Random(0), 0.0, 0.0
        for index in range(length):
            gone = index / length
            turn = math.tau * 440 * 2 ** ((note.pitch + note.slide * gone - 69) / 12) / RATE
            phase += turn
            envelope = min(1, index / RATE / ATTACK_SECONDS) * (1 - gone) ** 2.5
            tone = math.sin(phase) + (0.3 * math.sin(2 * phase) + 0.12 * math.sin(4 * phase)) * (1 - gone) ** 2
            if note.breath:  # noise through a band-pass filter
                low += turn * band
                band += turn * (chance.random() * 2 - 1 - low - 0.6 * band)
                tone = 1.5 * band / math.sqrt(turn)
            samples[int(note.start * RATE) + index] += note.loudness * envelope * tone
    return struct.pack(f"<{len(samples)}h", *(round(sample * 32767) for sample in samples))


def main() -> None:
    for name, notes in SOUNDS.items():
        with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(render(notes))


if __name__ == "__main__":
    main()
