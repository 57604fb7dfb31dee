"""The letters' shapes and widths. What a typeface lacks comes from a plainer one, and then from the system's."""

from collections.abc import Iterator
from functools import cache, lru_cache
from string import digits
from typing import NamedTuple

import arcade
from fontpkg_chakra_petch import ROOT
from PIL import Image, ImageDraw, ImageFont

from game.profile.theme import TypefaceName

_PLAIN = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"
_LARGEST = 512
# Pillow looks for each name among the system's fonts: those of Linux, of Windows, and of macOS.
_SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "DroidSansFallbackFull.ttf"),
    *("wqy-microhei.ttc", "NotoSansDevanagari-Regular.ttf", "FreeSans.ttf", "unifont.otf"),
    *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "seguisym.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
)
# Below this size in pixels, hinting bends letters out of shape and joins them. They are drawn large and reduced.
_LEAST_HINTED, _ENLARGED = 11, 6
_FULLER = [round(255 * (level / 255) ** 0.75) for level in range(256)]  # a stroke thinner than a pixel would fade
_NO_LETTER = "\U0010ffff"
# A font's arrows are hairlines at the size of a key cap, so we draw our own: this one, turned by these degrees.
_ARROWS = {"→": 0, "↑": 90, "←": 180, "↓": 270}
_ARROW = ((0, 40), (48, 40), (48, 10), (100, 50), (48, 90), (48, 60), (0, 60))
_ARROW_SIDE, _ARROW_MIDDLE = 0.84, 0.345  # in font sizes; the second above the baseline


class Face(NamedTuple):
    name: TypefaceName
    size: float
    """In pixels."""
    bold: bool

    @classmethod
    def near(cls, name: TypefaceName, size: float, bold: bool) -> "Face":
        """Of a size that can be drawn."""
        whole = round(size)
        return cls(name, whole if whole >= _LEAST_HINTED else round(size * _ENLARGED) / _ENLARGED, bold)

    @property
    def is_reduced(self) -> bool:
        return self.size < _LEAST_HINTED

    @property
    def phases(self) -> int:
        """At how many places within a pixel a letter can start."""
        return 3 if self.is_reduced else 1


@lru_cache(maxsize=8192)
def advance(pair: str, face: Face) -> float:
    """From a letter to the one after it, if any. Digits are all as wide, so that a running clock holds still."""
    if pair[0] in _ARROWS:
        return round(face.size * _ARROW_SIDE)
    return _advance(pair, _enlarged(face)) / _ENLARGED if face.is_reduced else _advance(pair, face)


def _advance(pair: str, face: Face) -> float:
    letter, font = pair[0], _font_for(pair[0], face)
    if letter == " ":  # hinting narrows a small space until words run together
        return face.size * 0.3
    if letter in digits:
        return font.getlength("2468") / 4
    is_kerned = pair[-1].isalpha() and font is _font_for(pair[-1], face)
    return font.getlength(pair) - font.getlength(pair[1:]) if is_kerned else font.getlength(letter)


def picture_of(letter: str, face: Face, phase: int = 0) -> tuple[Image.Image, int, int]:
    """With its left and its top, from the pen on the baseline. `phase` is one of `face.phases`."""
    if letter in _ARROWS:
        return _arrow(letter, face.size)
    if not face.is_reduced:
        return _picture(letter, face)
    large, left, top = _picture(letter, _enlarged(face))
    if not all(large.size):
        return large, 0, 0
    (left, x), (top, y) = divmod(left + phase * _ENLARGED // face.phases, _ENLARGED), divmod(top, _ENLARGED)
    whole_pixels = large.crop((-x, -y, _rounded_up(large.width + x) - x, _rounded_up(large.height + y) - y))
    return whole_pixels.reduce(_ENLARGED).point(_FULLER), left, top


def _enlarged(face: Face) -> Face:
    return face._replace(size=round(face.size * _ENLARGED))


def _rounded_up(length: int) -> int:
    return length + -length % _ENLARGED


def _picture(letter: str, face: Face) -> tuple[Image.Image, int, int]:
    font = _font_for(letter, face)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, fill=255, font=font, anchor="ls")
    spare = _advance(letter, face) - font.getlength(letter) if letter in digits else 0
    return image, left + round(spare / 2), top


def _font_for(letter: str, face: Face) -> ImageFont.FreeTypeFont:
    return _font(_file_with(letter, face.name, face.bold), round(face.size))


@lru_cache(maxsize=128)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(1, min(size, _LARGEST)), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _file_with(letter: str, name: TypefaceName, bold: bool) -> str:
    first = next(_files(name, bold))
    return first if letter.isascii() else next((path for path in _files(name, bold) if _has(path, letter)), first)


def _files(name: TypefaceName, bold: bool) -> Iterator[str]:
    if name == "blocky":
        yield str(ROOT / "files" / f"ChakraPetch-{'Bold' if bold else 'Medium'}.ttf")
    yield str(arcade.resources.resolve(_PLAIN.format("Bold" if bold else "Regular")))
    yield from filter(None, map(_installed, _SYSTEM_FONTS))


@cache
def _installed(name: str) -> str | None:
    try:
        return str(ImageFont.truetype(name).path)
    except OSError:
        return None


def _has(path: str, letter: str) -> bool:
    font = _font(path, 24)
    return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


def _arrow(letter: str, size: float) -> tuple[Image.Image, int, int]:
    image, side = Image.new("L", (404, 404)), max(1, round(size * _ARROW_SIDE))
    ImageDraw.Draw(image).polygon([(4 * x + 2, 4 * y + 2) for x, y in _ARROW], fill=255)
    small = image.rotate(_ARROWS[letter]).resize((side, side), Image.Resampling.BOX)
    return small, 0, -round(size * _ARROW_MIDDLE + side / 2)
