"""What a move earns, and what the position after it is worth. `components.bot.Weights` names each term."""

from systems.bot.columns import place
from systems.bot.layout import FULL_SPIN, MAX_COMBO, MINI_SPIN, WINDOW
from systems.bot.machine import Array, Record, Words, bit_length, compiled, inlined, lowest_bit, popcount
from systems.bot.placements import unpack
from systems.bot.slots import NO_SLOT, find_slot

_ALL_ROWS = (1 << WINDOW) - 1
_DEEPEST_COVER = 6
_TALLEST_CLEAR = 4
_LONGEST_LIVE_COMBO = 8


@inlined
def settle(
    rules: Record, weights: Record, turn: Record, ply: int, parent: Record, child: Record, piece: int, spin: int, lines: int, perfect: int
) -> int:
    """Fills in the child's chain, combo, garbage and reward. Returns whether the lock was back-to-back."""
    chains = rules.chains[parent.chain, spin, lines]
    back_to_back = chains & 1
    child.chain = chains >> 1
    child.combo = min(parent.combo + 1, MAX_COMBO - 1) if lines else 0
    child.taken, child.raised = parent.taken, parent.raised
    reward = parent.reward
    if lines or spin:
        reward += rules.gain[spin, lines, back_to_back, perfect, child.combo] * (weights.gain + weights.delay * ply)
        reward += weights.chain_break if parent.chain > child.chain else 0.0
    if lines:
        reward += _clear_reward(weights, spin, lines) + weights.combo * parent.combo + weights.perfect_clear * perfect
        if rules.cancels:
            child.taken = min(turn.incoming, child.taken + rules.attack[spin, lines, back_to_back, perfect, child.combo])
    if piece == rules.spinner and not (lines and spin == FULL_SPIN):
        reward += weights.wasted_spin
    if not lines or rules.garbage_at_once:
        # Their holes cannot be known, so risen rows only lift the floor.
        rising = max(0, min(turn.due[ply] - child.taken, rules.garbage_cap))
        child.taken += rising
        child.raised += rising
    child.reward = reward
    return int(back_to_back)


@inlined
def _clear_reward(weights: Record, spin: int, lines: int) -> float:
    if spin == FULL_SPIN:
        kind = weights.spin_single if lines == 1 else weights.spin_double if lines == 2 else weights.spin_triple
    elif spin == MINI_SPIN:
        kind = weights.mini
    else:
        kind = weights.single if lines == 1 else weights.double if lines == 2 else weights.triple if lines == 3 else weights.quad
    return float(kind + weights.line * lines)


@compiled
def appraise(
    rules: Record, shapes: Array, weights: Record, turn: Record, ply: int, node: Record, board: Words, spare_board: Words, heights: Words
) -> float:
    """The position's worth, without the rewards on the way to it."""
    garbage = node.raised + turn.incoming - node.taken
    worth = weights.garbage * garbage + weights.chain * node.chain
    worth += weights.live_combo * min(node.combo, _LONGEST_LIVE_COMBO)
    worth += weights.held_long if node.spare == rules.long_piece else 0.0
    worth += _danger(rules, weights, board, turn.base + garbage)
    if rules.spinner >= 0:
        worth += weights.held_spinner if node.spare == rules.spinner else 0.0
        # A finished slot is no hole: the rest is judged as if the spin had been made.
        for order in range(2):
            move, lines = find_slot(rules, shapes, board)
            if move == NO_SLOT:
                break
            state, x, y, _ = unpack(move)
            shape = shapes[4 * rules.spinner + state]
            if lines < 2:
                worth += weights.slot_begun + weights.slot_line * lines + (weights.slot_tall if shape.height > 2 else 0.0)
                break
            gain = rules.gain[FULL_SPIN, lines, node.chain | order, 0, 1]
            worth += gain * (weights.second_slot if order else weights.slot_gain)
            if order == 0 and node.spare != rules.spinner:
                worth += weights.slot_wait * turn.spinner_wait[ply + 1]
            place(board, spare_board, rules.width, shape, x, y)
            board = spare_board
    return float(worth + _stack(rules, weights, board, heights))


