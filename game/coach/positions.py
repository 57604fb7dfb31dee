"""Editing a position, and carrying one to and from fumen."""

import re
from collections.abc import Iterable, Sequence

from components.board import EMPTY, GARBAGE
from components.piece import Cell
from components.position import Position
from game.coach.outcome import Outcome
from game.coach.placements import Placement
from game.formats import fumen
from systems.mechanics.grid import make_grid
from systems.mechanics.randomizers import deal
from systems.mechanics.rulebook import Rulebook

LONGEST_QUEUE = 1000


def picture_of(book: Rulebook, rows: Iterable[bytes], letters: str) -> tuple[str, ...]:
    """Each cell as its piece's name, if that is one of `letters`, and else as `#`."""
    marks = {piece.tile: name for name, piece in book.pieces.items() if len(name) == 1 and name in letters}
    return tuple("".join(marks.get(tile, "#") if tile else "." for tile in row) for row in rows)


def painted(position: Position, width: int, cell: Cell, filled: bool) -> Position:
    x, y = cell
    rows = [*position.rows, *[bytes(width)] * (y + 1 - len(position.rows))]
    rows[y] = rows[y][:x] + bytes([GARBAGE if filled else EMPTY]) + rows[y][x + 1 :]
    return position._replace(rows=tuple(rows))


def queue_of(book: Rulebook, position: Position, length: int) -> tuple[tuple[str, ...], Position]:
    """The piece and those after it, up to `length`, and the same position with all of those already dealt."""
    queue, dealer = [position.piece, *position.previews, *position.dealer.pinned], position.dealer._replace(pinned=())
    board = book.rules.board
    grid = make_grid(board.width, board.height + board.hidden_rows, position.rows)
    for _ in range(length - len(queue)):
        dealt, dealer = deal(book.stages[position.stage], dealer, grid)
        queue += dealt
    return tuple(queue[:length]), _with_all(book, position._replace(dealer=dealer), queue)


def with_queue(book: Rulebook, position: Position, names: Sequence[str]) -> Position:
    """`names` take the places of the piece and of the first ones after it."""
    rest = [position.piece, *position.previews, *position.dealer.pinned][len(names) :]
    return _with_all(book, position, [*names, *rest])


def _with_all(book: Rulebook, position: Position, queue: Sequence[str]) -> Position:
    shown = 1 + book.stages[position.stage].rules.queue.previews
    dealer = position.dealer._replace(pinned=tuple(queue[shown:]))
    return position._replace(piece=queue[0], previews=tuple(queue[1:shown]), dealer=dealer)


def position_fumen(book: Rulebook, position: Position) -> str:
    """Its queue and hold go into the comment, as a quiz. Raises ValueError."""
    queue = (position.piece, *position.previews)
    plain = all(name in fumen.MARKS and len(name) == 1 for name in (*queue, position.held or "I"))
    comment = fumen.quiz_comment(position.held or "", "".join(queue)) if plain else ""
    return fumen.encode([fumen.Page(_fumen_rows(book, position.rows), comment=comment)])


def span_fumen(book: Rulebook, placements: Sequence[Placement]) -> str:
    """A page for each. Raises ValueError."""
    if not placements:
        raise ValueError("no piece is placed in that span.")
    outcomes = (Outcome(book, placement.observation, placement.move) for placement in placements)
    return fumen.encode(
        [
            fumen.Page(_fumen_rows(book, each.observation.grid.rows), each.move.piece, frozenset(each.cells))
            for each in outcomes
        ]
    )


def _fumen_rows(book: Rulebook, rows: Iterable[bytes]) -> tuple[str, ...]:
    if (width := book.rules.board.width) != fumen.WIDTH:
        raise ValueError(f"a fumen can hold only a board that is {fumen.WIDTH} wide, and this one is {width}.")
    return picture_of(book, rows, fumen.MARKS)


def page_picture(page: fumen.Page, width: int) -> list[str]:
    """Top row first. A narrower board is the page's left part, and a wider one has empty columns on the right.

    Raises ValueError.
    """
    if any(row[width:].strip(".") for row in page.rows):
        raise ValueError(f"the board is {width} wide, and this fumen has cells further right.")
    return [row[:width].ljust(width, ".") for row in reversed(page.rows)]


def from_pages(book: Rulebook, position: Position, pages: Sequence[fumen.Page]) -> Position:
    """The first board less any full rows, with the pieces of its quiz or else of the pages. Raises ValueError."""
    rules = book.stages[position.stage].rules
    grid = book.grid_from(row for row in page_picture(pages[0], rules.board.width) if "." in row)
    held, queue = pages[0].quiz or ("", "".join(page.piece for page in pages))
    position = position._replace(rows=grid.rows, held=None, hold_used=False, combo=0, chain=0, incoming=())
    if set(held + queue) <= book.pieces.keys():
        position = with_queue(book, position, queue[:LONGEST_QUEUE])
        position = position._replace(held=held if held and rules.queue.hold else None)
    return position


def read_queue(book: Rulebook, text: str) -> list[str]:
    """Names in any case, with or without spaces or commas. The longest name that fits is taken. Raises ValueError."""
    name = "|".join(map(re.escape, sorted(book.pieces, key=len, reverse=True)))
    return [book.known_piece(each) for each in re.findall(rf"{name}|[^\s,]", text.upper())]
