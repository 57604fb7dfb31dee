"""One game: commands in, events out."""

import hashlib
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from components.commands import Button, ButtonEvent, Command, Feel
from components.events import Event
from components.pilot import Pilot
from components.player import Player
from components.ruleset import Ruleset
from components.ruleset.scoring import MAX_LEVEL
from components.ruleset.versus import MAX_SEATS
from components.timer import Clock
from components.units import TICK_PARTS, TICKS_PER_SECOND
from game.engine.view import FullView
from game.engine.world import Entities, World, copied
from systems.commands import Addressee, deliver
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import resolve_feel
from systems.schedule import begin_at_once
from systems.seating import new_referee, new_seat
from systems.system import Planner, Tick

# Far more than any hands can press. A recorded seat drops the rest, so that its replay stays within the limits.
MOST_RECORDED_BUTTONS_A_TICK = 250
_PRESSES, _RELEASES = ({button: ButtonEvent(button, pressed) for button in Button} for pressed in (True, False))


class Listener:
    """Whatever records or relays a match. It overrides what it needs."""

    def hear(self, seat: int, command: Command, at: int) -> None:
        """A seat has taken this command, for the tick that the match's clock shows."""

    def before_tick(self) -> None: ...
    def snapshot(self) -> object:
        """Its own state, for the match's snapshots. With None, the match cannot go back."""

    def restore(self, snapshot: Any) -> None: ...


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A match's whole state. It is opaque: hand it back to `Match.restore`."""

    _rules: Ruleset
    _seats: range
    _entities: Entities
    _heard: object


class Match:
    """`game.api.match.Match` describes the part of this that other programs see.

    `countdown` is the ticks before the first piece enters. `feels` has the seats' handling, by default the rules' own,
    and `planners` the bots by seat. Unless it is `refereed`, no seat hears of another but by the messages that are
    sent to it, as in a replay. With `alone`, only that seat of the game is played, and it is all that `seats` has.
    `time_finishes_race` is for old replays; see `Clock`.

    A copy or a pickle has the same game, but neither the bots nor the listener.
    """

    def __init__(
        self,
        rules: Ruleset,
        seed: int = 0,
        queue: str | Iterable[str] | None = None,
        *,
        seats: int | None = None,
        level: int | None = None,
        countdown: int = 0,
        feels: Sequence[Feel] = (),
        planners: Mapping[int, Planner] | None = None,
        refereed: bool = True,
        alone: int | None = None,
        time_finishes_race: bool = False,
    ) -> None:
        seats, first = rules.versus.seats if seats is None else seats, rules.levels.first
        seed, level = operator.index(seed), first if level is None else operator.index(level)
        if not first <= level <= MAX_LEVEL:
            raise ValueError(f"the start level must be from {first} to {MAX_LEVEL}, not {level}")
        if not 1 <= seats <= MAX_SEATS or countdown < 0:
            raise ValueError(f"a match needs at least one seat and at most {MAX_SEATS}, and a countdown of 0 or more")
        book = Rulebook.of(rules)
        pinned = tuple(map(book.known_piece, queue.split() if isinstance(queue, str) else queue or ()))
        feels = feels or [resolve_feel(rules, None)] * seats
        self.listener: Listener | None = None
        self._planners = dict(planners or {})
        self._numbers = numbers = range(seats) if alone is None else range(alone, alone + 1)
        referee = [new_referee(seats, seed)] if refereed and len(numbers) > 1 else []
        self._world = World(
            book,
            [
                (Clock(-countdown, time_finishes_race=time_finishes_race), *referee),
                *(
                    new_seat(book, n, feels[n], seed=seed, queue=pinned, level=level, countdown=countdown)
                    for n in numbers
                ),
                *((Pilot(number),) for number in sorted(self._planners)),
            ],
        )
        self.seats = tuple(FullView(self._world, index) for index in range(len(numbers)))
        """A live, read-only view of each seat."""
        if not countdown:
            begin_at_once(book, self._world.query, self.send)

    @property
    def book(self) -> Rulebook:
        return self._world.book

    @property
    def rules(self) -> Ruleset:
        return self._world.book.rules

    @property
    def tick(self) -> int:
        """Ticks of play so far, 60 to the second. Negative during the countdown."""
        return self._world.clock.tick

    @property
    def seconds(self) -> float:
        return max(0, self.tick) / TICKS_PER_SECOND

    @property
    def over(self) -> bool:
        return self._world.clock.over

    @property
    def winner(self) -> int | None:
        """The winning seat of a finished match with several seats; None for a draw."""
        return self._world.clock.winner

    def press(self, button: Button, seat: int = 0) -> None:
        self.send(_PRESSES.get(button) or _PRESSES[Button(button)], seat)

    def release(self, button: Button, seat: int = 0) -> None:
        self.send(_RELEASES.get(button) or _RELEASES[Button(button)], seat)

    def tap(self, button: Button, seat: int = 0) -> None:
        self.press(button, seat)
        self.send(_RELEASES[button], seat)

    def send(self, command: Command, seat: int = 0, at: int = 0) -> None:
        """The one door. `at` is the time within the coming tick, in `TICK_PARTS`.

        Raises ValueError, and changes nothing, if an edit does not suit the game.
        """
        world, listener = self._world, self.listener
        target = world.query(Addressee)[seat - self._numbers.start]
        if not 0 <= at < TICK_PARTS:
            raise ValueError(f"a time within the tick is from 0 to {TICK_PARTS - 1}, not {at}")
        if listener and isinstance(command, ButtonEvent) and len(target.inbox.buttons) >= MOST_RECORDED_BUTTONS_A_TICK:
            return
        if deliver(world.book, target, command, at, world.clock.tick) and listener:
            listener.hear(target.player.seat, command, at)

    def step(self) -> list[Event]:
        """Plays one tick and returns what happened in it. Once the match is over, nothing does."""
        events: list[Event] = []
        world = self._world
        if not world.clock.over:
            if self.listener:
                self.listener.before_tick()
            world.process(Tick(world.query, world.clock, events, self.send, self._planners))
        return events

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rules, self._numbers, self._world.entities(), self.listener and self.listener.snapshot())

    def restore(self, snapshot: Snapshot) -> None:
        """Raises ValueError if the snapshot is of a match with other rules or seats, or lacks this one's recording."""
        if not (snapshot._rules is self.rules or snapshot._rules == self.rules) or snapshot._seats != self._numbers:
            raise ValueError("the snapshot is of a match with other rules or seats")
        if self.listener:
            if snapshot._heard is None:
                raise ValueError("the snapshot is of a match that was not being recorded")
            self.listener.restore(snapshot._heard)
        self._world.populate(copied(snapshot._entities))

    @property
    def world(self) -> World:
        """For trying moves out. Whatever plays the game goes through `send`."""
        return self._world

    def seat_hash(self, seat: int = 0) -> str:
        """Of every component of the seat. It may change with any version, so nothing stores it."""
        for components in self._world.entities():
            if any(isinstance(each, Player) and each.seat == seat for each in components):
                return hashlib.sha256(repr(sorted(map(repr, components))).encode()).hexdigest()
        raise IndexError(f"this match has no seat {seat}")

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"listener": None, "_planners": {}}
