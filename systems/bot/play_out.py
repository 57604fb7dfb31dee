"""Plays many positions a few pieces on, by the search's best line and with no regard for time. Training runs on it."""

from typing import NamedTuple

import numpy as np

from components.bot import Weights
from systems.bot.beam import board_of
from systems.bot.columns import WALL, copy_board
from systems.bot.evaluation import appraise
from systems.bot.features import ACTIVE, WIDTH
from systems.bot.layout import NODE, TURN
from systems.bot.machine import Array, EntryPoint, Record, words_at
from systems.bot.search import LOST, Workspace, next_layer, set_cues, work_board
from systems.bot.tables import Tables, weights_record


class Batch(NamedTuple):
    """One entry of each for each position."""

    turns: Array
    ranks: Array
    nodes: Array
    boards: Array
    """The columns, between two walls."""
    features: Array


def new_batch(size: int) -> Batch:
    boards = np.zeros((size, WIDTH + 2), np.int64)
    boards[:, 0] = boards[:, -1] = WALL
    return Batch(
        np.zeros(size, TURN), np.zeros(size, np.int64), np.zeros(size, NODE), boards, np.zeros((size, ACTIVE), np.int16)
    )


def play_batch(tables: Tables, rewards: Weights, batch: Batch, work: Workspace) -> None:
    flat = batch._replace(boards=batch.boards.ravel(), features=batch.features.ravel())
    play_out(tables.rules, tables.shapes, weights_record(rewards), flat, work)


@EntryPoint
def play_out(rules: Record, shapes: Array, weights: Record, batch: Batch, work: Workspace) -> int:
    """Replaces each node and board with the end of the line of that rank, and writes the features of that end.

    A turn's `budget` is the nodes for each of its plies, which may be none. If every line dies, the worth is `LOST`.
    """
    width, (turns, ranks, nodes, boards, features) = rules.width, batch
    for game in range(len(turns)):
        turn, board = turns[game], words_at(boards, game * (width + 2) + 1)
        beam, spare, _ = work.beams
        beam.nodes[0], beam.heap[0], count = nodes[game], 0, 1
        copy_board(board, board_of(beam, 0, width), width)
        for ply in range(turn.plies):
            count = next_layer(rules, shapes, weights, turn, ply, work, beam, count, spare, turn.budget)
            beam, spare = spare, beam
        if count == 0:
            nodes[game].worth = LOST
            continue
        index, last = beam.heap[min(ranks[game], count - 1)], max(0, turn.plies - 1)
        nodes[game] = beam.nodes[index]
        copy_board(board_of(beam, index, width), board, width)
        board = board_of(beam, index, width)  # which has readable words after it
        set_cues(turn, last, work)
        network, found = words_at(work.network, 0), words_at(work.features, 0)
        node, spare_board = nodes[game], work_board(work, 1, width)
        node.worth = node.reward + appraise(
            rules, shapes, weights, turn, last, node, board, spare_board, network, found
        )
        for number in range(ACTIVE):
            features[game * ACTIVE + number] = found[number]
    return 0
