"""Games that a network plays against itself, several pieces at a step, to learn from.

A step starts from the position at the end of the last one's best line, as the search saw it: without the garbage that
was to come, and with no piece in sight. So a network learns the very positions that it is asked about.
"""

import random
from typing import NamedTuple

import numpy as np

from components.bot import Weights
from game.bots.networks import Job
from systems.bot.evaluation import USUAL_HEIGHT
from systems.bot.features import KINDS, WIDTH, cues
from systems.bot.machine import Array
from systems.bot.play_out import Batch, new_batch, play_batch
from systems.bot.search import LOST, new_workspace
from systems.bot.tables import NO_LIMIT, Tables

_MOST_IN_SIGHT = 5
LUCKS, LUCK_SIZE = 3, 128
_BRANCHING = 50
# How far down the list a stray move is, on average.
_STRAY_RANK = 6
_RESTARTING = 0.015
_ATTACK_SIZES = (1, 1, 2, 2, 3, 4, 5, 5, 5, 7)
_DIG_ROWS = 10


class Samples(NamedTuple):
    features: Array
    """Of the position and of its mirror image, with no piece in sight."""
    cues: Array
    """For each of the two, the cues with some of the pieces that followed in sight."""
    luck: Array
    """What the step was dealt. Fitting sets it apart, so that it does not blur what the position is worth."""
    reward: Array
    dead: Array
    outcome: Array
    """The features of the end of the best line."""


