"""What can be read of a seat."""

from typing import NamedTuple

from components.piece import Cell, Phase, Pose
from components.player import Ending, Spin
from systems.mechanics.grid import cells_at, to_picture
from systems.mechanics.rulebook import Rulebook
from systems.motion import rows_to_fall
from systems.world import Seat


class SeatView:
    """Always shows the present. x runs right and y up, both from 0."""

    __slots__ = ("_book", "_seat")

    def __init__(self, book: Rulebook, seat: Seat) -> None:
        self._book = book
        self._seat = seat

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
    def ending(self) -> Ending | None:
        return self._seat.player.ending

    @property
    def over(self) -> bool:
        return self._seat.player.ending is not None


def internals(view: SeatView) -> tuple[Rulebook, Seat]:
    """The components behind a view, for this package's own screens to read. Not a public interface."""
    return view._book, view._seat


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

    @classmethod
    def of(cls, seat: SeatView, nodes: int, think_seconds: float) -> "SeatResult":
        over = seat.over and seat.ending is not Ending.WON
        return cls(seat.score, seat.lines, seat.pieces, seat.attack, over, nodes, think_seconds, seat.ending)
