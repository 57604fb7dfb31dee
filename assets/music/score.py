"""The two pieces. Both lie in C major and A minor, so that the sound effects agree with them.

A tune is bars of `note:sixteenths`, where `-` is a rest. Each bar has one chord.
"""

from collections.abc import Iterator
from typing import NamedTuple

STEPS = 16
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "Bb": 10, "B": 11}
# The bass, and then voices that move little from chord to chord.
_CHORDS = {
    "Am7": "A1 G3 C4 E4 A4",
    "Am9": "A1 G3 B3 C4 E4",
    "Bbmaj7": "Bb1 F3 A3 D4 F4",
    "C": "C2 G3 C4 E4 G4",
    "Cmaj9": "C2 G3 B3 D4 E4",
    "Dm7": "D2 A3 C4 D4 F4",
    "Dm9": "D2 F3 A3 C4 E4",
    "Em7": "E2 G3 B3 D4 E4",
    "Esus": "E2 A3 B3 D4 E4",
    "Fmaj7": "F2 A3 C4 E4 A4",
    "Fmaj9": "F2 G3 A3 C4 E4",
    "G": "G2 G3 B3 D4 G4",
    "Gm7": "G2 F3 Bb3 D4 F4",
    "Gsus": "G2 G3 C4 D4 F4",
}


class Section(NamedTuple):
    chords: str
    tune: str
    drive: int
    """How full the rhythm section is, from 0 to 2."""


class Bar(NamedTuple):
    root: int
    voices: list[int]
    tune: list[tuple[int, int, int]]
    """Each note's step, pitch and length."""
    drive: int
    place: int
    """In its section of eight, from 0."""


def _pitch(name: str) -> int:
    return _SEMITONES[name[:-1]] + 12 * (int(name[-1]) + 1)


def bars_of(piece: list[Section]) -> Iterator[Bar]:
    for section in piece:
        for place, (chord, words) in enumerate(zip(section.chords.split(), section.tune.split("|"), strict=True)):
            step, tune = 0, []
            for name, length in (word.split(":") for word in words.split()):
                if name != "-":
                    tune.append((step, _pitch(name), int(length)))
                step += int(length)
            if step != STEPS:
                raise ValueError(f"{words.strip()} is not one bar long")
            root, *voices = map(_pitch, _CHORDS[chord].split())
            yield Bar(root, voices, tune, section.drive, place)


_VERSE = "Am7 Fmaj7 C G Am7 Fmaj7 Dm7 Em7"
_CLIMB = "Dm7 Em7 Fmaj7 G Dm7 Em7 Fmaj7 Gsus"
_CHORUS = "Fmaj7 G Em7 Am7 Dm7 G Cmaj9 Esus"

