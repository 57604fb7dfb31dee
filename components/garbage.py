"""Rows on their way to a seat."""

from dataclasses import dataclass
from typing import NamedTuple


class Batch(NamedTuple):
    rows: int
    wait: int
    """The time until they can rise."""
    hole: int | None
    """None until the first of them rises, and for good if every row has a hole of its own."""


@dataclass(slots=True)
class Garbage:
    random: int
    incoming: tuple[Batch, ...] = ()
    owed: int = 0
    """Hundredths of a row, left over from the handicap."""
    attack: int = 0
    """All the rows that this seat's clears were worth."""
    sent: int = 0
    """Those of them that were not spent on cancelling."""
    feed_interval: int = 0
    feed_elapsed: int = 0
    feed_hole: int | None = None
