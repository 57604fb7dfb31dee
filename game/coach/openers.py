"""Names the opener that a game starts with, and says how far it was followed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from components.board import GARBAGE
from components.lock import Spin
from components.opener import WIDTH, Line, Opener, Step
from components.pilot import Observation, Target
from game.coach.placements import Placement
from game.loading.openers import installed_openers
from systems.mechanics.building import Hand, Progress, misfit, turns, way_through
from systems.mechanics.rulebook import Rulebook

# Fewer pieces than this are common to many openers, and to plain stacking.
_FEWEST_TO_NAME = 5


class Opening(NamedTuple):
    name: str
    moves: int
    """The game's first that many moves follow it."""
    finished: bool
    """Whether it was carried through to the end of what its file knows."""
    expected: tuple[Target, ...]
    """If not: the moves that would have carried it on from there, as far as the previews showed."""


class _Match(NamedTuple):
    opener: Opener
    progress: Progress
    moves: int
    finished: bool
    in_place: int
    """The pieces that are where a line has them, those after a wrong one included."""


def opening_of(book: Rulebook, placements: Sequence[Placement]) -> Opening | None:
    """None unless all of a first stage is there, or all but one piece, and one opener fits better than any other."""
    if not placements or placements[0].observation.grid.rows or misfit(book):
        return None
    early = _early_steps(book, placements)
    matches = []
    for opener in installed_openers().openers.values():
        if lines := [line for line in opener.lines if _is_meant(line, early)]:
            matches.append(_follow(book, opener, lines, placements, early))
    matches.sort(key=_rank, reverse=True)
    if not matches or (len(matches) > 1 and _rank(matches[0]) == _rank(matches[1]) and not matches[0].finished):
        return None
    opener, progress, moves, finished, _ = matches[0]
    stopped = not finished and moves < len(placements)
    return Opening(opener.name, moves, finished, _expected(progress, placements[moves].observation) if stopped else ())


def _rank(match: _Match) -> tuple[int, bool, int]:
    return max(match.moves, match.in_place), match.finished, match.moves


def _lift(seen: Observation) -> int:
    """By how many rows garbage has raised the player's own pieces."""
    return sum(GARBAGE in row for row in seen.grid.rows)


def _cells(book: Rulebook, placement: Placement) -> int:
    """Above the garbage. What lies in it is lost."""
    piece, _, (state, x, y), _ = placement.move
    return book.pieces[piece].shapes[state].mask << y * WIDTH + x >> _lift(placement.observation) * WIDTH


def _early_steps(book: Rulebook, placements: Sequence[Placement]) -> set[Step]:
    """Those of the first bag and of one piece more, which hold may have brought forward, up to the first clear."""
    steps = set()
    for placement in placements[:8]:
        steps.add(Step(placement.move.piece, _cells(book, placement)))
        if placement.facts.lines:
            break
    return steps


def _dropped(steps: Iterable[Step]) -> set[Step]:
    """Each on the floor. One wrong piece lifts those that land on it, though they are played as planned."""
    return {
        Step(piece, cells >> ((cells & -cells).bit_length() - 1) // WIDTH * WIDTH) for piece, cells in steps if cells
    }


def _is_meant(line: Line, early: set[Step]) -> bool:
    first = line.pictures[0].steps
    return len(_dropped(early) & _dropped(first)) >= min(len(first), max(_FEWEST_TO_NAME, min(len(first), 7) - 1))


def _follow(
    book: Rulebook, opener: Opener, lines: list[Line], placements: Sequence[Placement], early: set[Step]
) -> _Match:
    in_place = max(len(_dropped(early) & _dropped(line.steps)) for line in lines)
    progress: Progress | None = Progress(book, lines)
    match = _Match(opener, Progress(book, lines), 0, False, in_place)
    for moves, placement in enumerate(placements, start=1):
        if not progress or not _is_on(progress, placement.observation):
            break
        cells, move = _cells(book, placement), placement.move
        if after := progress.after(move.piece, cells, move.spin is not Spin.NONE):
            # Spare pieces count only once the piece that they waited for has come.
            match = _Match(opener, after, moves, match.finished or after.finished, in_place)
        progress = after or progress.after_spare(cells)
    return match


def _is_on(progress: Progress, seen: Observation) -> bool:
    """An edit, a trigger or falling cells may have changed the board."""
    return seen.grid.bits >> _lift(seen) * WIDTH == progress.board


def _expected(progress: Progress, seen: Observation) -> tuple[Target, ...]:
    if not _is_on(progress, seen):
        return ()
    hand = Hand((seen.piece.type.name, *seen.previews), seen.held, seen.can_hold)
    return tuple(
        target._replace(pose=target.pose._replace(y=target.pose.y + _lift(seen)))
        for _, target, after, rest in turns(progress, hand)
        if target and way_through(after, rest, as_far_as_seen=True) is not None
    )
