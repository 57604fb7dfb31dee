"""Collision, locking and line clears."""

from collections.abc import Iterable, Mapping

from components.board import EMPTY, GARBAGE, Grid
from components.piece import Cell, Pose, Shape

_AS_DIGITS = b"0" + b"1" * 255


def make_grid(width: int, height: int, rows: Iterable[bytes] = ()) -> Grid:
    """A grid from rows of tile, floor first."""
    stack = list(rows)
    while stack and not any(stack[-1]):
        stack.pop()
    digits = b"".join(stack).translate(_AS_DIGITS)[::-1]
    return Grid(width, height, int(digits or b"0", 2), tuple(stack))


def from_picture(width: int, height: int, picture: Iterable[str], tiles: Mapping[str, int]) -> Grid:
    """A grid from text, top row first. Raises ValueError if the text does not fit the board."""
    rows = list(picture)
    if len(rows) > height:
        raise ValueError(f"the board has {height} rows, not {len(rows)}")
    for row in rows:
        if len(row) != width:
            raise ValueError(f"the board is {width} wide, but the row {row!r} is {len(row)}")
    tiled = (bytes(EMPTY if mark == "." else tiles.get(mark.upper(), GARBAGE) for mark in row) for row in rows)
    return make_grid(width, height, reversed(list(tiled)))


def to_picture(grid: Grid) -> list[str]:
    """The stack as `#` and `.`, top row first."""
    return ["".join("#" if tile else "." for tile in row) for row in reversed(grid.rows)]


def is_blocked(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell is filled or outside the board."""
    width, height, bits, _ = grid
    return not (0 <= x < width and 0 <= y < height) or bool(bits >> (y * width + x) & 1)


def fits(grid: Grid, shape: Shape, x: int, y: int) -> bool:
    width, height, bits, _ = grid
    return (
        0 <= x <= width - shape.width and 0 <= y <= height - shape.height and not bits >> (y * width + x) & shape.mask
    )


def landing_row(grid: Grid, shape: Shape, x: int, y: int) -> int:
    """The row on which a piece dropped from (x, y) comes to rest."""
    width, _, bits, rows = grid
    y = min(y, len(rows))
    while y > 0 and not bits >> ((y - 1) * width + x) & shape.mask:
        y -= 1
    return y


def cells_at(shape: Shape, pose: Pose) -> tuple[Cell, ...]:
    return tuple([(pose.x + dx, pose.y + dy) for dx, dy in shape.cells])


def place(grid: Grid, shape: Shape, pose: Pose, tile: int) -> Grid:
    width, height, bits, stack = grid
    _, x, y = pose
    rows = [*stack, *[bytes(width)] * (y + shape.height - len(stack))]
    mark = bytes((tile,))
    for dx, dy in shape.cells:
        row = rows[y + dy]
        rows[y + dy] = row[: x + dx] + mark + row[x + dx + 1 :]
    return Grid(width, height, bits | shape.mask << (y * width + x), tuple(rows))


def full_rows(grid: Grid) -> tuple[int, ...]:
    return tuple([y for y, row in enumerate(grid.rows) if EMPTY not in row])


def remove_rows(grid: Grid, gone: tuple[int, ...]) -> Grid:
    return make_grid(grid.width, grid.height, (row for y, row in enumerate(grid.rows) if y not in gone))
