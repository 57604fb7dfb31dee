"""Letters, drawn by Pillow once each into a texture. The font comes with arcade, so no system font is needed."""

from functools import lru_cache
from typing import NamedTuple

import arcade
from PIL import Image, ImageDraw, ImageFont

_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
_ATLAS_SIDE = 2048
_LARGEST_FONT = 512
# The font's arrows are hairlines at the size of a key cap, so we draw our own: this one, turned by these degrees.
_ARROWS = {"→": 0, "↑": 90, "←": 180, "↓": 270}
_ARROW = ((0, 40), (48, 40), (48, 10), (100, 50), (48, 90), (48, 60), (0, 60))
_ARROW_SIDE, _ARROW_MIDDLE = 0.84, 0.345  # in font sizes; the second above the baseline


class Glyph(NamedTuple):
    left: int
    top: int
    """From the baseline, so mostly negative."""
    width: int
    height: int
    atlas_x: int
    atlas_y: int


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = arcade.resources.resolve(_FONT.format("Bold" if bold else "Regular"))
    return ImageFont.truetype(path, max(1, min(size, _LARGEST_FONT)), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def advance(pair: str, size: int, bold: bool) -> float:
    """From a letter to the one after it, if any. Digits are not kerned, so that a running clock holds still."""
    font = _font(size, bold)
    if pair[0] in _ARROWS:
        return round(size * _ARROW_SIDE)
    if pair[0] == " ":  # hinting narrows a small space until words run together
        return size * 0.3
    return font.getlength(pair[0]) if pair.isdigit() or " " in pair else font.getlength(pair) - font.getlength(pair[1:])


class GlyphAtlas:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.texture = context.texture((_ATLAS_SIDE, _ATLAS_SIDE), components=1)
        self.reset()

    def reset(self) -> None:
        """Forgets every glyph, which makes quads that point at them stale."""
        self._glyphs: dict[tuple[str, int, bool], Glyph] = {}
        self._x = self._y = self._shelf_height = 0
        self.full = False

    def glyph(self, letter: str, size: int, bold: bool) -> Glyph:
        key = (letter, size, bold)
        if key not in self._glyphs:
            self._glyphs[key] = self._add(letter, _font(size, bold))
        return self._glyphs[key]

    def _add(self, letter: str, font: ImageFont.FreeTypeFont) -> Glyph:
        image, left, top = _arrow(letter, font.size) if letter in _ARROWS else _letter(letter, font)
        width, height = image.size
        if self._x + width > _ATLAS_SIDE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        self.full |= self._y + height > _ATLAS_SIDE
        if self.full or not width or not height:
            return Glyph(0, 0, 0, 0, 0, 0)
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        glyph = Glyph(left, top, width, height, self._x, self._y)
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return glyph


def _letter(letter: str, font: ImageFont.FreeTypeFont) -> tuple[Image.Image, int, int]:
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, fill=255, font=font, anchor="ls")
    return image, left, top


def _arrow(letter: str, size: float) -> tuple[Image.Image, int, int]:
    image, side = Image.new("L", (404, 404)), max(1, round(size * _ARROW_SIDE))
    ImageDraw.Draw(image).polygon([(4 * x + 2, 4 * y + 2) for x, y in _ARROW], fill=255)
    small = image.rotate(_ARROWS[letter]).resize((side, side), Image.Resampling.BOX)
    return small, 0, -round(size * _ARROW_MIDDLE + side / 2)
