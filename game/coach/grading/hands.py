"""Faults of the hands and not of judgement: misdrops, and the time that pauses and extra presses take."""

import math
from collections.abc import Sequence
from statistics import fmean, linear_regression, median, pstdev

from components.piece import Cell
from components.pilot import Target
from game.coach.grades import INACCURACY, Kind, Reason, Verdict
from game.coach.grading.chances import LOGISTIC_FOR_NORMAL, RACE, chance_of
from game.coach.outcome import Outcome
from game.coach.placements import HANDS, Placement
from game.coach.summary import PAUSE
from game.session.finesse import footprint, shortest_ways
from systems.mechanics.grid import cells_at, is_blocked
from systems.mechanics.rulebook import Rulebook

# As shares of a usual move's time. A steady pace must not make a press count for everything, or for nothing.
_LEAST_UNEVENNESS, _LEAST_PRESS = 0.4, 0.1


def is_near(move: Target, other: Target) -> bool:
    """Whether they put the same piece in much the same place."""
    return move.piece == other.piece and move != other and abs(move.pose.x - other.pose.x) <= 1


def is_slip(book: Rulebook, played: Outcome, presses: int, meant: Target) -> bool:
    """Whether one shift or turn more or less would have made the other move, by the presses that were made."""
    move, shapes = played.move, played.piece.shapes
    if meant.piece != move.piece or meant == move:
        return False
    cells = cells_at(shapes[meant.pose.state], meant.pose)
    if meant.pose.state == move.pose.state:
        near = abs(meant.pose.x - move.pose.x) == 1
    else:
        near = bool(_box_columns(played, move) & _box_columns(played, meant))
    way = shortest_ways(book, move.piece, HANDS).get(footprint(cells))
    return near and way is not None and abs(presses - len(way)) <= 1 and not _is_tucked(played, played.cells)


def _box_columns(played: Outcome, move: Target) -> set[int]:
    """Where the box that the piece turns in may be: states with the same cells lie differently in it."""
    shapes = played.piece.shapes
    return {move.pose.x - each.corner[0] for each in shapes if set(each.cells) == set(shapes[move.pose.state].cells)}


def _is_tucked(played: Outcome, cells: Sequence[Cell]) -> bool:
    grid = played.observation.grid
    return any(is_blocked(grid, x, above) for x, y in cells for above in range(y, len(grid.rows)))


class Clock:
    """What time costs in a race, by the pace of the player's own game."""

    def __init__(self, placements: Sequence[Placement]) -> None:
        seconds = [each.facts.seconds for each in placements]
        self._usual = max(median(seconds), 0.01)
        steady = [min(each, PAUSE * self._usual) for each in seconds]
        presses = [each.presses for each in placements]
        # What a press adds to a move's time. It cannot be more than its share of the move, the drop included.
        slope = linear_regression(presses, steady).slope if len(set(presses)) > 1 else 0
        self._a_press = min(max(slope, _LEAST_PRESS * self._usual), self._usual / (fmean(presses) + 1))
        self._spread = max(pstdev(steady), _LEAST_UNEVENNESS * self._usual) * math.sqrt(2 * RACE)

    def charge(self, verdict: Verdict, placement: Placement, cells: tuple[Cell, ...]) -> Verdict:
        """Adds the time that the move lost to what it lost on the board. The larger part gives the reason."""
        facts, is_first = placement.facts, not placement.observation.pieces
        paused = facts.seconds - self._usual if facts.seconds > PAUSE * self._usual and not is_first else 0
        seconds = paused or facts.extra_presses * self._a_press
        lost = round(min(verdict.chance, 50 - chance_of(-LOGISTIC_FOR_NORMAL * seconds / self._spread)), 2)
        charged = verdict._replace(loss=round(verdict.loss + lost, 2), chance=round(verdict.chance - lost, 2))
        if charged.loss < INACCURACY or (verdict.reason and verdict.loss >= lost):
            return charged
        if paused:
            text = f"Took {facts.seconds:.1f} s, where your usual move takes {self._usual:.1f}."
        else:
            fewest = placement.presses - facts.extra_presses or "none"
            text = f"Took {placement.presses} shifts and turns, where {fewest} would do. That lost {seconds:.2f} s."
        reason = Reason(text, Kind.PAUSE if paused else Kind.FINESSE, cells)
        return charged._replace(reason=reason, praise="", misdrop=False, lines=((), ()), doubt=0.0)
