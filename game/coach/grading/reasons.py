"""Says in plain words how a move differs from a better one. Every claim is checked on the boards."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from components.commands import Ending
from components.ruleset import Ruleset
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.grading.deeds import TALLER, new_gap, with_deed
from game.coach.grading.holes import of_holes
from game.coach.grading.leads import of_the_lead
from game.coach.grading.lines import GRACE, WIDE_LEAD, Lines, shown, when
from game.coach.grading.tally import Line
from game.coach.outcome import Outcome, heights_of, title_of, well_in
from systems.mechanics.goals import can_lose, finish_counts

if TYPE_CHECKING:
    from game.coach.grading.analyst import Analyst

_MATTERS_OF_STYLE = (Kind.SPIN, Kind.BACK_TO_BACK, Kind.COMBO)
# The least difference that is worth a word.
_MORE_CANCELLED = 3
# From this share of the board, a stack is near the top.
_HIGH = 0.8
# Fewer pieces than this do not yet look like any one opener.
_RECOGNISABLE = 4


def explain(lines: Lines) -> Reason | None:
    """A reason that a player can accept without taking the bot's word. None if the boards show none.

    How the player went on may take a reason away, but never gives one. In a plain race, spins and chains are no reason.
    """
    analyst, rules, played = lines.analyst, lines.analyst.book.rules, lines.played
    # A sure gain is not faulted for a planned one, a safe move for a daring one, nor any that did as well.
    is_daring = _is_daring(rules, lines)
    is_cashed = played[0].is_big and not (lines.is_sure and lines.lead >= WIDE_LEAD)
    is_defended = is_cashed or is_daring or lines.is_matched
    reasons = chain(_of_the_goal(rules, lines), () if is_daring else of_holes(lines))
    if not is_defended:
        at_once = chain(_of_the_moment(analyst, lines), _of_the_shape(lines))
        reasons = chain(reasons, at_once, of_the_lead(lines), _of_the_height(rules, lines))
    style_pays = analyst.objective in ("attack", "score")
    wanted = (each for each in reasons if style_pays or each.kind not in _MATTERS_OF_STYLE)
    return next(wanted, None)


def finish_missed(line: Line) -> Reason:
    """Of a line that ends by meeting the goal."""
    if len(line) == 1:
        return Reason(f"A {title_of(line[0])} would have met the goal.", Kind.GOAL, line[0].cells, on_better=True)
    text = f"The better move meets the goal {when(len(line) - 1)}. After this one, the bot finds no way to."
    return shown(text, Kind.GOAL, line, len(line) - 1)


def fatal(rules: Ruleset, played: Line, better: Line, real: Line) -> Reason | None:
    """Of a move after which the search finds no way to last. None if the player found one, or the better one dares."""
    move, incoming = played[0], played[0].rows_coming
    if move.ending is Ending.LOST:
        text = f"{f'A {title_of(move)}' if move.rows else 'This move'} loses the game under these rules."
        return Reason(text, Kind.LOST_GAME, move.cells)
    is_in_the_way = not move.rows and move.middle > better[0].middle
    in_sight = len(move.observation.previews)
    is_lost_anyway = len(better) < in_sight or (
        better[-1].middle + incoming > rules.board.height and not any(each.rows for each in better[1:])
    )
    if len(real) > in_sight or is_lost_anyway or (incoming and not better[0].rows and not is_in_the_way):
        return None
    deed = "builds up the middle, where pieces enter, and leads" if is_in_the_way and not better[0].rows else "leads"
    cause = f"With {counted(incoming, 'row')} coming, this {deed}" if incoming else "Leads"
    end = "lost game" if can_lose(rules) else "top-out"
    return Reason(f"{cause} to a {end}, which the better move avoids.", Kind.TOP_OUT, move.cells)


def opener_left(name: str, better: Outcome) -> Reason:
    start = f"The {name} went wrong here. It needed"
    if better.observation.pieces < _RECOGNISABLE:
        start = f"The rest of your first bag follows the {name}, which needed"
    return Reason(f"{start} the {better.move.piece} on the marked cells.", Kind.OPENER, better.cells, on_better=True)


def hard_find(line: Line) -> str:
    later, big = next(((number, each) for number, each in enumerate(line) if number and each.is_big), (0, None))
    gain = f" It makes room for a {title_of(big)} {when(later)}." if big else ""
    return f"A hard find: the bot sees nothing else that comes close.{gain}"


def _of_the_goal(rules: Ruleset, lines: Lines) -> Iterator[Reason]:
    played, better = lines.whole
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
        reason = shown(text, Kind.PERFECT_CLEAR, better, later)
        yield with_deed(lines, reason) if later and played[0].covered else reason


def _is_daring(rules: Ruleset, lines: Lines) -> bool:
    """Whether the better move stands well higher near the top, or its line lets garbage rise further there.

    With nothing coming, it is not daring to stand higher on the way down, nor at the side where neither move clears.
    """
    played, better = lines.played[0], lines.better[0]
    soon, other_soon = (_reach(line[: 1 + GRACE][-1]) for line in (lines.better, lines.played))
    is_aside = not played.rows and better.middle <= played.middle
    middle, other_middle = (max(each.middle for each in line) for line in (lines.better, lines.played))
    is_buried = played.observation.incoming and max(map(_reach, lines.better)) > rules.board.height
    is_safe = middle <= max(other_middle, _HIGH * rules.board.height) and not is_buried
    if is_safe and lines.leads and lines.lead >= WIDE_LEAD:
        return False
    if lines.is_sure and not played.observation.incoming and (soon < other_soon or is_aside):
        return False
    top, other, high = _reach(better), _reach(played), _HIGH * rules.board.height
    peak, other_peak = (max(map(_reach, line)) for line in (lines.better, lines.played))
    return top >= max(high, other + TALLER) or peak >= max(rules.board.height, other_peak + 1)


def _reach(move: Outcome) -> int:
    """The top of the stack, once any garbage that the move lets in has risen."""
    return max(move.heights) + (0 if move.rows else move.rows_coming)


def _of_the_moment(analyst: "Analyst", lines: Lines) -> Iterator[Reason]:
    """What was there for this very piece, the weightiest first."""
    played, better, before = lines.played[0], lines.better[0], lines.played[0].observation
    title = lines.passed_up
    incoming = played.rows_coming * analyst.book.rules.garbage.cancel
    if (cancelled := min(incoming, better.attack)) >= min(incoming, played.attack) + _MORE_CANCELLED:
        text = f"{incoming} rows were coming. A {title_of(better)} would have cancelled {cancelled}."
        yield shown(text, Kind.CANCEL, lines.better)
    if before.chain and not better.chain and better.attack >= played.attack + len(better.rows) + _MORE_CANCELLED:
        text = f"A {title_of(better)} would have set off your surge, for {better.attack} rows at once."
        yield shown(text, Kind.BACK_TO_BACK, lines.better)
    if title and better.is_big and (lines.more or not lines.has_big_clear):
        yield shown(f"A {title} was there.", Kind.CLEAR, lines.better)
    if lines.breaks_chain:
        cause = ", to cancel rows that you could have taken" if incoming and played.attack and not better.rows else ""
        is_for_nothing = before.chain > 1 and not (played.dug or lines.has_big_clear)
        if any(each.is_big for each in lines.better) and (is_for_nothing or lines.more):
            text = f"A {title_of(played)} breaks your back-to-back{cause}. The better move keeps it. {lines.more}"
            yield Reason(text.strip(), Kind.CANCEL if cause else Kind.BACK_TO_BACK, played.cells)
    ready = None if better.rows or analyst.slot_after(played) else analyst.slot_after(better)
    is_of_use = ready and (any(each.is_spin for each in lines.better) or ready.move.piece not in better.supply[1])
    if ready and is_of_use and ready.clear.lines >= 2 and not lines.has_big_clear:
        yield Reason(f"The better move leaves a {title_of(ready)} ready.", Kind.SPIN, ready.cells, on_better=True)
    is_high = len(before.grid.rows) >= _HIGH * analyst.book.rules.board.height
    figures = lines.more or lines.deeper or lines.lower
    if title and is_high and not (played.rows or lines.has_big_clear) and (figures or lines.is_high):
        text = f"With your stack at row {len(before.grid.rows)}, a {title} was there. {figures}"
        yield shown(text.strip(), Kind.CLEAR, lines.better)
    if title and before.last.combo >= _MORE_CANCELLED and not played.rows:
        yield shown(f"Ends your combo of {before.last.combo}. A {title} was there.", Kind.COMBO, lines.better)


def _of_the_height(rules: Ruleset, lines: Lines) -> Iterator[Reason]:
    played, other = lines.played[0], max(max(each.heights) for each in lines.better[:2])
    top = played.inner_top
    is_tall = top >= max(_HIGH * rules.board.height, other + TALLER)
    if is_tall and not lines.follows(lambda each: each.is_big or each.dug):
        yield Reason(f"Builds up to row {top}, where the better move stays at {other}.", Kind.HEIGHT, played.cells)


def _of_the_shape(lines: Lines) -> Iterator[Reason]:
    played = lines.played[0]
    well, is_gone = well_in(played.observation.grid), not well_in(played.grid)
    if well and is_gone and any(each.is_quad for each in lines.better) and not lines.follows(lambda each: each.is_quad):
        cause = f"A {title_of(played)} uses up" if played.rows else "This spoils"
        yield Reason(f"{cause} a well that is ready for a quad.", Kind.WELL, well)
    is_lasting = len(lines.played[-1].pits) > max(1, len(lines.better[-1].pits))
    if is_lasting and (x := new_gap(lines)) is not None:
        floor = heights_of(played.placed)[x]
        cells = played.cells if played.rows else tuple((x, floor + up) for up in range(played.pits[x]))
        yield Reason(f"Leaves another deep, narrow gap, in column {x + 1}.", Kind.GAP, cells)
