"""Says in plain words how a move differs from a better one. Every claim is checked on the boards."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, takewhile
from operator import attrgetter
from typing import TYPE_CHECKING

from components.board import GARBAGE
from components.commands import Ending
from components.piece import Cell
from components.ruleset import Ruleset
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.grading.lines import GRACE, Line, Lines, shown, when
from game.coach.outcome import Outcome, heights_of, holes_in, title_of, well_in
from systems.mechanics.goals import can_lose, finish_counts

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

_UNCLEAR = "Nothing clear sets the two apart. The bot prefers how the next pieces fit after its move."
_MATTERS_OF_STYLE = (Kind.SPIN, Kind.BACK_TO_BACK, Kind.COMBO)
# The least differences that are worth a word.
_WELL_ROWS, _TALLER, _MORE_CANCELLED = 2, 2, 3
# From this share of the board, a stack is near the top.
_HIGH = 0.8
_is_spin, _is_big = attrgetter("is_spin"), attrgetter("is_big")


def explain(analyst: "Analyst", played: Line, better: Line, real: Line = (), loss: float = 0) -> Reason | None:
    """A reason that a player can accept without taking the bot's word. None if the boards speak for the played move.

    `played` and `better` are the bot's lines, and `real` is how the player went on. That may take a reason away, but
    never gives one. In a plain race, spins and chains are no reason. `loss` is the search's, and a large one lets
    a smaller lead count.
    """
    rules, lines = analyst.book.rules, Lines(analyst, played, better, real, loss)
    # A sure gain is not faulted for a planned one, a safe move for a daring one, nor any that did as well.
    is_daring = _is_daring(rules, lines)
    is_defended = played[0].is_big or is_daring or lines.is_matched
    reasons = chain(_of_the_goal(rules, played, better), () if is_daring else _of_holes(analyst, lines))
    if not is_defended:
        reasons = chain(reasons, _of_the_moment(analyst, lines), _of_the_shape(rules, lines), lines.gains())
    style_pays = analyst.objective in ("attack", "score")
    wanted = (each for each in reasons if style_pays or each.kind not in _MATTERS_OF_STYLE)
    return next(wanted, None if is_defended else Reason(_UNCLEAR, Kind.UNCLEAR, played[0].cells))


def finish_missed(line: Line) -> Reason:
    """Of a line that ends by meeting the goal."""
    if len(line) == 1:
        return Reason(f"A {title_of(line[0])} would have met the goal.", Kind.GOAL, line[0].cells, on_better=True)
    text = f"The better move meets the goal {when(len(line) - 1)}. After this one, the bot finds no way to."
    return shown(text, Kind.GOAL, line, len(line) - 1)


def fatal(rules: Ruleset, played: Line, better: Line, real: Line) -> Reason | None:
    """Of a move after which the search finds no way to last. None if the player found one, or the better one dares."""
    move, incoming = played[0], sum(rows for rows, _ in played[0].observation.incoming)
    if move.ending is Ending.LOST:
        text = f"{f'A {title_of(move)}' if move.rows else 'This move'} loses the game under these rules."
        return Reason(text, Kind.LOST_GAME, move.cells)
    is_in_the_way = not move.rows and _under_entry(move) > _under_entry(better[0])
    if len(real) > len(move.observation.previews) or (incoming and not better[0].rows and not is_in_the_way):
        return None
    deed = "builds up the middle, where pieces enter, and leads" if is_in_the_way and not better[0].rows else "leads"
    cause = f"With {counted(incoming, 'row')} coming, this {deed}" if incoming else "Leads"
    end = "lost game" if can_lose(rules) else "top-out"
    return Reason(f"{cause} to a {end}, which the better move avoids.", Kind.TOP_OUT, move.cells)


def _under_entry(move: Outcome) -> int:
    """The height of the four middle columns, where pieces come in."""
    side = max(0, len(move.heights) // 2 - 2)
    return max(move.heights[side : side + 4])


def opener_left(name: str, better: Outcome) -> Reason:
    text = f"The {name} went wrong here. It needed the {better.move.piece} on the marked cells."
    return Reason(text, Kind.OPENER, better.cells, on_better=True)


def hard_find(line: Line) -> str:
    later, big = next(((number, each) for number, each in enumerate(line) if number and each.is_big), (0, None))
    gain = f" It makes room for a {title_of(big)} {when(later)}." if big else ""
    return f"A hard find: the bot sees nothing else that comes close.{gain}"


def _of_the_goal(rules: Ruleset, played: Line, better: Line) -> Iterator[Reason]:
    if finish_counts(rules) and better[-1].ending is Ending.GOAL and played[-1].ending is not Ending.GOAL:
        yield finish_missed(better)
    ranked = rules.records.rank_by
    more = better[0].gain(ranked) - played[0].gain(ranked) if ranked in rules.counters else 0
    if rules.records.fewest and more < 0:
        yield Reason(f"This adds {-more:,} to {ranked}, which has to stay low.", Kind.CLEAR, played[0].cells)
    elif not rules.records.fewest and more > 0:
        move = f"A {title_of(better[0])}" if better[0].rows else "The better move"
        yield shown(f"{move} would have added {more:,} to {ranked}.", Kind.CLEAR, better)
    later = next((at for at, each in enumerate(better) if each.clear.perfect), None)
    is_spoilt = played[0].observation.incoming and not better[0].rows
    if later is not None and not is_spoilt and not any(each.clear.perfect for each in played):
        pieces = ", ".join(each.move.piece for each in better[: later + 1])
        text = f"Gives up a perfect clear in {later + 1} pieces: {pieces}." if later else "A perfect clear was there."
        yield shown(text, Kind.PERFECT_CLEAR, better, later)


def _of_holes(analyst: "Analyst", lines: Lines) -> Iterator[Reason]:
    """Not of a slot's roof, of cells that the player soon dealt with, nor of those that a spin then paid for."""
    played, better = lines.played[0], lines.better[0]
    if len(played.covered) <= len(played.rows) or len(better.sealed) >= max(1, len(played.sealed)):
        return
    mending = _mending(lines.real)
    if mending and (len(mending) <= GRACE or any(map(_is_spin, mending))):
        return
    if not played.sealed:
        is_roof = _roofs_slot(analyst, lines.real[: 1 + GRACE] or [played])
        is_planned = any(map(_is_spin, (*lines.real[1:], *_mending(lines.played))))
        is_tucked_into = len(_mending(lines.played)) == 1
        is_shared = better.covered and not any(map(_is_spin, lines.better))
        if is_roof or is_planned or is_tucked_into or is_shared:
            return
    hole, title = _hole(played), _passed_up(lines)
    yield hole._replace(text=f"{hole.text} A {title} was there.") if title else hole


