"""A position as the protocol sees it, which both ends keep in step."""

from typing import NamedTuple

from components.board import Grid
from components.pilot import Outlook, Target
from systems.mechanics.clears import resolve_lock
from systems.mechanics.rulebook import Rulebook


class Position(NamedTuple):
    grid: Grid
    queue: tuple[str, ...]
    """The falling piece first."""
    hold: str | None
    combo: int
    chain: bool

    @classmethod
    def of(cls, outlook: Outlook) -> "Position":
        queue = (outlook.piece.type.name, *outlook.previews)
        return cls(outlook.grid, queue, outlook.held, outlook.last.combo, outlook.chain)

    def after(self, book: Rulebook, target: Target) -> "Position":
        """A move of any piece but the falling one implies hold."""
        kind = book.pieces[target.piece]
        result = resolve_lock(book.rules, self.grid, kind, target.pose, target.spin, self.chain, self.combo)
        queue = self.queue[2:] if target.held and not self.hold else self.queue[1:]
        hold = self.queue[0] if target.held else self.hold
        return Position(result.grid, queue, hold, result.clear.combo, result.chain)
