"""Letters, drawn once each into a texture."""

from typing import NamedTuple

import arcade

from game.window.paint.typeface import Face, picture_of

_ATLAS_SIDE = 2048


class Glyph(NamedTuple):
    left: int
    top: int
    """From the baseline, so mostly negative."""
    width: int
    height: int
    atlas_x: int
    atlas_y: int


class GlyphAtlas:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.texture = context.texture((_ATLAS_SIDE, _ATLAS_SIDE), components=1)
        self.reset()

    def reset(self) -> None:
        """Forgets every glyph, which makes quads that point at them stale."""
        self._glyphs: dict[tuple[str, Face, int], Glyph] = {}
        self._x = self._y = self._shelf_height = 0
        self.full = False

    def glyph(self, letter: str, face: Face, phase: int) -> Glyph:
        key = (letter, face, phase)
        if key not in self._glyphs:
            self._glyphs[key] = self._add(letter, face, phase)
        return self._glyphs[key]

    def _add(self, letter: str, face: Face, phase: int) -> Glyph:
        image, left, top = picture_of(letter, face, phase)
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
