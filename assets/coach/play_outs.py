"""Plays one position on many times, each with other pieces and garbage, to see what it is really worth.

The search plays each line that it finds to the end, which is weaker than the bot and many times faster. It knows the
rules' tables but not their formulas, on a board 10 wide.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from components.board import GARBAGE
from components.units import TICK, TICKS_PER_SECOND
from game.bots.networks import jobs
from game.coach.grading.analyst import Analyst
from game.coach.outcome import Outcome
from systems.bot.evaluation import USUAL_HEIGHT
from systems.bot.features import KINDS, WIDTH, cues
from systems.bot.layout import NO_PIECE
from systems.bot.machine import Array
from systems.bot.play_out import new_batch, play_batch
from systems.bot.search import LOST, new_workspace
from systems.bot.tables import NO_LIMIT, Tables

PLIES = 6
_BRANCHING, _FIRST_EFFORT = 50, 8
_ATTACK_SIZES = (1, 2, 2, 4, 4, 5, 5, 6)
# In a duel, the chance of an attack in each step. That makes about 0.45 rows a piece.
_FIRE = 0.75
_DIG_ROWS = 10
# About what it takes to fill a board.
_TOP_OUT = 20
_BLIND = {"sent": 0, "finish": 0}
_ONE_PIECE = TICK * TICKS_PER_SECOND // 3


class Step(NamedTuple):
    """One entry of each for each game."""

    gained: Array
    """In what ranks the game: rows sent after cancelling, rows dug, lines, or points as the bot scales them."""
    worth: Array
    """Of the position before the step."""
    dead: Array


class PlayOuts:
    """A game after each outcome. Those with the same seed and place in the list meet the same pieces and garbage."""

    def __init__(
        self, analyst: Analyst, outcomes: Sequence[Outcome], seed: int, nodes: int, tucks: bool = True
    ) -> None:
        self._chance, self._network = np.random.default_rng(seed), analyst.network_at(outcomes[0].observation)
        self._weights = self._network.rewards if self._network else analyst.weights
        self._gain_of = analyst.gain_of
        self._tables = tables = Tables(analyst.book, analyst.objective)
        rules, self._duel = tables.rules, analyst.objective == "attack"
        self._digs = analyst.objective == "survival" or bool(analyst.book.rules.goal.garbage_rows)
        if self._duel:
            rules["gain"] = rules["attack"]
        elif not self._network:  # the search adds up only attack apart from the weights' likings
            rules["attack"], self._weights = (100 * rules["gain"]).round(), self._weights.model_copy(update=_BLIND)
        self._special = {name: int(rules[name]) for name in ("spinner", "long_piece")}
        self._work = new_workspace(1024, WIDTH)
        if self._network:
            self._work = self._work._replace(network=self._network.words)
        self._batch = batch = new_batch(len(outcomes))
        turns = batch.turns
        turns["learned"], turns["tucks"], turns["digs"] = bool(self._network), tucks, self._digs
        turns["plies"], turns["branching"], self._nodes = PLIES, _BRANCHING, nodes
        turns["garbage_cap"] = (
            analyst.book.rules.garbage.cap if type(analyst.book.rules.garbage.cap) is int else NO_LIMIT
        )
        self._queues: list[list[int]] = []
        self._bags: list[list[int]] = []
        self.at_once = np.array([self._set_out(game, outcome) for game, outcome in enumerate(outcomes)], float)
        """What the outcomes themselves gained."""

    def steps(self, against_each_other: bool = False) -> Iterator[Step]:
        """In a duel, game 0 meets game 1 and so on, or else each is under a steady fire. Ignore a game once dead."""
        nodes, turns, count = self._batch.nodes, self._batch.turns, len(self._queues)
        # Every game has the same first pieces, so an oversight among them would not average out.
        nodes["sent"] = self.at_once * against_each_other
        for effort in chain([_FIRST_EFFORT], repeat(1)):
            turns["budget"] = effort * self._nodes // PLIES
            fire = self._chance.choice(_ATTACK_SIZES, count) * (self._chance.random(count) < _FIRE)
            received = nodes["sent"].reshape(-1, 2)[:, ::-1].ravel() if against_each_other else fire * self._duel
            arrives = self._chance.integers(PLIES, size=(count, 1)) <= np.arange(PLIES)
            turns["due"][:, :PLIES] = turns["incoming"][:, None] + received[:, None] * arrives
            turns["incoming"] += received
            self._raise(_DIG_ROWS - nodes["needed"] if self._digs else nodes["raised"].copy())
            self._deal()
            nodes["reward"] = nodes["raised"] = nodes["sent"] = nodes["taken"] = 0
            nodes["pressure"], nodes["needed"] = USUAL_HEIGHT * self._tables.rules["visible"], _DIG_ROWS * self._digs
            play_batch(self._tables, self._weights, self._batch, self._work)
            turns["incoming"] -= nodes["taken"]
            dead = nodes["worth"] == LOST
            yield Step(self._gained(), nodes["worth"].copy(), dead)
            turns["plies"][dead.reshape(-1, 2).any(axis=1).repeat(2) if against_each_other else dead] = 0

    def _gained(self) -> Array:
        nodes = self._batch.nodes
        if self._digs:
            return np.array(_DIG_ROWS - nodes["needed"], float)
        if self._duel:
            return np.array(nodes["sent"], float)
        return np.array(nodes["reward"] / self._weights.gain if self._network else nodes["sent"] / 100)

    def _set_out(self, game: int, outcome: Outcome) -> float:
        before, numbers, node = outcome.observation, self._tables.numbers, self._batch.nodes[game]
        rows, clear = outcome.grid.rows, outcome.clear
        self._batch.boards[game, 1:-1] = [sum(bool(row[x]) << y for y, row in enumerate(rows)) for x in range(WIDTH)]
        held, queue = outcome.supply
        self._queues.append([numbers[name] for name in queue])
        self._bags.append(self._chance.permutation([numbers[name] for name in before.bag]).tolist())
        holds = self._tables.book.rules.queue.hold
        node["spare"] = (numbers[held] if held else self._draw(game)) if holds else NO_PIECE
        node["chain"], node["combo"] = outcome.chain > 0, clear.combo
        if self._digs:
            node["needed"] = min(sum(GARBAGE in row for row in rows), _DIG_ROWS)
            return outcome.dug
        gain = self._gain_of(outcome)
        waiting = sum(rows for rows, _ in before.incoming)
        due = min(
            sum(rows for rows, wait in before.incoming if wait <= _ONE_PIECE), self._batch.turns["garbage_cap"][0]
        )
        cancelled = min(waiting, int(gain))
        node["raised"] = 0 if clear.lines else due
        self._batch.turns["incoming"][game] = waiting - cancelled - node["raised"]
        return gain - cancelled

    def _draw(self, game: int) -> int:
        bag = self._bags[game]
        if not bag:
            bag += self._chance.permutation(KINDS).tolist()
        return (self._queues[game] or bag).pop(0)

    def _deal(self) -> None:
        for game in np.flatnonzero(self._batch.turns["plies"]).tolist():
            turn = self._batch.turns[game]
            turn["queue"][:PLIES] = queue = [self._draw(game) for _ in range(PLIES)]
            if self._network:
                turn["cues"][:PLIES] = [cues(self._special, queue[ply + 1 :], self._bags[game]) for ply in range(PLIES)]
            else:
                waits = [*queue, self._special["spinner"]]
                turn["spinner_wait"][: PLIES + 1] = [waits[ply:].index(waits[-1]) for ply in range(PLIES + 1)]

    def _raise(self, rows: Array) -> None:
        """Each row of a dig has a hole of its own. An attack's rows share one."""
        columns, holes = self._batch.boards[:, 1:-1], self._chance.integers(WIDTH, size=(_DIG_ROWS, len(rows), 1))
        for number, hole in enumerate(holes if self._digs else holes[:1]):
            lift = (rows > number if self._digs else np.minimum(rows, 20))[:, None].astype(np.int64)
            columns[:] = (columns << lift | ((1 << lift) - 1) * (hole != np.arange(WIDTH))) & (1 << 40) - 1


def results(
    analyst: Analyst, outcomes: Sequence[Outcome], seed: int, pieces: int, nodes: int, hasty: bool = False
) -> Array:
    """What each game gains in so many pieces. A top-out gains no more, and has a cost of its own.

    Where a network plays, the board that is left counts too, which takes much of the luck out of the results. A
    `hasty` player makes no tucks, which are slow, and may finish at any step, so the mean over the steps counts.
    """
    games = PlayOuts(analyst, outcomes, seed, nodes, not hasty)
    total, dead, steps = games.at_once, np.zeros(len(outcomes), bool), games.steps()
    for number, step in enumerate(islice(steps, pieces // PLIES)):
        dead |= step.dead
        total += step.gained * ~dead * (1 - hasty * number * PLIES / pieces)
    if network := analyst.network_at(outcomes[0].observation):
        last, rewards = next(steps), network.rewards
        dead |= last.dead
        return np.array(
            total
            + np.where(dead, -jobs()[network.name].death, last.worth) / (rewards.gain + rewards.sent + rewards.dug)
        )
    return np.array(total - dead * _TOP_OUT)
