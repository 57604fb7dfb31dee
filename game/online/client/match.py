"""A round as a client has it: lone seats, which together look like any other match."""

import base64
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from components.commands import Command
from components.events import Event
from components.pilot import Forfeit, Observation, Plan, Rival
from components.ruleset import Ruleset
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.file import decode
from game.formats.replay.model import Replay
from game.online.client.seats import OwnSeat, RelayedSeat
from game.online.protocol import Moves, Out, Over, Play, ProtocolError, Sent, Start, Taken
from systems.system import Planner

# In steps behind the clock. Past the second, the player saw nothing of the time, so it passes with the seat away.
_BEHIND, _HITCH = 3, 20
_MOST_AHEAD = 10
_MOST_SECONDS_A_FRAME = 0.05


class OnlineMatch(Match):
    """A step is one tick of the round's clock. `mine` has a planner, or None, for each seat that is played here."""

    def __init__(
        self, start: Start, rules: Ruleset, mine: Mapping[int, Planner | None], send: Callable[[Play], None], at: float
    ) -> None:
        self.start, self.listener = start, None
        self.outs: dict[int, str] = {}
        """Why the server put a seat out, in words that follow its name."""
        self.replay: Replay | None = None
        """The server's, once the round is over."""
        blank, numbers = Replay(start.header, rules, (), b""), range(len(start.header.seats))
        planners = {seat: _Watchful(bot, partial(self._rivals, seat)) for seat, bot in mine.items() if bot}
        matches = [blank.new_match(seat, {seat: planners[seat]} if seat in planners else None) for seat in numbers]
        hashes = matches[0].seat_hash(0) == start.hash
        self.own = {seat: OwnSeat(seat, matches[seat], start, send, hashes) for seat in mine}
        self._others = {seat: RelayedSeat(seat, matches[seat]) for seat in numbers if seat not in mine}
        self._world, self.seats = matches[0].world, tuple(match.seats[0] for match in matches)
        self._steps = self._clock = 0
        self._began, self._hurried = at, False
        self._winner: int | None = None
        self._over = False

    @property
    def tick(self) -> int:
        return self._steps - self.start.header.countdown

    @property
    def over(self) -> bool:
        return self._over

    @property
    def winner(self) -> int | None:
        return self._winner

    def overdue(self, slack: float = _BEHIND) -> Iterator[None]:
        """Yields for each step by which it is more than `slack` behind. The caller plays it."""
        deadline = time.perf_counter() + _MOST_SECONDS_A_FRAME
        while not self._over and (self._lag() > slack or self.replay) and time.perf_counter() < deadline:
            yield

    def send(self, command: Command, seat: int = 0, at: int = 0) -> None:
        self.own[seat].match.send(command, seat, at)

    def step(self) -> list[Event]:
        if self._over or self._lag() < -_MOST_AHEAD:
            return []
        self._prepare()
        events = [event for seat in self.own.values() for event in seat.step()]
        for seat in self._others.values():
            events += seat.play(self._clock, self.replay is not None)
        self._steps += 1
        self._prepare()  # now as well, or a key that comes before the next step would find the seat still away
        self._over = self.replay is not None and all(seat.is_played_out for seat in self._others.values())
        return events

    def hear_clock(self, step: int, at: float) -> None:
        """The reading that was delayed the least sets the clock here, which so never leads the server's."""
        self._clock = step
        self._began = min(self._began, at - step / TICKS_PER_SECOND)

    def receive(self, message: Moves | Sent | Out | Over) -> None:
        """Raises ProtocolError and ConfigError."""
        if max(_seats_in(message)) >= len(self.seats):
            raise ProtocolError("there is no such seat")
        if isinstance(message, Out):
            self.outs[message.seat] = message.words
        elif isinstance(message, Over):
            self._winner, self.replay = message.winner, decode(base64.b64decode(message.replay), "The server's replay")
        else:
            (self.own.get(message.seat) or self._others[message.seat]).receive(message)

    def _lag(self) -> float:
        return (time.monotonic() - self._began) * TICKS_PER_SECOND - self._steps

    def _prepare(self) -> None:
        self._hurried = self._lag() > (_BEHIND + 1 if self._hurried else _HITCH)
        for seat in self.own.values():
            seat.prepare(self._clock, self._hurried)

    def _rivals(self, own: int) -> list[FullView]:
        return [view for seat, view in enumerate(self.seats) if seat != own and not view.over]


class _Watchful(NamedTuple):
    """In a duel it shows a bot the other board, which its lone match lacks."""

    planner: Planner
    rivals: Callable[[], list[FullView]]

    def plan(self, observation: Observation) -> Plan | Forfeit | None:
        views = self.rivals()
        rival = Rival(views[0].grid, views[0].incoming) if len(views) == 1 else None
        return self.planner.plan(observation._replace(rival=rival))


def _seats_in(message: Moves | Sent | Out | Over) -> list[int]:
    if isinstance(message, Over):
        return [message.winner or 0]
    if isinstance(message, Moves):
        return [message.seat, *(word.sender for _, _, word in message.commands if isinstance(word, Taken))]
    return [message.seat, message.sender] if isinstance(message, Sent) else [message.seat]
