"""What a move earns, and what the position after it is worth. `components.bot.Weights` names each term."""

from systems.bot.columns import place
from systems.bot.features import describe, slot_code
from systems.bot.layout import FULL_SPIN, MAX_COMBO, MINI_SPIN
from systems.bot.machine import Array, Record, Words, inlined
from systems.bot.network import learned_worth
from systems.bot.placements import unpack
from systems.bot.slots import NO_SLOT, find_slot
from systems.bot.stack import danger, shape_worth

_LONGEST_LIVE_COMBO = 8
# An opponent usually stands at this share of its board, and with each piece gets this share of the way back there.
USUAL_HEIGHT, _RECOVERY = 0.4, 0.12
# Past this share of its board it is lost, and more adds nothing.
_SURE_FINISH = 1.3


@inlined
def settle(
    rules: Record,
    weights: Record,
    turn: Record,
    ply: int,
    parent: Record,
    child: Record,
    piece: int,
    row: int,
    spin: int,
    lines: int,
    perfect: int,
) -> int:
    """Fills in the child's chain, combo, garbage and reward. Returns whether the lock was back-to-back."""
    chains = rules.chains[parent.chain, spin, lines]
    back_to_back = chains & 1
    child.chain = chains >> 1
    child.combo = min(parent.combo + 1, MAX_COMBO - 1) if lines else 0
    child.taken, child.raised = parent.taken, parent.raised
    child.needed, child.sent = parent.needed, parent.sent
    child.pressure = parent.pressure + _RECOVERY * (USUAL_HEIGHT * rules.visible - parent.pressure)
    reward = parent.reward
    if lines or spin:
        reward += rules.gain[spin, lines, back_to_back, perfect, child.combo] * (weights.gain + weights.delay * ply)
        reward += weights.chain_break if parent.chain > child.chain else 0.0
    if lines:
        reward += _clear_reward(weights, spin, lines) + weights.combo * parent.combo + weights.perfect_clear * perfect
        attack = rules.attack[spin, lines, back_to_back, perfect, child.combo]
        cancelled = min(attack, turn.incoming - child.taken) if rules.cancels else 0
        child.taken += cancelled
        reward += _send(rules, weights, child, attack - cancelled)
        counted = min(lines, child.needed - row if turn.digs else child.needed)
        if counted > 0:
            child.needed -= counted
            reward += weights.dug * counted * turn.digs
            reward += weights.goal * (turn.plies + turn.guess_plies - ply) * turn.finishes * (child.needed == 0)
    if piece == rules.spinner and turn.tucks and not (lines and spin == FULL_SPIN):
        reward += weights.wasted_spin
    if not lines or rules.garbage_at_once:
        # Their holes cannot be known, so risen rows only lift the floor.
        rising = max(0, min(turn.due[ply] - child.taken, turn.garbage_cap))
        child.taken += rising
        child.raised += rising
    child.reward = reward
    return int(back_to_back)


@inlined
def _send(rules: Record, weights: Record, node: Record, rows: int) -> float:
    """The nearer the opponent is to the top, the more a row is worth, so attacks are best sent together."""
    usual, most = USUAL_HEIGHT * rules.visible, (_SURE_FINISH - USUAL_HEIGHT) * rules.visible
    before = min(max(0.0, node.pressure - usual), most)
    node.pressure += rows
    node.sent += rows
    after = min(max(0.0, node.pressure - usual), most)
    return float(weights.sent * rows + weights.finish * (after * after - before * before))


@inlined
def _clear_reward(weights: Record, spin: int, lines: int) -> float:
    if spin == FULL_SPIN:
        kind = weights.spin_single if lines == 1 else weights.spin_double if lines == 2 else weights.spin_triple
    elif spin == MINI_SPIN:
        kind = weights.mini
    else:
        kind = (
            weights.single
            if lines == 1
            else weights.double
            if lines == 2
            else weights.triple
            if lines == 3
            else weights.quad
        )
    return float(kind + weights.line * lines)


@inlined
def appraise(
    rules: Record,
    shapes: Array,
    weights: Record,
    turn: Record,
    ply: int,
    node: Record,
    board: Words,
    spare_board: Words,
    network: Words,
    features: Words,
) -> float:
    """The position's worth, without the rewards on the way to it."""
    garbage = node.raised + turn.incoming - node.taken
    worth = weights.garbage * garbage + weights.chain * node.chain
    worth += weights.live_combo * min(node.combo, _LONGEST_LIVE_COMBO)
    worth += weights.held_long if node.spare == rules.long_piece else 0.0
    spun, slots = board, 0
    if rules.spinner >= 0 and turn.tucks:
        worth += weights.held_spinner if node.spare == rules.spinner else 0.0
        # A finished slot is no hole: the rest is judged as if the spin had been made.
        for order in range(2):
            move, lines = find_slot(rules, shapes, spun)
            if move == NO_SLOT:
                break
            state, x, y, _ = unpack(move)
            shape = shapes[4 * rules.spinner + state]
            slots += slot_code(order, lines, x, shape.height > 2)
            if lines < 2:
                worth += (
                    weights.slot_begun + weights.slot_line * lines + (weights.slot_tall if shape.height > 2 else 0.0)
                )
                break
            gain = rules.slot_gain[lines, node.chain | order]
            worth += gain * (weights.second_slot if order else weights.slot_gain)
            if order == 0 and node.spare != rules.spinner:
                worth += weights.slot_wait * turn.spinner_wait[ply + 1]
            place(spun, spare_board, rules.width, shape, x, y)
            spun = spare_board
    if turn.learned:
        describe(rules, turn, node, board, spun, slots, features)
        return float(worth + learned_worth(network, features))
    return float(worth + danger(rules, weights, board, turn.base + garbage) + shape_worth(rules, weights, spun))
