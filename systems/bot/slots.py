"""Finds where the piece that spins could be turned into a full spin.

That piece lies within the 3×3 cells around its pivot, so here a place is its centre, and a patch is those nine
cells as bits, column by column from the lower left.
"""

from systems.bot.lanes import LANES, Lanes, all_bits, any_bits, count_from, equal, less, load, spread
from systems.bot.machine import Array, Record, Words, bit_length, inlined, lowest_bit, popcount
from systems.bot.placements import pack

NO_SLOT = -1
_ALL = (1 << 9) - 1


@inlined
def _patch(board: Words, width: int, x: int, y: int) -> int:
    if x < 0 or x >= width or y < 0:
        return _ALL
    return int(
        (board[x - 1] << 1 | 1) >> y & 7 | ((board[x] << 1 | 1) >> y & 7) << 3 | ((board[x + 1] << 1 | 1) >> y & 7) << 6
    )


@inlined
def find_slot(rules: Record, shapes: Array, board: Words) -> tuple[int, int]:
    """The packed move of the slot that clears most, and its lines; or `NO_SLOT`."""
    best, most, width = NO_SLOT, -1, rules.width
    columns = spread(0)
    for start in range(0, width, LANES):
        centres = _centres(load(board, start - 1), load(board, start), load(board, start + 1))
        columns |= ~equal(centres, 0) & less(count_from(start), width) & 1 << count_from(start)
    candidates = any_bits(columns)
    while candidates:
        x = lowest_bit(candidates)
        candidates &= candidates - 1
        y = bit_length(_centres(board[x - 1], board[x], board[x + 1])) - 1
        states = rules.slot_states[_patch(board, width, x, y)]
        while states:
            state = lowest_bit(states)
            states &= states - 1
            shape = shapes[4 * rules.spinner + state]
            lines = _lines(board, width, shape.patch, x, y)
            if (
                lines > most
                and _patch(board, width, x, y - 1) & shape.patch
                and _can_turn_in(rules, shapes, board, state, x, y)
            ):
                best, most = pack(state, x - shape.pivot_x, y - shape.pivot_y, 0), lines
    return best, most


@inlined
def _centres(left: Lanes, middle: Lanes, right: Lanes) -> Lanes:
    """Empty cells that have an overhang on one side, three filled corners, and are not buried on both sides."""
    low_left, low_right, high_left, high_right = left << 1 | 1, right << 1 | 1, left >> 1, right >> 1
    corners = low_left & low_right & (high_left | high_right) | high_left & high_right & (low_left | low_right)
    return (high_left & ~left | high_right & ~right) & ~middle & corners & ~(left & right) >> 2


@inlined
def _lines(board: Words, width: int, patch: int, x: int, y: int) -> int:
    full = spread(-1)
    for start in range(0, width, LANES):
        arm = count_from(start - x + 1)
        cells = patch >> arm + arm + arm & 7 & less(-1, arm) & less(arm, 3)
        full &= load(board, start) | cells << y >> 1 | ~less(count_from(start), width)
    return popcount(all_bits(full))


@inlined
def _can_turn_in(rules: Record, shapes: Array, board: Words, state: int, x: int, y: int) -> bool:
    """Whether a quarter turn ends here from a place that is a drop, and at most one shift, away."""
    width, target = rules.width, shapes[4 * rules.spinner + state]
    for kick in range(rules.spinner_kicks):
        for quarters in range(1, 4, 2):
            source = shapes[4 * rules.spinner + (state - quarters & 3)]
            # Kicks move a piece's lower left corner; these move its centre.
            lean_x, lean_y = target.pivot_x - source.pivot_x, target.pivot_y - source.pivot_y
            from_x, from_y = x - source.kick_x[quarters, kick] - lean_x, y - source.kick_y[quarters, kick] - lean_y
            if kick >= source.kicks[quarters] or _patch(board, width, from_x, from_y) & source.patch:
                continue
            usable = (
                _under_open_sky(board, width, source.patch, from_x, from_y)
                or _under_open_sky(board, width, source.patch, from_x - 1, from_y)
                or _under_open_sky(board, width, source.patch, from_x + 1, from_y)
            )
            for earlier in range(kick):
                to_x, to_y = from_x + source.kick_x[quarters, earlier], from_y + source.kick_y[quarters, earlier]
                usable = usable and _patch(board, width, to_x + lean_x, to_y + lean_y) & target.patch != 0
            if usable:
                return True
    return False


@inlined
def _under_open_sky(board: Words, width: int, patch: int, x: int, y: int) -> bool:
    if x < 0 or x >= width:
        return False
    above = 0
    for column in range(3):
        cells = patch >> 3 * column & 7
        above |= (board[x + column - 1] << 1 | 1) >> y & -(cells & -cells)
    return above == 0
