"""What lies behind every screen: a glow in the level's hue, which reddens with danger, and shapes that drift up."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.engine.view import FullView
from game.profile.theme import LEAST_CONTRAST, TEXT_COLORS, Colors, contrast, luminance
from game.ui.staging import peril, tension
from game.window.paint.canvas import Canvas

_SECONDS_TO_CHANGE = 0.8  # slow enough never to be a flash
_LEAST_CONTRAST = LEAST_CONTRAST + 0.15
_LEAST_TRAVEL = 0.0004  # under half a pixel, so most frames can reuse the last one's
_SHAPES = (
    ((0, 0), (1, 0), (2, 0), (1, 1)),
    ((0, 0), (0, 1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (0, 1), (1, 1)),
    ((0, 0), (1, 0), (1, 1), (2, 1)),
    ((0, 0), (0, 1), (0, 2), (0, 3)),
)
_COUNTS = {"blocks": 14, "sparks": 36, "glow": 0}


class _Drifter(NamedTuple):
    across: float
    start: float
    """Both in shares of the window."""
    nearness: float
    """From 0 to 1. A near one is larger and faster."""


class Backdrop:
    def __init__(self) -> None:
        self._travelled = self._peril = self._since_change = 0.0
        self._step = self._last_step = 0

    def advance(self, seconds: float, followed: Sequence[FullView]) -> None:
        step = max(map(_step_of, followed), default=0)
        self._since_change += seconds
        if step != self._step and self._since_change >= _SECONDS_TO_CHANGE:
            self._last_step, self._step, self._since_change = self._step, step, 0
        most = seconds / _SECONDS_TO_CHANGE
        self._peril += max(-most, min(most, max(map(peril, followed), default=0) - self._peril))
        self._travelled += seconds * (0.012 + 0.05 * max(map(tension, followed), default=0))

    def paint(self, canvas: Canvas) -> None:
        if strength := canvas.theme.backdrop.strength * canvas.effects:
            changed = min(1, self._since_change / _SECONDS_TO_CHANGE)
            travelled = 0 if canvas.still else self._travelled // _LEAST_TRAVEL * _LEAST_TRAVEL
            state = (self._last_step, self._step, changed, self._peril, travelled)
            canvas.cached("backdrop", state, lambda: _paint(canvas, self._color(canvas, changed), strength, travelled))

    def _color(self, canvas: Canvas, changed: float) -> str:
        names = canvas.theme.backdrop.hues
        hues = [canvas.hue(names[step % len(names)]) for step in (self._last_step, self._step)]
        before, now, red = (_readable(canvas.colors, hue) for hue in (*hues, canvas.colors.danger))
        return _mixed(_mixed(before, now, changed), red, self._peril)


def _paint(canvas: Canvas, color: str, strength: float, travelled: float) -> None:
    style, window = canvas.theme.backdrop.style, canvas.window
    canvas.fade(window._replace(y=window.center_y - 120, height=window.height / 2 + 120), color, 0, 0.8 * strength)
    for number, (across, start, nearness) in enumerate(_drifters(_COUNTS[style])):
        height = (start + travelled * (0.5 + nearness)) % 1
        x, y = window.x + across * window.width, window.bottom + 10 - height * (window.height + 200)
        if style == "sparks":
            sway = 14 * math.sin(9 * height + number)
            canvas.drifting([(x + sway, y)], 3 + 6 * nearness, color, strength * (1 - height), 0.5)
        else:
            size = 16 + 26 * nearness
            corners = [(x + column * size, y + row * size) for column, row in _SHAPES[number % len(_SHAPES)]]
            canvas.drifting(corners, size - 3, color, strength * (0.25 + 0.3 * nearness))


def _step_of(view: FullView) -> int:
    levels = view.book.rules.levels
    return max(0, view.level - levels.first) // (levels.section or 1)


@lru_cache(maxsize=4)
def _drifters(count: int) -> list[_Drifter]:
    chance = random.Random(7)
    return [_Drifter((lane + chance.random() / 2) / count, lane * 0.618 % 1, chance.random()) for lane in range(count)]


@lru_cache(maxsize=64)
def _readable(colors: Colors, hue: str) -> str:
    """The hue, as deep or as pale as it must be for any text to be read on it."""
    extreme = "#ffffff" if luminance(colors.background) > luminance(colors.text) else "#000000"
    shades = (_mixed(hue, extreme, step / 40) for step in range(41))
    texts = [getattr(colors, name) for name in TEXT_COLORS]
    usable = (shade for shade in shades if all(contrast(text, shade) >= _LEAST_CONTRAST for text in texts))
    return next(usable, colors.background)


def _mixed(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * min(1, share)) for first, second in pairs).hex()
