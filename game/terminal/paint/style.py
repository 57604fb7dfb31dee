"""The measures, styles and characters that every screen shares."""

from typing import NamedTuple

SMALLEST = (40, 22)
CELL = 2
"""The columns of one cell of a board, which make it about square."""


class Style(NamedTuple):
    color: str = ""
    """What `Palette.resolve` takes. Empty is the terminal's own colour of text."""
    bold: bool = False
    dim: bool = False
    reverse: bool = False


PLAIN = Style()
MUTED = Style(dim=True)
STRONG = Style(bold=True)
ACCENT = Style("accent", bold=True)
GOOD = Style("good", bold=True)
DANGER = Style("danger")
FOCUS = Style(bold=True, reverse=True)


class Rect(NamedTuple):
    """y runs down. `right` and `bottom` lie just outside."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def center_x(self) -> int:
        return self.x + self.width // 2

    @property
    def center_y(self) -> int:
        return self.y + self.height // 2

    def inset(self, sides: int, ends: int) -> "Rect":
        return Rect(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def centered(self, width: int, height: int) -> "Rect":
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def below(self, y: int) -> "Rect":
        """The part from row `y` down."""
        return Rect(self.x, y, self.width, max(0, self.bottom - y))


class Glyphs(NamedTuple):
    unicode: bool = True
    frame: str = "╭╮╰╯─│"
    empty: str = " ·"
    piece: str = "██"
    stack: str = "██"
    ghost: str = "░░"
    garbage: str = "▒▒"
    threat: str = "█"
    """A row of garbage that can rise."""
    warning: str = "▒"
    """A row of garbage that is still on its way."""
    reversed_blocks: bool = False
    """Whether pieces are drawn in reverse video, for want of a solid character."""
    mark: str = "()"
    """A cell that a hint, a target or a review points at."""
    halves: str = "·▄▀█"
    """On a small board: neither of two cells, the lower, the upper, and both."""


_ASCII = Glyphs(False, "..''-|", " .", "[]", "[]", "::", "##", "#", "!", reversed_blocks=True, halves='.o"8')


def choose_glyphs(unicode: bool, color: bool) -> Glyphs:
    """Without colour, the characters alone tell the piece, its ghost, the stack and garbage apart."""
    if unicode:
        return Glyphs() if color else Glyphs(stack="▓▓", garbage="##")
    return _ASCII if color else _ASCII._replace(piece="@@", reversed_blocks=False)
