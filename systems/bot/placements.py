"""Every place in which a piece can come to rest, tucks and spins included.

A flood fill over one word for each state and column, whose bit y says "with its lowest row at y".
It takes no account of time; `routes` does that for the piece in play.
"""

from systems.bot.columns import fits
from systems.bot.geometry import middle_is_blocked, pushed_back, spin_at
from systems.bot.layout import FULL_TWIST, NO_SPIN, TWIST
from systems.bot.machine import Array, Record, Words, bit_length, compiled, inlined, lowest_bit, words_at

# Scratch words: for each of these planes, one for each state and column.
_COLUMNS = 64
_FREE, _REACHED, _DONE, _TURNED, _FULL_TURNED, _LISTED = (plane * 4 * _COLUMNS for plane in range(6))
SCRATCH_WORDS = 6 * 4 * _COLUMNS
MOST_MOVES = 4 * _COLUMNS * 32


@inlined
def pack(state: int, x: int, y: int, spin: int) -> int:
    return state | spin << 2 | x << 8 | y << 16


@inlined
def unpack(move: int) -> tuple[int, int, int, int]:
    """The state, x, y and spin."""
    return move & 3, move >> 8 & 255, move >> 16, move >> 2 & 3


@inlined
def entry_row(board: Words, width: int, shape: Record, ceiling: int, sunk: int) -> int:
    """The row on which a piece enters a board that starts `sunk` rows up, or -1 if it is blocked."""
    y = min(shape.entry_y - sunk, ceiling - shape.height)
    return int(y) if fits(board, width, shape, shape.entry_x, y) else -1


@inlined
def _fall(spots: int, free: int) -> int:
    """`spots`, and all that they fall through."""
    for step in (1, 2, 4, 8, 16, 32):
        spots |= free & spots >> step
        free &= free >> step
    return spots


@inlined
def _resting(free: int) -> int:
    return free & ~(free << 1)


@compiled
def find_placements(
    rules: Record,
    shapes: Array,
    piece: int,
    board: Words,
    ceiling: int,
    entry: int,
    turn: Record,
    work: Array,
    moves: Words,
) -> int:
    """Fills `moves` with one packed move for each distinct set of cells, and returns how many.

    The piece starts on the row `entry`. If `turn.sinks`, it falls to rest after every move.
    """
    scratch = words_at(work, 0)
    first, width = shapes[4 * piece], rules.width
    stack = 0
    for x in range(width):
        stack |= board[x]
    top = bit_length(stack)
    # With room above the stack, every straight drop is known to be reachable.
    open_air = (first.roams and not turn.sinks and top + first.size <= entry) or not turn.tucks
    sky = (2 << min(top + first.size, entry)) - 1
    hidden = 0
    for state in range(4):
        shape = shapes[4 * piece + state]
        inside = (1 << max(0, ceiling - shape.height + 1)) - 1
        for x in range(width - shape.width + 1):
            filled = 0
            for cell in range(shape.cells):
                filled |= board[x + shape.cell_x[cell]] >> shape.cell_y[cell]
            spot, free = state * _COLUMNS + x, ~filled & inside
            reached = free & sky & -(1 << bit_length(filled)) if open_air else 0
            scratch[_FREE + spot], scratch[_REACHED + spot] = free, reached
            scratch[_DONE + spot] = scratch[_TURNED + spot] = scratch[_FULL_TURNED + spot] = scratch[_LISTED + spot] = 0
            hidden |= _resting(free) & ~reached
    if not open_air:
        _reach(scratch, first.entry_x, 1 << entry, turn.sinks)
    if turn.tucks and (hidden or first.spins):
        _flood(rules, shapes, piece, board, ceiling, turn.sinks, scratch)
    return _list(rules, shapes, piece, board, ceiling, scratch, moves)


@inlined
def _reach(scratch: Words, spot: int, spots: int, sinks: int) -> bool:
    """Returns whether anything new was reached."""
    if not spots & ~scratch[_REACHED + spot]:
        return False
    free = scratch[_FREE + spot]
    fresh = _fall(spots, free) & (_resting(free) if sinks else -1) & ~scratch[_REACHED + spot]
    scratch[_REACHED + spot] |= fresh
    return bool(fresh)


