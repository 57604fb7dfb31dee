"""One game, or one round, in real time: its clock, pause, keys, bots and record."""

import secrets
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from components.events import Event, Forfeited
from game.match import Match
from game.play.controller import Controller
from game.play.plan import GamePlan, Series
from game.play.profile import Profile
from game.play.ticker import Ticker
from game.seat_view import internals
from game.storage.records import Record

if TYPE_CHECKING:
    from game.bots.planner import BotPlanner

COUNTDOWN_BEAT = 30
COUNTDOWN_TICKS = 3 * COUNTDOWN_BEAT
_FIRST_ROUND = Series()


class Session:
    """If the plan has bots, the search must be loaded first."""

    def __init__(
        self, plan: GamePlan, profile: Profile, held: Iterable[str] = (), series: Series = _FIRST_ROUND
    ) -> None:
        self.plan = plan
        self.paused = False
        self.forfeit: Forfeited | None = None
        self._earlier_rounds = series
        rules, seats = plan.setup.rules, len(plan.bots)
        seed = secrets.randbits(48) if plan.seed is None else plan.seed + series.played
        self._planners = _seat_bots(plan, seed)
        self.match = Match(
            rules,
            seed,
            seats=seats,
            level=plan.level,
            countdown=COUNTDOWN_TICKS,
            handling=[None if bot else profile.settings.handling for bot in plan.bots],
            planners=self._planners,
        )
        self.bindings, own_keys = profile.seat_bindings(rules, len(plan.people))
        self.seat_keys = dict(zip(plan.people, own_keys, strict=True))
        self._controllers = [
            Controller(keys, partial(self.match.send, seat=seat)) for seat, keys in self.seat_keys.items()
        ]
        self._records = profile.records
        self.previous_best = max((game.score for game in self._records.best(plan.setup.group, 1)), default=0)
        self._id = uuid.uuid4().hex
        self._start_level = self.match.seats[0].level
        self._kept_at: int | None = None
        self._ticker = Ticker()
        self.resume(held)

    @property
    def best(self) -> int:
        return max(self.previous_best, self.match.seats[0].score)

    @property
    def can_restart(self) -> bool:
        return self.match.over or self.match.rules.interface.restart_in_play

    @property
    def series(self) -> Series:
        """With this round, once it is over."""
        return self._earlier_rounds.after(self.match.winner) if self.match.over else self._earlier_rounds

    @property
    def has_next_round(self) -> bool:
        seats, rounds = range(len(self.plan.bots)), self.match.rules.versus.rounds
        return len(seats) > 1 and not self.forfeit and max(map(self.series.wins, seats)) < rounds

    def key_down(self, key: str) -> None:
        for controller in () if self.paused else self._controllers:
            controller.key_down(key)

    def key_up(self, key: str) -> None:
        for controller in self._controllers:
            controller.key_up(key)

    def pause(self) -> None:
        self.paused = not self.match.over

    def resume(self, held: Iterable[str] = ()) -> None:
        self.paused = False
        for controller in self._controllers:
            controller.catch_up(held)

    def advance(self, seconds: float) -> list[Event]:
        """Plays the ticks that are due after `seconds` of real time."""
        events: list[Event] = []
        if not self.paused and not self.match.over:
            for _ in range(self._ticker.ticks_for(seconds)):
                events += self.match.step()
            self.forfeit = next((event for event in events if isinstance(event, Forfeited)), self.forfeit)
            if self.match.over:
                self.close()
        return events

    def close(self) -> None:
        """Keeps the score, and lets the bots go."""
        # Presses that arrived just before the one that leaves still count.
        controls = [internals(self.match.seats[seat])[1].controls for seat in self.plan.people]
        while not self.match.over and any(each.inbox or each.presses for each in controls):
            self.match.step()
        self._keep_score()
        while self._planners:
            self._planners.popitem()[1].close()

    def _keep_score(self) -> None:
        if len(self.plan.people) != 1:
            return
        seat, setup = self.match.seats[self.plan.people[0]], self.plan.setup
        if (seat.pieces or seat.score) and self._kept_at != self.match.tick:
            self._kept_at = self.match.tick
            self._records.add(
                Record(
                    id=self._id,
                    rules_group=setup.group,
                    rules=setup.rules_name,
                    mode=setup.mode_name,
                    score=seat.score,
                    lines=seat.lines,
                    level=seat.level,
                    pieces=seat.pieces,
                    ticks=max(0, self.match.tick),
                    date=datetime.now(UTC).isoformat(timespec="seconds"),
                    ending=str(seat.ending or ""),
                    start_level=self._start_level,
                )
            )


def _seat_bots(plan: GamePlan, seed: int) -> "dict[int, BotPlanner]":
    if not any(plan.bots):
        return {}
    from game.bots.seating import seat_bot  # loads numba, which solo play must never wait for

    return {seat: seat_bot(bot, plan.setup.rules, seed + seat, live=True) for seat, bot in enumerate(plan.bots) if bot}
