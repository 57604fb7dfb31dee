"""Text as terminal cells: safe to print, measured, cut and wrapped."""

import unicodedata
from functools import lru_cache

from game.base.text import printable

_IN_ASCII = str.maketrans(
    {"←": "Left", "→": "Right", "↑": "Up", "↓": "Down", "…": "...", "–": "-", "−": "-", "×": "x", "·": "-"}
    | {"‹": "<", "›": ">", "▸": ">", "◂": "<", "●": "*", "○": "o", "━": "=", "─": "-"}
)
_LONGEST = 1500


@lru_cache(maxsize=1024)
def cells_of(text: str, unicode: bool) -> tuple[str, ...]:
    """One string a column. The second column of a wide character is empty."""
    text = printable(text, _LONGEST)
    if not unicode:
        text = text.replace("← →", "←/→").replace("↑ ↓", "↑/↓").translate(_IN_ASCII)
    text = unicodedata.normalize("NFC" if unicode else "NFD", text)
    cells: list[str] = []
    for mark in text:
        if unicodedata.category(mark) in ("Mn", "Me"):
            # A variation selector changes the width on some terminals only.
            if unicode and cells and not "\ufe00" <= mark <= "\ufe0f":
                cells[-1 if cells[-1] else -2] += mark
        elif not unicode:
            cells.append(mark if mark.isascii() else "?")
        else:
            cells += [mark, ""] if unicodedata.east_asian_width(mark) in "WF" else [mark]
    return tuple(cells)


def cut(cells: tuple[str, ...], room: int, unicode: bool) -> tuple[str, ...]:
    if len(cells) <= room:
        return cells
    ending = cells_of("…", unicode)[: max(0, room)]
    return (*cells[: _boundary(cells, max(0, room - len(ending)))], *ending)


@lru_cache(maxsize=64)
def wrap(text: str, room: int, unicode: bool) -> tuple[str, ...]:
    """Breaks at spaces, else after a hyphen, else anywhere."""
    lines, room = [], max(2, room)
    for block in text.split("\n"):
        cells = cells_of(block, unicode)
        while len(cells) > room:
            spaces = [at for at in range(1, room + 1) if cells[at] == " "]
            hyphens = [at for at in range(1, room + 1) if cells[at - 1] == "-"]
            end = (spaces or hyphens or [_boundary(cells, room)])[-1]
            lines.append("".join(cells[:end]))
            cells = cells[end + (cells[end] == " ") :]
        lines.append("".join(cells))
    return tuple(lines)


def _boundary(cells: tuple[str, ...], at: int) -> int:
    """`at`, or one less if that would halve a wide character."""
    return at if cells[at] else at - 1
