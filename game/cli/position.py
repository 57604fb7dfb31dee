"""A board and a queue, as commands take them."""

from components.board import Grid
from game.base.errors import refuse
from game.coach.positions import page_picture, read_queue
from game.formats import fumen
from systems.mechanics.rulebook import Rulebook


def board_from(text: str, book: Rulebook) -> Grid:
    """That of a fumen's first page."""
    try:
        picture = page_picture(fumen.decode(text)[0], book.rules.board.width)
        if not all("." in row for row in picture):
            raise ValueError("this board has a full row. Take that out first.")
        return book.grid_from(picture)
    except ValueError as error:
        raise refuse("FUMEN", str(error)) from None


def queue_from(text: str, book: Rulebook, argument: str) -> list[str]:
    try:
        return read_queue(book, text)
    except ValueError as error:
        raise refuse(argument, f"{error}.") from None