def _roofs_slot(analyst: "Analyst", line: Line) -> bool:
    """Whether a cell that the first move covers is part of a spin's slot, at once or when later moves fill its rows."""
    for move in takewhile(lambda each: not each.rows, line):
        lift = _garbage_rows(move) - _garbage_rows(line[0])
        if (slot := analyst.slot_after(move)) and line[0].covered & {(x, y - lift) for x, y in slot.cells}:
            return True
    return False


def _garbage_rows(move: Outcome) -> int:
    return sum(GARBAGE in row for row in move.observation.grid.rows)


def _mending(line: Line) -> Line:
    """The moves after the first, until all that it covers is filled or laid open. Empty if that never comes."""
    holes = line[0].after_clear(line[0].covered) if line else set()
    for count, (before, move) in enumerate(pairwise(line), 1):
        lift = len(move.observation.grid.rows) - len(before.grid.rows)
        holes = move.after_clear({(x, y + lift) for x, y in holes} & holes_in(move.placed, move.rows))
        if not holes:
            return line[1 : count + 1]
    return ()


def _passed_up(lines: Lines) -> str:
    """The better move's clear, if it is the bigger, and the player did not just put it off."""
    better, soon = lines.better[0], lines.real[1 : 1 + GRACE]
    is_put_off = any(each.rows and not _outdoes(better, each) for each in soon) or (
        better.is_spin and lines.follows(_is_spin)
    )
    return title_of(better) if _outdoes(better, lines.played[0]) and not is_put_off else ""


def _is_daring(rules: Ruleset, lines: Lines) -> bool:
    """Whether the better move stands well higher near the top, or its line lets garbage rise further there.

    With nothing coming, it is not daring to stand higher on the way down, nor at the side where neither move clears.
    """
    played, better = lines.played[0], lines.better[0]
    soon, other_soon = (_reach(line[: 1 + GRACE][-1]) for line in (lines.better, lines.played))
    is_aside = not played.rows and _under_entry(better) <= _under_entry(played)
    if lines.is_sure and not played.observation.incoming and (soon < other_soon or is_aside):
        return False
    top, other, high = _reach(better), _reach(played), _HIGH * rules.board.height
    peak, other_peak = (max(map(_reach, line)) for line in (lines.better, lines.played))
    return top >= max(high, other + _TALLER) or peak >= max(rules.board.height, other_peak + 1)


def _reach(move: Outcome) -> int:
    """The top of the stack, once any garbage that the move lets in has risen."""
    return max(move.heights) + (0 if move.rows else sum(rows for rows, _ in move.observation.incoming))


