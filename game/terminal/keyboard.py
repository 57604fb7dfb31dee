"""Turns what a terminal sends into events.

blessed's `inkey` waits after an Esc, and names no physical keys, so it is not used.
"""

import re
import sys
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from game.terminal.key_codes import AFTER_ESC_O, BEFORE_TILDE, BY_FINAL_LETTER, name_of_code


class Stroke(Enum):
    TAP = auto()  # no release will follow
    PRESS = auto()
    REPEAT = auto()
    RELEASE = auto()


class Key(NamedTuple):
    name: str
    stroke: Stroke


class Background(NamedTuple):
    light: bool


class Paste(NamedTuple):
    text: str


class Report(Enum):
    INTERRUPT = auto()
    SUSPEND = auto()
    REDRAW = auto()
    FOCUS_GAINED = auto()
    FOCUS_LOST = auto()
    KITTY_KNOWN = auto()


Input = Key | Background | Paste | Report

_SEQUENCE = re.compile(
    r"\x1b(?:\[\[(?P<console>[A-E])"
    r"|\[(?!\[)(?P<numbers>[0-?]{0,64})[ -/]*(?P<final>[@-~])"
    r"|O(?P<letter>[A-Z])"
    r"|(?P<answer>(?:\]\d|P[\d>!])[^\x07\x1b]*)(?:\x07|\x1b\\))"
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[ -?]{0,64}|[O\]P]|(?:\]\d|P[\d>!])[^\x07\x1b]{0,256}\x1b?)?\Z")
_BACKGROUND = re.compile(r"\]11;rgba?:([\da-f]{2})\w*/([\da-f]{2})\w*/([\da-f]{2})", re.IGNORECASE)
_WITH_CTRL = {"C": Report.INTERRUPT, "Backslash": Report.INTERRUPT, "Z": Report.SUSPEND}
_CONTROL_CHARACTERS = {"\x03": Report.INTERRUPT, "\x0c": Report.REDRAW, "\x1a": Report.SUSPEND}
_FOCUS = {"I": Report.FOCUS_GAINED, "O": Report.FOCUS_LOST}
_STROKES = {2: Stroke.REPEAT, 3: Stroke.RELEASE}
_CTRL_BIT, _RELEASES_FLAG = 4, 2
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_LONGEST_PASTE = 1_000_000  # more than anything takes, so that what is cut is refused
_PASTE_SECONDS = 2
_ESC_SECONDS, _SEQUENCE_SECONDS = 0.04, 0.5


class Keyboard:
    def __init__(self, plays_with_ctrl: Callable[[str], bool] = lambda _: False) -> None:
        self._plays_with_ctrl = plays_with_ctrl
        self.reports_releases = False
        self.typing = False
        """While it is set, a key that types a character comes as a `Paste` of it."""
        self._unfinished = ""
        self._waited = 0.0
        self._pasted: str | None = None
        """So far, while a paste is coming in."""

    def feed(self, text: str, seconds: float = 0) -> list[Input]:
        """Call it every frame, with what came in and the time that passed. Only time tells Esc from a sequence."""
        self._waited = 0 if text else self._waited + seconds
        text, self._unfinished = self._unfinished + text, ""
        inputs: list[Input | None] = []
        at = 0
        while at < len(text) or self._pasted is not None:
            if self._pasted is not None:
                inside, end, text = text[at:].partition(_PASTE_ENDS)
                if not end and self._waited < _PASTE_SECONDS:
                    # Its last characters may be the beginning of the end.
                    inside, self._unfinished = inside[: -len(_PASTE_ENDS)], inside[-len(_PASTE_ENDS) :]
                    self._pasted = (self._pasted + inside)[:_LONGEST_PASTE]
                    break
                inputs.append(Paste(self._pasted + inside))
                self._pasted, at = None, 0
                continue
            if text.startswith(_PASTE_BEGINS, at):
                self._pasted, at = "", at + len(_PASTE_BEGINS)
                continue
            if sequence := _SEQUENCE.match(text, at):
                inputs.append(self._read_sequence(sequence))
                at = sequence.end()
                continue
            if _UNFINISHED.match(text, at):
                may_be_keys = len(text) - at <= 2 and not self.reports_releases
                if self._waited < (_ESC_SECONDS if text[at:] == "\x1b" and may_be_keys else _SEQUENCE_SECONDS):
                    self._unfinished = text[at:]
                    break
                if len(text) - at > 2:
                    break
            code = ord(text[at])
            inputs.append(self._typed(code) or _CONTROL_CHARACTERS.get(text[at]) or _tap(name_of_code(code)))
            at += 1
        return [each for each in inputs if each is not None]

    def _typed(self, code: int) -> Paste | None:
        return Paste(chr(code)) if self.typing and code <= sys.maxunicode and chr(code).isprintable() else None

    def _read_sequence(self, sequence: re.Match[str]) -> Input | None:
        if sequence["console"]:
            return _tap(f"F{'ABCDE'.index(sequence['console']) + 1}")
        if sequence["letter"]:
            return _tap(AFTER_ESC_O.get(sequence["letter"]))
        if sequence["answer"]:
            color = _BACKGROUND.match(sequence["answer"])
            return Background(sum(int(part, 16) for part in color.groups()) > 3 * 127) if color else None
        numbers, final = sequence["numbers"], sequence["final"]
        if final == "u" and re.fullmatch(r"\?\d+", numbers):
            self.reports_releases = bool(int(numbers[1:]) & _RELEASES_FLAG)
            return Report.KITTY_KNOWN
        if not numbers and final in _FOCUS:
            return _FOCUS[final]
        return self._read_key(numbers, final) if re.fullmatch(r"[\d:;]*", numbers) else None

    def _read_key(self, numbers: str, final: str) -> Input | None:
        """From `code:shifted:base;modifiers:stroke`, of which any part may be missing."""
        first, second, *_ = [*numbers.split(";"), ""]
        code, shifted, base = _numbers(first, 3)
        modifiers, kind = _numbers(second, 2)
        if final == "u":
            name = name_of_code(base or code)
        else:
            name = BEFORE_TILDE.get(code) if final == "~" else BY_FINAL_LETTER.get(final)
        self.reports_releases |= kind in _STROKES
        stroke = _STROKES.get(kind, Stroke.PRESS if self.reports_releases else Stroke.TAP)
        if final == "u" and max(0, modifiers - 1) & _CTRL_BIT and kind not in _STROKES:
            # Ctrl+C goes by the letter on the key, wherever a Latin layout has put it.
            letter = name_of_code(code) if code < 128 else name
            if letter in _WITH_CTRL and not (name and self._plays_with_ctrl(name)):
                return _WITH_CTRL[letter]
        types = final == "u" and stroke is not Stroke.RELEASE and not max(0, modifiers - 1) & _CTRL_BIT
        return (self._typed(shifted or code) if types else None) or (Key(name, stroke) if name else None)


def _numbers(field: str, count: int) -> list[int]:
    return [int(part or 0) for part in [*field.split(":"), *[""] * count][:count]]


def _tap(name: str | None) -> Key | None:
    return Key(name, Stroke.TAP) if name else None
