"""Ranks the moves of one observation. Given the same observation and node budget, it always answers the same."""

from typing import NamedTuple

import numpy as np

from components.bot import GOAL_BONUS, Bot, Weights
from components.lock import Clear
from components.pilot import Observation, Target
from systems.bot import layout
from systems.bot.interpreter import TALLIES
from systems.bot.machine import Array, Record
from systems.bot.network import Network, in_use
from systems.bot.probes import probe, spins_pay, suited
from systems.bot.router import Router
from systems.bot.search import Workspace, new_workspace, search
from systems.bot.tables import Tables, new_record, weights_record
from systems.bot.turn import count_needed, prepare
from systems.mechanics.goals import first_to_goal_wins
from systems.positions import imagine

# The three beams together stay under about 100 MB.
_MOST_BEAM_WORDS = 4_000_000
_WIDEST_BEAM = 30_000
_MOVES_A_COLUMN = 4


class Choice(NamedTuple):
    target: Target
    clear: Clear
    worth: float
    glance: float
    """Its worth with no look-ahead."""
    cut_short: int = 0
    """By how many pieces its best line ends before the search does: by a top-out, or by falling out of the beam."""


class Thought(NamedTuple):
    choices: list[Choice]
    """Best first."""
    nodes: int


class Thinker:
    def __init__(self, tables: Tables, bot: Bot, weights: Weights, network: Network | None = None) -> None:
        self._tables, self._bot, self._network = tables, bot, network
        self._weights, self._usual_weights = weights, weights_record(weights)
        self._rewards = network and weights_record(network.rewards)
        self._router = Router(tables, bot.style.tucks)
        width = tables.book.rules.board.width
        tallies = max(each.program.tallies if each.program else 0 for each in tables.stages.values())
        self._work = new_workspace(min(_WIDEST_BEAM, _MOST_BEAM_WORDS // (width + 16 + tallies)), width, tallies)
        self._turn = new_record(layout.TURN, tucks=bot.style.tucks)

    def think(self, observation: Observation, nodes: int, wait: int = 0, most: int = 8, spacing: int = 1) -> Thought:
        """The `most` best moves that can still be made after `wait` ticks, with presses `spacing` ticks apart."""
        landings = self._router.landings(observation, self._bot.style.hold, wait, spacing)
        return self._rank(observation, landings, nodes, len(landings), most)

    def weigh(self, observation: Observation, target: Target, nodes: int) -> Choice:
        """One move, with the whole search to itself, so that a poor one gets as fair a hearing as a good one."""
        branching = _MOVES_A_COLUMN * observation.grid.width
        return self._rank(observation, self._router.landing(target), nodes, branching, 1).choices[0]

    def _rank(self, observation: Observation, landings: Array, nodes: int, branching: int, most: int) -> Thought:
        self._tables = tables = self._tables.stages[observation.stage.name]
        turn, network = self._turn, in_use(self._network, observation)
        verdicts = np.zeros(len(landings), layout.VERDICT)
        guesses = prepare(turn, tables, self._bot, network, observation, nodes, len(landings))
        turn["branching"] = max(1, branching)
        rows = self._router.rows(observation.grid)
        rules, weights, work = self._follow_script(observation, turn, network)
        if network:
            weights, work = self._rewards, work._replace(network=network.words)
        count_needed(turn, tables, weights, observation)
        made = search(rules, tables.shapes, weights, turn, rows, landings, guesses, verdicts, work)
        order = np.lexsort((landings["ticks"], -verdicts["worth"], -verdicts["depth"]))[:most]
        return Thought([self._choice(observation, landings[index], verdicts[index]) for index in order], made)

    def _follow_script(
        self, observation: Observation, turn: Record, network: Network | None
    ) -> tuple[Record, Record, Workspace]:
        """The rules, weights and memory for this search. Under a script they depend on where the game stands."""
        tables, program = self._tables, self._tables.program
        turn["tallies"] = program.tallies if program else 0
        if not program:
            return tables.rules, self._usual_weights, self._work
        values = program.values_at(imagine(observation), max(0, observation.tick), 1 / self._bot.pace.pieces_per_second)
        code, start = np.array(program.code, np.int64), np.array(values[TALLIES:])
        work = self._work._replace(code=code, values=np.array(values), start=start)
        if network:  # it knows how to stack, and its script can only count attack
            turn["scale"], turn["prize"] = 1, 0
            return tables.rules, self._usual_weights, work
        is_race = first_to_goal_wins(tables.book.rules)
        payoffs = probe(tables, program, values, observation, is_race)
        turn["scale"], turn["prize"] = payoffs.scale, GOAL_BONUS * is_race
        rules = np.array([tables.rules])[0]
        for lines, gain in enumerate(payoffs.spins):
            rules["slot_gain"][lines] = min((gain or 0) * payoffs.scale, GOAL_BONUS)
        if not spins_pay(payoffs):
            rules["spinner"] = layout.NO_PIECE
        return rules, weights_record(suited(self._weights, payoffs)), work

    def _choice(self, observation: Observation, landing: Array, verdict: Array) -> Choice:
        target = self._router.target(landing)
        lines, cascaded, perfect, back_to_back, depth, glance, worth = verdict.item()[:7]
        clear = Clear(
            lines, target.spin, bool(perfect), bool(back_to_back), observation.last.combo + 1 if lines else 0, cascaded
        )
        return Choice(target, clear, worth, glance, int(self._turn["plies"] + self._turn["guess_plies"]) - depth)
