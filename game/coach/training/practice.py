"""Games that have no rank: free practice, one retried move, and the finesse trainer."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from components.commands import ButtonEvent, SendGarbage, SetGravity, SetPosition
from components.events import BoardWiped, Event, Locked
from components.garbage import Batch
from components.piece import Cell
from components.position import Position
from components.units import TICKS_PER_SECOND
from game.coach.placements import Placement, PlacementWatcher
from game.loading.rules import PRACTICE_MODE, with_changes
from game.loading.setup import Setup, rules_group
from game.session.finesse import Footprint, Press, footprint, shortest_ways
from game.session.plan import GamePlan
from game.session.session import Session
from systems.mechanics.random_stream import below, stream

_MOST_UNDO_STEPS = 10_000
_TARGET_STREAM = 2000


class Barrage(NamedTuple):
    """The attacks that practice receives."""

    rows: int = 4
    """In each."""
    rate: int = 0
    """Rows a minute; at 0, none come by themselves."""


class PracticeSession(Session):
    """After an edit, time stands still until the next press, so that no piece falls while the player looks."""

    def prepare(self) -> None:
        self.book, self.seat = self.match.book, self.match.seats[0]
        self.waiting = False
        self._jumped = False
        self.wipes = 0
        """How often a top-out has cleared the board."""
        self.barrage = Barrage()
        self._quiet_ticks = 0
        self._past: deque[Position] = deque(maxlen=_MOST_UNDO_STEPS)
        self._future: list[Position] = []
        self.set_gravity(self.match.rules.practice.gravity)
        self._start, self._start_grid = self.position, self.seat.grid
        if start := self.plan.position or self._start:
            self._go_to(start)

    @property
    def position(self) -> Position | None:
        return self.seat.position()

    @property
    def gravity(self) -> bool:
        return not self.seat.weightless

    def set_gravity(self, on: bool) -> None:
        if not self.match.over:
            self.match.send(SetGravity(on))

    def _send(self, event: ButtonEvent, when: float | None, seat: int) -> None:
        super()._send(event, when, seat)
        self.waiting &= not event.pressed

    def advance(self, seconds: float) -> list[Event]:
        return [] if self.waiting else super().advance(seconds)

    def settled(self) -> Position | None:
        """The position once every press so far has acted and a piece is in play. None if the game ends first."""
        self._buttons.flush()
        while not self.match.over and (self.seat.busy or not self.position):
            self._step()
        return self.position

    def change(self, position: Position, same_step: bool = False) -> None:
        """To one made from `settled`. With `same_step`, one undo takes back this and the last change together.

        Raises ValueError, and changes nothing, if these rules cannot have the position.
        """
        before = self._start
        self._go_to(position)
        self._future.clear()
        if before and not same_step:
            self._past.append(before)

    def attacked(self, position: Position) -> Position:
        """With one more attack on its way. Raises ValueError if too much is."""
        if self._is_swamped:
            raise ValueError("enough garbage is on its way to fill it")
        batch = Batch(self.barrage.rows, self.seat.book.garbage_delay, None)
        return position._replace(incoming=(*position.incoming, batch))

    @property
    def _is_swamped(self) -> bool:
        return self.seat.incoming >= self.seat.grid.height

    def undo(self) -> bool:
        """Returns whether there was anything to take back.

        A hold, or rows that rose under this piece, go back before the last piece does.
        """
        now, start = self.settled(), self._start
        if now and start and (now.hold_used > start.hold_used or self.seat.grid is not self._start_grid):
            self._go_to(start)
        elif now and self._start and self._past:
            self._future.append(self._start)
            self._go_to(self._past.pop())
        else:
            return False
        return True

    def redo(self) -> bool:
        if not (self.settled() and self._start and self._future):
            return False
        self._past.append(self._start)
        self._go_to(self._future.pop())
        return True

    def take_jump(self) -> bool:
        """Whether the position was replaced since the last call, so that a screen should drop its effects."""
        jumped, self._jumped = self._jumped, False
        return jumped

    def inherit(self, earlier: "PracticeSession") -> None:
        """Makes the start of this game one more step of an earlier one under the same rules, to be undone."""
        self._past.extend([*earlier._past, *filter(None, [earlier._start])])
        self.barrage = earlier.barrage

    def reopen(self) -> None:
        """After `close`, so that play goes on, and is kept again when it is left."""
        self._closed, self.waiting = False, True

    def _go_to(self, position: Position) -> None:
        self.match.send(SetPosition(position))
        self._start, self.waiting = position, True
        self._start_grid, self._quiet_ticks = self.seat.grid, 0
        self._jumped = True

    def _receive(self) -> None:
        rows, rate = self.barrage
        self._quiet_ticks = self._quiet_ticks + 1 if rate else 0
        if self._quiet_ticks * rate >= rows * 60 * TICKS_PER_SECOND:
            self._quiet_ticks = 0
            if not self._is_swamped:
                self.match.send(SendGarbage(rows, None))

    def _step(self) -> list[Event]:
        self._receive()
        events = super()._step()
        self.wipes += any(isinstance(event, BoardWiped) for event in events)
        if self._start and any(isinstance(event, Locked) for event in events):
            self._past.append(self._start)
            self._future.clear()
            self._start = None
        if not self._start:
            self._start, self._start_grid = self.position, self.seat.grid
        return events


class AttemptSession(PracticeSession):
    """One piece, placed without gravity. It is not worth a replay."""

    def prepare(self) -> None:
        super().prepare()
        self.set_gravity(False)
        self.answer: Placement | None = None
        self._watcher = PlacementWatcher(self.match)

    def advance(self, seconds: float) -> list[Event]:
        return [] if self.answer else super().advance(seconds)

    def close(self, abandoned: bool = False) -> None:
        """It has no bots to let go."""

    def _step(self) -> list[Event]:
        events = [] if self.answer else super()._step()
        self.answer = self.answer or self._watcher.observe(events)
        return events


class FinesseSession(PracticeSession):
    """Each piece has a target on an empty board. After a fault, the same piece and target come again."""

    def prepare(self) -> None:
        super().prepare()
        self.tries = self.clean = self.streak = 0
        self.fault = ""
        """What went wrong at the last try, if anything did."""
        self.target: Footprint = frozenset()
        self._random = stream(self.recorder.replay().header.seed, _TARGET_STREAM)
        self._served: Position | None = None
        self._serve()

    @property
    def shortest(self) -> tuple[Press, ...]:
        return self._ways().get(self.target, ())

    def _ways(self) -> dict[Footprint, tuple[Press, ...]]:
        return shortest_ways(self.book, self._served.piece, self.tally.finesse.hands) if self._served else {}

    def _serve(self) -> None:
        if position := self._served if self.fault else self.position:
            self._served = position._replace(rows=())
            self._go_to(self._served)
            self.waiting = False
            if not self.fault:
                index, self._random = below(self._random, len(self._ways()))
                self.target = list(self._ways())[index]

    def _judge(self, cells: tuple[Cell, ...], presses: int) -> None:
        self.fault = ""
        if footprint(cells) != self.target:
            self.fault = "That missed the target."
        elif presses > len(self.shortest):
            self.fault = f"That took {presses} press{'es' * (presses != 1)}."
        self.tries += 1
        self.clean += not self.fault
        self.streak = 0 if self.fault else self.streak + 1

    def _step(self) -> list[Event]:
        pieces = self._served.pieces if self._served else 0
        events = super()._step()
        for event in events:
            if isinstance(event, Locked):
                self._judge(event.cells, event.presses)
        if self.seat.pieces > pieces and self.position:
            self._serve()
        return events


def plan_from(setup: Setup, position: Position, seconds: float, back: tuple[str, Callable[[], None]]) -> GamePlan:
    """Under the same rules and goal, with the time that was left after `seconds`, but alone and with no record."""
    rules = setup.rules
    time_left = rules.goal.seconds and max(1, rules.goal.seconds - seconds)
    changes = {
        "board": {"fade_ms": None},
        "goal": {"seconds": time_left},
        "interface": {"restart_in_play": True},
        "top_out": {"clears_board": True},
        "versus": {"seats": 1},
        "practice": {"type": "free", "gravity": True},
        "puzzle": None,
    }
    rules = with_changes(rules, changes, "Practice")
    taken_over = Setup(rules, setup.rules_name, PRACTICE_MODE, "Practice", rules_group(rules))
    return GamePlan(taken_over, level=position.start_level, position=position, back=back)
