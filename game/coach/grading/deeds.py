"""What a player sees at once of the played piece. A reason about something further off starts with that."""

from game.base.text import counted
from game.coach.grades import Reason
from game.coach.grading.lines import GRACE, Lines
from game.coach.grading.tally import mending_of
from game.coach.outcome import holes_in_columns

TALLER = 2
"""The least difference in height that is worth a word."""


def with_deed(lines: Lines, reason: Reason) -> Reason:
    return reason._replace(text=f"{deed(lines)} {reason.text}".strip())


def deed(lines: Lines) -> str:
    """The weightiest thing that it does and the better move does not. Empty if there is none."""
    played, better = lines.played[0], lines.better[0]
    if spire := danger(lines):
        return spire
    if lines.passed_up and len(better.rows) > 1:
        return f"A {lines.passed_up} was there."
    if len(played.sealed) > len(better.sealed):
        return f"Seals {'a ' * (len(played.sealed) == 1)}{holes_in_columns(played.sealed)}."
    is_passing = any(0 < len(mending_of(line)) < GRACE for line in (lines.played, lines.real))
    if len(played.covered) > len(better.covered) and not is_passing:
        columns = {x for x, _ in played.covered}
        return f"Covers column {min(columns) + 1}." if len(columns) == 1 else "Leaves overhangs."
    if lines.breaks_chain:
        return "Breaks your back-to-back."
    if lines.passed_up:
        return f"A {lines.passed_up} was there."
    return "" if (x := new_gap(lines)) is None else f"Leaves a deep gap in column {x + 1}."


def danger(lines: Lines) -> str:
    """If it raises the columns where pieces enter to the top, or so near that the garbage on its way will."""
    played, better, incoming = lines.played[0], lines.better[0], lines.played[0].rows_coming
    is_higher = played.inner_top == played.middle >= better.middle + TALLER
    is_safe = not incoming and lines.has_big_clear
    if is_safe or not (is_higher and lines.is_at_the_top(played.middle + incoming)):
        return ""
    coming = f", with {counted(incoming, 'row')} coming" * bool(incoming)
    return f"Builds up the middle to row {played.middle}{coming}."


def new_gap(lines: Lines) -> int | None:
    """Its column. One deep gap is a well, but each further one waits for the same long piece."""
    played, better = lines.played[0].pits, lines.better[0].pits
    return min(played.keys() - better.keys(), key=played.__getitem__) if len(played) > max(1, len(better)) else None
