"""The characters that draw a board, with and without colour and Unicode."""

from typing import NamedTuple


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


_ASCII = Glyphs(False, "..''-|", " .", "[]", "[]", "::", "##", "#", "!", reversed_blocks=True)


def choose_glyphs(unicode: bool, color: bool) -> Glyphs:
    """Without colour, the characters alone tell the piece, its ghost, the stack and garbage apart."""
    if unicode:
        return Glyphs() if color else Glyphs(stack="▓▓", garbage="##")
    return _ASCII if color else _ASCII._replace(piece="@@", reversed_blocks=False)
