"""Plans that the player carried through, further than the previews showed. They may clear a move, never fault one."""

from collections.abc import Iterator, Sequence

from game.coach.grading.lines import GRACE
from game.coach.outcome import Outcome, holes_in, shut_in
from game.coach.placements import Placement
from systems.mechanics.rulebook import Rulebook

# In pieces: two bags build any spin set-up or perfect clear, and a combo's tower may take a board's worth.
_LONGEST_SET_UP, _LONGEST_TOWER = 14, 35
_LONG_COMBO = 6
_TALL_SPIN = 2


class Hindsight:
    def __init__(self, book: Rulebook, placements: Sequence[Placement]) -> None:
        self._book, self._placements = book, placements
        self._outcomes: dict[int, Outcome] = {}

    def outcome(self, index: int) -> Outcome:
        if index not in self._outcomes:
            placement = self._placements[index]
            self._outcomes[index] = Outcome(self._book, placement.observation, placement.move)
        return self._outcomes[index]

    def line(self, index: int) -> list[Outcome]:
        """The move, and those that followed it for a little longer than the previews showed."""
        most = len(self._placements[index].observation.previews) + GRACE
        return [self.outcome(index), *(later for later, _ in self._onward(index, most))]

    def clears(self, index: int) -> bool:
        """Whether the move was part of something that paid."""
        return (
            self._finishes(index)
            or self._builds_perfect_clear(index)
            or self._builds_spin(index)
            or self._builds_combo(index)
        )

    def spins_soon(self, index: int) -> bool:
        """Whether a full spin of two lines or more comes within an opener's length."""
        later = (move for move, _ in self._onward(index, _LONGEST_SET_UP))
        return any(move.is_spin and len(move.rows) >= _TALL_SPIN for move in later)

    def _finishes(self, index: int) -> bool:
        """A stack need not last once the pieces in sight will finish the game."""
        in_sight = self._placements[index : index + 1 + len(self._placements[index].observation.previews)]
        return any(later.finishes for later in in_sight)

    def _builds_perfect_clear(self, index: int) -> bool:
        return any(later.clear.perfect for later, _ in self._onward(index, _LONGEST_SET_UP))

    def _builds_spin(self, index: int) -> bool:
        """On a fresh board every piece is part of the set-up. Later, only one that roofs or walls off the slot is."""
        move, spins = self.outcome(index), 0
        holes, is_used = move.after_clear(move.covered), False
        is_opening = self._is_opening(index)
        for later, lift in self._onward(index, _LONGEST_SET_UP + _LONGEST_SET_UP // 2):
            holes = {(x, y + lift) for x, y in holes}
            if later.rows and not (later.is_spin or spins):
                return False
            left = (holes - set(later.cells)) & holes_in(later.placed, later.rows)
            is_used |= later.is_spin and (left < holes or (is_opening and len(later.rows) >= _TALL_SPIN))
            spins, holes = spins + later.is_spin, later.after_clear(left)
            if is_used and not shut_in(later.grid, holes):
                return True
            if not spins and later.observation.pieces - move.observation.pieces >= _LONGEST_SET_UP:
                return False
        return False

    def _is_opening(self, index: int) -> bool:
        """Within two bags of an empty board, with no garbage on it."""
        recent = self._placements[max(0, index - _LONGEST_SET_UP + 1) : index + 1]
        return not recent[-1].facts.garbage and any(not each.observation.grid.rows for each in recent)

    def _builds_combo(self, index: int) -> bool:
        """The move is in a long combo, or in the stacking before it, and no cell that it covers stays covered."""
        move = self.outcome(index)
        holes = move.after_clear(move.covered)
        combo = move.clear.combo
        for later, lift in self._onward(index, _LONGEST_TOWER):
            if combo and not later.rows:
                break
            lifted = {(x, y + lift) for x, y in holes}
            holes, combo = later.after_clear(lifted & holes_in(later.placed, later.rows)), later.clear.combo
        return combo >= _LONG_COMBO and not holes

    def _onward(self, index: int, most: int) -> Iterator[tuple[Outcome, int]]:
        """The moves that followed, each with the rows that rose just before it. An edit or a wipe ends them."""
        for number in range(index + 1, min(index + 1 + most, len(self._placements))):
            before, later = self.outcome(number - 1).grid.rows, self.outcome(number)
            lift = len(later.observation.grid.rows) - len(before)
            if lift < 0 or later.observation.grid.rows[lift:] != before:
                return
            yield later, lift
