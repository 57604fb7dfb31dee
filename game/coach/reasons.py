"""Says in plain words how a move differs from a better one. Every claim is checked on both boards."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from components.lock import Spin
from components.piece import Cell
from components.pilot import Observation, Target
from components.ruleset import Ruleset
from game.base.clears import clear_name, spin_title
from game.coach.grades import Kind, Reason
from game.coach.outcome import Outcome, heights_of

NO_CLEAR_REASON = Reason(
    "Nothing clear sets the two apart. The bot prefers how the next pieces fit after its move.", Kind.UNCLEAR
)
_MATTERS_OF_STYLE = (Kind.SPIN, Kind.BACK_TO_BACK, Kind.PLAN)
_WELL_ROWS = 2
_TALLER = 2
_ROUGHER = 4


class Foresight(Protocol):
    def slot_after(self, outcome: Outcome) -> Outcome | None: ...

    def line(self, observation: Observation, move: Target) -> list[Outcome]: ...


def explain(rules: Ruleset, played: Outcome, better: Outcome, bot: Foresight, style_pays: bool = True) -> Reason:
    """Unless `style_pays`, as in a race, spins and chains are no reason."""
    reasons = _differences(rules, played, better, bot)
    return next((each for each in reasons if style_pays or each.kind not in _MATTERS_OF_STYLE), NO_CLEAR_REASON)


def when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def wastes_cells(played: Outcome, better: Outcome, bot: Foresight) -> bool:
    """Whether it covers cells that the better move shows need not be, other than to roof a slot."""
    if len(played.covered) <= len(better.covered):
        return False
    slot = None if played.rows else bot.slot_after(played)
    return not (slot and played.covered <= set(slot.cells))


def title_of(outcome: Outcome) -> str:
    clear = outcome.clear
    if clear.perfect:
        return "perfect clear"
    return (
        spin_title(outcome.move.piece, clear.spin, clear.lines)
        if clear.spin != "none"
        else clear_name(clear.lines).lower()
    )


def _differences(rules: Ruleset, played: Outcome, better: Outcome, bot: Foresight) -> Iterator[Reason]:
    """The weightiest first."""
    missed = f"A {title_of(better)} was there." if _outdoes(better, played) else ""
    ranked = rules.records.rank_by
    more = better.gain(ranked) - played.gain(ranked) if ranked in rules.counters else 0
    if rules.records.fewest and more < 0:
        yield Reason(f"This adds {-more:,} to {ranked}, which has to stay low.", Kind.CLEAR, played.cells)
    elif not rules.records.fewest and more > 0:
        move = f"A {title_of(better)}" if better.rows else "The better move"
        yield Reason(f"{move} would have added {more:,} to {ranked}.", Kind.CLEAR, better.cells, on_better=True)
    if wastes_cells(played, better, bot):
        hole = _hole(played)
        yield hole._replace(text=f"{hole.text} {missed}".strip())
    if missed and is_big(better):
        yield Reason(missed, Kind.CLEAR, better.cells, on_better=True)
    slot = None if better.rows or played.clear.spin is Spin.FULL else bot.slot_after(better)
    if slot and slot.clear.lines >= 2 and not bot.slot_after(played):
        yield Reason(f"The better move leaves a {title_of(slot)} ready.", Kind.SPIN, slot.cells, on_better=True)
    if played.observation.chain and better.chain and not played.chain:
        yield Reason(f"A {title_of(played)} breaks your back-to-back.", Kind.BACK_TO_BACK, played.cells)
    if missed and (opened := better.uncovered - played.uncovered):
        text = f"A {title_of(better)} was there, which opens the {_holes_in_columns(opened)}."
        yield Reason(text, Kind.CLEAR, tuple(opened), on_better=True)
    if len(played.piled) > len(better.piled):
        cells = played.piled - better.piled
        yield Reason(f"Piles on the {_holes_in_columns(cells)}.", Kind.PILE, tuple(cells))
    if missed and played.observation.last.combo >= 2 and not played.rows:
        yield Reason(f"Ends your combo. {missed}", Kind.BACK_TO_BACK, better.cells, on_better=True)
    yield from _shape(rules, played, better)
    if missed:
        yield Reason(missed, Kind.CLEAR, better.cells, on_better=True)
    if _spends_spinner(rules, played, better):
        yield Reason(
            f"Spends the {played.move.piece}, which the better move keeps for a spin.", Kind.SPIN, played.cells
        )
    yield from _what_follows(played, better, bot)


def is_big(outcome: Outcome) -> bool:
    clear = outcome.clear
    return clear.perfect or clear.lines >= 4 or (clear.spin is Spin.FULL and clear.lines > 0)


def _what_follows(played: Outcome, better: Outcome, bot: Foresight) -> Iterator[Reason]:
    big = next((each for each in bot.line(better.observation, better.move)[1:] if is_big(each)), None)
    if big and not any(map(is_big, bot.line(played.observation, played.move))):
        later = big.observation.pieces - better.observation.pieces
        yield Reason(f"The better move leads to a {title_of(big)} {when(later)}.", Kind.PLAN)


def _outdoes(better: Outcome, played: Outcome) -> bool:
    def rank(outcome: Outcome) -> tuple[bool, bool, int]:
        return outcome.clear.perfect, outcome.clear.spin is Spin.FULL and bool(outcome.rows), outcome.clear.lines

    return bool(better.rows) and rank(better) > rank(played)


def _hole(played: Outcome) -> Reason:
    cells, rows = played.covered, played.observation.grid.rows
    well = [(x, y) for x, y in cells if y < len(rows) and rows[y].count(0) == 1]
    text = f"covers {'a ' * (len(cells) == 1)}{_holes_in_columns(cells)}."
    if len(well) >= _WELL_ROWS and len({x for x, _ in well}) == 1:
        return Reason(f"Blocks your well: it {text}", Kind.WELL, tuple(cells))
    return Reason(text.capitalize(), Kind.HOLE, tuple(cells))


def _holes_in_columns(cells: Iterable[Cell]) -> str:
    xs = [x for x, _ in cells]
    *others, last = (str(x + 1) for x in sorted(set(xs)))
    return f"hole{'s' * (len(xs) > 1)} in " + (
        f"columns {', '.join(others)} and {last}" if others else f"column {last}"
    )


def _shape(rules: Ruleset, played: Outcome, better: Outcome) -> Iterator[Reason]:
    # One deep gap is a well. Each further one waits for the same long piece.
    if len(played.pits) > max(1, len(better.pits)) and (fresh := played.pits.keys() - better.pits.keys()):
        x = min(fresh, key=lambda column: played.pits[column])
        floor = heights_of(played.placed)[x] if not played.rows else None
        cells = () if floor is None else tuple((x, floor + up) for up in range(played.pits[x]))
        yield Reason(f"Leaves another deep, narrow gap, in column {x + 1}.", Kind.GAP, cells)
    top, lower = max(played.heights), max(better.heights)
    if top >= lower + _TALLER and top > max(rules.board.height // 2, len(played.observation.grid.rows)):
        yield Reason(f"Builds up to row {top}, where the better move stays at {lower}.", Kind.HEIGHT, played.cells)
    if played.roughness >= better.roughness + _ROUGHER:
        yield Reason("Leaves a rougher surface, which fewer pieces fit.", Kind.SURFACE, played.cells)


def _spends_spinner(rules: Ruleset, played: Outcome, better: Outcome) -> bool:
    """And the better move has it on hold afterwards."""
    observation = played.observation
    kept = observation.piece.type.name if better.move.held else observation.held
    pays = played.piece.spin != "none" and bool(rules.scoring.spin)
    return pays and kept == played.move.piece != better.move.piece and played.clear.spin is Spin.NONE
