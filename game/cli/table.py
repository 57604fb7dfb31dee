"""Plain-text tables."""

from collections.abc import Sequence

from game.text import printable


def print_table(rows: Sequence[Sequence[object]], align: str, widest: int = 60) -> None:
    """The first row is the heading. `align` has `<` or `>` for each column."""
    cells = [[printable(str(cell), widest) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True))
        print("  ".join(padded).rstrip())
