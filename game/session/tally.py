"""One seat's figures, gathered from a game's events."""

from collections import Counter

from components.events import Cleared, Event, Locked
from components.units import TICKS_PER_SECOND
from game.base.clears import clear_title
from game.engine.match import Match
from game.profile.results import MOST_MARKS, marks_reached
from game.session.finesse import FaultCounter
from game.session.speech import Speech

SPLITS = 4


class Tally:
    def __init__(self, seat: int = 0) -> None:
        self.seat = seat
        self.clears: Counter[str] = Counter()
        self.longest_combo = 0
        self.presses = 0
        """Those of a person's buttons."""
        self.finesse = FaultCounter()
        self.speech = Speech()
        self.locks: list[tuple[int, int]] = []
        """The tick of each, and the stack's height after it."""
        self.marks: list[int] = []
        """The tick at which each hundredth of the goal was reached."""

    def observe(self, match: Match, events: list[Event]) -> None:
        """Call it after each tick."""
        view, events = match.seats[self.seat], [event for event in events if event.seat == self.seat]
        self.finesse.observe(view, events)
        for event in events:
            self.speech.observe(event, match.tick)
            if isinstance(event, Locked):
                self.locks.append((match.tick, len(view.grid.rows)))
            elif isinstance(event, Cleared) and event.rows:
                self.clears.update([clear_title(event), *["Perfect clear"] * event.perfect])
                self.longest_combo = max(self.longest_combo, event.combo - 1)
                self.marks += [match.tick] * (marks_reached(match.rules, view) - len(self.marks))

    def graph(self, ticks: int, points: int) -> tuple[list[float], list[float]]:
        """Pieces a second and the stack's greatest height, in equal slices of the game."""
        points = max(1, min(points, len(self.locks) // 4))
        slices: list[list[int]] = [[] for _ in range(points)]
        for tick, height in self.locks:
            slices[min(points - 1, tick * points // max(1, ticks))].append(height)
        heights: list[float] = []
        standing = 0
        for part in slices:
            heights.append(max(part, default=standing))
            standing = part[-1] if part else standing
        return [len(part) * points * TICKS_PER_SECOND / max(1, ticks) for part in slices], heights


def split_marks() -> list[int]:
    """The indexes in `Tally.marks` of the splits."""
    return [MOST_MARKS * (number + 1) // SPLITS - 1 for number in range(SPLITS)]
