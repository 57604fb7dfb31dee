"""Reasons that rest on where the better move leads. Each says first what the played piece did, if that can be seen."""

from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from operator import attrgetter, itemgetter

from components.board import GARBAGE
from components.lock import Spin
from components.piece import Cell
from game.coach.grades import MISTAKE, Kind, Reason
from game.coach.grading.deeds import TALLER, deed, with_deed
from game.coach.grading.lines import FAR, GRACE, WIDE_LEAD, Lines, big_clears, shown, when
from game.coach.grading.tally import Line
from game.coach.outcome import Outcome, holes_in, holes_in_columns, title_of

# The least that is worth a word, in clears and in rows.
_SHORTEST_COMBO, _LONGER_COMBO = 3, 2
_LITTLE, _LONG_CHAIN = 2, 4
# With nothing to say of the played piece, the search must put a later gain at this much for each piece that it takes.
_A_PIECE = 2.5


def of_the_lead(lines: Lines) -> Iterator[Reason]:
    # The lines leave out the garbage that rises, so they show nothing where that would bury the better one.
    better, peak = lines.better[0], max(each.middle for each in lines.better)
    is_buried = better.incoming and not better.rows and peak + better.rows_coming > lines.ceiling
    is_a_style = lines.has_big_clear and (lines.chain_spent >= _LONG_CHAIN or not lines.is_far_ahead)
    if (lines.leads or lines.is_digging) and not (is_buried or is_a_style):
        # Near the top, attack is beside the point.
        near_the_top = _of_the_dig, _of_the_top, _of_the_way_down, _of_the_piece, _of_the_clears
        usual = _of_the_piece, _of_the_dig, _of_the_clears, _of_the_way_down
        for reasons in near_the_top if lines.is_high else usual:
            yield from reasons(lines)


def _of_the_piece(lines: Lines) -> Iterator[Reason]:
    """It spends what the better move saves: a piece, or a combo."""
    played, better, combo = lines.played[0], lines.better[0], lines.played[0].observation.last.combo
    if not (lines.more and lines.is_far_ahead):
        return
    later = next((at for at, each in enumerate(lines.better) if each.move.piece == played.move.piece), 0)
    if (
        later
        and (kept := lines.better[later]).is_big
        and kept.move.held
        and not played.is_big
        and (later < FAR or lines.gained >= WIDE_LEAD + GRACE)
        and title_of(kept) in big_clears(lines.better) - big_clears(lines.played)
    ):
        spent = f"Spends the {played.move.piece}" + (f" on a {title_of(played)}" if played.rows else "")
        text = f"{spent}. The better move keeps it for a {title_of(kept)}, {when(later)}. {lines.more}"
        yield shown(text, Kind.SPIN if kept.is_spin else Kind.PLAN, lines.better, later)
    run = list(takewhile(attrgetter("rows"), lines.better))
    into = next((f", into a {title_of(each)}" for each in run[1:] if each.is_big), "")
    if combo and not played.rows and len(run) > 1 and (into or combo > 1):
        text = f"Ends your combo. A {title_of(better)} keeps it going{into}. {lines.more}"
        yield shown(text, Kind.COMBO, lines.better, len(run) - 1)


