"""Clears after which loose groups of cells fall."""

from components.board import Grid
from systems.mechanics.grid import make_grid


def drop_groups(grid: Grid, gone: tuple[int, ...]) -> Grid:
    """Empties the rows. Each group of touching cells then falls as one, until it rests on the floor or another."""
    width = grid.width
    floor = (1 << width) - 1
    left_wall = sum(1 << y * width for y in range(len(grid.rows)))
    loose = grid.bits & ~sum(floor << y * width for y in gone)
    rows = [bytearray(width) for _ in grid.rows]
    solid = fallen = 0
    while loose:
        landed = _connected(loose & (floor | solid << width), loose, width, left_wall)
        if not landed:
            loose, fallen = loose >> width, fallen + 1
            continue
        loose, solid = loose ^ landed, solid | landed
        for index, digit in enumerate(reversed(f"{landed:b}")):
            if digit == "1":
                y, x = divmod(index, width)
                rows[y][x] = grid.rows[y + fallen][x]
    return make_grid(width, grid.height, map(bytes, rows))


def _connected(seeds: int, cells: int, width: int, left_wall: int) -> int:
    while True:
        sideways = (seeds << 1 & ~left_wall) | (seeds & ~left_wall) >> 1
        grown = (seeds | sideways | seeds << width | seeds >> width) & cells
        if grown == seeds:
            return seeds
        seeds = grown
