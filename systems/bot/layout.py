"""The records that Python and compiled code share."""

from typing import Any

import numpy as np

from components.bot import Weights
from components.ruleset.pieces import MAX_BOX, MAX_KICKS

# The search looks at this many rows, so that a column is one word and no shift overflows it.
WINDOW = 60
MAX_COMBO = 24
MAX_PLIES = 32
CUES = 5
NO_PIECE = -1
NO_SPIN, MINI_SPIN, FULL_SPIN = 0, 1, 2
NO_TWIST, TWIST, FULL_TWIST = 0, 1, 2
NEVER_MINI, MINI_FRONT_OPEN, MINI_ONLY_FRONT_FLAT = 0, 1, 2
WAIT, LEFT, RIGHT, CW, FLIP, CCW, SOFT_DROP, HARD_DROP = range(8)


def _record(whole_numbers: str, *others: Any) -> np.dtype[np.void]:
    return np.dtype([*((name, "i8") for name in whole_numbers.split()), *others], align=True)


# One state of a piece, at index 4 × piece + state. Kicks are by clockwise quarter turns.
SHAPE = _record(
    """cells width height pivot_x pivot_y corner_x corner_y front twin entry_x entry_y size
    spins corners roams patch middle_blocks""",
    ("columns", "i8", (MAX_BOX,)),
    ("rows", "i8", (MAX_BOX,)),
    ("kicks", "i8", (4,)),
    ("kick_x", "i1", (4, MAX_KICKS)),
    ("kick_y", "i1", (4, MAX_KICKS)),
    ("cell_x", "i1", (MAX_BOX**2,)),
    ("cell_y", "i1", (MAX_BOX**2,)),
)

RULES = _record(
    """width visible ceiling push_back half_turn lock_above hard_drop
    corners mini immobile full_kick survives_gravity survives_hard_drop spinner spinner_kicks long_piece piece_cells
    lock_by_fall fall_resets cascades soft_locks floor_kicks move_resets count_on_ground air_resets
    restores_timer restores_moves restores_landing last_move_drops moves_delay_gravity stall_limit
    count_always last_move_locks cancels garbage_at_once""",
    ("cascade_gain", "f8"),
    # By the patch of cells around a centre: a bit for each state of the spinner that is a full spin there.
    ("slot_states", "i1", (512,)),
    # By chain, spin and lines: 1 if the lock is back-to-back, plus 2 if the next difficult one will be.
    ("chains", "i1", (2, 3, MAX_BOX + 1)),
    # By spin, lines, back-to-back, perfect clear and combo.
    ("attack", "i4", (3, MAX_BOX + 1, 2, 2, MAX_COMBO)),
    ("points", "f4", (3, MAX_BOX + 1, 2, 2, MAX_COMBO)),
    ("gain", "f4", (3, MAX_BOX + 1, 2, 2, MAX_COMBO)),
    # What a full spin would gain, by lines and chain.
    ("slot_gain", "f4", (MAX_BOX + 1, 2)),
)

WEIGHTS = np.dtype([(name, "f8") for name in Weights.model_fields], align=True)

# The falling piece with its timers, as a step of a route.
FLIGHT = _record(
    "state x y twist fall lock delay lowest landed resets moves floor_kicks locked ticks parent button presses"
)

# Where a route ends, and by what.
LANDING = _record("piece held state x y spin ticks flight finish")

# What one search is given, besides the board.
TURN = _record(
    """sinks tucks plies guess_plies budget branching base spare chain combo incoming garbage_cap tallies nodes
    learned digs needed finishes""",
    ("pressure", "f8"),
    # What the script's gain is multiplied by, and what meeting the goal adds to it.
    ("scale", "f8"),
    ("prize", "f8"),
    ("queue", "i8", (MAX_PLIES,)),
    # By ply: the incoming rows that can have risen, and the pieces until the next one that spins.
    ("due", "i8", (MAX_PLIES,)),
    ("spinner_wait", "i8", (MAX_PLIES,)),
    # By ply, the features of what comes after it.
    ("cues", "i8", (MAX_PLIES, CUES)),
)

# A piece past the previews.
GUESS = _record("piece", ("cues", "i8", (CUES,)))

# A position in the beam. `taken` counts incoming rows cancelled or risen, `raised` those risen, and `needed` the
# rows still to clear: the garbage on the board if the turn `digs`, or else the lines to the goal. `pressure` is how
# high the opponent is taken to stand, with the rows on their way to it.
NODE = _record(
    "key root spare chain combo taken raised needed sent", ("pressure", "f8"), ("reward", "f8"), ("worth", "f8")
)

# What the search made of a landing. `glance` is its worth with no look-ahead.
VERDICT = _record(
    "lines cascaded perfect back_to_back depth",
    ("glance", "f8"),
    ("worth", "f8"),
    ("best", "f8"),
    ("guess", "f8"),
    ("total", "f8"),
)