def _of_the_moment(analyst: "Analyst", lines: Lines) -> Iterator[Reason]:
    """What was there for this very piece, the weightiest first."""
    played, better, before = lines.played[0], lines.better[0], lines.played[0].observation
    title = _passed_up(lines)
    incoming = sum(rows for rows, _ in before.incoming) * analyst.book.rules.garbage.cancel
    if (cancelled := min(incoming, better.attack)) >= min(incoming, played.attack) + _MORE_CANCELLED:
        text = f"{incoming} rows were coming. A {title_of(better)} would have cancelled {cancelled}."
        yield shown(text, Kind.CANCEL, lines.better)
    if before.chain and not better.chain and better.attack >= played.attack + len(better.rows) + _MORE_CANCELLED:
        text = f"A {title_of(better)} would have set off your surge, for {better.attack} rows at once."
        yield shown(text, Kind.BACK_TO_BACK, lines.better)
    if title and better.is_big and (lines.lead or not lines.follows(_is_big)):
        yield shown(f"A {title} was there.", Kind.CLEAR, lines.better)
    if before.chain > 1 and not played.chain and all(each.chain for each in lines.better):
        cause = ", to cancel rows that you could have taken" if incoming and played.attack and not better.rows else ""
        is_for_nothing = not (played.dug or lines.follows(_is_big))
        if any(each.is_big for each in lines.better) and (lines.lead or is_for_nothing):
            text = f"A {title_of(played)} breaks your back-to-back{cause}. The better move keeps it."
            yield Reason(text, Kind.CANCEL if cause else Kind.BACK_TO_BACK, played.cells)
    ready = None if better.rows or analyst.slot_after(played) else analyst.slot_after(better)
    if ready and ready.clear.lines >= 2 and not lines.follows(_is_big):
        yield Reason(f"The better move leaves a {title_of(ready)} ready.", Kind.SPIN, ready.cells, on_better=True)
    is_high = len(before.grid.rows) >= _HIGH * analyst.book.rules.board.height
    if title and is_high and not (played.rows or lines.follows(_is_big)):
        yield shown(f"With your stack at row {len(before.grid.rows)}, a {title} was there.", Kind.CLEAR, lines.better)
    if title and before.last.combo >= _MORE_CANCELLED and not played.rows:
        yield shown(f"Ends your combo of {before.last.combo}. A {title} was there.", Kind.COMBO, lines.better)
    if lines.lead and (later := lines.kept_for()):
        spent = f"Spends the {played.move.piece}" + (f" on a {title_of(played)}" if played.rows else "")
        text = f"{spent}. The better move keeps it for a {title_of(lines.better[later])}, {when(later)}. {lines.lead}"
        yield shown(text, Kind.SPIN if lines.better[later].is_spin else Kind.PLAN, lines.better, later)
    if (digging := lines.digging()) and (lines.lead or analyst.objective != "attack" or lines.is_tight):
        if title and (opened := better.uncovered - played.uncovered):
            text = f"A {title} was there, which opens the {_holes_in_columns(opened)}."
            yield Reason(text, Kind.DIG, tuple(sorted(opened)), on_better=True)
        piled = {each for each in _to_dig(played) & played.piled - better.piled if _is_opened(lines.better, each)}
        if piled and ((lines.lead and lines.is_sure) or not lines.follows(_is_spin)):
            yield Reason(f"Piles on the {_holes_in_columns(piled)}. {digging}", Kind.PILE, tuple(sorted(piled)))


def _is_opened(line: Line, hole: Cell) -> bool:
    """Whether the line digs down to its row."""
    rows = line[0].observation.grid.rows[hole[1] :]
    return sum(each.dug for each in line) >= sum(GARBAGE in row for row in rows)


def _to_dig(outcome: Outcome) -> set[Cell]:
    """The holes in the garbage, or with none, the highest."""
    grid = outcome.observation.grid
    holes = holes_in(grid)
    top = max((y for _, y in holes), default=0)
    return {(x, y) for x, y in holes if GARBAGE in grid.rows[y]} or {(x, y) for x, y in holes if y == top}


def _of_the_shape(rules: Ruleset, lines: Lines) -> Iterator[Reason]:
    played, better = lines.played[0], lines.better[0]
    top = max((y + 1 for x, y in played.cells if 0 < x < rules.board.width - 1 and not played.rows), default=0)
    if top >= max(_HIGH * rules.board.height, max(better.heights) + _TALLER) and not lines.follows(_is_big):
        yield Reason(
            f"Builds up to row {top}, where the better move stays at {max(better.heights)}.", Kind.HEIGHT, played.cells
        )
    well, is_gone = well_in(played.observation.grid), not well_in(played.grid)
    if well and is_gone and any(each.is_quad for each in lines.better) and not lines.follows(lambda each: each.is_quad):
        cause = f"A {title_of(played)} uses up" if played.rows else "This spoils"
        yield Reason(f"{cause} a well that is ready for a quad.", Kind.WELL, well)
    # One deep gap is a well. Each further one waits for the same long piece.
    is_lasting = len(lines.played[-1].pits) > max(1, len(lines.better[-1].pits))
    if (
        is_lasting
        and len(played.pits) > max(1, len(better.pits))
        and (fresh := played.pits.keys() - better.pits.keys())
    ):
        x = min(fresh, key=lambda column: played.pits[column])
        floor = heights_of(played.placed)[x]
        cells = played.cells if played.rows else tuple((x, floor + up) for up in range(played.pits[x]))
        yield Reason(f"Leaves another deep, narrow gap, in column {x + 1}.", Kind.GAP, cells)


def _outdoes(better: Outcome, played: Outcome) -> bool:
    def rank(outcome: Outcome) -> tuple[bool, bool, int]:
        return outcome.clear.perfect, outcome.is_spin, outcome.clear.lines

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
