"""What the played piece does and the better move does not, where the two lines show what comes of it."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from components.board import GARBAGE
from components.piece import Cell
from game.base.text import counted
from game.coach.grades import Kind, Reason
from game.coach.grading.lines import GRACE, HIGH, MORE, TOP, Line, Lines, big_clears, first, mending_of, shown
from game.coach.outcome import Outcome, heights_of, holes_in, holes_in_columns, some_holes, title_of, well_in

_is_spin, _is_quad = attrgetter("is_spin"), attrgetter("is_quad")


def deeds(lines: Lines) -> Iterator[Reason]:
    """The plainest first: what was in hand and is given up, and then what it does to the stack."""
    for find in _big_clear, _well, _piece, _combo, _chain, danger, _cover, _small_clear, _pile, _slot, _gap, _height:
        yield from find(lines)


def danger(lines: Lines) -> Iterator[Reason]:
    """It raises the columns where pieces enter to the top, or so near that the garbage on its way will."""
    played, better, incoming = lines.played[0], lines.better[0], lines.played[0].rows_coming
    is_higher = played.inner_top == played.middle >= better.middle + MORE
    if is_higher and lines.reaches(TOP, played.middle + incoming) and (incoming or not lines.has_big_clear):
        coming = f", with {counted(incoming, 'row')} coming" * bool(incoming)
        yield Reason(f"Builds up the middle to row {played.middle}{coming}.", Kind.HEIGHT, played.cells)


def _big_clear(lines: Lines) -> Iterator[Reason]:
    played, better, before = lines.played[0], lines.better[0], lines.played[0].observation
    incoming, title = played.rows_coming * lines.analyst.book.rules.garbage.cancel, title_of(better)
    if (cancelled := min(incoming, better.attack)) > min(incoming, played.attack) + MORE:
        yield shown(f"{incoming} rows were coming. A {title} would have cancelled {cancelled}.", Kind.CANCEL, [better])
    elif before.chain and not better.chain and better.attack > played.attack + len(better.rows) + MORE:
        text = f"A {title} would have set off your surge, for {better.attack} rows at once."
        yield shown(text, Kind.BACK_TO_BACK, [better])
    elif better.is_big and lines.passed_up:
        yield shown(f"A {title} was there.", Kind.CLEAR, [better])


def _combo(lines: Lines) -> Iterator[Reason]:
    played, better = lines.played[0], lines.better[0]
    if (
        played.observation.last.combo
        and not (played.rows or better.is_big)
        and first(lines.better, lambda each: not each.rows) > 1
    ):
        yield shown(f"Ends your combo, where a {title_of(better)} was there.", Kind.COMBO, [better])


def _small_clear(lines: Lines) -> Iterator[Reason]:
    played, better = lines.played[0], lines.better[0]
    if played.rows or not better.rows or better.is_big or any(_combo(lines)):
        return
    if opened := better.uncovered - _slot_cells(lines):
        text = f"A {title_of(better)} was there, which opens the {holes_in_columns(opened)}."
        yield Reason(text, Kind.DIG, tuple(sorted(opened)), on_better=True)
    elif lines.is_tight and not any(each.is_big for each in (*lines.played[:GRACE], *lines.real[:GRACE])):
        yield shown(f"With your stack at row {lines.height}, a {title_of(better)} was there.", Kind.CLEAR, [better])


def _slot_cells(lines: Lines) -> set[Cell]:
    """Of a spin that is ready after the played move. They are no hole."""
    slot = None if lines.played[0].rows else lines.analyst.slot_after(lines.played[0])
    return set(slot.cells if slot else ())


def _cover(lines: Lines) -> Iterator[Reason]:
    played, better = lines.played[0], lines.better[0]
    mendings = [mending_of(line) for line in (lines.played, lines.real)]
    is_passing = any(0 < len(each) < GRACE or any(map(_is_spin, each)) for each in mendings)
    if len(played.sealed) > len(better.sealed):
        text, cells = f"Seals {some_holes(played.sealed)}.", played.sealed
    elif len(played.covered) > len(better.covered) and not is_passing:
        text, cells = f"Covers {some_holes(played.covered)}.", played.covered
    elif played.shut and not better.shut:
        text, cells = f"Shuts in the {holes_in_columns(played.shut)}.", played.shut
    else:
        return
    yield Reason(text, Kind.HOLE, tuple(sorted(cells)))


def _well(lines: Lines) -> Iterator[Reason]:
    """One that the better line uses, and the played one does not."""
    played = lines.played[0]
    well = well_in(played.observation.grid)
    if well and not well_in(played.grid) and any(map(_is_quad, lines.better)) and not lines.follows(_is_quad):
        cause = f"A {title_of(played)} uses up" if played.rows else "This spoils"
        yield Reason(f"{cause} a well that is ready for a quad.", Kind.WELL, well)


def _slot(lines: Lines) -> Iterator[Reason]:
    """One that the better line uses, where the played one makes no spin."""
    played, better, analyst = lines.played[0], lines.better[0], lines.analyst
    if not any(map(_is_spin, lines.better[1:])) or lines.follows(_is_spin) or analyst.slot_after(played):
        return
    if ready := analyst.slot_after(better):
        text = f"Leaves no slot for the {ready.move.piece}, where the better move has one ready."
        yield Reason(text, Kind.SPIN, *((ready.cells, True) if not better.rows else (played.cells,)))


def _piece(lines: Lines) -> Iterator[Reason]:
    """The piece that the better move keeps for a clear."""
    played = lines.played[0]
    later = first(lines.better, lambda each: each.move.piece == played.move.piece)
    if played.is_big or later in (0, len(lines.better)) or not (kept := lines.better[later]).move.held:
        return
    is_lacking = title_of(kept) in big_clears(lines.better) - big_clears(lines.played)
    most = max(len(each.rows) for each in (*lines.played, *lines.real[: len(lines.played)]))
    if is_lacking or (lines.is_tight and later <= GRACE and len(kept.rows) > max(1, most)):
        spent = f"Spends the {played.move.piece}" + f" on a {title_of(played)}" * bool(played.rows)
        text = f"{spent}. The better move keeps it for a {title_of(kept)}."
        yield shown(text, Kind.SPIN if kept.is_spin else Kind.PLAN, lines.better, later)


def _pile(lines: Lines) -> Iterator[Reason]:
    """On a hole that the better line leaves free, and fills before the played one has laid it open again."""
    played, better = lines.played[0], lines.better
    is_over = (each for each in _to_dig(played) - played.covered - _slot_cells(lines) if _lies_over(played, each))
    free = (each for each in is_over if not _lies_over(better[0], each) and not _is_covered_next(better, each))
    held_up = {each for each in free if _filled_at(better, each) < min(len(better), 1 + _freed_at(lines.played, each))}
    if held_up and lines.best.cleared > max(each.cleared for each in lines.own):
        top = max(held_up, key=itemgetter(1))
        cells = tuple(sorted(each for each in held_up if each[0] == top[0]))
        yield Reason(f"Piles on the {holes_in_columns([top])}.", Kind.PILE, cells)


def _lies_over(move: Outcome, hole: Cell) -> bool:
    return any(x == hole[0] and y > hole[1] and y not in move.rows for x, y in move.cells)


def _is_covered_next(line: Line, hole: Cell) -> bool:
    return not line[0].rows and any(_lies_over(each, hole) for each in line[1:2])


def _filled_at(line: Line, hole: Cell) -> int:
    """By which move of one of the bot's lines, or else its length."""
    return next((at for at, (move, cell) in enumerate(_following(line, hole)) if cell in move.cells), len(line))


