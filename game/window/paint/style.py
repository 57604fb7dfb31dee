"""The measures that every screen shares, in design units: pixels in a window 720 high."""

from functools import lru_cache
from typing import NamedTuple

Color = tuple[float, float, float, float]

PAGE_HEIGHT = 720
MARGIN = 28
GAP = 14
PAD = 16
RADIUS = 12
# The middles of a page's heading and of its row of keys.
HEADER, FOOTER = 50, 690


class Font(NamedTuple):
    size: float
    bold: bool = False
    tracking: float = 0


CAPTION = Font(12, True, 1.2)
SMALL = Font(13)
KEY_CAP = Font(12, True)
BODY = Font(16)
STRONG = Font(17, True)
VALUE = Font(22, True)
TITLE = Font(32, True)
HERO = Font(52, True)
GIANT = Font(120, True)


class Rect(NamedTuple):
    """y runs down."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center_x(self) -> float:
        return self.x + self.width / 2

    @property
    def center_y(self) -> float:
        return self.y + self.height / 2

    def inset(self, sides: float, ends: float | None = None) -> "Rect":
        ends = sides if ends is None else ends
        return Rect(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def centered(self, width: float, height: float) -> "Rect":
        return Rect(self.center_x - width / 2, self.center_y - height / 2, width, height)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


@lru_cache(maxsize=1024)
def rgba(code: str, alpha: float = 1) -> Color:
    """From "#rrggbb"."""
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255, alpha
