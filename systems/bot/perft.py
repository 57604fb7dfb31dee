"""Counts placement sequences with the search's own move generator, to prove it right."""

import numpy as np

from systems.bot import layout
from systems.bot.columns import WALL, place
from systems.bot.machine import Array, EntryPoint, Record, words_at
from systems.bot.placements import MOST_MOVES, SCRATCH_WORDS, entry_row, find_placements, unpack
from systems.bot.tables import Tables, new_record


def perft(tables: Tables, queue: list[str]) -> int:
    """From an empty board, without hold. A blocked entry ends its line."""
    boards = np.zeros((len(queue), tables.rules["width"] + 2), np.int64)
    boards[:, 0] = boards[:, -1] = WALL
    return count_sequences(
        tables.rules,
        tables.shapes,
        new_record(layout.TURN, tucks=True),
        np.array([tables.numbers[name] for name in queue], np.int64),
        boards.ravel(),
        np.zeros(SCRATCH_WORDS, np.int64),
        np.zeros(len(queue) * MOST_MOVES, np.int64),
        np.zeros(len(queue), np.int64),
    )


@EntryPoint
def count_sequences(
    rules: Record, shapes: Array, turn: Record, queue: Array, boards: Array, scratch: Array, moves: Array, left: Array
) -> int:
    """Depth first, with a stack of its own."""
    width, ceiling = rules.width, min(layout.WINDOW, rules.ceiling)
    total = ply = 0
    while True:
        board = words_at(boards, ply * (width + 2) + 1)
        entry = entry_row(board, width, shapes[4 * queue[ply]], ceiling, 0)
        own_moves = words_at(moves, ply * MOST_MOVES)
        left[ply] = (
            find_placements(rules, shapes, queue[ply], board, ceiling, entry, turn, scratch, own_moves)
            if entry >= 0
            else 0
        )
        if ply == len(queue) - 1:
            total += left[ply]
            left[ply] = 0
        while left[ply] == 0:
            ply -= 1
            if ply < 0:
                return total
        left[ply] -= 1
        state, x, y, _ = unpack(moves[ply * MOST_MOVES + left[ply]])
        start = ply * (width + 2) + 1
        place(words_at(boards, start), words_at(boards, start + width + 2), width, shapes[4 * queue[ply] + state], x, y)
        ply += 1
