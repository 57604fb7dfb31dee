"""One try at an opener: what to do next, and where it went wrong."""

from random import Random
from typing import NamedTuple

from components.commands import SetPosition
from components.events import Cleared, Event, Locked
from components.lock import Spin
from components.opener import Picture, Step
from components.piece import Cell
from game.coach.positions import with_queue
from game.coach.training.opener_bags import deal_for
from game.coach.training.practice import PracticeSession
from systems.mechanics.building import (
    Hand,
    Progress,
    Turn,
    bits_of,
    cells_of,
    turns,
    way_through,
    with_rows,
    without_rows,
)
from systems.mechanics.grid import cells_at


class Fault(NamedTuple):
    text: str
    cells: tuple[Cell, ...]
    """Where the right move goes."""


class OpenerSession(PracticeSession):
    """It has no gravity, and stops at the opener's end or at the first move that leaves it."""

    def begin(self, start: Progress, dealt: tuple[str, ...], random: Random) -> None:
        """`dealt` must be able to finish a line."""
        assert self.position
        self.progress, self.dealt, self._random = start, dealt, random
        self.fault: Fault | None = None
        self.way: list[Turn] = []
        """The moves that finish it, from the last time that the player had a choice."""
        self._before, self._hand, self._position = start, Hand(()), self.position
        self.set_gravity(False)
        self._go_to(with_queue(self.book, self.position, dealt))
        self.waiting = False
        self._plan()

    @property
    def ended(self) -> bool:
        return bool(self.fault) or self.progress.finished

    @property
    def picture(self) -> Picture:
        """The first that is not yet built, in the line that the way follows."""
        end = self.way[-1].progress
        line = next(line for line in end.lines if len(line.steps) == len(end.placed))
        return next(each for each in line.pictures if not self._before.placed.issuperset(each.steps))

    @property
    def between_pieces(self) -> bool:
        return self.progress is not self._before and not self.fault

    def shape(self) -> list[tuple[str, list[Cell]]]:
        """The pieces of that picture that are yet to come, each with its cells."""
        steps = (step for step in self.picture.steps if step not in self._before.placed)
        return [(step.piece, cells_of(without_rows(step.cells, self._before.gone))) for step in steps]

    def cells_for(self, turn: Turn) -> tuple[Cell, ...]:
        target = turn.target
        return cells_at(self.book.pieces[target.piece].shapes[target.pose.state], target.pose) if target else ()

    def advice(self, turn: Turn) -> str:
        if not turn.target:
            return "Hold, and put the other piece out of the way." if turn.held else "Put this piece out of the way."
        verb = "put" if turn.target.spin is Spin.NONE else "spin"
        action = f"{verb} the {turn.target.piece} on the marks."
        return f"Hold, and {action}" if turn.held else action[0].upper() + action[1:]

    def advance(self, seconds: float) -> list[Event]:
        return [] if self.ended else super().advance(seconds)

    def close(self, abandoned: bool = False) -> None:
        """A few pieces are not worth a replay."""

    def _step(self) -> list[Event]:
        events = [] if self.ended else super()._step()
        clear = next((event for event in events if isinstance(event, Cleared)), None)
        for event in events:
            if isinstance(event, Locked):
                self._judge(event, clear)
        if not self.ended:
            self._plan()
        return events

    def _judge(self, lock: Locked, clear: Cleared | None) -> None:
        before, cells, piece = self.progress, bits_of(lock.cells), lock.piece
        if after := before.after(piece, cells, bool(clear and clear.spin is not Spin.NONE)) or before.after_spare(
            cells
        ):
            self.progress = after
            return
        step = Step(piece, with_rows(cells, before.gone))
        if needed := max(line.steps.get(step, 0) for line in before.lines):
            is_early = not clear or len(clear.rows) < needed
            text = f"The {piece} came before its rows were full." if is_early else f"The {piece} has to spin in."
        else:
            text = f"The {piece} does not go there."
        self._fail(text, piece)

    def _plan(self) -> None:
        """After each lock and hold. Pieces that are not yet in sight are dealt again if that is all it takes."""
        if not (position := self.position):
            return
        at = position.pieces + (position.held is not None)
        hand = Hand((position.piece, *self.dealt[at + 1 :]), position.held, self.seat.observation().can_hold)
        if (self.progress, hand) == (self._before, self._hand):
            return
        way, shown = way_through(self.progress, hand), 1 + len(position.previews)
        in_sight = hand._replace(queue=hand.queue[:shown])
        if not way and (dealt := deal_for(self.progress, self._random, self.dealt[: at + shown], in_sight)):
            self.dealt, hand = dealt, hand._replace(queue=(position.piece, *dealt[at + 1 :]))
            self.match.send(SetPosition(with_queue(self.book, position, hand.queue)))
            way = way_through(self.progress, hand)
        if way:
            self.way, self._before, self._hand, self._position = way, self.progress, hand, position
        elif self.progress is self._before:
            self._fail("After that hold, the pieces in sight cannot finish it.")
        elif self.progress.spares > self._before.spares:
            self._fail("With that piece there, the pieces in sight cannot finish it.")
        else:
            self._fail("That place is in the shape, but now the pieces in sight cannot finish it.")

    def _fail(self, text: str, piece: str = "") -> None:
        """It shows the right place for the same piece if there was one, and else the way's next move."""
        own = (
            turn
            for turn in turns(self._before, self._hand)
            if turn.target and turn.target.piece == piece and way_through(turn.progress, turn.hand) is not None
        )
        turn = next(own, None)
        advice = self.advice(turn._replace(held=False) if turn else self.way[0])
        self.fault = Fault(f"{text} {advice}", self.cells_for(turn or self.way[0]))
        if self.seat.lines > self._position.lines:  # the marks are for the board as it was
            self._go_to(self._position)
