"""Letters, drawn by Pillow once each into a texture. The font comes with arcade, so no system font is needed."""

from functools import lru_cache
from typing import NamedTuple

import arcade
from PIL import Image, ImageDraw, ImageFont

_FONT = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
_ATLAS_SIDE = 2048
_LARGEST_FONT = 512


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
    return font.getlength(pair[0]) if pair.isdigit() else font.getlength(pair) - font.getlength(pair[1:])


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
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        width, height = right - left, bottom - top
        if self._x + width > _ATLAS_SIDE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        self.full |= self._y + height > _ATLAS_SIDE
        if self.full or not width or not height:
            return Glyph(0, 0, 0, 0, 0, 0)
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), letter, fill=255, font=font, anchor="ls")
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        glyph = Glyph(left, top, width, height, self._x, self._y)
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return glyph
