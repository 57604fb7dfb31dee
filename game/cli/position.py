"""A board and a queue, as commands take them."""

from components.board import Grid
from game.base.errors import refuse
from game.formats import fumen
from systems.mechanics.rulebook import Rulebook


def board_from(text: str, book: Rulebook) -> Grid:
    """A fumen is ten wide, so a narrower board is its left part, and a wider one has empty columns on the right."""
    width = book.rules.board.width
    try:
        rows = fumen.decode(text)[0].rows
        if any(row[width:].strip(".") for row in rows):
            raise ValueError(f"the board is {width} wide, and this fumen has cells further right.")
        picture = [row[:width].ljust(width, ".") for row in reversed(rows)]
        if not all("." in row for row in picture):
            raise ValueError("this board has a full row. Take that out first.")
        return book.grid_from(picture)
    except ValueError as error:
        raise refuse("FUMEN", str(error)) from None


def queue_from(text: str, book: Rulebook, argument: str) -> list[str]:
    """Letters, or longer names with spaces or commas between them."""
    text = text.replace(",", " ").upper()
    try:
        return [book.known_piece(name) for name in (text.split() if " " in text or text in book.pieces else text)]
    except ValueError as error:
        raise refuse(argument, f"{error}.") from None
