"""The frozen schema of a bot file."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from components.ruleset import RulesHeader
from components.schema import ANY_CASE, OFF, Section

Objective = Literal["attack", "score", "speed", "survival"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
GOAL_BONUS = 40
"""What meeting the goal of a race is worth, in the unit of `Weights`."""


def _weight(step: float) -> Any:
    """`step` is a change that the bot would notice; tuning moves in such steps."""
    return Field(default=0, ge=-1e6, le=1e6, json_schema_extra={"step": step})


class Weights(Section):
    """What each feature of a move, or of the position after it, is worth. The unit is about one row of attack."""

    gain: float = _weight(0.1)
    """Each row of attack, or its like in points or lines."""
    delay: float = _weight(0.015)
    """The same, for each piece by which it is put off."""
    sent: float = _weight(0.1)
    """Each row of attack that is left after cancelling."""
    finish: float = _weight(0.01)
    """The square of the rows by which an attack puts the opponent past 40% of its board."""
    dug: float = _weight(0.3)
    """Each row of garbage cleared."""
    goal: float = _weight(0.3)
    """Meeting a goal of lines or of garbage, for each piece by which that is sooner."""
    line: float = _weight(0.15)
    """Each line cleared."""
    single: float = _weight(0.35)
    """Clearing one line without a spin."""
    double: float = _weight(0.35)
    """Clearing two."""
    triple: float = _weight(0.5)
    """Clearing three."""
    quad: float = _weight(0.6)
    """Clearing four or more."""
    mini: float = _weight(0.5)
    """Clearing with a mini spin."""
    spin_single: float = _weight(0.5)
    """Clearing one line with a full spin."""
    spin_double: float = _weight(0.5)
    """Clearing two."""
    spin_triple: float = _weight(0.9)
    """Clearing three or more."""
    perfect_clear: float = _weight(2)
    """Leaving the board empty."""
    combo: float = _weight(0.15)
    """A clear, for each one just before it."""
    chain_break: float = _weight(0.35)
    """Breaking back-to-back."""
    wasted_spin: float = _weight(0.35)
    """Using the piece that spins for anything but a full spin that clears."""
    chain: float = _weight(0.35)
    """Having back-to-back ready."""
    live_combo: float = _weight(0.15)
    """Each clear of a combo that can go on."""
    held_spinner: float = _weight(0.25)
    """Holding the piece that spins."""
    held_long: float = _weight(0.2)
    """Holding the longest piece."""
    garbage: float = _weight(0.12)
    """Each row of garbage taken or still to come."""
    holes: float = _weight(0.08)
    """Each empty cell under a filled one."""
    overhangs: float = _weight(0.15)
    """Each such cell that is open from the side."""
    caves: float = _weight(0.2)
    """Each run of such cells in a column."""
    holed_rows: float = _weight(0.12)
    """Each row with such a cell."""
    cover: float = _weight(0.035)
    """Each cell, up to six, on a column's highest hole."""
    top_cover: float = _weight(0.06)
    """Each cell on the highest hole of all."""
    lid_rows: float = _weight(0.15)
    """Each row without a hole that must be cleared to open the highest hole."""
    lid_gaps: float = _weight(0.03)
    """Each empty cell in those rows."""
    later_lid_rows: float = _weight(0.1)
    """Each further such row for the next three holes, less for each. It counts only with one of the two above."""
    later_lid_gaps: float = _weight(0.02)
    """Each empty cell in those rows, weighed alike."""
    transitions: float = _weight(0.035)
    """Each change between filled and empty along a row."""
    bumps: float = _weight(0.04)
    """Each row of difference between neighbouring columns, the well aside."""
    cliffs: float = _weight(0.008)
    """The square of each such difference."""
    pits: float = _weight(0.1)
    """Each row past the first of a one-wide gap that is not the well."""
    notches: float = _weight(0.15)
    """A one-wide gap between level shoulders, where a spin can be built."""
    well_rows: float = _weight(0.08)
    """Each row, up to four, that lacks only the lowest column."""
    deep_well: float = _weight(0.06)
    """Each such row past four."""
    well_depth: float = _weight(0.04)
    """Each row by which the well lies below its lower neighbour."""
    well_at_wall: float = _weight(0.25)
    """The well being against a wall."""
    well_by_wall: float = _weight(0.25)
    """The well being one column from a wall."""
    height: float = _weight(0.04)
    """Each row of the highest column."""
    bulk: float = _weight(0.06)
    """Each row of the columns' mean height."""
    middle: float = _weight(0.04)
    """Each row of the highest column under the entry point."""
    high: float = _weight(0.012)
    """The square of the rows, incoming ones included, past half the board."""
    peril: float = _weight(0.1)
    """The square of the rows under the entry point, incoming ones included, past 70% of the board."""
    near_perfect: float = _weight(0.4)
    """A low stack without holes that whole pieces could finish."""
    slot_gain: float = _weight(0.08)
    """Each row of attack that a finished spin slot would give."""
    second_slot: float = _weight(0.12)
    """The same, for a slot that the first one uncovers."""
    slot_wait: float = _weight(0.05)
    """Each piece until one that fits a finished slot."""
    slot_begun: float = _weight(0.3)
    """A slot that would not yet clear two lines."""
    slot_line: float = _weight(0.3)
    """Such a slot, if it would clear one."""
    slot_tall: float = _weight(0.5)
    """Such a slot, if it spans three rows or more."""


