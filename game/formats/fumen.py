"""Fumen, the text in which players share boards. It reads versions 110 and 115, and writes 115.

The data is base-64 digits, least significant first. A page is a field, as runs of its differences from the last one,
then a piece with its flags, then perhaps a comment.
"""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from components.piece import Cell

WIDTH, HEIGHT = 10, 23
MAX_LENGTH = 200_000
MARKS = ".ILOZTJS#"
"""What a cell can hold, by its number."""

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_HEIGHTS = {"115": HEIGHT, "110": 21}
_SAME = 8
# It ends at the rest of a link, or at the punctuation of the sentence or markup around it.
_FUMEN = re.compile(r"""[vmdVMD](\d{3})@([^&#<>()\[\],.;:!"'`\u2019\u201d]*)""")
_QUIZ = re.compile(
    r"\s*#Q\s*=\s*\[\s*(?:(P)\s*)?\]\s*\(\s*(?:(P)\s*)?\)(P*(?:\s+P+\b)*)".replace("P", "[ILOZTJS]"),
    re.IGNORECASE | re.ASCII,
)
_ENTRY_CELLS = {
    "I": ((-1, 0), (1, 0), (2, 0)), "L": ((-1, 0), (1, 0), (1, 1)), "O": ((1, 0), (0, 1), (1, 1)),
    "Z": ((1, 0), (0, 1), (-1, 1)), "T": ((-1, 0), (1, 0), (0, 1)), "J": ((-1, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 1), (1, 1)),
}  # fmt: skip
_QUARTERS = (2, 1, 0, 3)
"""Clockwise turns, by the number that a page stores."""
# By piece and turns: from the cell that a page stores to the one that the piece turns about.
_TO_CENTRE = {
    ("O", 3): (1, -1), ("O", 2): (1, 0), ("O", 0): (0, -1), ("I", 2): (1, 0), ("I", 3): (0, -1),
    ("S", 0): (0, -1), ("S", 1): (-1, 0), ("Z", 0): (0, -1), ("Z", 3): (1, 0),
}  # fmt: skip


class Page(NamedTuple):
    rows: tuple[str, ...]
    """Floor first, without the empty rows above, before the piece locks."""
    piece: str = ""
    cells: frozenset[Cell] = frozenset()
    comment: str = ""

    @property
    def quiz(self) -> tuple[str, str] | None:
        """The held piece and the queue, if the comment gives them."""
        found = _QUIZ.match(self.comment)
        if not found:
            return None
        held, first, rest = ("".join(part.upper().split()) for part in found.groups(""))
        return held, first + rest


def quiz_comment(held: str, queue: str) -> str:
    return f"#Q=[{held}]({queue[:1]}){queue[1:]}"


