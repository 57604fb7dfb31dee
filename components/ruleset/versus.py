"""Attack, garbage, and games with several seats."""

from typing import Annotated, Literal

from pydantic import Field

from components.formula import Condition, OrFormula
from components.schema import ANY_CASE, MAX_TABLE, OFF, Milliseconds, Section

MAX_SEATS = 8
MAX_PARTS = 32
Targeting = Literal["next", "random", "split", "attacker"]

_Rows = Annotated[int, Field(ge=0, le=1000)]
_RowsTable = Annotated[tuple[_Rows, ...], Field(min_length=1, max_length=MAX_TABLE)]
_RowsOrFormula = Annotated[int | str, OrFormula(int, 0, 1000)]
_Attacks = Annotated[tuple[_RowsOrFormula, ...], Field(max_length=8)]
_Chance = Annotated[float, Field(ge=0, le=1)]


class AttackRules(Section):
    """The rows that a clear sends. In each list the last entry holds."""

    rows: Annotated[_RowsOrFormula | None, OFF] = None
    """All that a clear sends, in place of the tables below. It sees the totals from before the lock."""
    first: _Attacks = ()
    """Further attacks that a clear makes before its own. Each cancels and is sent by itself; 0 rows is none."""
    then: _Attacks = ()
    """The same, after its own."""
    lines: _RowsTable = (0, 1, 2, 4)
    """For 1, 2, 3… lines."""
    mini_spin: Annotated[_RowsTable | None, OFF] = None
    """For a mini spin that clears 1, 2, 3… lines, in place of `lines`."""
    spin: Annotated[_RowsTable | None, OFF] = None
    """For a full spin that clears 1, 2, 3… lines, in place of `lines`."""
    back_to_back: _Rows = 0
    """Added for a back-to-back clear."""
    combo: _RowsTable = (0,)
    """Added for the first, second, third… clear in a row."""
    perfect_clear: Annotated[_Rows | None, OFF] = None
    """Sent for a perfect clear, in place of all the rest."""
    cascade: _Rows = 0
    """Added for each line that falling groups clear."""
    parts: Annotated[tuple[_RowsOrFormula, ...], Field(max_length=MAX_PARTS)] = ()
    """An attack is sent in parts of these sizes, each an attack of its own. After a last 0, the rest is one part."""


class GarbageRules(Section):
    """What becomes of the rows that a seat is sent."""

    cancel: bool = False
    """Whether an attack cancels the seat's own incoming rows before it sends any."""
    cancel_twice: Condition = False
    """While this holds, an attack can cancel as many rows again. Those are never sent."""
    delay_ms: Milliseconds = 0
    """How long rows wait before they can rise."""
    rise: Annotated[Literal["at_once", "after_lock"], ANY_CASE] = "at_once"
    """When they rise: at once, lifting the piece if they reach it, or when a piece locks without clearing."""
    cap: Annotated[Annotated[int | str, OrFormula(int, 1, 1000)] | None, OFF] = None
    """The most rows that rise at a time."""
    hole: Annotated[Literal["per_row", "per_attack", "ahead"], ANY_CASE] = "per_row"
    """When the hole is chosen: for each row; for each attack; or as the last attack goes, by `randomizer.generator`."""
    moves_within: Annotated[_Chance | None, OFF] = None
    """The chance that the hole moves to another column from one row of an attack to the next, in place of `hole`."""
    moves_between: Annotated[_Chance | None, OFF] = None
    """The same from one attack to the next. If only one of the two is set, this is 1 and the other 0."""


class VersusRules(Section):
    """A game between seats."""

    seats: Annotated[int, Field(ge=1, le=MAX_SEATS)] = 1
    """More than 1 makes it a game against opponents."""
    race: bool = False
    """Whether each seat plays the same game to its own end, with no attacks. The best result wins."""
    targeting: Annotated[Targeting, ANY_CASE] = "next"
    """Who gets an attack: the next seat in play, any one, all in even shares, or the seat's last attacker."""
    rounds: Annotated[int, Field(ge=1, le=99)] = 1
    """The first to win this many rounds wins."""
    same_pieces: bool = True
    """Whether every seat is dealt the same pieces."""
    tie: Annotated[Literal["draw", "first_seat_loses"], ANY_CASE] = "draw"
    """The result when the last seats top out in the same tick."""
    handicap: Annotated[tuple[Annotated[float, Field(ge=0, le=10)], ...], Field(min_length=1, max_length=MAX_TABLE)] = (
        1,
    )
    """By seat, the multiplier on the rows that it receives; the last entry holds."""
