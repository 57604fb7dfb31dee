"""Finds where the piece that spins could be turned into a full spin."""

from systems.bot.columns import fits
from systems.bot.machine import Array, Record, Words, compiled, inlined, lowest_bit, popcount
from systems.bot.placements import pack

NO_SLOT = -1


@inlined
def find_slot(rules: Record, shapes: Array, board: Words) -> tuple[int, int]:
    """The packed move of the slot that clears most, and its lines; or `NO_SLOT`."""
    best, most = NO_SLOT, -1
    for x in range(rules.width):
        left, right = board[x - 1], board[x + 1]
        # An empty centre, under an overhang on one side, with three corners filled.
        centres = (left >> 1 & ~left | right >> 1 & ~right) & ~board[x]
        if not centres:
            continue
        low_left, low_right, high_left, high_right = left << 1 | 1, right << 1 | 1, left >> 1, right >> 1
        centres &= low_left & low_right & (high_left | high_right) | high_left & high_right & (low_left | low_right)
        while centres:
            y = lowest_bit(centres)
            centres &= centres - 1
            corners = low_left >> y & 1 | (low_right >> y & 1) << 1 | (high_left >> y & 1) << 2 | (high_right >> y & 1) << 3
            if min(left >> y + 2 & 1023, right >> y + 2 & 1023) == 0:  # not buried on both sides
                move, lines = _best_state(rules, shapes, board, x, y, corners)
                if lines > most:
                    best, most = move, lines
    return best, most


@compiled
def _best_state(rules: Record, shapes: Array, board: Words, centre_x: int, centre_y: int, corners: int) -> tuple[int, int]:
    best, most, width = NO_SLOT, -1, rules.width
    for state in range(4):
        shape = shapes[4 * rules.spinner + state]
        x, y = centre_x - shape.pivot_x, centre_y - shape.pivot_y
        if shape.front & ~corners or not fits(board, width, shape, x, y) or fits(board, width, shape, x, y - 1):
            continue
        full = -1
        for column in range(width):
            full &= board[column] | (shape.columns[column - x] << y if 0 <= column - x < shape.width else 0)
        if popcount(full) > most and _can_turn_in(rules, shapes, board, state, x, y):
            best, most = pack(state, x, y, 0), popcount(full)
    return best, most


@inlined
def _can_turn_in(rules: Record, shapes: Array, board: Words, state: int, x: int, y: int) -> bool:
    """Whether a quarter turn ends here from a place that is a drop, and at most one shift, away."""
    width, target = rules.width, shapes[4 * rules.spinner + state]
    for quarters in (1, 3):
        source = shapes[4 * rules.spinner + (state - quarters & 3)]
        for kick in range(source.kicks[quarters]):
            from_x, from_y = x - source.kick_x[quarters, kick], y - source.kick_y[quarters, kick]
            if not fits(board, width, source, from_x, from_y):
                continue
            usable = False
            for shift in (0, -1, 1):
                usable = usable or _under_open_sky(board, width, source, from_x + shift, from_y)
            for earlier in range(kick):
                to_x, to_y = from_x + source.kick_x[quarters, earlier], from_y + source.kick_y[quarters, earlier]
                usable = usable and not fits(board, width, target, to_x, to_y)
            if usable:
                return True
    return False


@inlined
def _under_open_sky(board: Words, width: int, shape: Record, x: int, y: int) -> bool:
    if x < 0 or x + shape.width > width:
        return False
    above = 0
    for column in range(shape.width):
        cells = shape.columns[column]
        above |= board[x + column] >> y & -(cells & -cells)
    return above == 0
