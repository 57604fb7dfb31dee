"""Says in plain words how a move differs from a better one. Every claim is checked on the boards."""

from collections.abc import Iterator
from itertools import islice

from components.commands import Ending
from components.ruleset import Ruleset
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.grading.deeds import danger, deeds
from game.coach.grading.holes import hole_of
from game.coach.grading.lines import HIGH, MORE, Line, Lines, shown, when
from game.coach.grading.plans import plan_of
from game.coach.outcome import QUAD, Outcome, title_of
from systems.mechanics.goals import can_lose, finish_counts

_MATTERS_OF_STYLE = (Kind.SPIN, Kind.BACK_TO_BACK, Kind.COMBO)
# Sound moves often do such things too.
_SLIGHT = (Kind.CLEAR, Kind.DIG, Kind.GAP, Kind.HEIGHT, Kind.HOLE)
# In rows: the leads that a player finds plain, and wide.
_PLAIN, _WIDE = 3, 5
_LONG_CHAIN = 4
# Fewer pieces than this do not yet look like any one opener.
_RECOGNISABLE = 4


def explain(lines: Lines, is_natural: bool = False, is_sure: bool = False) -> Reason | None:
    """A reason that a player can accept without taking the bot's word. None if the boards show none.

    How the player went on may take a reason away, but never gives one. A cover that `is_natural` needs a cost too.
    Where the search `is_sure` of a mistake, a slight deed will do.
    """
    if reason := next(_of_the_goal(lines), None):
        return reason
    if _is_daring(lines):
        return None
    hole = hole_of(lines)
    if hole and not (is_natural and lines.lead < QUAD):
        there = [shown(f"A {lines.passed_up} was there.", Kind.CLEAR, lines.better)] * bool(lines.passed_up)
        return _told(lines, hole, *there, *danger(lines))
    # A sure gain is not faulted for a planned one, nor a long back-to-back for what breaking it would bring.
    if lines.played[0].is_big or lines.chain_spent >= _LONG_CHAIN:
        return None
    return _of_the_lead(lines, is_sure) if _is_plain(lines) and not _is_buried(lines) else None


def _of_the_lead(lines: Lines, is_sure: bool) -> Reason | None:
    """What the played piece did to fall behind, and what the better move goes on to."""
    parts = list(islice((each for each in deeds(lines) if _counts(lines, each)), 2))
    # To recite a better line teaches nothing, unless the played piece can be seen to prevent it, or to dig is the job.
    if not (parts or lines.is_digging):
        return None
    is_evident = len(parts) != 1 or lines.better[0].is_big or lines.analyst.objective != "attack"
    if not (is_evident or _is_past_taste(lines, parts[0], is_sure)):
        return None
    if len(parts) < 2 and not any(each.later for each in parts) and (plan := plan_of(lines)):
        parts.append(plan)
    return _told(lines, *parts) if parts else None


def _counts(lines: Lines, reason: Reason) -> bool:
    """In a plain race, spins and chains are no reason."""
    return not (lines.is_digging and reason.kind in _MATTERS_OF_STYLE)


def _is_past_taste(lines: Lines, deed: Reason, is_sure: bool) -> bool:
    """In a fight, one deed passes for a matter of taste unless much comes of it, and no long chain is paid for that."""
    sent = lines.best.attack - max(each.attack for each in lines.own)
    breaks_chain = lines.played[0].observation.chain > 1 and not all(each.chain for each in lines.better)
    return sent >= _WIDE and not breaks_chain and (is_sure or deed.kind not in _SLIGHT)


def _is_plain(lines: Lines) -> bool:
    """Where to dig is the job, a lead of one row is."""
    return lines.lead >= (1 if lines.is_digging else _PLAIN) and bool(lines.figures())


def _is_buried(lines: Lines) -> bool:
    """The lines leave out the garbage that rises, so they show nothing where that would bury the better one."""
    better, peak = lines.better[0], max(each.middle for each in lines.better)
    return bool(better.rows_coming) and not better.rows and peak + better.rows_coming > lines.ceiling


def _told(lines: Lines, *parts: Reason) -> Reason:
    """As one reason, of the first one's kind, that ends with the figures."""
    figures = lines.figures("that line" if parts[-1].on_better else "the better move")
    figures *= _is_plain(lines) and len(lines.better) > 1
    return parts[0]._replace(text=" ".join([*(each.text for each in parts), figures]).strip())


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


def _of_the_goal(lines: Lines) -> Iterator[Reason]:
    rules, (played, better) = lines.analyst.book.rules, lines.whole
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


def _is_daring(lines: Lines) -> bool:
    """Whether the better move takes a risk near the top that the played one does not. No safe move is faulted for it.

    It stands well higher, its line goes over the top, or it lets in garbage that the played move's clear holds off.
    With nothing coming, only the middle columns are a risk.
    """
    played, better = lines.played[0], lines.better[0]
    middle, other_middle = (max(each.middle for each in line) for line in (lines.better, lines.played))
    if not played.rows_coming and middle <= other_middle:
        return False
    peak, other_peak = (max(map(_reach, line)) for line in (lines.better, lines.played))
    lets_in = played.rows and not better.rows and played.rows_coming
    is_higher = _reach(better) >= _reach(played) + MORE or lets_in
    return bool(is_higher and lines.reaches(HIGH, _reach(better))) or peak >= max(lines.ceiling, other_peak + 1)


def _reach(move: Outcome) -> int:
    """The top of the stack, once any garbage that the move lets in has risen."""
    return max(move.heights) + (0 if move.rows else move.rows_coming)
