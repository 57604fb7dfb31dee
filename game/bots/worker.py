"""Bots that think in another process, where even an uncompiled search costs no frame. Importing this is quick.

The game goes on meanwhile, so each plan is made for a moment a little ahead, and waits for it.
"""

import contextlib
import math
import multiprocessing
import signal
from collections.abc import Iterable, Mapping
from typing import Any

from components.pilot import Forfeit, Observation, Plan
from components.ruleset import Ruleset
from game.bots.compiler import load_search
from game.bots.entrant import Entrant

# The uncompiled search manages this many nodes in a fraction of a second.
_MOST_UNCOMPILED_NODES = 400
_FIRST_LEAD, _LONGEST_LEAD = 20, 120
_LEAD_MARGIN, _LEAD_DECAY = 1.5, 0.9


def need_no_compiler(entrants: Iterable[Entrant | None]) -> bool:
    """Whether all are small enough to play as well with an uncompiled search."""
    return all(
        not each.command and (each.bot.effort.nodes or math.inf) <= _MOST_UNCOMPILED_NODES for each in entrants if each
    )


def seat_in_worker(entrants: Mapping[int, Entrant], rules: Ruleset, seed: int) -> dict[int, "WorkerPlanner"]:
    """By seat. They share one process, which takes up the compiled search as soon as there is one."""
    context = multiprocessing.get_context("spawn")
    pipes = {seat: context.Pipe() for seat in entrants}
    seats = {theirs: (entrants[seat], seed + seat) for seat, (_, theirs) in pipes.items()}
    with contextlib.suppress(OSError):  # its bots then forfeit
        context.Process(target=_work, args=(seats, rules), daemon=True).start()
    for theirs in seats:
        theirs.close()
    return {seat: WorkerPlanner(ours) for seat, (ours, _) in pipes.items()}


class WorkerPlanner:
    def __init__(self, pipe: Any) -> None:
        self.thought = (0, 0.0)
        """Its nodes, and its seconds of CPU."""
        self._pipe = pipe
        self._lead = _FIRST_LEAD
        self._asked: Observation | None = None

    def plan(self, observation: Observation) -> Plan | Forfeit | None:
        try:
            plan = None
            if self._asked and self._pipe.poll():
                answer, self.thought = self._pipe.recv()
                plan = self._still_good(answer, self._asked, observation)
                self._asked = None
            if not (plan or self._asked):
                self._pipe.send((observation, self._lead))
                self._asked = observation
        except (OSError, EOFError):
            return Forfeit("lost its process")
        return plan

    def close(self) -> None:
        """The process ends once any of its pipes is closed."""
        self._pipe.close()

    def _still_good(self, plan: Plan | None, asked: Observation, now: Observation) -> Plan | None:
        waited = now.tick - asked.tick
        early = self._lead - waited
        self._lead = min(_LONGEST_LEAD, max(1 + math.ceil(waited * _LEAD_MARGIN), int(self._lead * _LEAD_DECAY)))
        same = (asked.pieces, asked.grid, asked.piece.type) == (now.pieces, now.grid, now.piece.type)
        return Plan((None,) * early + plan.presses) if plan and same and early >= 0 else None


def _work(seats: dict[Any, tuple[Entrant, int]], rules: Ruleset) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from multiprocessing.connection import wait

    from game.bots.seating import seat_bot

    planners = {pipe: seat_bot(entrant, rules, seed) for pipe, (entrant, seed) in seats.items()}
    with contextlib.suppress(OSError, EOFError):  # the game is over
        while True:
            ready: list[Any] = wait(planners)
            load_search()
            for pipe in ready:
                pipe.send((planners[pipe].plan_ahead(*pipe.recv()), planners[pipe].thought))