class WeightSets(Section):
    """A duel for attack uses `default`. So does any objective without a set of its own."""

    default: Weights = Field(default_factory=Weights)
    attack: Annotated[Weights | None, OFF] = None
    score: Annotated[Weights | None, OFF] = None
    speed: Annotated[Weights | None, OFF] = None
    survival: Annotated[Weights | None, OFF] = None
    dig: Annotated[Weights | None, OFF] = None
    """In place of `speed`, where the goal counts rows of garbage."""
    spinless: Annotated[Weights | None, OFF] = None
    """In place of `score`, where no piece can spin."""


class Pace(Section):
    """How fast it plays. It hurries when gravity would otherwise spoil its move."""

    pieces_per_second: Annotated[float, Field(ge=0.05, le=60)] = 1
    """Its average speed."""
    ticks_per_press: Annotated[int, Field(ge=1, le=60)] = 1
    """The time from one shift or turn to the next."""


class Effort(Section):
    """How hard it thinks about each piece."""

    nodes: Annotated[Annotated[int, Field(ge=1, le=50_000_000)] | None, OFF] = None
    """Placements to try. With this the bot always plays the same; without it, `think_ms` rules."""
    think_ms: Annotated[float, Field(gt=0, le=10_000)] = 100
    """The time to think."""
    depth: Annotated[int, Field(ge=1, le=16)] = 16
    """The most pieces that it plans, the falling one included."""
    guess_depth: Annotated[int, Field(ge=0, le=8)] = 0
    """Pieces planned past the previews, drawn from what is left in the bag."""
    guesses: Annotated[int, Field(ge=1, le=32)] = 1
    """How many such draws it averages."""
    learned: bool = False
    """Whether a trained network takes the weights' place, in the games that have one. It is not inherited by a file
    that sets weights."""


class Style(Section):
    """What it allows itself."""

    hold: bool = True
    """Whether it uses hold."""
    tucks: bool = True
    """Whether it soft-drops, for tucks and spins. In a race to a spin it always does."""
    slips: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of pieces for which it takes a move that only looks good."""
    objective: Annotated[Annotated[Objective, ANY_CASE] | None, OFF] = None
    """What it pursues, whatever the goal."""


class Bot(RulesHeader):
    """A computer player."""

    pace: Pace = Field(default_factory=Pace)
    effort: Effort = Field(default_factory=Effort)
    style: Style = Field(default_factory=Style)
    weights: WeightSets
