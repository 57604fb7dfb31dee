"""The beam search: one layer for each piece, through the previews and then through guesses from the bag."""

from typing import NamedTuple

import numpy as np

from components.ruleset.pieces import MAX_BOX
from systems.bot.beam import Beam, board_of, new_beam, offer, sort_beam
from systems.bot.columns import WALL, is_empty, remove_rows, stamp
from systems.bot.evaluation import appraise, settle
from systems.bot.features import CUES_AT, FEATURE_WORDS
from systems.bot.groups import cascade
from systems.bot.lanes import LANES
from systems.bot.layout import CUES, NO_PIECE, NODE, WINDOW
from systems.bot.machine import (
    Array,
    EntryPoint,
    Record,
    Words,
    compiled,
    inlined,
    lowest_bit,
    popcount,
    words_at,
    wrapped,
)
from systems.bot.placements import MOST_MOVES, SCRATCH_WORDS, entry_row, find_placements, unpack
from systems.bot.script import describe_lock, follow_script

LOST = -1e9
# A first move whose lines all fell out of a guess's beam scores this far under the beam's worst.
_DROPPED_MARGIN = 0.5
# Under each guess, a layer gets this share of a known one's nodes.
_GUESS_SHARE = 0.7 / 3


class Workspace(NamedTuple):
    """All the memory that a search needs."""

    beams: tuple[Beam, Beam, Beam]
    nodes: Array
    boards: Array
    """The child, and two for scratch."""
    scratch: Array
    moves: Array
    code: Array
    values: Array
    start: Array
    """A script's program, its registers, and the tallies before the first move."""
    network: Array
    features: Array


def new_workspace(capacity: int, width: int, tallies: int = 0) -> Workspace:
    return Workspace(
        (new_beam(capacity, width, tallies), new_beam(capacity, width, tallies), new_beam(capacity, width, tallies)),
        np.zeros(2, NODE),
        np.full(3 * (width + 2) + LANES, WALL, np.int64),
        np.zeros(SCRATCH_WORDS, np.int64),
        np.zeros(MOST_MOVES, np.int64),
        np.zeros(1, np.int64),
        np.zeros(1, np.float64),
        np.zeros(1, np.float64),
        np.zeros(1, np.int64),
        np.zeros(FEATURE_WORDS, np.int64),
    )


@inlined
def work_board(work: Workspace, row: int, width: int) -> Words:
    return words_at(work.boards, row * (width + 2) + 1)


@inlined
def set_cues(turn: Record, ply: int, work: Workspace) -> None:
    for cue in range(CUES):
        work.features[CUES_AT + cue] = turn.cues[ply, cue]


@EntryPoint
def search(
    rules: Record,
    shapes: Array,
    weights: Record,
    turn: Record,
    rows: Array,
    landings: Array,
    guesses: Array,
    verdicts: Array,
    work: Workspace,
) -> int:
    """Gives each landing a verdict, in about `turn.budget` nodes. Returns how many it took."""
    known, spare, other = work.beams
    count = _first_layer(rules, shapes, weights, turn, rows, landings, verdicts, work, known)
    shares = turn.plies - 1 + turn.guess_plies * len(guesses) * _GUESS_SHARE
    for ply in range(1, turn.plies):
        quota = int((turn.budget - turn.nodes) / (shares - ply + 1))
        found = next_layer(rules, shapes, weights, turn, ply, work, known, count, spare, quota)
        if found == 0:
            return int(turn.nodes)
        known, spare, count = spare, known, found
        for rank in range(count):
            node = known.nodes[rank]
            verdict = verdicts[node.root]
            if verdict.depth <= ply or node.worth > verdict.worth:
                verdict.depth, verdict.worth = ply + 1, node.worth
    if turn.guess_plies == 0 or count == 0:
        return int(turn.nodes)
    quota = (turn.budget - turn.nodes) // (len(guesses) * turn.guess_plies)
    for guess in guesses:
        source, size, target, idle = known, count, spare, other
        for step in range(turn.guess_plies):
            turn.queue[turn.plies + step] = guess[step].piece
            for cue in range(CUES):
                turn.cues[turn.plies + step, cue] = guess[step].cues[cue]
            size = next_layer(rules, shapes, weights, turn, turn.plies + step, work, source, size, target, quota)
            source, target, idle = target, idle, target
        _tally_guess(source, size, verdicts)
    for verdict in verdicts:
        if verdict.best > LOST:
            verdict.depth, verdict.worth = turn.plies + turn.guess_plies, verdict.total / len(guesses)
    return int(turn.nodes)


