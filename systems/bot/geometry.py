"""Spins and push-back in compiled form, for a board of columns or of rows."""

from systems.bot.layout import (
    FULL_SPIN,
    FULL_TWIST,
    MINI_FRONT_OPEN,
    MINI_ONLY_FRONT_FLAT,
    MINI_SPIN,
    NO_SPIN,
    NO_TWIST,
)
from systems.bot.machine import Record, Words, compiled, inlined, popcount


@inlined
def blocked(board: Words, by_rows: bool, width: int, ceiling: int, x: int, y: int) -> int:
    if x < 0 or x >= width or y < 0 or y >= ceiling:
        return 1
    return int((board[y] >> x if by_rows else board[x] >> y) & 1)


@inlined
def spin_at(
    rules: Record, shape: Record, board: Words, by_rows: bool, ceiling: int, state: int, x: int, y: int, twist: int
) -> int:
    if twist == NO_TWIST or not shape.spins:
        return NO_SPIN
    spin = _by_corners(rules, shape, board, by_rows, ceiling, state, x, y, twist) if shape.corners else NO_SPIN
    if rules.immobile > spin:
        for dx, dy in ((0, 1), (-1, 0), (1, 0)):
            if _first_blocked(shape, board, by_rows, rules.width, ceiling, x + dx, y + dy) < 0:
                return spin
        return int(rules.immobile)
    return spin


@compiled
def _first_blocked(shape: Record, board: Words, by_rows: bool, width: int, ceiling: int, x: int, y: int) -> int:
    """The shape's own column of its first blocked cell, read from the top left; -1 if it fits."""
    for row in range(shape.height - 1, -1, -1):
        for column in range(shape.width):
            if shape.rows[row] >> column & 1 and blocked(board, by_rows, width, ceiling, x + column, y + row):
                return column
    return -1


@inlined
def middle_is_blocked(
    shape: Record, turned: Record, board: Words, by_rows: bool, width: int, ceiling: int, x: int, y: int
) -> bool:
    """Whether a piece at (x, y) is refused its kicks."""
    x, y = x + turned.corner_x - shape.corner_x, y + turned.corner_y - shape.corner_y
    column = _first_blocked(turned, board, by_rows, width, ceiling, x, y)
    return bool(column >= 0 and column == turned.pivot_x)


@inlined
def _by_corners(
    rules: Record, shape: Record, board: Words, by_rows: bool, ceiling: int, state: int, x: int, y: int, twist: int
) -> int:
    filled = 0
    for corner in range(4):
        corner_x, corner_y = x + shape.pivot_x + (corner & 1) * 2 - 1, y + shape.pivot_y + (corner & 2) - 1
        filled |= blocked(board, by_rows, rules.width, ceiling, corner_x, corner_y) << corner
    if popcount(filled) < rules.corners:
        return NO_SPIN
    if twist != FULL_TWIST:
        if rules.mini == MINI_FRONT_OPEN and shape.front & ~filled:
            return MINI_SPIN
        if rules.mini == MINI_ONLY_FRONT_FLAT and filled == shape.front and state % 2 == 0:
            return MINI_SPIN
    return FULL_SPIN


@compiled
def pushed_back(
    shape: Record, board: Words, by_rows: bool, width: int, ceiling: int, x: int, y: int
) -> tuple[int, int]:
    """Where a piece that has turned in place to (x, y) is pushed; (x, y) itself if it fits there."""
    push_x = push_y = furthest = 0
    for cell in range(shape.cells):
        cell_x, cell_y = x + shape.cell_x[cell], y + shape.cell_y[cell]
        arm_x, arm_y = shape.cell_x[cell] - shape.pivot_x, shape.cell_y[cell] - shape.pivot_y
        out_x = max(-cell_x, cell_x - width + 1, 0)
        out_y = max(-cell_y, cell_y - ceiling + 1, 0)
        if max(out_x, out_y) > furthest:
            furthest = max(out_x, out_y)
            push_x, push_y = (arm_x, 0) if out_x >= out_y else (0, arm_y)
        elif furthest == 0 and blocked(board, by_rows, width, ceiling, cell_x, cell_y):
            push_x, push_y = arm_x, arm_y
    return x - push_x, y - push_y
