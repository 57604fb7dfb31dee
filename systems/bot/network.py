"""A learned evaluation: one hidden layer, in whole numbers so that every machine gets the same worth."""

import hashlib
from typing import NamedTuple

import numpy as np

from components.bot import Weights
from components.pilot import Observation
from components.units import ROW
from systems.bot.features import ACTIVE, FEATURES
from systems.bot.lanes import LANES, Lanes, load, maximum, spread, total
from systems.bot.layout import FULL_SPIN, NO_SPIN
from systems.bot.machine import Array, Words, compiled, inlined
from systems.bot.tables import Tables
from systems.mechanics.goals import can_lose
from systems.mechanics.randomizers import dealt_pieces

UNITS = 64
ONE = 1024
"""What 1.0 is in a network's numbers."""
# Four units share a word, so one addition serves 32. `_ZERO` in each keeps a sum from borrowing from the next unit's.
_ROW_WORDS = UNITS // 4
_ZERO = 0x4000
_ZEROS = _ZERO * 0x1_0001_0001_0001
_OUTPUT = FEATURES * _ROW_WORDS
_CACHE_LINE_WORDS = 8
_TOO_FAST = ROW // 2


class Network(NamedTuple):
    name: str
    words: Array
    rewards: Weights
    """What moves earn. The network gives what the position after them will go on to earn."""
    guess_depth: int
    """Takes the place of a bot's own, unless that is 0."""


def in_use(network: Network | None, seen: Observation) -> Network | None:
    """A network knows nothing of gravity, and builds towers that a fast piece could not cross."""
    return network if seen.stage.gravity < _TOO_FAST else None


def pack(table: Array, output: Array) -> Array:
    """The words of a network, from a row of `UNITS` numbers for each feature and each unit's share of the worth."""
    rows = (table.astype(np.int64).reshape(FEATURES, _ROW_WORDS, 4) << np.arange(0, 64, 16)).sum(axis=2)
    words = np.concatenate([rows.ravel(), output.reshape(_ROW_WORDS, 4).T.ravel()])
    # Started on a cache line, it is read much faster.
    room = np.zeros(len(words) + _CACHE_LINE_WORDS, np.int64)
    aligned = room[-room.ctypes.data // 8 % _CACHE_LINE_WORDS :][: len(words)]
    aligned[:] = words
    return aligned


def game_of(tables: Tables) -> str:
    """A digest of the board and the pieces. A network is of use only where this is the same as in its training."""
    rules = tables.book.rules
    acts = any(each.rise or each.wipe or each.deal or each.end or each.points for each in rules.triggers.values())
    facts = (
        (rules.board.width, rules.board.height, int(tables.rules["ceiling"]), rules.clear.falls),
        [sorted(piece.shapes[0].cells) for piece in tables.book.pieces.values()],
        (rules.randomizer.type, sorted(dealt_pieces(rules)), rules.queue.hold, int(tables.rules["spinner"])),
        (rules.feed.fill > 0, rules.feed.interval_ms, rules.feed.pattern, rules.feed.walls),
        (acts, can_lose(rules), len(tables.stages), tables.objective != "attack" and bool(tables.program)),
        tables.rules["chains"][:, :, :5].tolist(),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def pays_of(tables: Tables) -> Array:
    """What the usual clears gain. A perfect clear is left out: the search sees that for itself."""
    pays = tables.rules["attack" if tables.objective == "attack" else "gain"][:, :, :, 0]
    alone = pays[NO_SPIN, 1:5, 0, 1], pays[FULL_SPIN, 1:4, 0, 1]
    return np.concatenate([*alone, pays[NO_SPIN, 4:5, 1, 1], pays[FULL_SPIN, 2:3, 1, 1], pays[NO_SPIN, 1, 0, 2:13]])


@compiled
def learned_worth(network: Words, features: Words) -> float:
    low = high = spread(_ZEROS)
    for number in range(0, ACTIVE, 2):
        first, second = features[number] * _ROW_WORDS, features[number + 1] * _ROW_WORDS
        low += load(network, first) + load(network, second)
        high += load(network, first + LANES) + load(network, second + LANES)
    worth = _shares(network, low, _OUTPUT) + _shares(network, high, _OUTPUT + LANES)
    return float(total(worth) / (ONE * ONE))


@inlined
def _shares(network: Words, sums: Lanes, at: int) -> Lanes:
    shares = spread(0)
    for unit in range(4):
        shares += maximum((sums >> 16 * unit & 0xFFFF) - _ZERO, 0) * load(network, at + unit * _ROW_WORDS)
    return shares