@inlined
def _danger(rules: Record, weights: Record, board: Words, lifted: int) -> float:
    stack = middle = 0
    side = max(0, (rules.width - 4) // 2)
    for x in range(rules.width):
        stack |= board[x]
        middle |= board[x] if side <= x < rules.width - side else 0
    top, middle_top = bit_length(stack), bit_length(middle)
    high = max(0.0, top + lifted - 0.5 * rules.visible)
    peril = max(0.0, middle_top + lifted - 0.7 * rules.visible)
    return float(weights.height * top + weights.middle * middle_top + weights.high * high * high + weights.peril * peril * peril)


@inlined
def _stack(rules: Record, weights: Record, board: Words, heights: Words) -> float:
    width = rules.width
    heights[-1] = heights[width] = WINDOW
    lowest = WINDOW << 8
    bulk = top = 0
    transitions = popcount(~board[0] & _ALL_ROWS) - 2 * WINDOW
    for x in range(width):
        height = bit_length(board[x])
        heights[x] = height
        bulk += height
        top = max(top, height)
        lowest = min(lowest, height << 8 | x)
        transitions += popcount((board[x] ^ board[x + 1]) & _ALL_ROWS)
    worth = weights.transitions * transitions + weights.bulk * bulk / width
    holed, hole_worth = _holes(weights, board, heights, width)
    if not holed and top <= _TALLEST_CLEAR:
        for rows in range(top, _TALLEST_CLEAR + 1):
            if (rows * width - bulk) % rules.piece_cells == 0:
                worth += weights.near_perfect
                break
    return float(worth + hole_worth + _surface(weights, board, heights, width, lowest & 255))


@inlined
def _holes(weights: Record, board: Words, heights: Words, width: int) -> tuple[int, float]:
    holed = holes = overhangs = caves = cover = highest = 0
    for x in range(width):
        gaps = ~board[x] & (1 << heights[x]) - 1
        holed |= gaps
        holes += popcount(gaps)
        overhangs += popcount(gaps >> min(heights[x - 1], heights[x + 1]))
        caves += popcount(gaps & board[x] >> 1)
        roof = bit_length(gaps)
        over = heights[x] - roof if gaps else 0
        cover += min(over, _DEEPEST_COVER)
        highest = max(highest, roof << 8 | over)
    worth = weights.holes * holes + weights.overhangs * overhangs + weights.caves * caves + weights.cover * cover
    return holed, worth + weights.holed_rows * popcount(holed) + weights.top_cover * (highest & 255)


@inlined
def _surface(weights: Record, board: Words, heights: Words, width: int, well: int) -> float:
    bumps = cliffs = pits = notches = 0
    others = -1
    previous = heights[1 if well == 0 else 0]
    for x in range(width):
        height, left, right = heights[x], heights[x - 1], heights[x + 1]
        notches |= left == right and left > height
        if x != well:
            others &= board[x]
            step = abs(height - previous)
            bumps += step
            cliffs += step * step
            pits += max(0, min(left, right) - height - 1)
            previous = height
    ready = lowest_bit(~(others >> heights[well]))
    from_wall = min(well, width - 1 - well)
    return float(
        weights.bumps * bumps
        + weights.cliffs * cliffs
        + weights.pits * pits
        + weights.notches * notches
        + weights.well_rows * min(ready, _TALLEST_CLEAR)
        + weights.deep_well * max(0, ready - _TALLEST_CLEAR)
        + weights.well_depth * (min(heights[well - 1], heights[well + 1]) - heights[well])
        + (weights.well_at_wall if from_wall == 0 else weights.well_by_wall if from_wall == 1 else 0.0)
    )
