"""Under rules in which the stack fades: which cells can still be seen."""

from bisect import bisect_left

from components.events import BoardWiped, Cleared, Event, GarbageRose, Locked
from components.piece import Cell

_STEPS = 12


class FadingStack:
    def __init__(self) -> None:
        self._locked_at: dict[Cell, int] = {}

    def observe(self, event: Event, tick: int) -> None:
        cells = self._locked_at
        if isinstance(event, Locked):
            cells |= dict.fromkeys(event.cells, tick)
        elif isinstance(event, Cleared):
            gone = event.rows
            self._locked_at = {(x, y - bisect_left(gone, y)): when for (x, y), when in cells.items() if y not in gone}
        elif isinstance(event, GarbageRose):
            self._locked_at = {(x, y + event.rows): when for (x, y), when in cells.items()}
        elif isinstance(event, BoardWiped):
            cells.clear()

    def strengths(self, tick: int, fade_ticks: float) -> dict[Cell, float]:
        """From 1 down, in steps, so that most frames need no repainting."""
        self._locked_at = {cell: when for cell, when in self._locked_at.items() if tick - when < fade_ticks}
        return {cell: 1 - (tick - when) * _STEPS // fade_ticks / _STEPS for cell, when in self._locked_at.items()}