GAME_TEMPO = 126
GAME = [
    Section(  # the verse's opening figure, alone
        _VERSE,
        """-:2 A4:2 C5:2 E5:10 | -:16 | -:2 G4:2 C5:2 E5:10 | D5:8 -:8 |
        -:2 A4:2 C5:2 E5:3 G5:7 | E5:8 -:8 | -:2 A4:2 C5:2 D5:10 | B4:8 -:8""",
        1,
    ),
    Section(
        _VERSE,
        """-:2 A4:2 C5:2 E5:3 G5:3 E5:2 D5:2 | E5:3 C5:3 A4:6 -:2 G4:1 A4:1 |
        -:2 G4:2 C5:2 E5:3 G5:3 A5:2 G5:2 | D5:10 -:2 B4:2 D5:2 |
        E5:2 A4:2 C5:2 E5:3 G5:3 E5:2 G5:2 | A5:3 G5:3 E5:6 C5:2 D5:2 |
        F5:3 E5:3 D5:2 A4:4 C5:2 D5:2 | B4:6 G4:2 B4:4 -:4""",
        1,
    ),
    Section(  # one figure, a step higher in each bar
        _CLIMB,
        """F4:3 A4:3 D5:4 C5:2 A4:4 | G4:3 B4:3 E5:4 D5:2 B4:4 | A4:3 C5:3 F5:4 E5:2 C5:2 E5:2 | D5:12 -:4 |
        A4:3 D5:3 F5:4 E5:2 D5:4 | B4:3 E5:3 G5:4 E5:2 D5:4 |
        C5:3 F5:3 A5:4 G5:2 F5:2 A5:2 | G5:8 -:2 C5:2 D5:2 G5:2""",
        1,
    ),
    Section(
        _CHORUS,
        """A5:6 E5:4 G5:2 A5:2 C6:2 | B5:3 G5:3 D5:6 E5:2 D5:2 | G5:6 D5:4 E5:2 G5:2 B5:2 | A5:3 E5:3 C5:6 -:2 E5:2 |
        F5:6 C5:4 D5:2 F5:2 A5:2 | G5:3 D5:3 B4:4 D5:2 G5:4 | E5:6 D5:2 E5:2 G5:6 | E5:4 D5:2 B4:6 -:4""",
        2,
    ),
    Section(  # a breath, in another key
        "Bbmaj7 Am7 Bbmaj7 Am7 Gm7 Fmaj7 Dm9 Esus",
        """-:4 D5:4 A5:8 | G5:6 E5:10 | -:4 D5:4 F5:4 A5:4 | C6:6 G5:10 |
        -:4 Bb4:4 F5:8 | E5:6 C5:10 | -:2 A4:2 C5:2 E5:10 | -:2 B4:2 D5:2 E5:6 -:4""",
        0,
    ),
    Section(  # the verse, with its figure turned upside down
        _VERSE,
        """-:2 A5:2 G5:2 E5:3 C5:3 D5:2 E5:2 | C5:3 E5:3 A5:6 -:2 G5:1 A5:1 |
        -:2 G5:2 E5:2 C5:3 G4:3 A4:2 C5:2 | B4:3 D5:3 G5:6 -:2 D5:2 |
        E5:2 A5:2 G5:2 E5:3 C5:3 E5:2 G5:2 | A5:3 C6:3 A5:4 G5:2 E5:2 C5:2 |
        D5:3 F5:3 A5:2 F5:4 E5:2 D5:2 | E5:6 D5:2 B4:4 -:4""",
        1,
    ),
    Section(
        _CLIMB,
        """F4:2 A4:1 D5:3 F5:2 D5:2 C5:2 A4:4 | G4:2 B4:1 E5:3 G5:2 E5:2 D5:2 B4:4 |
        A4:2 C5:1 F5:3 A5:2 F5:2 E5:2 C5:2 E5:2 | D5:6 G5:6 -:4 |
        A5:3 F5:3 D5:4 E5:2 F5:4 | B5:3 G5:3 E5:4 D5:2 G5:4 |
        C6:3 A5:3 F5:4 G5:2 A5:2 C6:2 | D6:6 C6:2 -:2 D5:2 F5:2 G5:2""",
        2,
    ),
    Section(
        _CHORUS,
        """A5:6 E5:4 G5:2 A5:2 C6:2 | D6:3 B5:3 G5:6 A5:2 B5:2 | G5:6 D5:4 E5:2 G5:2 B5:2 | C6:3 A5:3 E5:6 -:2 G5:2 |
        A5:6 F5:4 E5:2 D5:2 C5:2 | B4:3 D5:3 G5:4 D5:2 B4:4 | D5:3 E5:9 G4:4 | B4:10 -:6""",
        2,
    ),
]

_PORCH = "Fmaj9 Em7 Dm9 Cmaj9 Fmaj9 Am9 Dm9 Gsus"

MENU_TEMPO = 84
MENU = [
    Section(
        _PORCH,
        """-:4 A4:2 C5:2 G5:8 | -:2 E5:2 D5:4 B4:8 | -:4 F4:2 A4:2 E5:8 | -:2 D5:2 B4:4 G4:8 |
        -:4 A4:2 C5:2 G5:4 A5:4 | E5:12 -:4 | -:2 F5:2 E5:2 C5:2 A4:4 C5:4 | D5:10 -:6""",
        0,
    ),
    Section(
        _PORCH,
        """-:2 G4:2 A4:2 C5:2 G5:6 A5:2 | G5:2 E5:2 D5:4 B4:6 -:2 | -:2 E4:2 F4:2 A4:2 E5:6 F5:2 |
        E5:2 D5:2 B4:4 G4:6 -:2 | -:2 A4:2 C5:2 G5:2 A5:4 C6:4 | B5:6 G5:2 E5:8 |
        -:2 A5:2 F5:2 E5:2 D5:4 A4:4 | C5:4 D5:8 -:4""",
        1,
    ),
    Section(
        "Am9 Em7 Bbmaj7 Fmaj9 Gm7 Am7 Bbmaj7 Gsus",
        """E5:6 B5:6 A5:4 | G5:6 D5:10 | D5:6 A5:6 F5:4 | G5:6 C5:10 |
        -:2 Bb4:2 D5:2 F5:6 D5:4 | -:2 C5:2 E5:2 G5:6 E5:4 | -:2 D5:2 F5:2 A5:6 C6:4 | G5:12 -:4""",
        2,
    ),
    Section(
        "Fmaj9 Em7 Dm9 Am9 Bbmaj7 Gsus Cmaj9 Cmaj9",
        """-:4 A4:2 C5:2 G5:8 | -:2 E5:2 D5:4 B4:8 | -:4 F4:2 A4:2 E5:4 A5:4 | G5:4 E5:12 |
        -:2 F5:2 D5:4 A4:8 | -:2 G4:2 C5:4 D5:8 | E5:16 | -:16""",
        1,
    ),
]
