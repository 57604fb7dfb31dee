"""What a run of moves has earned by its last one."""

from collections.abc import Sequence

from game.coach.grades import MISTAKE, Verdict
from game.coach.openers import Opening
from game.coach.outcome import Outcome
from game.coach.summary import Facts

# A good dig takes this many rows, by this many clears, within this many pieces.
_DIG_ROWS, _DIG_CLEARS, _DIG_PIECES = 6, 3, 8
_LONG_COMBO = 6


def praise(move: Outcome, facts: Sequence[Facts], earlier: Sequence[Verdict], opening: Opening | None) -> str:
    """Of the move that comes after the `earlier` ones. Empty if there is nothing to say."""
    index = len(earlier)
    if opening and opening.finished and index == opening.moves - 1:
        return f"A clean {opening.name}."
    if move.clear.perfect and move.observation.grid.rows:
        return "A perfect clear."
    if move.clear.combo >= _LONG_COMBO and not any(later.lines for later in facts[index + 1 : index + 2]):
        return f"A combo of {move.clear.combo} clears."
    first = max(0, index + 1 - _DIG_PIECES)
    digs = [number for number in range(first, index + 1) if facts[number].dug]
    rows = sum(facts[number].dug for number in digs)
    is_fresh = not any(verdict.praise or verdict.loss >= MISTAKE for verdict in earlier[first:])
    if move.dug and rows >= _DIG_ROWS and len(digs) >= _DIG_CLEARS and is_fresh:
        return f"A good dig: {rows} rows of garbage in {index + 1 - digs[0]} pieces."
    return ""
