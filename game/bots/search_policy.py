"""Our search as a policy: it turns time into nodes, and slips now and then."""

import math
import time

from components.bot import Bot, Weights
from components.pilot import Observation, Target
from components.units import ROW, TICKS_PER_SECOND
from systems.bot.network import Network
from systems.bot.perfect_play import PerfectPlay
from systems.bot.tables import Tables
from systems.bot.thinker import Choice, Thinker, Thought
from systems.mechanics.random_stream import below, stream

_FIRST_RATE = 1e6
_RATE_MEMORY = 0.7
_MOST_NODES = 50_000_000
_SLIP_STREAM = 1000
_SLIP_CHOICES = 3
# In a live game, thought stops before the piece has fallen this far, but always gets a moment.
_ROWS_LOST = 2
_LEAST_SECONDS = 0.008


class SearchPolicy:
    def __init__(self, tables: Tables, bot: Bot, weights: Weights, seed: int, network: Network | None = None) -> None:
        self.nodes = 0
        self.seconds = 0.0
        self._bot = bot
        self._thinker = Thinker(tables, bot, weights, network)
        self._perfect_play = PerfectPlay(tables, bot)
        self._random = stream(seed, _SLIP_STREAM)
        self._nodes_a_second = _FIRST_RATE

    def warm_up(self) -> None:
        """The search is loaded already."""

    def choose(self, observation: Observation, live: bool) -> list[Target]:
        if observation.can_hold and self._bot.style.hold and not (observation.held or observation.previews):
            return []  # with no previews, a held piece is the only choice there can be
        effort = self._bot.effort
        seconds = effort.nodes / self._nodes_a_second if effort.nodes else effort.think_ms / 1000
        if live and not effort.nodes:
            falling = _ROWS_LOST * ROW / observation.stage.gravity / TICKS_PER_SECOND
            seconds = min(seconds, max(falling, _LEAST_SECONDS))
        budget = effort.nodes or min(_MOST_NODES, max(1, int(seconds * self._nodes_a_second)))
        started, cpu_started = time.perf_counter(), time.thread_time()
        wait = math.ceil(seconds * TICKS_PER_SECOND) if live else 0
        target, nodes = self._perfect_play.choose(observation, budget, wait)
        thought = Thought([], 0) if target else self._thinker.think(observation, max(1, budget - nodes), wait)
        nodes += thought.nodes
        rate = nodes / max(time.perf_counter() - started, 1e-6)
        if nodes > budget / 2:  # a search that ran out of moves says little about the speed
            self._nodes_a_second += (rate - self._nodes_a_second) * (1 - _RATE_MEMORY)
        self.seconds += time.thread_time() - cpu_started
        self.nodes += nodes
        return [target] if target else [choice.target for choice in self._with_slip(thought.choices)]

    def close(self) -> None:
        """It holds nothing but memory."""

    def _with_slip(self, choices: list[Choice]) -> list[Choice]:
        """A slip is a runner-up that looks good at a glance, never a random move."""
        roll, self._random = below(self._random, 10_000)
        if roll >= self._bot.style.slips * 10_000 or len(choices) < 2:
            return choices
        tempting = sorted(choices[1:], key=lambda choice: -choice.glance)[:_SLIP_CHOICES]
        pick, self._random = below(self._random, len(tempting))
        return [tempting[pick], *choices]
