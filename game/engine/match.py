"""One game, in an esper world of its own."""

import itertools
import weakref
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import esper

from components.commands import Button, ButtonEvent, Command
from components.events import Event
from components.ruleset import Ruleset
from components.ruleset.scoring import MAX_LEVEL
from components.ruleset.timing import Handling
from components.timer import Clock
from components.units import TICKS_PER_SECOND
from game.engine.view import SeatView
from systems.ai import Planner
from systems.commands import apply_edit
from systems.mechanics.rulebook import Rulebook
from systems.mechanics.speeds import resolve_feel
from systems.schedule import begin_at_once, install_systems
from systems.seating import new_seat
from systems.world import Seat, query_seats

_world_numbers = itertools.count()
# The collector may run in the middle of another match's tick, so a dead match only leaves a note here.
_abandoned_worlds: list[str] = []


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A match's whole state. It is opaque: hand it back to `Match.restore`."""

    _rules: Ruleset
    _clock: Clock
    _seats: tuple[Seat, ...]


class Match:
    """`game.engine.public.Match` describes the part of this that other programs see.

    `countdown` is the ticks before the first piece enters.
    `handling` holds each seat's own handling, which the ruleset's overrides, and `planners` the bots by seat.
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
        handling: Sequence[Handling | None] = (),
        planners: Mapping[int, Planner] | None = None,
    ) -> None:
        seats = rules.versus.seats if seats is None else seats
        first = rules.levels.first
        level = first if level is None else level
        if not first <= level <= MAX_LEVEL:
            raise ValueError(f"the start level must be from {first} to {MAX_LEVEL}, not {level}")
        if seats < 1 or countdown < 0:
            raise ValueError("a match needs at least one seat, and a countdown of 0 or more")
        self._book = book = Rulebook.of(rules)
        pinned = tuple(map(book.known_piece, queue.split() if isinstance(queue, str) else queue or ()))

        self._world = f"match {next(_world_numbers)}"
        esper.switch_world(self._world)
        while _abandoned_worlds:
            esper.delete_world(_abandoned_worlds.pop())
        weakref.finalize(self, _abandoned_worlds.append, self._world)
        install_systems(book, dict(planners or {}))

        feels = [resolve_feel(rules, own) for own in [*handling, *[None] * seats][:seats]]
        self._populate(
            Clock(tick=-countdown),
            [
                new_seat(book, number, feel, seed=seed, queue=pinned, level=level, countdown=countdown)
                for number, feel in enumerate(feels)
            ],
        )
        self._views = tuple(SeatView(book, seat) for seat in self._seats)
        if not countdown:
            begin_at_once(book, self._seats)

    @property
    def rules(self) -> Ruleset:
        return self._book.rules

    @property
    def tick(self) -> int:
        """Ticks of play so far, 60 to the second. Negative during the countdown."""
        return self._clock.tick

    @property
    def seconds(self) -> float:
        return max(0, self._clock.tick) / TICKS_PER_SECOND

    @property
    def over(self) -> bool:
        return self._clock.over

    @property
    def winner(self) -> int | None:
        """The winning seat of a finished match with several seats; None for a draw."""
        return self._clock.winner

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """A live, read-only view of each seat."""
        return self._views

    def press(self, button: Button, seat: int = 0) -> None:
        self.send(ButtonEvent(Button(button), True), seat)

    def release(self, button: Button, seat: int = 0) -> None:
        self.send(ButtonEvent(Button(button), False), seat)

    def tap(self, button: Button, seat: int = 0) -> None:
        self.press(button, seat)
        self.release(button, seat)

    def send(self, command: Command, seat: int = 0) -> None:
        """Queues a button event for the next tick, or applies an edit now. An ended seat ignores both."""
        target = self._seats[seat]
        if target.player.ending:
            return
        if isinstance(command, ButtonEvent):
            target.controls.inbox += (command,)
        else:
            apply_edit(self._book, target, command)

    def step(self) -> list[Event]:
        """Plays one tick and returns what happened in it. Once the match is over, nothing does."""
        events: list[Event] = []
        if not self._clock.over:
            if esper.current_world != self._world:
                esper.switch_world(self._world)
            esper.process(query_seats(), events)
        return events

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rules, copy(self._clock), tuple(map(_copy_seat, self._seats)))

    def restore(self, snapshot: Snapshot) -> None:
        """Raises ValueError if the snapshot is of a match with other rules or another number of seats."""
        same_rules = snapshot._rules is self.rules or snapshot._rules == self.rules
        if not same_rules or len(snapshot._seats) != len(self._seats):
            raise ValueError("the snapshot is of a match with other rules or seats")
        esper.switch_world(self._world)
        esper.clear_database()
        self._populate(copy(snapshot._clock), list(map(_copy_seat, snapshot._seats)))
        for view, seat in zip(self._views, self._seats, strict=True):
            view._seat = seat

    def _populate(self, clock: Clock, seats: list[Seat]) -> None:
        self._clock, self._seats = clock, seats
        esper.create_entity(clock)
        for seat in seats:
            esper.create_entity(*seat)


def _copy_seat(seat: Seat) -> Seat:
    # Components hold only immutable values, so shallow copies are enough.
    return Seat._make(map(copy, seat))
