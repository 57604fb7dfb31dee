"""An opener: the schema of its file, and the form in which the coach follows it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from components.schema import Header, Section

WIDTH = 10
TETROMINOES = "IJLOSTZ"
MAX_ROWS = 12
MAX_STAGES = 40

_Row = Annotated[str, Field(max_length=12 * WIDTH)]


class OpenerStage(Section):
    """One step of an opener, such as a bag."""

    name: Annotated[str, Field(max_length=40)] = ""
    """What the trainer calls it."""
    board: Annotated[tuple[_Row, ...], Field(min_length=1, max_length=MAX_ROWS)]
    """Pictures of it, top row first, with spaces between them: a letter for each new piece, `#` for what is there."""
    spin: Annotated[str, Field(pattern=r"^[IJLOSTZijlostz]?$", title="one of the letters I J L O S T Z")] = ""
    """The letter of the piece that must spin in, and clear all the full rows that it lies in."""
    spare: Annotated[int, Field(ge=0, le=7)] = 0
    """How many other pieces may go anywhere out of the way, while it waits for its own. No stage can follow it."""


class OpenerFile(Header):
    """A way to start a game."""

    stage: Annotated[tuple[OpenerStage, ...], Field(min_length=1, max_length=MAX_STAGES)]
    """A picture without `#` starts the opener. Any other follows each earlier one that leaves just those cells."""


class Step(NamedTuple):
    """A piece's place. Its rows count from the floor as if none were ever cleared."""

    piece: str
    cells: int
    """As `Grid.bits`."""


class Picture(NamedTuple):
    """One way to build a stage."""

    name: str
    steps: tuple[Step, ...]
    spin: Step | None
    spin_lines: int
    spare: int
    source: tuple[int, int]
    """The index of its stage in the file, and its own within that."""


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """One way through an opener, from the empty board to its end."""

    pictures: tuple[Picture, ...]
    steps: dict[Step, int]
    """With the lines that each must clear by a spin, or 0."""


@dataclass(frozen=True, slots=True, eq=False)
class Opener:
    name: str
    description: str
    lines: tuple[Line, ...]
    """Those that are drawn, and then their mirror images."""