def decode(text: str) -> list[Page]:
    """From a string, or a link that holds one. Raises ValueError."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"this is longer than the limit of {MAX_LENGTH:,} characters.")
    found = _FUMEN.search(re.sub(r"\s", "", unquote(text)))
    if not found:
        raise ValueError("this is not a fumen, which starts with v115@.")
    if found[1] not in _HEIGHTS:
        raise ValueError(f"this fumen is of version {found[1]}; only 110 and 115 can be read.")
    data = found[2].replace("?", "")
    if stray := re.search(r"[^A-Za-z0-9+/]", data):
        raise ValueError(f"this fumen is broken: {stray[0]!r} cannot be part of one.")
    return list(_Reader(data, _HEIGHTS[found[1]]).pages())


def encode(pages: Sequence[Page]) -> str:
    """Raises ValueError for a board that fumen cannot hold. A piece that is not one of its seven is left out."""
    size, digits, comment = (HEIGHT + 1) * WIDTH, [], ""
    before = ["."] * size
    for number, page in enumerate(pages):
        if any(len(row) != WIDTH for row in page.rows) or len(page.rows) > HEIGHT:
            raise ValueError(f"a fumen can hold only a board that is {WIDTH} wide, with a stack up to {HEIGHT} high.")
        field = [*"".join(page.rows[::-1]).rjust(HEIGHT * WIDTH, "."), *"." * WIDTH]
        changes = (MARKS.index(new) - MARKS.index(old) + _SAME for new, old in zip(field, before, strict=True))
        digits += [_digits(change * size + len(list(run)) - 1, 2) for change, run in groupby(changes)]
        digits += [_digits(0, 1)] * (field == before)  # how many more pages leave the field alone
        piece = _piece_number(page)
        flags = 4 * (number == 0) + 8 * (page.comment != comment)  # the usual colours, and a comment
        digits.append(_digits(piece + 32 * size * flags, 3))
        if page.comment != comment:
            comment = page.comment
            digits += _comment_digits(comment)
        before = _after_lock(field, page if piece else Page(()), HEIGHT)
    return "v115@" + "".join(digits)


class _Reader:
    def __init__(self, data: str, height: int) -> None:
        self._data, self._height, self._size = data, height, (height + 1) * WIDTH
        self._at = self._fields_alike = 0

    def pages(self) -> Iterator[Page]:
        field, comment = ["."] * self._size, ""
        while self._at < len(self._data) or not self._at:
            field = self._next_field(field)
            flags, piece = divmod(self._take(3), 32 * self._size)
            if flags & 8:
                comment = self._comment()
            page = Page(_rows_of(field), *self._piece(piece), comment)
            yield page
            if not flags & 16:
                field = _after_lock(field, page, self._height, rise=bool(flags & 1), mirror=bool(flags & 2))
                comment = _quiz_after(page)

    def _take(self, count: int) -> int:
        digits, self._at = self._data[self._at : self._at + count], self._at + count
        if len(digits) < count:
            raise ValueError("this fumen is cut short.")
        return sum(_DIGITS.index(digit) << 6 * place for place, digit in enumerate(digits))

    def _next_field(self, before: list[str]) -> list[str]:
        if self._fields_alike:
            self._fields_alike -= 1
            return before
        changes: list[int] = []
        while len(changes) < self._size:
            change, length = divmod(self._take(2), self._size)
            changes += [change - _SAME] * (length + 1)
        if (change, length + 1) == (_SAME, self._size):
            self._fields_alike = self._take(1)
        # Some writers let the last run go past the end, and other readers ignore that.
        numbers = [MARKS.index(mark) + change for mark, change in zip(before, changes, strict=False)]
        if not 0 <= min(numbers) <= max(numbers) < len(MARKS):
            raise ValueError("this fumen is broken: its board makes no sense.")
        return [MARKS[number] for number in numbers]

    def _piece(self, number: int) -> tuple[str, frozenset[Cell]]:
        if not number % 8:
            return "", frozenset()
        name, (row, x) = MARKS[number % 8], divmod(number // 32, WIDTH)
        cells = _cells(name, _QUARTERS[number // 8 % 4], x, self._height - 1 - row)
        if not all(0 <= x < WIDTH and 0 <= y < self._height for x, y in cells):
            raise ValueError("this fumen is broken: a piece lies outside its board.")
        return name, cells

    def _comment(self) -> str:
        """Four letters in base 96 to five digits, escaped as by JavaScript's `escape`."""
        length = self._take(2)
        fours = [self._take(5) for _ in range(0, length, 4)]
        text = "".join(chr(32 + four // 96**place % 96) for four in fours for place in range(4))[:length]
        return re.sub(r"%u([\dA-Fa-f]{4})|%([\dA-Fa-f]{2})", lambda code: chr(int(code[1] or code[2], 16)), text)


def _digits(value: int, count: int) -> str:
    return "".join(_DIGITS[value >> 6 * place & 63] for place in range(count))


def _comment_digits(comment: str) -> list[str]:
    text = re.sub(r"[^\w@*+./-]", lambda mark: f"%{ord(mark[0]):02X}", comment.encode("ascii", "replace").decode())
    fours = (text[start : start + 4] for start in range(0, len(text), 4))
    values = (sum((ord(letter) - 32) * 96**place for place, letter in enumerate(four)) for four in fours)
    return [_digits(len(text), 2), *(_digits(value, 5) for value in values)]


def _cells(name: str, quarters: int, x: int, y: int) -> frozenset[Cell]:
    arms = [(0, 0), *_ENTRY_CELLS[name]]
    for _ in range(quarters):
        arms = [(up, -across) for across, up in arms]
    right, higher = _TO_CENTRE.get((name, quarters), (0, 0))
    return frozenset((x + right + across, y + higher + up) for across, up in arms)


def _piece_number(page: Page) -> int:
    """0 unless the page has one of the seven pieces, in its usual shape and within the board."""
    if page.piece in _ENTRY_CELLS and all(x < WIDTH and y < HEIGHT for x, y in page.cells):
        for stored, quarters in enumerate(_QUARTERS):
            for x, y in page.cells:
                if _cells(page.piece, quarters, x, y) == page.cells:
                    return MARKS.index(page.piece) + 8 * stored + 32 * ((HEIGHT - 1 - y) * WIDTH + x)
    return 0


def _rows_of(field: list[str]) -> tuple[str, ...]:
    """The last row of a field lies under the floor."""
    rows = ["".join(field[start : start + WIDTH]) for start in range(len(field) - 2 * WIDTH, -1, -WIDTH)]
    while rows and not rows[-1].strip("."):
        rows.pop()
    return tuple(rows)


def _after_lock(field: list[str], page: Page, height: int, rise: bool = False, mirror: bool = False) -> list[str]:
    field = list(field)
    for x, y in page.cells:
        field[(height - 1 - y) * WIDTH + x] = page.piece
    rows, below = [row for row in _rows_of(field) if "." in row], "".join(field[-WIDTH:])
    if rise:
        rows, below = [below, *rows][:height], "." * WIDTH
    rows = [row[::-1] if mirror else row for row in rows]
    return [*"".join(rows[::-1]).rjust(height * WIDTH, "."), *below]


def _quiz_after(page: Page) -> str:
    """The comment that the next page inherits: a quiz uses up the piece that locked."""
    if not (page.quiz and page.piece):
        return page.comment
    held, queue = page.quiz
    if queue[:1] == page.piece:
        queue = queue[1:]
    elif held == page.piece:
        held, queue = queue[:1], queue[1:]
    elif not held and queue[1:2] == page.piece:
        held, queue = queue[0], queue[2:]
    return quiz_comment(held, queue) if held or queue else ""