def _of_the_dig(lines: Lines) -> Iterator[Reason]:
    """It shuts in what the better move goes on to open."""
    played, better, real = lines.played[0], lines.better[0], lines.real[: len(lines.better)]
    figures = lines.deeper * lines.is_high or lines.more or lines.deeper or lines.lower
    to_dig = _to_dig(played)
    stuck = _left_open(lines.better, to_dig) - _left_open(lines.played, to_dig) - _left_open(real, to_dig)
    opened = better.uncovered - played.uncovered
    if opened and not any(each.rows for each in (played, *real[1:2])) and (figures or opened & stuck):
        text = f"A {title_of(better)} was there, which opens the {holes_in_columns(opened)}. {figures}"
        yield Reason(text.strip(), Kind.DIG, tuple(sorted(opened)), on_better=True)
    # What is dug later, or not at all, has been held up.
    stuck |= {each for each in to_dig if figures and _filled_at(lines.better, each) < _filled_at(lines.played, each)}
    over = {(x, y) for x, y in stuck if _cells_over(played, (x, y)) and not _cells_over(better, (x, y))}
    over = {each for each in over if not any(_cells_over(move, each) for move in lines.better[1:2] if not better.rows)}
    over = {each for each in over if _filled_at(lines.better, each) < len(lines.better)}
    digs_more = lines.best.dug >= max(each.dug for each in lines.own) + (1 if lines.is_digging else _LITTLE)
    # Most stacking lies over some hole. It is not the cause if a spin is lost, nor a fault if it keeps a chain.
    spins = big_clears(lines.played)
    is_the_cause = all(title_of(each) in spins for each in lines.better if each.is_spin) and not lines.chain_spent
    is_the_cause = is_the_cause and (lines.loss >= MISTAKE or lines.is_digging)
    if over and figures and digs_more and is_the_cause and (lines.is_far_ahead or lines.is_high):
        column = max(over, key=lambda cell: cell[1])[0]
        cells = tuple(sorted(each for each in over if each[0] == column))
        start = f"{'Covers' if played.covered & over else 'Piles on'} the {holes_in_columns(cells[-1:])}"
        lost = ["a quad"] * ("quad" in lines.lacking)
        lost += [f"a combo of {combo}"] if (combo := _longer_combo(lines)) else []
        cost = f", which costs {' and '.join(lost)}" * bool(lost)
        reason = Reason(f"{start}{cost}. {figures}", Kind.PILE, cells)
        yield reason if played.covered & over else with_deed(lines, reason)


def _cells_over(move: Outcome, hole: Cell) -> int:
    """Those that the move leaves there."""
    return sum(x == hole[0] and y > hole[1] and y not in move.rows for x, y in move.cells)


def _filled_at(line: Line, hole: Cell) -> int:
    """By which move of one of the bot's lines, or else its length."""
    holes = {hole}
    for at, move in enumerate(line):
        if holes <= set(move.cells):
            return at
        holes = move.after_clear(holes)
    return len(line)


def _to_dig(outcome: Outcome) -> set[Cell]:
    """The holes of the garbage's top batch, and of the next unless it is one row. With no garbage, the highest."""
    grid = outcome.observation.grid
    gaps = [(row.find(0), y) for y, row in enumerate(grid.rows) if GARBAGE in row]
    batches = [list(cells) for _, cells in groupby(reversed(gaps), itemgetter(0))]
    holes = holes_in(grid)
    top = max((y for _, y in holes), default=0)
    near = chain(*batches[:1], *(each for each in batches[1:2] if len(each) > 1))
    return set(near) or {(x, y) for x, y in holes if y == top}


def _left_open(line: Line, holes: set[Cell]) -> set[Cell]:
    return {each for each in holes if line and _is_open(line, each)}


def _is_open(line: Line, hole: Cell) -> bool:
    """Whether the line fills it, or ends with nothing over it."""
    holes, rows = {hole}, len(line[0].observation.grid.rows)
    for move in line:
        lift, rows = len(move.observation.grid.rows) - rows, len(move.grid.rows)
        holes = move.after_clear({(x, y + lift) for x, y in holes} - set(move.cells))
    return not holes & holes_in(line[-1].grid)


def _of_the_clears(lines: Lines) -> Iterator[Reason]:
    """The clear or the combo that makes the difference. Each row past a wide lead counts as a point of loss."""
    if not (lines.more and lines.is_far_ahead):
        return
    surety = lines.loss + max(0, lines.gained - WIDE_LEAD)
    for each in _gains(lines):
        # A gain that is out of a player's sight teaches nothing, unless the played piece can be seen to prevent it.
        is_in_sight = each.later < GRACE and each.kind not in (Kind.COMBO, Kind.DIG)
        if surety >= _A_PIECE * each.later and (is_in_sight or (each.later < FAR and deed(lines))):
            yield with_deed(lines, each)


