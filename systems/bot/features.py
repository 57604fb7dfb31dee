"""A position as a network reads it: `ACTIVE` numbers, each of which picks one of the `FEATURES` rows of its table.

Heights count from the anchor, the row above the one to clear next. That is the row above the garbage in a dig, and
otherwise the one above the floor of the lowest column. A change here means training every network again.
"""

from collections.abc import Collection, Sequence
from itertools import accumulate

from systems.bot.lanes import (
    LANES,
    Lanes,
    bit_lengths,
    count_from,
    less,
    load,
    maximum,
    minimum,
    popcounts,
    spread,
    store,
)
from systems.bot.layout import CUES, WINDOW
from systems.bot.machine import Record, Words, bit_length, compiled, inlined, lowest_bit, popcount
from systems.bot.stack import middle_height

WIDTH, KINDS = 10, 7
_HOLES = 5
_FULL_ROW = (1 << WIDTH) - 1
_STANDING = 14
_STANDING_SIZE = 64
_CUE_SIZE = 40

# How many features of each sort a position has, and how many values one of them can take.
_SORTS = (
    (WIDTH, 20),  # a column's height
    (WIDTH, 81),  # its steps to its neighbours
    (WIDTH, 64),  # what is just under its top
    (LANES, 400),  # a row from the anchor up
    (_HOLES, 401),  # a hole under the anchor, highest first
    (_HOLES, 181),  # the heights around it
    (_HOLES, 106),  # the rows that cover it
    (_STANDING, _STANDING_SIZE),
    (CUES, _CUE_SIZE),
)
_, _STEPS_AT, _ROOFS_AT, _ROWS_AT, _HOLES_AT, _RIMS_AT, _LIDS_AT, _STANDING_AT, CUES_AT, ACTIVE = accumulate(
    (count for count, _ in _SORTS), initial=0
)
_HEIGHTS, _STEPS, _ROOFS, _ROWS, _HOLE, _RIMS, _LIDS, _STANDINGS, _CUES, FEATURES = accumulate(
    (count * size for count, size in _SORTS), initial=0
)
FEATURE_WORDS = ACTIVE + LANES
"""The features, and then scratch."""


def cues(rules: Record, known: Sequence[int], bag: Collection[int]) -> list[int]:
    """The features of what comes next: the pieces in sight, and what is left in the bag after them."""
    values = [*known[:3], KINDS, KINDS, KINDS][:3]
    left = len(bag)
    for piece in (rules["spinner"], rules["long_piece"]):
        if piece in known:
            values.append(min(known.index(piece), 7))
        else:  # twice the wait that it can expect
            values.append(min(8 + 2 * len(known) + (left - 1 if piece in bag else 2 * left + KINDS - 1), _CUE_SIZE - 1))
    return [_CUES + _CUE_SIZE * number + value for number, value in enumerate(values)]


@inlined
def slot_code(order: int, lines: int, x: int, tall: bool) -> int:
    """To be added up for `describe`."""
    return (min(lines, 3) + 1 | x << 4 | (8 if tall else 0)) << 16 * order


@compiled
def describe(rules: Record, turn: Record, node: Record, board: Words, spun: Words, slots: int, out: Words) -> None:
    """Writes all but the cues. `spun` is the board as it will be once its finished slots are used."""
    garbage = node.needed if turn.digs else 0
    lowest, stack, holes, caves, holed, parity = WINDOW, 0, 0, 0, 0, 0
    for x in range(WIDTH):
        height = bit_length(spun[x])
        gaps = (~spun[x] & (1 << height) - 1) >> garbage
        lowest, stack, parity = min(lowest, height), stack | board[x], (height & 1) - parity
        holes, caves, holed = holes + popcount(gaps), caves + popcount(gaps & ~(gaps >> 1)), holed | gaps
    anchor = garbage if turn.digs else lowest + 1
    _columns(spun, anchor, out)
    _rows(spun, anchor, out)
    _holes(spun, anchor, out)
    waiting, middle = turn.incoming - node.taken, middle_height(board, WIDTH) + node.raised
    _standing(out, 0, 2 * (node.spare + 1) + node.chain)
    _standing(out, 1, min(node.combo, 15))
    _standing(out, 2, min(bit_length(stack) + node.raised + waiting, 28))
    _standing(out, 3, min(middle, 22))
    _standing(out, 4, min(middle + waiting, 28))
    _standing(out, 5, min(waiting, 16))
    _standing(out, 6, min(node.raised, 14))
    _standing(out, 7, min(anchor + node.raised, 20))
    _standing(out, 8, min(5 * (slots & 15) + (slots >> 16 & 7), _STANDING_SIZE - 1))
    _standing(out, 9, 5 * (slots >> 4 & 15) + (slots & 7))
    _standing(out, 10, min(int(node.pressure), rules.visible + 4))
    _standing(out, 11, 4 * min(caves, 15) + min(holes - popcount(holed), 3))
    _standing(out, 12, min(popcount(holed), 20))
    _standing(out, 13, abs(parity))


