"""What can be read of a seat."""

from dataclasses import dataclass
from typing import NamedTuple

from components.board import Board, Grid
from components.commands import Button, Ending, Feel, Inbox
from components.garbage import Batch, Garbage
from components.lock import Clear, Spin
from components.piece import Cell, Phase, Piece, PieceType, Pose, Supply
from components.pilot import Observation
from components.player import Controls, Player, Score
from components.position import Position
from components.script import Script, Stage
from components.timer import Timers
from components.units import ROW, TICKS_PER_SECOND
from game.engine.world import World
from systems.mechanics.formulas.evaluation import Exact, Rule
from systems.mechanics.goals import result
from systems.mechanics.grid import cells_at, to_picture
from systems.mechanics.referee import Contender, contender
from systems.mechanics.rulebook import Rulebook
from systems.motion import is_grounded, rows_to_fall
from systems.positions import observe, position_of


@dataclass(slots=True)
class Seat:
    """All of a seat's components. Outside the systems they are only read."""

    player: Player
    inbox: Inbox
    controls: Controls
    board: Board
    piece: Piece
    supply: Supply
    timers: Timers
    score: Score
    garbage: Garbage
    script: Script
    stage: Stage


class SeatView:
    """Always shows the present. x runs right and y up, both from 0."""

    __slots__ = ("_index", "_world")

    def __init__(self, world: World, index: int) -> None:
        self._world, self._index = world, index

    @property
    def _seat(self) -> Seat:
        return self._world.query(Seat)[self._index]

    @property
    def score(self) -> int:
        return self._seat.score.points

    @property
    def lines(self) -> int:
        return self._seat.score.lines

    @property
    def level(self) -> int:
        return self._seat.score.level

    @property
    def pieces(self) -> int:
        """How many have locked."""
        return self._seat.score.pieces

    @property
    def attack(self) -> int:
        """The rows that its clears were worth."""
        return self._seat.garbage.attack

    @property
    def sent(self) -> int:
        """The rows sent in all, after cancelling."""
        return self._seat.garbage.sent

    @property
    def incoming(self) -> int:
        """The rows waiting to rise."""
        return sum(batch.rows for batch in self._seat.garbage.incoming)

    @property
    def spin(self) -> Spin:
        """Of the last lock."""
        return self._seat.score.last.spin

    @property
    def piece(self) -> str | None:
        """The falling piece's name."""
        piece = self._seat.piece
        return piece.type.name if piece.phase is Phase.FALLING else None

    @property
    def cells(self) -> list[Cell]:
        """The falling piece's cells, sorted."""
        piece = self._seat.piece
        return sorted(cells_at(piece.shape, piece.pose)) if self.piece else []

    @property
    def ghost(self) -> list[Cell]:
        """The cells in which a hard drop would leave it, sorted."""
        if not self.piece:
            return []
        piece = self._seat.piece
        state, x, y = piece.pose
        return sorted(cells_at(piece.shape, Pose(state, x, y - rows_to_fall(self._seat))))

    @property
    def hold(self) -> str | None:
        return self._seat.supply.held

    @property
    def next(self) -> list[str]:
        """The visible previews."""
        return list(self._seat.supply.previews)

    @property
    def board(self) -> list[str]:
        """Locked cells as `#` and `.`, top row first, without the empty rows above."""
        return to_picture(self._seat.board.grid)

    @property
    def counters(self) -> dict[str, int]:
        return dict(zip(self._world.book.rules.counters, self._seat.script.counters, strict=True))

    @property
    def stage(self) -> str:
        """Empty for none."""
        return self._seat.stage.name

    @property
    def ending(self) -> Ending | None:
        return self._seat.player.ending

    @property
    def over(self) -> bool:
        return self._seat.player.ending is not None


