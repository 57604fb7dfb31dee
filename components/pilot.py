"""What passes between the AI system and a planner."""

from dataclasses import dataclass
from typing import NamedTuple

from components.board import Grid
from components.commands import Button
from components.lock import Clear, Spin
from components.piece import Piece, Pose
from components.player import Score
from components.script import Script, Stage


class Rival(NamedTuple):
    """What can be seen of an opponent."""

    grid: Grid
    incoming: int


class Observation(NamedTuple):
    """What a player at the seat can see or work out: not the random state, nor where incoming holes will be."""

    tick: int
    grid: Grid
    piece: Piece
    """A copy."""
    fall: int
    lock: int
    guard: int
    previews: tuple[str, ...]
    held: str | None
    can_hold: bool
    bag: tuple[str, ...]
    """What is left in the bag after the previews, sorted."""
    incoming: tuple[tuple[int, int], ...]
    """Each batch's rows and wait."""
    attack: int
    score: Score
    script: Script
    stage: Stage
    """These three are copies too."""
    rival: Rival | None = None
    """The opponent, while there is just one."""

    @property
    def level(self) -> int:
        return self.score.level

    @property
    def lines(self) -> int:
        return self.score.lines

    @property
    def pieces(self) -> int:
        return self.score.pieces

    @property
    def chain(self) -> int:
        return self.score.chain

    @property
    def last(self) -> Clear:
        return self.score.last

    @property
    def rows_coming(self) -> int:
        return sum(rows for rows, _ in self.incoming)


class Target(NamedTuple):
    """A move. Its pose is that of the first state with these cells, so equal moves are equal."""

    piece: str
    held: bool
    """Whether the piece comes by pressing hold."""
    pose: Pose
    spin: Spin


class Plan(NamedTuple):
    presses: tuple[Button | None, ...]
    """One a tick. A plan ends with a hold, or leaves the piece to lock. A last soft drop stays down till then."""


class Forfeit(NamedTuple):
    reason: str


@dataclass(slots=True)
class Pilot:
    """A bot, with the plan that it follows. It is an entity apart: a seat is the same whoever plays it."""

    seat: int
    presses: tuple[Button | None, ...] | None = None
    done: int = 0
    grid: Grid | None = None
    """The board that the plan was made for."""
