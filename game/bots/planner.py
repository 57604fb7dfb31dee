"""What every bot at a seat shares: asking a mind, keeping pace, and finding the presses."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from components.board import Grid
from components.bot import Pace
from components.buttons import Button
from components.pilot import Forfeit, Outlook, Plan, Target
from components.units import TICKS_PER_SECOND
from game.bots.priority import yield_to_frames
from systems.bot.router import Router

# A bot that has fallen behind its pace may catch up by this many pieces.
_MOST_PIECES_BEHIND = 2


class ForfeitError(Exception):
    """A mind cannot go on. The text says why."""


class Mind(Protocol):
    nodes: int

    @property
    def seconds(self) -> float:
        """The CPU time that it has used."""

    def warm_up(self) -> None:
        """Gets ready, during the countdown of a live game."""

    def choose(self, outlook: Outlook, live: bool) -> list[Target]:
        """Moves, best first; none means to hold and look again. If `live`, the game goes on meanwhile.

        Raises ForfeitError.
        """

    def close(self) -> None: ...


class BotPlanner:
    """With `live`, the mind works on a thread. Otherwise the game waits for it."""

    def __init__(self, mind: Mind, router: Router, pace: Pace, live: bool) -> None:
        self.mind = mind
        self._router, self._pace = router, pace
        self._period = TICKS_PER_SECOND / pace.pieces_per_second
        self._thread = ThreadPoolExecutor(1, "bot", yield_to_frames) if live else None
        self._pieces: int | None = None
        self._thought_about: Grid | None = None
        self._targets: Future[list[Target]] | list[Target] = []
        self._due = 0.0
        if self._thread:
            self._thread.submit(mind.warm_up)

    def plan(self, outlook: Outlook) -> Plan | Forfeit | None:
        try:
            if (self._pieces, self._thought_about) != (outlook.pieces, outlook.grid):
                self._start(outlook)
            if isinstance(self._targets, Future):
                if not self._targets.done():
                    return None
                self._targets = self._targets.result()
        except ForfeitError as error:
            return Forfeit(str(error))
        plan = self._follow(outlook, self._targets)
        if plan is None or not self._targets:
            self._thought_about = None  # think again about this piece
        return plan

    def close(self) -> None:
        self.mind.close()
        if self._thread:
            self._thread.shutdown(wait=False, cancel_futures=True)

    def _start(self, outlook: Outlook) -> None:
        if self._pieces != outlook.pieces:
            self._due = max(self._due, outlook.tick - _MOST_PIECES_BEHIND * self._period) + self._period
        self._pieces, self._thought_about = outlook.pieces, outlook.grid
        if isinstance(self._targets, Future):
            self._targets.cancel()
        if self._thread:
            self._targets = self._thread.submit(self.mind.choose, outlook, True)
        else:
            self._targets = self.mind.choose(outlook, False)

    def _follow(self, outlook: Outlook, targets: list[Target]) -> Plan | None:
        """The first target that can still be reached."""
        if not targets:
            return Plan((Button.HOLD,))
        for target in targets:
            if target.held and outlook.can_hold:
                return Plan((Button.HOLD,))
            if target.piece == outlook.piece.type.name:
                ticks = round(self._due - outlook.tick)
                if presses := self._router.presses(outlook, target, ticks, self._pace.ticks_per_press):
                    return Plan(tuple(presses))
        return None