@compiled
def _flood(rules: Record, shapes: Array, piece: int, board: Words, ceiling: int, sinks: int, scratch: Words) -> None:
    growing = True
    while growing:
        growing = False
        for state in range(4):
            shape = shapes[4 * piece + state]
            last = rules.width - shape.width
            for x in range(last + 1):
                spot = state * _COLUMNS + x
                fresh = scratch[_REACHED + spot] & ~scratch[_DONE + spot]
                if not fresh:
                    continue
                scratch[_DONE + spot] |= fresh
                if x > 0:
                    growing |= _reach(scratch, spot - 1, fresh & scratch[_FREE + spot - 1], sinks)
                if x < last:
                    growing |= _reach(scratch, spot + 1, fresh & scratch[_FREE + spot + 1], sinks)
                for quarters in range(1, 4, 1 if rules.half_turn else 2):
                    after = (state + quarters) & 3
                    turned = shapes[4 * piece + after]
                    if rules.push_back:
                        growing |= _push(rules, shape, turned, board, ceiling, after, x, fresh, sinks, scratch)
                    else:
                        refused = _refused(rules, shape, turned, board, ceiling, x, fresh) if shape.middle_blocks else 0
                        growing |= _kick(rules, shape, turned, quarters, after, x, fresh, refused, sinks, scratch)


@compiled
def _refused(rules: Record, shape: Record, turned: Record, board: Words, ceiling: int, x: int, spots: int) -> int:
    """Those of the spots from which only the first kick is tried."""
    refused = 0
    while spots:
        y = lowest_bit(spots)
        spots &= spots - 1
        refused |= middle_is_blocked(shape, turned, board, False, rules.width, ceiling, x, y) << y
    return refused


@inlined
def _kick(
    rules: Record,
    shape: Record,
    turned: Record,
    quarters: int,
    after: int,
    x: int,
    spots: int,
    refused: int,
    sinks: int,
    scratch: Words,
) -> bool:
    grew = False
    for kick in range(shape.kicks[quarters]):
        to_x, rise = x + shape.kick_x[quarters, kick], shape.kick_y[quarters, kick]
        if 0 <= to_x <= rules.width - turned.width:
            spot = after * _COLUMNS + to_x
            up, down = max(rise, 0), max(-rise, 0)
            arrived = (spots & (1 << 62 - up) - 1) << up >> down & scratch[_FREE + spot]
            scratch[(_FULL_TURNED if kick + 1 == rules.full_kick and quarters != 2 else _TURNED) + spot] |= arrived
            grew |= _reach(scratch, spot, arrived, sinks)
            spots &= ~(arrived >> up << down)
        spots &= ~refused
        if not spots:
            break
    return grew


@compiled
def _push(
    rules: Record,
    shape: Record,
    turned: Record,
    board: Words,
    ceiling: int,
    after: int,
    x: int,
    spots: int,
    sinks: int,
    scratch: Words,
) -> bool:
    grew = False
    in_place_x, rise = x + turned.corner_x - shape.corner_x, turned.corner_y - shape.corner_y
    while spots:
        to_x, to_y = pushed_back(turned, board, False, rules.width, ceiling, in_place_x, lowest_bit(spots) + rise)
        spots &= spots - 1
        if 0 <= to_x <= rules.width - turned.width and 0 <= to_y < ceiling:
            spot = after * _COLUMNS + to_x
            arrived = 1 << to_y & scratch[_FREE + spot]
            scratch[_TURNED + spot] |= arrived
            grew |= _reach(scratch, spot, arrived, sinks)
    return grew


@compiled
def _list(rules: Record, shapes: Array, piece: int, board: Words, ceiling: int, scratch: Words, moves: Words) -> int:
    count = 0
    for state in range(4):
        shape = shapes[4 * piece + state]
        for x in range(rules.width - shape.width + 1):
            spot, twin = state * _COLUMNS + x, _LISTED + shape.twin * _COLUMNS + x
            spots = scratch[_REACHED + spot] & _resting(scratch[_FREE + spot]) & ~scratch[twin]
            scratch[twin] |= spots
            while spots:
                y = lowest_bit(spots)
                spots &= spots - 1
                spin = NO_SPIN
                if shape.spins and (scratch[_TURNED + spot] | scratch[_FULL_TURNED + spot]) >> y & 1:
                    twist = FULL_TWIST if scratch[_FULL_TURNED + spot] >> y & 1 else TWIST
                    spin = spin_at(rules, shape, board, False, ceiling, state, x, y, twist)
                moves[count] = pack(state, x, y, spin)
                count += 1
    return count