@inlined
def _standing(out: Words, number: int, value: int) -> None:
    out[_STANDING_AT + number] = _STANDINGS + _STANDING_SIZE * number + value


@inlined
def _within(values: Lanes, most: int) -> Lanes:
    return minimum(maximum(values, 0), most)


@inlined
def _columns(board: Words, anchor: int, out: Words) -> None:
    for start in (0, WIDTH - LANES):
        x, cells = count_from(start), load(board, start)
        height, left, right = (
            bit_lengths(cells),
            bit_lengths(load(board, start - 1)),
            bit_lengths(load(board, start + 1)),
        )
        roof = bit_lengths(~cells & (1 << height) - 1)
        under = (cells << 5 | 31) >> height & 15
        steps = _within(left - height + 4, 8) * 9 + _within(right - height + 4, 8)
        store(out, start, _HEIGHTS + x * 20 + _within(height - anchor + 1, 19))
        store(out, _STEPS_AT + start, _STEPS + x * 81 + steps)
        store(out, _ROOFS_AT + start, _ROOFS + (x << 6 | under << 2 | less(left, roof) & 2 | less(right, roof) & 1))


@inlined
def _rows(board: Words, anchor: int, out: Words) -> None:
    """Also leaves 24 rows as scratch, from 16 under the anchor up: row n is in word n % 8, from bit 16 × (n // 8)."""
    rows, y = spread(0), count_from(0)
    for x in range(WIDTH):
        cells = (board[x] << 16 | 0xFFFF) >> anchor
        sheltered = ((1 << bit_length(board[x])) - 1 & ~board[x]) >> anchor
        fields = cells & 255 | (cells & 0xFF00) << 8 | (cells & 0xFF0000) << 16 | (sheltered & 255) << 48
        rows |= (spread(fields) >> y & 0x1_0001_0001_0001) << x
    store(out, ACTIVE, rows)
    gaps = ~rows >> 32 & _FULL_ROW
    first = gaps & 0 - gaps
    kind = less(0, gaps + first & gaps) & 2 | less(0, rows >> 48) & 1
    value = _within((popcounts(gaps) - 1) * WIDTH + bit_lengths(first) - 1, 99) << 2 | kind
    store(out, _ROWS_AT, _ROWS + y * 400 + value)


@inlined
def _holes(board: Words, anchor: int, out: Words) -> None:
    """Rows that lack only the same cell count as one hole."""
    y, counted = anchor - 1, 0
    for number in range(_HOLES):
        hole = rim = lids = 0
        row = y - anchor + 16
        gaps = ~out[ACTIVE + (row & 7)] >> 16 * (row >> 3) & _FULL_ROW if row >= 0 else 0
        if gaps:
            x = lowest_bit(gaps)
            depth = 0 if gaps & gaps - 1 else y + 1 - bit_length(board[x] & (1 << y) - 1)
            over = board[x] >> anchor
            hole = 1 + (x * 5 + min(depth, 4)) * 8 + min(popcount(over), 7)
            rim = 1 + (min(bit_length(over), 4) * 6 + _rim(board[x - 1], anchor)) * 6 + _rim(board[x + 1], anchor)
            lids = 1 + _lid(over & ~counted, out)
            counted |= over
            y -= max(depth, 1)
        out[_HOLES_AT + number] = _HOLE + 401 * number + hole
        out[_RIMS_AT + number] = _RIMS + 181 * number + rim
        out[_LIDS_AT + number] = _LIDS + 106 * number + lids


@inlined
def _rim(column: int, anchor: int) -> int:
    return 5 if column < 0 else min(bit_length(column >> anchor), 4)


@inlined
def _lid(rows: int, out: Words) -> int:
    """How many these rows are, and the cells that would fill them."""
    gaps, left = 0, rows & 255
    while left:
        gaps += WIDTH - popcount(out[ACTIVE + lowest_bit(left)] >> 32 & _FULL_ROW)
        left &= left - 1
    return 21 * min(popcount(rows), 4) + min(gaps, 20)