@compiled
def _tally_guess(beam: Beam, count: int, verdicts: Array) -> None:
    """Adds each first move's best worth under one guess to its total."""
    if count == 0:
        return
    floor = beam.nodes[beam.heap[count - 1]].worth - _DROPPED_MARGIN
    for root in range(len(verdicts)):
        verdicts[root].guess = floor
    for index in range(count):
        node = beam.nodes[index]
        verdict = verdicts[node.root]
        verdict.guess = max(verdict.guess, node.worth)
        verdict.best = max(verdict.best, node.worth)
    for verdict in verdicts:
        verdict.total += verdict.guess


@compiled
def _first_layer(
    rules: Record,
    shapes: Array,
    weights: Record,
    turn: Record,
    rows: Array,
    landings: Array,
    verdicts: Array,
    work: Workspace,
    beam: Beam,
) -> int:
    """Played on the whole board, so that it is exact however tall that is."""
    width, count = rules.width, 0
    board, spare_board = work_board(work, 0, width), work_board(work, 1, width)
    start, child = work.nodes[0], work.nodes[1]
    start.chain, start.combo, start.taken, start.raised, start.reward = turn.chain, turn.combo, 0, 0, 0.0
    start.needed, start.sent, start.pressure = turn.needed, 0, turn.pressure
    network, features = words_at(work.network, 0), words_at(work.features, 0)
    set_cues(turn, 0, work)
    for root in range(len(landings)):
        landing, verdict = landings[root], verdicts[root]
        lines = _lock_on_rows(rules, rows, shapes[4 * landing.piece + landing.state], landing, turn.base, board)
        verdict.cascaded = _cascaded(rules, work, board, lines) if rules.cascades and lines else 0
        perfect = 1 if lines and turn.base == 0 and is_empty(board, width) else 0
        child.root, child.spare = root, turn.queue[0] if landing.held else turn.spare
        verdict.lines, verdict.perfect, verdict.best, verdict.total = lines, perfect, LOST, 0.0
        verdict.back_to_back = settle(
            rules, weights, turn, 0, start, child, landing.piece, landing.y, landing.spin, lines, perfect
        )
        child.reward += verdict.cascaded * (rules.cascade_gain * weights.gain + weights.line)
        alive = lines > 0 or not rules.lock_above or landing.y < rules.visible
        if turn.tallies:
            describe_lock(rules, work.values, child, landing.piece, landing.spin, lines, perfect, verdict.back_to_back)
            alive &= follow_script(
                turn,
                work.code,
                work.values,
                work.start,
                0,
                child,
                board,
                width,
                landing.y,
                verdict.cascaded,
                weights.gain,
            )
        child.worth = child.reward + appraise(
            rules, shapes, weights, turn, 0, child, board, spare_board, network, features
        )
        verdict.depth, verdict.glance, verdict.worth = 1 if alive else 0, child.worth if alive else LOST, child.worth
        if alive:
            count = offer(beam, count, len(beam.nodes), child, board, width, work.values, turn.tallies)
    turn.nodes = len(landings)
    sort_beam(beam, count)
    return count


@compiled
def _lock_on_rows(rules: Record, rows: Array, shape: Record, landing: Record, base: int, board: Words) -> int:
    """Writes the window from row `base` of the board after a lock, and returns the lines.

    Where groups fall, the full rows are left for that.
    """
    full = -1 if rules.width == 64 else (1 << rules.width) - 1
    for x in range(rules.width):
        board[x] = 0
    lines = 0
    for y in range(rules.ceiling):
        row = wrapped(rows[y] | (shape.rows[y - landing.y] << landing.x if 0 <= y - landing.y < shape.height else 0))
        lines += row == full
        height = y - base - (0 if rules.cascades else lines)
        while row and (row != full or rules.cascades) and 0 <= height < WINDOW:
            board[lowest_bit(row)] |= 1 << height
            row &= wrapped(row - 1)
    return lines


