"""One game in real time: its clock, pause, keys and record."""

import secrets
import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from components.events import Event
from game.loading.setup import Setup
from game.match import Match
from game.play.controller import Controller
from game.play.profile import Profile
from game.play.ticker import Ticker
from game.storage.records import Record

COUNTDOWN_BEAT = 30
COUNTDOWN_TICKS = 3 * COUNTDOWN_BEAT


class GamePlan(NamedTuple):
    """All that a restart keeps."""

    setup: Setup
    seed: int | None = None
    level: int | None = None


class Session:
    def __init__(self, plan: GamePlan, profile: Profile, held: Iterable[str] = ()) -> None:
        self.plan = plan
        self.paused = False
        rules = plan.setup.rules
        seed = secrets.randbits(48) if plan.seed is None else plan.seed
        self.match = Match(
            rules, seed, level=plan.level, countdown=COUNTDOWN_TICKS, handling=[profile.settings.handling]
        )
        self.bindings = profile.bindings(rules)
        self._records = profile.records
        self.previous_best = max((game.score for game in self._records.best(plan.setup.group, 1)), default=0)
        self._id = uuid.uuid4().hex
        self._start_level = self.match.seats[0].level
        self._kept_at: int | None = None
        self._ticker = Ticker()
        self._controller = Controller(self.bindings, self.match.send)
        self._controller.catch_up(held)

    @property
    def best(self) -> int:
        return max(self.previous_best, self.match.seats[0].score)

    @property
    def can_restart(self) -> bool:
        return self.match.over or self.match.rules.interface.restart_in_play

    def key_down(self, key: str) -> None:
        if not self.paused:
            self._controller.key_down(key)

    def key_up(self, key: str) -> None:
        self._controller.key_up(key)

    def pause(self) -> None:
        self.paused = not self.match.over

    def resume(self, held: Iterable[str] = ()) -> None:
        self.paused = False
        self._controller.catch_up(held)

    def advance(self, seconds: float) -> list[Event]:
        """Plays the ticks that are due after `seconds` of real time."""
        events: list[Event] = []
        if not self.paused and not self.match.over:
            for _ in range(self._ticker.ticks_for(seconds)):
                events += self.match.step()
            if self.match.over:
                self.keep_score()
        return events

    def close(self) -> None:
        """Keeps the score of a game that is being left."""
        # Presses that arrived just before the one that leaves still count.
        self.match.step()
        self.keep_score()

    def keep_score(self) -> None:
        seat, setup = self.match.seats[0], self.plan.setup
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
