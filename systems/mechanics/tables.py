"""Look-ups in a ruleset's lists."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def entry_at(table: Sequence[_T], index: int) -> _T:
    """In every list of a ruleset, the last entry holds."""
    return table[index] if index < len(table) else table[-1]