def _freed_at(line: Line, hole: Cell) -> int:
    """The first move after which nothing lies over it, or else the line's length."""
    is_free = (cell not in holes_in(move.placed, move.rows) for move, cell in _following(line, hole))
    return next((at for at, each in enumerate(is_free) if each), len(line))


def _following(line: Line, cell: Cell) -> Iterator[tuple[Outcome, Cell]]:
    """Each move, and where the cell then lies."""
    for move in line:
        yield move, cell
        (cell,) = move.after_clear({cell})


def _to_dig(outcome: Outcome) -> set[Cell]:
    """The highest holes over the garbage, and those of its top batch, and of the next unless that is one row."""
    grid = outcome.observation.grid
    gaps = [(row.find(0), y) for y, row in enumerate(grid.rows) if GARBAGE in row]
    batches = [list(cells) for _, cells in groupby(reversed(gaps), itemgetter(0))]
    holes = {(x, y) for x, y in holes_in(grid) if not gaps or y > gaps[-1][1]}
    top = max((y for _, y in holes), default=0)
    near = chain(*batches[:1], *(each for each in batches[1:2] if len(each) > 1))
    return {*near, *((x, y) for x, y in holes if y == top)}


def _chain(lines: Lines) -> Iterator[Reason]:
    """A back-to-back that the better line keeps throughout, and uses."""
    played, better = lines.played[0], lines.better
    if played.observation.chain and not played.chain and all(each.chain for each in better) and big_clears(better):
        is_to_cancel = played.attack and played.rows_coming * lines.analyst.book.rules.garbage.cancel
        cause = ", to cancel rows that you could have taken" * bool(is_to_cancel and not better[0].rows)
        text = f"A {title_of(played)} breaks your back-to-back{cause}."
        yield Reason(text, Kind.CANCEL if cause else Kind.BACK_TO_BACK, played.cells)


def _gap(lines: Lines) -> Iterator[Reason]:
    """One deep gap may be a well. It is a fault if it is a further one, or takes the piece that a quad needs."""
    played, better = lines.played[0], lines.better[0]
    for x in sorted(played.pits.keys() - better.pits.keys(), key=played.pits.__getitem__):
        floor = heights_of(played.placed)[x]
        cells = played.cells if played.rows else tuple((x, floor + up) for up in range(played.pits[x]))
        filler = next((each for each in lines.played[1:] if {column for column, _ in each.cells} == {x}), None)
        if (
            filler
            and not filler.is_big
            and any(each.is_quad and title_of(each) in lines.lacking for each in lines.better)
        ):
            text = f"Leaves a deep gap in column {x + 1}, which uses up the {filler.move.piece}."
        elif len(played.pits) > max(1, len(better.pits)):
            text = f"Leaves another deep, narrow gap, in column {x + 1}."
        else:
            continue
        yield Reason(text, Kind.GAP, cells)
        return


def _height(lines: Lines) -> Iterator[Reason]:
    played = lines.played[0]
    other = max(max(each.heights) for each in lines.better[:2])
    if lines.reaches(HIGH, played.inner_top) and played.inner_top >= other + MORE and not any(danger(lines)):
        text = f"Builds up to row {played.inner_top}, where the better move stays at {other}."
        yield Reason(text, Kind.HEIGHT, played.cells)