class FullView(SeatView):
    """All that our own screens, coach and recorder read. It gives only immutable values, and is not public."""

    __slots__ = ()

    def public(self) -> SeatView:
        return SeatView(self._world, self._index)

    @property
    def book(self) -> Rulebook:
        """Of its stage."""
        return self._world.book.stages[self._seat.stage.name]

    def value(self, rule: Rule) -> Exact:
        """What a formula gives now."""
        return rule.exact(self._seat, self.ticks)

    @property
    def shows_ghost(self) -> bool:
        return bool(self.value(self.book.ghost))

    @property
    def start_level(self) -> int:
        return self._seat.score.start_level

    @property
    def gravity(self) -> int:
        return self._seat.stage.gravity

    @property
    def out_of_time(self) -> bool:
        return 0 < self._seat.stage.time_limit <= self.ticks

    @property
    def grid(self) -> Grid:
        return self._seat.board.grid

    @property
    def falling(self) -> tuple[PieceType, Pose] | None:
        piece = self._seat.piece
        return (piece.type, piece.pose) if piece.phase is Phase.FALLING else None

    @property
    def presses(self) -> int:
        """The shifts and turns pressed for the falling piece."""
        return self._seat.piece.presses

    @property
    def lock_progress(self) -> float:
        """How much of its time on the stack the falling piece has used."""
        seat, book = self._seat, self.book
        if seat.piece.phase is not Phase.FALLING:
            return 0
        if book.rules.lock.trigger == "delay":
            return min(1, seat.timers.lock / max(1, seat.stage.lock_delay))
        return min(1, max(0, seat.timers.fall) / ROW) if is_grounded(seat) else 0

    @property
    def hold_used(self) -> bool:
        return self._seat.supply.hold_used

    @property
    def last_clear(self) -> Clear:
        return self._seat.score.last

    @property
    def chain(self) -> int:
        """The difficult clears in a row."""
        return self._seat.score.chain

    @property
    def garbage_rows(self) -> int:
        """Those of the lines that had garbage in them."""
        return self._seat.score.garbage_rows

    @property
    def batches(self) -> tuple[Batch, ...]:
        return self._seat.garbage.incoming

    @property
    def feed_progress(self) -> float | None:
        """How near the next fed row is, in a game that feeds them by the clock."""
        garbage = self._seat.garbage
        return garbage.feed_elapsed / garbage.feed_interval if garbage.feed_interval else None

    @property
    def random_states(self) -> tuple[int, int]:
        """Of the pieces and of the holes."""
        return self._seat.supply.dealer.random, self._seat.garbage.random

    @property
    def feel(self) -> Feel:
        return self._seat.player.feel

    @property
    def weightless(self) -> bool:
        return self._seat.player.weightless

    @property
    def away(self) -> bool:
        return self._seat.player.away

    @property
    def result(self) -> int | None:
        seat = self._seat
        return result(self._world.book.rules, seat, self.ticks)

    def contender(self) -> Contender:
        return contender(self._world.book.rules, self._seat, self.ticks)

    @property
    def repeating(self) -> tuple[Button, ...]:
        """The directions and the soft drop that are held."""
        controls = self._seat.controls
        return controls.directions + (Button.SOFT_DROP,) * controls.soft_drop

    @property
    def busy(self) -> bool:
        """Whether a button has yet to act."""
        return not self.over and bool(self._seat.inbox.buttons or self._seat.controls.presses)

    @property
    def place(self) -> int | None:
        return self._seat.player.place

    @property
    def ticks(self) -> int:
        """For which it has played."""
        return max(0, self._seat.player.ended_at or self._world.clock.tick)

    def per_second(self, count: int) -> float:
        return count * TICKS_PER_SECOND / max(self.ticks, TICKS_PER_SECOND)

    def observation(self) -> Observation:
        return observe(self._seat, self._world.clock.tick)

    def position(self) -> Position | None:
        """None unless a piece is falling."""
        return position_of(self.book, self._seat, self.ticks) if self.falling else None


class SeatResult(NamedTuple):
    score: int
    lines: int
    pieces: int
    attack: int
    over: bool
    """Its own game ended: outlasting an opponent does not count."""
    nodes: int
    think_seconds: float
    ending: Ending | None
    place: int | None
    level: int
    counters: dict[str, int]

    @classmethod
    def of(cls, seat: FullView, nodes: int, think_seconds: float) -> "SeatResult":
        over = seat.over and seat.ending is not Ending.WON
        totals = seat.score, seat.lines, seat.pieces, seat.attack
        return cls(*totals, over, nodes, think_seconds, seat.ending, seat.place, seat.level, dict(seat.counters))