@inlined
def _cascaded(rules: Record, work: Workspace, board: Words, lines: int) -> int:
    """Lets groups fall, and returns the further lines."""
    return max(
        0, cascade(board, rules.width, work_board(work, 1, rules.width), work_board(work, 2, rules.width)) - lines
    )


@compiled
def next_layer(
    rules: Record,
    shapes: Array,
    weights: Record,
    turn: Record,
    ply: int,
    work: Workspace,
    parents: Beam,
    size: int,
    beam: Beam,
    quota: int,
) -> int:
    """Expands parents, best first, until `quota` nodes are made. Returns how many children are kept."""
    width, count = rules.width, 0
    board, spare_board = work_board(work, 0, width), work_board(work, 1, width)
    child, moves, arriving = work.nodes[1], words_at(work.moves, 0), turn.queue[ply]
    # Rather more are kept than the next layer is likely to expand, since its pieces may have fewer moves.
    room = min(len(beam.nodes), 2 * quota // turn.branching + 4)
    made, worst, tallies, weight = 0, LOST, turn.tallies, weights.gain + weights.delay * ply
    network, features = words_at(work.network, 0), words_at(work.features, 0)
    code, values, kept = work.code, work.values, parents.tallies
    set_cues(turn, ply, work)
    for rank in range(size):
        if made >= quota and count:
            break
        index = parents.heap[rank]
        parent, stack = parents.nodes[index], board_of(parents, index, width)
        sunk = turn.base + parent.raised
        ceiling = min(WINDOW, rules.ceiling - sunk)
        if entry_row(stack, width, shapes[4 * arriving], ceiling, sunk) < 0:
            continue
        for swap in range(1 if parent.spare in (NO_PIECE, arriving) else 2):
            piece, child.spare = (parent.spare, arriving) if swap else (arriving, parent.spare)
            entry = entry_row(stack, width, shapes[4 * piece], ceiling, sunk)
            found = (
                find_placements(rules, shapes, piece, stack, ceiling, entry, turn, work.scratch, moves)
                if entry >= 0
                else 0
            )
            made += found
            for number in range(found):
                state, x, y, spin = unpack(moves[number])
                full = stamp(stack, board, width, shapes[4 * piece + state], x, y)
                lines, cascaded = min(popcount(full), MAX_BOX), 0
                if full and rules.cascades:
                    cascaded = _cascaded(rules, work, board, lines)
                elif full:
                    remove_rows(board, width, full)
                if rules.lock_above and not lines and y + sunk >= rules.visible:
                    continue
                perfect = 1 if lines and sunk == 0 and is_empty(board, width) else 0
                back_to_back = settle(
                    rules, weights, turn, ply, parent, child, piece, y + turn.base, spin, lines, perfect
                )
                if tallies:
                    describe_lock(rules, work.values, child, piece, spin, lines, perfect, back_to_back)
                # A network's script only counts attack, so for a lock that clears nothing it can wait until it is kept.
                waits = turn.learned and not lines
                if (
                    tallies
                    and not waits
                    and not follow_script(
                        turn, code, values, kept, index, child, board, width, y + sunk, cascaded, weight
                    )
                ):
                    continue
                child.reward += cascaded * (rules.cascade_gain * weights.gain + weights.line)
                child.worth = child.reward + appraise(
                    rules, shapes, weights, turn, ply, child, board, spare_board, network, features
                )
                if child.worth > worst:
                    if tallies and waits:
                        follow_script(turn, code, values, kept, index, child, board, width, y + sunk, cascaded, weight)
                    child.root = parent.root
                    count = offer(beam, count, room, child, board, width, work.values, tallies)
                    worst = beam.worths[0] if count == room else LOST
    turn.nodes += made
    sort_beam(beam, count)
    return count
