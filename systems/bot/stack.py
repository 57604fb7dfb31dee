"""What a stack's shape is worth. `components.bot.Weights` names each term.

Boards are read eight columns at a time, so each needs eight readable words after it.
"""

from systems.bot.lanes import (
    LANES,
    Lanes,
    all_bits,
    any_bits,
    bit_lengths,
    count_from,
    equal,
    least,
    less,
    load,
    maximum,
    minimum,
    most,
    popcounts,
    spread,
    total,
)
from systems.bot.layout import WINDOW
from systems.bot.machine import Record, Words, bit_length, compiled, inlined, lowest_bit, popcount

_ALL_ROWS = (1 << WINDOW) - 1
_DEEPEST_COVER = 6
_TALLEST_CLEAR = 4
_HOLES_AHEAD, _LATER_SHARE = 4, 0.6


@inlined
def middle_height(board: Words, width: int) -> int:
    """That of the highest column under the entry point."""
    side, middle = max(0, (width - 4) // 2), 0
    for x in range(side, width - side):
        middle |= board[x]
    return bit_length(middle)


@inlined
def danger(rules: Record, weights: Record, board: Words, lifted: int) -> float:
    """`lifted` is the rows that are under the board, or soon will be."""
    stack = 0
    for x in range(rules.width):
        stack |= board[x]
    top, middle_top = bit_length(stack), middle_height(board, rules.width)
    high = max(0.0, top + lifted - 0.5 * rules.visible)
    peril = max(0.0, middle_top + lifted - 0.7 * rules.visible)
    return float(
        weights.height * top + weights.middle * middle_top + weights.high * high * high + weights.peril * peril * peril
    )


@inlined
def _four(first: Lanes, second: Lanes, third: Lanes, fourth: Lanes) -> Lanes:
    """Four counts of 16 bits in each lane, so that one sum across the lanes adds them all."""
    return first | second << 16 | third << 32 | fourth << 48


@inlined
def _parts(counts: int) -> tuple[int, int, int, int]:
    return counts & 0xFFFF, counts >> 16 & 0xFFFF, counts >> 32 & 0xFFFF, counts >> 48


@inlined
def shape_worth(rules: Record, weights: Record, board: Words) -> float:
    width = rules.width
    hole_counts = surface_counts = cliff_counts = holed = highest = stack = spread(0)
    lowest = spread(WINDOW << 8)
    for start in range(0, width, LANES):
        x = count_from(start)
        inside = less(x, width)
        cells, next_cells = load(board, start) & inside, load(board, start + 1)
        height, left, right = bit_lengths(cells), bit_lengths(load(board, start - 1)), bit_lengths(next_cells)
        rim = minimum(left, right)

        gaps = ~cells & (1 << height) - 1
        roof = bit_lengths(gaps)
        cover = height - roof & less(0, gaps)
        hole_counts += _four(
            popcounts(gaps), popcounts(gaps >> rim), popcounts(gaps & cells >> 1), minimum(cover, _DEEPEST_COVER)
        )
        holed |= gaps
        highest = maximum(highest, roof << 8 | cover)

        step = maximum(height - right, right - height) & less(x, width - 1)
        transitions = popcounts((cells ^ next_cells) & _ALL_ROWS)
        surface_counts += _four(height, step, maximum(rim - height - 1, 0), transitions) & inside
        cliff_counts += step * step | (equal(left, right) & less(height, left) & inside & 1 << 32)
        stack |= cells
        lowest = minimum(lowest, height << 8 | x | ~inside & WINDOW << 8)

    holes, overhangs, caves, covers = _parts(total(hole_counts))
    bulk, bumps, pits, changes = _parts(total(surface_counts))
    cliffs, holed_rows = total(cliff_counts), popcount(any_bits(holed))
    worth = weights.holes * holes + weights.overhangs * overhangs + (weights.caves * caves + weights.cover * covers)
    worth += weights.holed_rows * holed_rows + weights.top_cover * (most(highest) & 255)
    worth += (
        weights.transitions * (changes + popcount(~board[0] & _ALL_ROWS) - 2 * WINDOW) + weights.bulk * bulk / width
    )
    if holes and (weights.lid_rows != 0 or weights.lid_gaps != 0):  # few bots pay for this, and it is slow
        worth += _lids(weights, board, width, any_bits(holed))
    worth += weights.notches * (cliffs >> 32 != 0)
    if not holes and _could_finish(rules, bit_length(any_bits(stack)), bulk):
        worth += weights.near_perfect
    return float(worth + _surface(weights, board, width, least(lowest) & 255, bumps, cliffs & 0xFFFFFFFF, pits))


@compiled
def _lids(weights: Record, board: Words, width: int, holed: int) -> float:
    """What lies on each of the highest holes has to be cleared in turn, and so its rows filled."""
    counted, left, worth, share = holed, holed, 0.0, 1.0
    for order in range(_HOLES_AHEAD):
        if not left:
            break
        row = bit_length(left) - 1
        left ^= 1 << row
        lid = gaps = 0
        for x in range(width):
            lid |= 0 if board[x] >> row & 1 else board[x] >> row << row
        lid &= ~counted
        counted |= lid
        for x in range(width if lid else 0):
            gaps += popcount(lid & ~board[x])
        if order:
            worth += share * (weights.later_lid_rows * popcount(lid) + weights.later_lid_gaps * gaps)
            share *= _LATER_SHARE
        else:
            worth += weights.lid_rows * popcount(lid) + weights.lid_gaps * gaps
    return worth


@inlined
def _could_finish(rules: Record, top: int, cells: int) -> bool:
    finishes = False
    for rows in range(top, _TALLEST_CLEAR + 1):
        finishes |= (rows * rules.width - cells) % rules.piece_cells == 0
    return finishes


@inlined
def _surface(weights: Record, board: Words, width: int, well: int, bumps: int, cliffs: int, pits: int) -> float:
    """The well is meant to be deep, so its sides are taken out of the sums and its neighbours joined."""
    floor, left, right = bit_length(board[well]), bit_length(board[well - 1]), bit_length(board[well + 1])
    depth, from_wall = min(left, right) - floor, min(well, width - 1 - well)
    down, up = left - floor if well > 0 else 0, right - floor if well < width - 1 else 0
    across = abs(left - right) if from_wall else 0
    others = spread(-1)
    for start in range(0, width, LANES):
        x = count_from(start)
        others &= load(board, start) | equal(x, well) | ~less(x, width)
    ready = lowest_bit(~(all_bits(others) >> floor))
    return float(
        weights.bumps * (bumps - down - up + across)
        + weights.cliffs * (cliffs - down * down - up * up + across * across)
        + (weights.pits * (pits - max(0, depth - 1)) + weights.well_depth * depth)
        + (weights.well_rows * min(ready, _TALLEST_CLEAR) + weights.deep_well * max(0, ready - _TALLEST_CLEAR))
        + (weights.well_at_wall * (from_wall == 0) + weights.well_by_wall * (from_wall == 1))
    )
