"""The bot's game behind the menu. It thinks in another process, where the search costs no frame."""

import secrets

from components.events import Event
from components.pilot import Forfeit, Observation, Plan
from game.base.folders import SHIPPED
from game.bots.compiler import is_compiled
from game.bots.entrant import Entrant, load_bot
from game.bots.worker import WorkerPlanner, seat_in_worker
from game.engine.match import Match
from game.loading.setup import Setup
from game.session.ticker import Ticker

_PIECES = 240
_NODES = 4000
# A player who is stepping through the menu, or who leaves it at once, starts no process.
_SETTLE_TICKS = 30


class Demo:
    """Also its match's planner, until there is a real one."""

    def __init__(self, setup: Setup) -> None:
        self.group, self._rules = setup.group, setup.rules
        self._seed = secrets.randbits(32)
        self.match = Match(setup.rules, self._seed, seats=1, planners={0: self})
        self._planner: WorkerPlanner | None = None
        self._ticker = Ticker()

    @property
    def finished(self) -> bool:
        """A bot that could not be started is not tried again."""
        seat = self.match.seats[0]
        return (self.match.over and seat.ending != "forfeit") or seat.pieces >= _PIECES

    def advance(self, seconds: float) -> list[Event]:
        return [event for _ in range(self._ticker.ticks_for(seconds)) for event in self.match.step()]

    def plan(self, observation: Observation) -> Plan | Forfeit | None:
        if not self._planner and observation.tick >= _SETTLE_TICKS:
            entrant = Entrant(load_bot(SHIPPED / "bots" / "normal.toml"))
            if is_compiled():
                entrant = Entrant(load_bot(SHIPPED / "bots" / "expert.toml")).with_effort(nodes=_NODES)
            self._planner = seat_in_worker({0: entrant}, self._rules, self._seed)[0]
        return self._planner.plan(observation) if self._planner else None

    def close(self) -> None:
        if self._planner:
            self._planner.close()
