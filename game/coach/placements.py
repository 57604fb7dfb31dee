"""Each placement of a game, with what the player could see when choosing it."""

from collections.abc import Iterable
from typing import NamedTuple

from components.board import GARBAGE
from components.commands import Ending
from components.events import Cleared, Ended, Event, Held, Locked
from components.lock import Spin
from components.piece import Cell, Pose
from components.pilot import Observation, Target
from components.position import Position
from components.units import TICKS_PER_SECOND
from game.coach.summary import Facts
from game.engine.match import Match
from game.formats.replay.playback import Playback
from game.session.finesse import Hands, extra_presses
from systems.mechanics.rulebook import Rulebook

# A replay does not say which keys were bound, so a half turn is not asked for.
HANDS = Hands(half_turn=False)


class Placement(NamedTuple):
    observation: Observation
    position: Position
    """The same moment, to play on from."""
    move: Target
    finishes: bool
    """Whether it met the goal, the clock aside."""
    facts: Facts
    presses: int
    rival: Observation | None
    """What the opponent saw as this piece locked, while there is just one."""


def target_for(book: Rulebook, piece: str, cells: Iterable[Cell], spin: Spin, held: bool) -> Target:
    xs, ys = zip(*cells, strict=True)
    own = {(x - min(xs), y - min(ys)) for x, y in zip(xs, ys, strict=True)}
    state = next(state for state, shape in enumerate(book.pieces[piece].shapes) if set(shape.cells) == own)
    return Target(piece, held, Pose(state, min(xs), min(ys)), spin)


class PlacementWatcher:
    def __init__(self, match: Match, seat: int = 0) -> None:
        self._match, self._number = match, seat
        self._seen: tuple[Observation, Position] | None = None
        self._entered: int | None = None
        self._rival: Observation | None = None
        self.look()

    def look(self) -> None:
        """Call it after any edit. Once the board has changed under a piece, the player chooses anew."""
        view = self._match.seats[self._number]
        if not (self._seen and self._seen[0].grid is view.grid) and (position := view.position()):
            self._seen = view.observation(), position
            self._entered = self._match.tick if self._entered is None else self._entered

    def observe(self, events: Iterable[Event]) -> Placement | None:
        """Call it after each tick."""
        own = {type(event): event for event in reversed(list(events)) if event.seat == self._number}
        lock, clear, end, placement = own.get(Locked), own.get(Cleared), own.get(Ended), None
        if self._seen and isinstance(lock, Locked):
            (observation, position), book = self._seen, self._match.book.stages[self._seen[0].stage.name]
            spin = clear.spin if isinstance(clear, Cleared) else Spin.NONE
            move = target_for(book, lock.piece, lock.cells, spin, lock.piece != observation.piece.type.name)
            finishes = (
                isinstance(end, Ended) and end.ending is Ending.GOAL and not self._match.seats[self._number].out_of_time
            )
            facts = self._facts(observation, lock, clear if isinstance(clear, Cleared) else None)
            placement = Placement(observation, position, move, finishes, facts, lock.presses, self._rival_now())
            self._seen = self._entered = None
        elif self._seen and Held in own and not (self._seen[0].held or self._seen[0].previews):
            self._seen = None  # hold brought a piece that could not be seen
        self.look()
        return placement

    def _facts(self, before: Observation, lock: Locked, clear: Cleared | None) -> Facts:
        view, tick = self._match.seats[self._number], self._match.tick
        spin, book = clear.spin if clear else Spin.NONE, self._match.book.stages[before.stage.name]
        return Facts(
            lock.piece,
            len(clear.rows) if clear else 0,
            spin,
            view.attack - before.attack,
            view.garbage_rows - before.score.garbage_rows,
            sum(GARBAGE in row for row in before.grid.rows),
            tick,
            round((tick - max(0, self._entered or 0)) / TICKS_PER_SECOND, 3),
            extra_presses(book, lock, before.grid, before.stage.gravity, HANDS) if spin is Spin.NONE else 0,
        )

    def _rival_now(self) -> Observation | None:
        """Between two of its pieces, the last that was seen stands in."""
        others = [view for number, view in enumerate(self._match.seats) if number != self._number]
        rivals = [view for view in others if not view.over] or others
        if len(rivals) != 1:
            self._rival = None
        elif rivals[0].falling:
            self._rival = rivals[0].observation()
        return self._rival


class PlacementReader:
    """Gathers a replay's placements, a few ticks at a time."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        self.playback, self.seat = playback, seat
        self.book = playback.match.book
        self.placements: list[Placement] = []
        self._watcher = PlacementWatcher(playback.match, seat)

    def load(self, steps: int) -> None:
        """Raises ConfigError at a desync."""
        for events in self.playback.play(steps):
            if placement := self._watcher.observe(events):
                self.placements.append(placement)

    def between(self, first_tick: float, last_tick: float) -> list[Placement]:
        """Those of the pieces that were in play at any time from the one to the other."""
        return [each for each in self.placements if first_tick < each.facts.tick and each.observation.tick <= last_tick]
