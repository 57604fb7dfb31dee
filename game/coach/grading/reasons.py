"""Says in plain words how a move differs from a better one. Every claim is checked on the boards.

A line is a move and the bot's way on from it, through the pieces that were in sight.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from components.commands import Ending
from components.lock import Spin
from components.piece import Cell
from components.ruleset import Ruleset
from game.base.clears import clear_name, spin_title
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.outcome import Outcome, heights_of, holes_in
from systems.mechanics.goals import can_lose, finish_counts

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

Line = Sequence[Outcome]

_UNCLEAR = "Nothing clear sets the two apart. The bot prefers how the next pieces fit after its move."
_MATTERS_OF_STYLE = (Kind.SPIN, Kind.BACK_TO_BACK, Kind.COMBO)
# The least differences that are worth a word.
_WELL_ROWS, _TALLER, _ROUGHER, _MORE_ATTACK, _MORE_POINTS, _COMBO = 2, 2, 3, 2, 1.3, 3


def explain(analyst: "Analyst", played: Line, better: Line) -> Reason:
    """In a plain race, spins and chains are no reason."""
    length, rules = min(len(played), len(better)), analyst.book.rules
    style_pays = analyst.objective in ("attack", "score")
    whole = played, better
    played, better = played[:length], better[:length]
    reasons = chain(
        _of_the_goal(rules, *whole),
        _at_once(analyst, played, better),
        _of_the_lines(analyst, played, better),
        _of_the_shape(rules, played[0], better[0]),
        _at_the_end(analyst, played, better),
        _of_the_surface(played, better),
    )
    wanted = (each for each in reasons if style_pays or each.kind not in _MATTERS_OF_STYLE)
    return next(wanted, Reason(_UNCLEAR, Kind.UNCLEAR, played[0].cells))


def finish_missed(line: Line) -> Reason:
    """Of a line that ends by meeting the goal."""
    if len(line) == 1:
        return Reason(f"A {title_of(line[0])} would have met the goal.", Kind.GOAL, line[0].cells, on_better=True)
    text = f"The better move meets the goal {_when(len(line) - 1)}. After this one, the bot finds no way to."
    return _shown(text, Kind.GOAL, line, len(line) - 1)


def fatal(rules: Ruleset, played: Outcome, anyway: bool) -> Reason:
    if played.ending is Ending.LOST:
        text = f"{f'A {title_of(played)}' if played.rows else 'This move'} loses the game under these rules."
        return Reason(text, Kind.LOST_GAME, played.cells)
    end = "lost game" if can_lose(rules) else "top-out"
    text = f"Leads to a {end}, which the better move {'puts off' if anyway else 'avoids'}."
    return Reason(text, Kind.TOP_OUT, played.cells)


def opener_left(name: str, better: Outcome) -> Reason:
    text = f"The {name} went wrong here. It needed the {better.move.piece} on the marked cells."
    return Reason(text, Kind.OPENER, better.cells, on_better=True)


def hard_find(line: Line) -> str:
    later, big = next(((number, each) for number, each in enumerate(line) if number and each.is_big), (0, None))
    gain = f" It makes room for a {title_of(big)} {_when(later)}." if big else ""
    return f"A hard find: the bot sees nothing else that comes close.{gain}"


def title_of(outcome: Outcome) -> str:
    clear = outcome.clear
    if clear.perfect:
        return "perfect clear"
    return (
        spin_title(outcome.move.piece, clear.spin, clear.lines)
        if clear.spin != "none"
        else clear_name(clear.lines).lower()
    )


def _when(later: int) -> str:
    return "with the next piece" if later == 1 else f"{later} pieces later"


def _shown(text: str, kind: Kind, better: Line, later: int) -> Reason:
    return Reason(text, kind, better[later].cells, on_better=True, later=later)


def _first(line: Line, test: Callable[[Outcome], object]) -> int | None:
    return next((number for number, outcome in enumerate(line) if test(outcome)), None)


def _of_the_goal(rules: Ruleset, played: Line, better: Line) -> Iterator[Reason]:
    if finish_counts(rules) and better[-1].ending is Ending.GOAL and played[-1].ending is not Ending.GOAL:
        yield finish_missed(better)
    ranked = rules.records.rank_by
    more = better[0].gain(ranked) - played[0].gain(ranked) if ranked in rules.counters else 0
    if rules.records.fewest and more < 0:
        yield Reason(f"This adds {-more:,} to {ranked}, which has to stay low.", Kind.CLEAR, played[0].cells)
    elif not rules.records.fewest and more > 0:
        move = f"A {title_of(better[0])}" if better[0].rows else "The better move"
        yield _shown(f"{move} would have added {more:,} to {ranked}.", Kind.CLEAR, better, 0)
    later = _first(better, lambda each: each.clear.perfect)
    if later is not None and not any(each.clear.perfect for each in played):
        pieces = ", ".join(each.move.piece for each in better[: later + 1])
        text = f"Gives up a perfect clear in {later + 1} pieces: {pieces}." if later else "A perfect clear was there."
        yield _shown(text, Kind.PERFECT_CLEAR, better, later)


def _at_once(analyst: "Analyst", line: Line, better_line: Line) -> Iterator[Reason]:
    """What the two moves themselves do, the weightiest first."""
    played, better, before = line[0], better_line[0], line[0].observation
    missed = f"A {title_of(better)} was there." if _outdoes(better, played) else ""
    slot = analyst.slot_after(played)
    is_roof = slot and not played.rows and played.covered <= set(slot.cells)
    if (len(played.covered) > len(better.covered) and not is_roof) or len(played.sealed) > len(better.sealed):
        hole = _hole(played)
        yield hole._replace(text=f"{hole.text} {missed}".strip())
    incoming = sum(rows for rows, _ in before.incoming) * analyst.book.rules.garbage.cancel
    if (cancelled := min(incoming, better.attack)) >= min(incoming, played.attack) + _MORE_ATTACK:
        text = f"{incoming} rows were coming. A {title_of(better)} would have cancelled {cancelled}."
        yield _shown(text, Kind.CANCEL, better_line, 0)
    if better.attack > played.attack and before.chain > 1 and not better.chain and better.attack > len(better.rows) + 2:
        text = f"A {title_of(better)} would have spent your back-to-back, for {better.attack} rows at once."
        yield _shown(text, Kind.BACK_TO_BACK, better_line, 0)
    if missed and better.is_big:
        yield _shown(missed, Kind.CLEAR, better_line, 0)
    if before.chain and not played.chain and all(each.chain for each in better_line):
        cause = ", to cancel rows that you could have taken" if incoming and played.attack and not better.rows else ""
        text = f"A {title_of(played)} breaks your back-to-back{cause}. The better move keeps it."
        yield Reason(text, Kind.CANCEL if cause else Kind.BACK_TO_BACK, played.cells)
    ready = None if better.rows or played.clear.spin is Spin.FULL or slot else analyst.slot_after(better)
    if ready and ready.clear.lines >= 2:
        yield Reason(f"The better move leaves a {title_of(ready)} ready.", Kind.SPIN, ready.cells, on_better=True)
    if missed and (opened := better.uncovered - played.uncovered) and _dug(better_line) >= _dug(line):
        text = f"A {title_of(better)} was there, which opens the {_holes_in_columns(opened)}."
        yield Reason(text, Kind.DIG, tuple(sorted(opened)), on_better=True)
    if missed and before.last.combo >= 2 and not played.rows:
        yield _shown(f"Ends your combo of {before.last.combo}. {missed}", Kind.COMBO, better_line, 0)
    if (
        (piled := played.piled - better.piled)
        and len(played.piled) > len(better.piled)
        and _dug(better_line) > _dug(line)
    ):
        text = f"Piles on the {_holes_in_columns(piled)}. {_digging(line, better_line)}"
        yield Reason(text, Kind.PILE, tuple(sorted(piled)))


def _dug(line: Line) -> int:
    return sum(each.dug for each in line)


def _digging(played: Line, better: Line) -> str:
    rows = f"{counted(_dug(better), 'row')} of garbage"
    return f"Within {counted(len(better), 'piece')} the better move digs {rows}, and this one {_dug(played) or 'none'}."


def _of_the_lines(analyst: "Analyst", played: Line, better: Line) -> Iterator[Reason]:
    """What the pieces in sight go on to gain."""
    numbers, within = range(len(better)), f"Within {counted(len(better), 'piece')}"
    attacks, points, lines = (
        [sum(map(gain, line)) for line in (played, better)]
        for gain in (lambda each: each.attack, lambda each: each.points, lambda each: len(each.rows))
    )
    gained = ""
    if analyst.objective == "attack" and attacks[1] >= attacks[0] + _MORE_ATTACK:
        gained = f"{within} it attacks with {attacks[1]} rows, and this move with {attacks[0] or 'none'}."
    elif analyst.objective == "score" and points[1] > _MORE_POINTS * points[0] and any(each.is_big for each in better):
        gained = f"{within} it scores {points[1]:,}, and this move {points[0]:,}."
    if gained:
        later = max(numbers, key=lambda number: (better[number].attack, better[number].points))
        combo = max(each.clear.combo for each in better)
        if better[later].is_big or combo < _COMBO:
            what = f"leads to a {title_of(better[later])} {_when(later)}" if later else f"is a {title_of(better[0])}"
            kind = Kind.SPIN if better[later].clear.spin is Spin.FULL else Kind.PLAN
            yield _shown(f"The better move {what}. {gained}", kind, better, later)
        yield _shown(f"The better move leads to a combo of {combo} clears. {gained}", Kind.COMBO, better, later)
    if _dug(better) > _dug(played):
        yield _shown(_digging(played, better), Kind.DIG, better, max(each for each in numbers if better[each].dug))
    if analyst.objective in ("speed", "survival") and lines[1] > lines[0]:
        text = f"{within} the better move clears {counted(lines[1], 'line')}, and this one {lines[0] or 'none'}."
        yield _shown(text, Kind.PLAN, better, max(each for each in numbers if better[each].rows))


def _at_the_end(analyst: "Analyst", played: Line, better: Line) -> Iterator[Reason]:
    """How the boards stand once the pieces in sight are down."""
    own, other, last = played[-1], better[-1], len(played) - 1
    after = f"{counted(last, 'piece')} later" if last else "After it"
    ready = None if other.rows or analyst.slot_after(own) else analyst.slot_after(other)
    if ready and ready.clear.lines >= 2:
        text = f"{after}, the better move has a {title_of(ready)} ready, and this one no slot."
        yield Reason(text, Kind.SPIN, ready.cells, on_better=True, later=last)
    holes, fewer = (holes_in(each.placed, each.rows) for each in (own, other))
    if len(holes) > len(fewer):
        text = f"{after}, even the bot has {counted(len(holes), 'cell')} covered, against {len(fewer) or 'none'}."
        yield Reason(text, Kind.HOLE, tuple(sorted(holes)), later=last)
    if other.chain and not own.chain:
        broken = _first(played, lambda each: each.rows and not each.chain)
        if broken is not None:
            text = f"After this, the bot has to break back-to-back with a {title_of(played[broken])}."
            yield Reason(text, Kind.BACK_TO_BACK, played[broken].cells, later=broken)
    if (top := max(own.heights)) >= (lower := max(other.heights)) + _TALLER:
        text = f"{after}, the stack reaches row {top}, where after the better move it stays at {lower}."
        yield Reason(text, Kind.HEIGHT, _surface(own), later=last)
    if other.well and not own.well:
        text = f"{after}, the better move has a well ready for a quad, and this one does not."
        yield Reason(text, Kind.WELL, other.well, on_better=True, later=last)
    if len(own.pits) > max(1, len(other.pits)):
        text = f"{after}, even the bot has {len(own.pits)} deep, narrow gaps to fill."
        yield Reason(text, Kind.GAP, _surface(own), later=last)


def _of_the_surface(played: Line, better: Line) -> Iterator[Reason]:
    if played[0].roughness >= better[0].roughness + _ROUGHER:
        yield Reason("Leaves a rougher surface, which fewer pieces fit.", Kind.SURFACE, _surface(played[0]))
    if (last := len(played) - 1) and played[-1].roughness >= better[-1].roughness + _ROUGHER:
        text = f"The next pieces fit worse: {counted(last, 'piece')} later, even the bot has a rougher surface."
        yield Reason(text, Kind.SURFACE, _surface(played[-1]), later=last)


def _surface(outcome: Outcome) -> tuple[Cell, ...]:
    return tuple((x, height - 1) for x, height in enumerate(heights_of(outcome.placed)) if height)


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


def _of_the_shape(rules: Ruleset, played: Outcome, better: Outcome) -> Iterator[Reason]:
    # One deep gap is a well. Each further one waits for the same long piece.
    if len(played.pits) > max(1, len(better.pits)) and (fresh := played.pits.keys() - better.pits.keys()):
        x = min(fresh, key=lambda column: played.pits[column])
        floor = heights_of(played.placed)[x] if not played.rows else None
        cells = played.cells if floor is None else tuple((x, floor + up) for up in range(played.pits[x]))
        yield Reason(f"Leaves another deep, narrow gap, in column {x + 1}.", Kind.GAP, cells)
    top, lower = max(played.heights), max(better.heights)
    if top >= lower + _TALLER and top > max(rules.board.height // 2, len(played.observation.grid.rows)):
        yield Reason(f"Builds up to row {top}, where the better move stays at {lower}.", Kind.HEIGHT, played.cells)
    if better.well and not played.well and not played.is_big:
        cause = f"A {title_of(played)} uses up" if played.rows else "This spoils"
        yield Reason(f"{cause} a well that is ready for a quad.", Kind.WELL, better.well, on_better=True)
    if piled := played.piled - better.piled if len(played.piled) > len(better.piled) else None:
        yield Reason(f"Piles on the {_holes_in_columns(piled)}.", Kind.PILE, tuple(sorted(piled)))
    if _spends_spinner(rules, played, better):
        text = f"Spends the {played.move.piece}, which the better move keeps for a spin."
        yield Reason(text, Kind.SPIN, played.cells)


def _spends_spinner(rules: Ruleset, played: Outcome, better: Outcome) -> bool:
    """And the better move has it on hold afterwards."""
    observation = played.observation
    kept = observation.piece.type.name if better.move.held else observation.held
    pays = played.piece.spin != "none" and bool(rules.scoring.spin)
    return pays and kept == played.move.piece != better.move.piece and played.clear.spin is Spin.NONE