def _gains(lines: Lines) -> Iterator[Reason]:
    played, better = lines.played[0], lines.better
    peak = max(range(len(better)), key=lambda at: (better[at].attack, better[at].points))
    own = max(each.attack for each in (*lines.played, *lines.real[: len(better)]))
    end = max(range(len(better)), key=lambda at: better[at].clear.combo)
    combo, have = _longer_combo(lines), lines.made
    extra = [at for at, each in enumerate(better) if len(each.rows) > 1 and title_of(each) in lines.lacking]
    if extra:
        later = max(extra, key=lambda at: (better[at].attack, len(better[at].rows), at))
        title = title_of(better[later])
        if have[title]:  # the earlier ones are those that both lines get
            later = max(at for at in extra if title_of(better[at]) == title)
        what = f"gets {'another' if have[title] else 'a'} {title}{f', {when(later)}' * bool(later)}"
        others = [name for name in lines.lacking.elements() if name != title]
        what += "".join(f", and a {name}" for name in others[:1]) + f", with a combo of {combo}" * bool(combo)
        kind = Kind.SPIN if better[later].clear.spin is Spin.FULL else Kind.PLAN
        yield shown(f"The better move {what}. {lines.more}", kind, better, later)
    top = better[peak]
    # A big clear of one's own is not faulted for want of a combo before it.
    if top.is_big and not have and top.clear.combo >= _SHORTEST_COMBO and top.attack >= own + _LITTLE:
        text = f"The better move runs a combo of {top.clear.combo} into its {title_of(top)}, which sends {top.attack}."
        if played.rows and not any(each.rows for each in better[:2]):
            text = f"Clears too soon. The better move waits, for a combo of {top.clear.combo} into a {title_of(top)}."
        yield shown(f"{text} {lines.more}", Kind.COMBO, better, peak)
    if combo and not have:
        yield shown(f"The better move joins its clears into a combo of {combo}. {lines.more}", Kind.COMBO, better, end)
    if lines.deeper and lines.is_tight and lines.gained >= WIDE_LEAD:
        text = f"The better move digs faster{f', with a combo of {combo}' * bool(combo)}. {lines.more}"
        yield shown(text, Kind.DIG, better, _last(better, "dug"))


def _of_the_top(lines: Lines) -> Iterator[Reason]:
    played, figures = lines.played[0], lines.more or lines.deeper or lines.lower
    top = played.inner_top
    is_undone = any(each.is_big for each in lines.played[1:2])
    if figures and lines.is_high and top >= max(lines.better[0].heights) + TALLER and not is_undone:
        yield Reason(f"Builds up to row {top}. {figures}", Kind.HEIGHT, played.cells)


def _of_the_way_down(lines: Lines) -> Iterator[Reason]:
    played, better, figures = lines.played[0], lines.better[0], lines.lower or lines.deeper
    if lines.is_digging and lines.deeper:
        yield shown(lines.deeper, Kind.DIG, lines.better, _last(lines.better, "dug"))
    if not (figures and lines.is_tight) or (lines.has_big_clear and not lines.is_high):
        return
    start = next(at for at, each in enumerate(lines.better) if each.rows)
    own = min(next((at for at, each in enumerate(line) if each.rows), GRACE) for line in (lines.played, lines.real))
    row = len(played.observation.grid.rows)
    if not start and own > 1:
        text = f"With your stack at row {row}, a {title_of(better)} starts the way down. {figures}"
        yield shown(text, Kind.HEIGHT, lines.better, _last(lines.better, "rows"))
    elif lines.is_high and own > 1 and lines.lower and (cause := deed(lines)):
        text = f"{cause} With your stack at row {row}, that leaves the next pieces less to clear. {figures}"
        yield shown(text, Kind.HEIGHT, lines.better, _last(lines.better, "rows"))


def _longer_combo(lines: Lines) -> int:
    """The better move's, or 0 if the played move's is about as long."""
    own = max(each.clear.combo for each in (*lines.played, *lines.real[: len(lines.better)]))
    combo = max(each.clear.combo for each in lines.better)
    return combo if combo >= max(_SHORTEST_COMBO + 1, own + _LONGER_COMBO) else 0


def _last(line: Line, fact: str) -> int:
    return max(at for at, each in enumerate(line) if getattr(each, fact))
