"""A board as one word a column, with a solid wall word on each side."""

from systems.bot.machine import Record, Words, bit_length, inlined, popcount

WALL = -1


@inlined
def fits(board: Words, width: int, shape: Record, x: int, y: int) -> bool:
    if x < 0 or y < 0 or x + shape.width > width:
        return False
    overlap = 0
    for column in range(shape.width):
        overlap |= board[x + column] >> y & shape.columns[column]
    return overlap == 0


@inlined
def copy_board(source: Words, target: Words, width: int) -> None:
    for x in range(-1, width + 1):
        target[x] = source[x]


@inlined
def place(source: Words, target: Words, width: int, shape: Record, x: int, y: int) -> int:
    """Writes the board after a lock to `target`, which may be `source`. Returns the lines cleared."""
    return remove_rows(target, width, stamp(source, target, width, shape, x, y))


@inlined
def stamp(source: Words, target: Words, width: int, shape: Record, x: int, y: int) -> int:
    """The same, but it leaves the full rows, and returns them as bits."""
    for column in range(width):
        target[column] = source[column]
    for column in range(shape.width):
        target[x + column] |= shape.columns[column] << y
    return full_rows(target, width)


@inlined
def full_rows(board: Words, width: int) -> int:
    full = -1
    for column in range(width):
        full &= board[column]
    return full


@inlined
def remove_rows(target: Words, width: int, full: int) -> int:
    lines = popcount(full)
    while full:
        below = (1 << bit_length(full) - 1) - 1
        for column in range(width):
            target[column] = target[column] & below | target[column] >> 1 & ~below
        full &= below
    return lines


@inlined
def is_empty(board: Words, width: int) -> bool:
    cells = 0
    for x in range(width):
        cells |= board[x]
    return cells == 0
