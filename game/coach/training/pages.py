"""A fumen's pages, as practice steps through them."""

from components.board import Grid
from components.piece import Cell
from game.formats import fumen


class Pages:
    """Raises ValueError if the text is no fumen."""

    def __init__(self, text: str) -> None:
        self.all = fumen.decode(text)
        self.index = 0

    @property
    def page(self) -> fumen.Page:
        return self.all[self.index]

    def turn(self, step: int) -> bool:
        """Returns whether there is such a page."""
        exists = 0 <= self.index + step < len(self.all)
        self.index += step * exists
        return exists

    def follow(self, grid: Grid) -> None:
        """Turns to the next page or the last, if a piece or an undo has led to its board."""
        near = (index for index in (self.index, self.index + 1, self.index - 1) if 0 <= index < len(self.all))
        self.index = next((index for index in near if _shows(self.all[index], grid)), self.index)

    def marks(self, grid: Grid) -> list[Cell]:
        """The page's piece, while the board is the page's. Full rows are not on that board."""
        full = [y for y, row in enumerate(self.page.rows) if "." not in row]
        cells = [(x, y - sum(row < y for row in full)) for x, y in sorted(self.page.cells) if x < grid.width]
        return cells if _shows(self.page, grid) else []


def _shows(page: fumen.Page, grid: Grid) -> bool:
    rows = (row for row in page.rows if "." in row[: grid.width].ljust(grid.width, "."))
    cells = (y * grid.width + x for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != ".")
    return grid.bits == sum(1 << cell for cell in cells)
