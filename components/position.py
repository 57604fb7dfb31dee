"""A seat's game between two pieces, as one value."""

from typing import NamedTuple

from components.garbage import Batch
from components.piece import Dealer, Pose


class Position(NamedTuple):
    """Unlike a snapshot, it can be edited, stored, and set up in another match under the same rules."""

    rows: tuple[bytes, ...]
    """As in `Grid`."""
    piece: str
    """The one about to enter."""
    previews: tuple[str, ...]
    held: str | None
    hold_used: bool
    dealer: Dealer
    start_level: int
    level: int
    points: int
    lines: int
    garbage_rows: int
    pieces: int
    combo: int
    combo_weight: int
    chain: bool
    incoming: tuple[Batch, ...]
    hole_random: int
    attack: int
    feed_interval: int
    pose: Pose | None = None
    """Where the piece goes if its entry is blocked: it may have come in turned, or before garbage rose."""
