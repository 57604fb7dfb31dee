"""A theme's colours, fitted to what a terminal can show and to its background."""

import colorsys
from typing import NamedTuple

from game.profile.theme import Theme

Rgb = tuple[int, int, int]

_ROLES = {"accent": 6, "good": 2, "danger": 1}
# With eight colours there is no orange, so that piece takes the colour of text.
_EIGHT = {"cyan": 6, "yellow": 3, "purple": 5, "green": 2, "red": 1, "blue": 4, "pink": 5, "lime": 2, "teal": 6}
_SIXTEEN = _EIGHT | {"cyan": 14, "yellow": 11, "orange": 3, "blue": 12, "pink": 13, "lime": 10, "gray": 8}
_HUE_ENDS = {15: "red", 40: "orange", 70: "yellow", 160: "green", 200: "cyan", 255: "blue", 335: "purple", 361: "red"}
# The least and most luminance, by whether the background is light. Where that is unknown, they suit either.
_TEXT_LUMINANCE = {False: (0.2, 1), True: (0, 0.17), None: (0.16, 0.27)}
_BLOCK_LUMINANCE = {False: (0.08, 1), True: (0, 0.5), None: (0.08, 0.62)}


class Palette(NamedTuple):
    theme: Theme
    colors: int
    """How many the terminal has; 0 under NO_COLOR."""
    light_background: bool | None = None

    def resolve(self, color: str) -> Rgb | int | None:
        """For a hue, "#rrggbb", or accent, good or danger: a colour, an ANSI number, or None for that of text."""
        if not color or self.colors < 8:
            return None
        if self.colors < 256:
            table = _SIXTEEN if self.colors >= 16 and not self.light_background else _EIGHT
            return _ROLES.get(color) or table.get(_nearest_hue(_rgb(color)) if color[0] == "#" else color)
        if color in _ROLES:
            return _within(_rgb(getattr(self.theme.colors, color)), *_TEXT_LUMINANCE[self.light_background])
        code = next((code for hue, code in self.theme.hues.items() if hue == color), color)
        return _within(_rgb(code), *_BLOCK_LUMINANCE[self.light_background])


def luminance(color: Rgb) -> float:
    shares = zip((0.2126, 0.7152, 0.0722), color, strict=True)
    return float(sum(share * (part / 255) ** 2.2 for share, part in shares))


def _rgb(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def _within(color: Rgb, least: float, most: float) -> Rgb:
    while luminance(color) > most:
        color = (color[0] * 31 // 32, color[1] * 31 // 32, color[2] * 31 // 32)
    while luminance(color) < least:
        color = (min(255, color[0] + 4), min(255, color[1] + 4), min(255, color[2] + 4))
    return color


def _nearest_hue(color: Rgb) -> str:
    angle, saturation, _ = colorsys.rgb_to_hsv(*(part / 255 for part in color))
    return "gray" if saturation < 0.2 else next(hue for end, hue in _HUE_ENDS.items() if angle * 360 < end)