class SelfPlay:
    """In a duel, games 0 and 1 are opponents, and so on."""

    def __init__(self, tables: Tables, job: Job, games: int, seed: int, plies: int, straying: float) -> None:
        self._plies, self._straying = plies, straying
        self._tables, self._job, self._chance = tables, job, random.Random(seed)
        self._special = {name: int(tables.rules[name]) for name in ("spinner", "long_piece")}
        self._duel, self._digs = tables.book.rules.versus.seats > 1, bool(job.rewards.dug)
        self._work = new_workspace(4096, WIDTH)
        self._batch = new_batch(games)
        self._bags: list[list[int]] = [[] for _ in range(games)]
        cells = [piece.shapes for piece in tables.book.pieces.values()]
        self._mirror = [
            next(number for number, other in enumerate(cells) if flipped in [set(each.cells) for each in other])
            for flipped in ({(shapes[0].width - 1 - x, y) for x, y in shapes[0].cells} for shapes in cells)
        ]
        turns = self._batch.turns
        turns["learned"], turns["tucks"], turns["digs"] = True, True, self._digs
        turns["garbage_cap"] = tables.book.rules.garbage.cap or NO_LIMIT
        for game in range(games):
            self._restart(game)

    def step(self, network: Array, nodes: int, teacher: Weights | None) -> Samples:
        """A teacher's weights choose the lines in the network's place."""
        self._work = self._work._replace(network=network)
        batch, plies = self._batch, self._plies
        sent = batch.nodes["sent"].reshape(-1, 2)[:, ::-1].ravel().tolist()
        self._stray()
        features = np.stack([batch.features, self._mirrored()], axis=1)
        seen, luck = zip(*(self._set_out(game, rows * self._duel) for game, rows in enumerate(sent)), strict=True)
        middles = np.frexp(np.bitwise_or.reduce(batch.boards[:, 4:8], axis=1))[1] + batch.turns["incoming"]
        usual = USUAL_HEIGHT * self._tables.rules["visible"]
        batch.nodes["pressure"] = middles.reshape(-1, 2)[:, ::-1].ravel() if self._duel else usual
        batch.nodes["reward"] = batch.nodes["raised"] = batch.nodes["sent"] = batch.ranks[:] = 0
        batch.turns["plies"], batch.turns["budget"], batch.turns["branching"] = plies, nodes // plies, _BRANCHING
        batch.turns["learned"] = not teacher
        self._play(batch, teacher)
        dead = batch.nodes["worth"] == LOST
        if teacher:  # only a network's search leaves the features
            batch.turns["learned"], batch.turns["plies"], batch.turns["cues"][:, 0] = (
                True,
                0,
                batch.turns["cues"][:, plies - 1],
            )
            self._play(batch)
        reward = batch.nodes["reward"].astype(np.float32)
        samples = Samples(features, np.int16(seen), np.int16(luck), reward, dead, batch.features.copy())  # type: ignore[arg-type]
        for game, ended in enumerate(dead.tolist()):
            if ended or self._chance.random() < _RESTARTING:
                self._restart(game)
        return samples

    def _play(self, batch: Batch, weights: Weights | None = None) -> None:
        play_batch(self._tables, weights or self._job.rewards, batch, self._work)
        batch.turns["incoming"] -= batch.nodes["taken"]
        batch.nodes["taken"] = 0

    def _stray(self) -> None:
        """Gives some games one more move, a poor one: the search has to tell such positions from good ones too."""
        batch, chance = self._batch, self._chance
        batch.turns["plies"], batch.turns["due"], batch.turns["budget"], batch.turns["branching"] = 0, 0, 50, 1
        for game, turn in enumerate(batch.turns):
            if chance.random() < self._straying:
                turn["plies"], turn["queue"][0] = 1, self._deal(game)
                batch.ranks[game] = chance.expovariate(1 / _STRAY_RANK)
            turn["cues"][0] = cues(self._special, (), self._bags[game])
        self._play(batch)
        if (blocked := batch.nodes["worth"] == LOST).any():
            batch.turns["plies"] = batch.nodes["worth"][blocked] = 0
            self._play(batch)

    def _mirrored(self) -> Array:
        image = Batch(*(each.copy() for each in self._batch))
        image.turns["plies"], image.boards[:] = 0, image.boards[:, ::-1]
        image.nodes["spare"] = np.take(self._mirror, image.nodes["spare"])
        self._play(image)
        return image.features

    def _set_out(self, game: int, received: int) -> tuple[list[list[int]], list[int]]:
        """Deals the step's pieces and garbage. Returns the sample's cues and its luck."""
        turn, bag, chance, special = self._batch.turns[game], self._bags[game], self._chance, self._special
        plies, sight = self._plies, chance.randint(1, _MOST_IN_SIGHT)
        queue = [self._deal(game) for _ in range(sight)]
        seen = [cues(special, queue, bag), cues(special, [self._mirror[piece] for piece in queue], bag)]
        queue += [self._deal(game) for _ in range(plies - sight)]
        turn["queue"][:plies] = queue
        turn["cues"][:plies] = after = [cues(special, queue[ply + 1 :], bag) for ply in range(plies)]
        self._raise_garbage(game)
        # A real opponent gives less warning than a step does, so its rows come early.
        due, ply = [int(turn["incoming"])] * plies, chance.randrange(3)
        turn["incoming"] += received
        for rows in self._attacks(received):
            due[ply:] = [each + rows for each in due[ply:]]
            ply = min(ply + 1, plies - 1)
        turn["due"][:plies] = due
        waits = zip(special.values(), after[-1][-2:], strict=True)
        luck = [40 * queue.count(piece) + cue % 40 for piece, cue in waits] + [min(received, 20)]
        return seen, [LUCK_SIZE * number + value for number, value in enumerate(luck)]

    def _raise_garbage(self, game: int) -> None:
        node, board = self._batch.nodes[game], self._batch.boards[game, 1:-1]
        columns = board.tolist()
        if self._digs:
            sizes, node["needed"] = [1] * (_DIG_ROWS - node["needed"]), _DIG_ROWS
        else:
            sizes = self._attacks(int(node["raised"]))
        for rows in sizes:
            hole = self._chance.choice(
                [x for x in range(WIDTH) if not self._digs or columns[x] & 1 or not any(columns)]
            )
            columns = [column << rows | (0 if x == hole else (1 << rows) - 1) for x, column in enumerate(columns)]
        board[:] = columns

    def _attacks(self, rows: int) -> list[int]:
        sizes: list[int] = []
        while rows:
            sizes.append(min(rows, self._chance.choice(_ATTACK_SIZES)))
            rows -= sizes[-1]
        return sizes

    def _deal(self, game: int) -> int:
        bag = self._bags[game]
        if not bag:
            bag += self._chance.sample(range(KINDS), KINDS)
        return bag.pop()

    def _restart(self, game: int) -> None:
        """Half the games start with a well between two walls, so that every width of well gets a fair trial."""
        batch, chance = self._batch, self._chance
        batch.nodes[game], batch.turns["incoming"][game], batch.boards[game, 1:-1] = 0, 0, 0
        self._bags[game].clear()
        batch.nodes["spare"][game] = self._deal(game)
        if not self._digs and chance.random() < 0.5:
            width, height = chance.randint(1, 4), chance.randint(2, 15)
            left = chance.randint(0, WIDTH - width)
            heights = [height + chance.randint(0, 2) for _ in range(WIDTH)]
            heights[left : left + width] = chance.sample([0, *chance.choices((0, 1, 1, 2), k=width - 1)], width)
            batch.boards[game, 1:-1] = [(1 << each) - 1 for each in heights]
