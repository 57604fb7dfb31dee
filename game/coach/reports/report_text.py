"""The sentences and tables of a report and of one game's review, for the command, the page and the screens."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.base.text import clock_time, counted, listing, printable
from game.coach.grades import HABITS, Grade
from game.coach.reports.report import TREND_DATES, TREND_GAMES, TREND_PIECES, Change, Cost, Move, Phase, Play, Report
from game.coach.store import StoredReview
from game.coach.summary import Summary, turning_point

NO_GAMES = "There is no game to report on yet. Play one, or import yours and say which name is you."
PHASES = {
    Phase.OPENER: "Opener",
    Phase.MIDGAME: "Midgame",
    Phase.DIGGING: "Digging",
    Phase.PRESSURE: "Under pressure",
    Phase.FINISH: "Finish",
}
_COSTS_WITH_EXAMPLES = 4
_MODES = 3
_PRAISED = 5
# Fewer pieces than this say nothing of a phase's pace, or of one piece's finesse.
_ENOUGH = 20


class Section(NamedTuple):
    """Sentences, and under them a table if it has rows. Users' text in it has no control characters."""

    title: str
    sentences: tuple[str, ...] = ()
    head: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    align: str = ""
    """`<` or `>` for each column."""
    links: tuple[tuple[int, int | None], ...] = ()
    """If any, one for each row: its index into `Report.games`, and that of its move."""


def sections(report: Report) -> list[Section]:
    """All but `games_section`. Those with nothing to say are left out."""
    found = [_overview(report), _costs(report), _examples(report), _trend(report), _openings(report)]
    found += [_phases(mode, phases) for mode, phases in [*report.phases.items()][:_MODES]]
    return [section for section in (*found, _finesse(report)) if section.sentences or section.rows]


def games_section(report: Report) -> Section:
    rows = [
        (str(number), game.when, game.title, result_word(review.won), str(play.pieces), f"{play.accuracy:.0f}%")
        for number, ((game, review), play) in enumerate(zip(report.games, report.plays, strict=True), start=1)
    ]
    links = tuple((index, None) for index in range(len(rows)))
    return Section("Games", (), ("Game", "Date", "Title", "Result", "Pieces", "Accuracy"), tuple(rows), "><<<>>", links)


def cost_title(cost: Cost) -> str:
    return "Misdrops" if cost.kind is None else HABITS[cost.kind]


def result_word(won: bool | None) -> str:
    return "" if won is None else "Won" if won else "Lost"


def grades_sentence(counts: Mapping[Grade, int]) -> str:
    return ", ".join(f"{grade.capitalize()} {counts[grade]}" for grade in Grade) + "."


def board_text(review: StoredReview, index: int) -> str:
    """Such as "the stack 12 rows high, 5 of garbage, 6 holes, 4 incoming"."""
    stack, garbage = review.stacks[index], review.facts[index].garbage
    if not (stack.height or stack.incoming):
        return "an empty board"
    parts = [
        f"the stack {counted(stack.height, 'row')} high",
        garbage and f"{garbage} of garbage",
        stack.holes and counted(stack.holes, "hole"),
        stack.incoming and f"{stack.incoming} incoming",
    ]
    return ", ".join(part for part in parts if part)


def turn_of(review: StoredReview) -> int | None:
    """The index of the move at which a round turned."""
    return None if review.won is None else turning_point(review.verdicts, review.won)


def game_sentences(review: StoredReview) -> list[str]:
    """Of a game that has a move."""
    return [printable(sentence) for sentence in _game_sentences(review, Summary.of(review.facts, review.verdicts))]


def _game_sentences(review: StoredReview, summary: Summary) -> Iterator[str]:
    facts, verdicts = review.facts, review.verdicts
    yield f"Accuracy {summary.accuracy:.0f}% over {counted(len(verdicts), 'move')}."
    yield grades_sentence(summary.counts)
    if summary.costliest:
        yield f"Costliest: {', '.join(f'move {index + 1}' for index in summary.costliest)}."
    if summary.habit:
        yield f"The habit that cost most: {summary.habit_text.lower()}."
    if slips := [str(number) for number, each in enumerate(verdicts, start=1) if each.misdrop]:
        choices = sum(bool(each.reason) and not each.misdrop for each in verdicts)
        which = f"move{'s' * (len(slips) > 1)} {listing(slips, 12)}"
        yield f"{counted(len(slips), 'misdrop')} ({which}), apart from {counted(choices, 'bad choice')}."
    if summary.opener:
        yield f"Opener: {summary.opener}."
    if (turn := turn_of(review)) is not None:
        way = "your way" if review.won else "against you"
        when = clock_time(facts[turn].tick / TICKS_PER_SECOND)
        yield f"The round turned {way} at move {turn + 1} ({when}), with {board_text(review, turn)}."
    for index in summary.praised[:_PRAISED]:
        yield f"Well played, move {index + 1}: {verdicts[index].praise}"
    if more := summary.praised[_PRAISED:]:
        yield f"Also well played: move{'s' * (len(more) > 1)} {listing((str(index + 1) for index in more), 12)}."
    for index in summary.pauses:
        move = f"move {index + 1} ({facts[index].piece})"
        yield f"A pause of {facts[index].seconds:.1f} s at {move}, with {board_text(review, index)}."
    yield f"Finesse: {_faults(summary.finesse_faults, sum(each.extra_presses for each in facts), len(facts))}."


def _faults(faults: int, presses: int, pieces: int) -> str:
    if not faults:
        return "no extra presses"
    return f"{faults:,} of {pieces:,} pieces took extra presses, {presses:,} in all"


def _overview(report: Report) -> Section:
    results = [review.won for _, review in report.games]
    record = f": {results.count(True)} won, {results.count(False)} lost" if {True, False} & set(results) else ""
    total, praised = report.total, f" {counted(report.praised, 'move')} earned praise." if report.praised else ""
    extent = f"{counted(total.pieces, 'move')} in {counted(len(results), 'game')}"
    sentences = [f"Accuracy {total.accuracy:.0f}% over {extent}{record}.", grades_sentence(report.counts) + praised]
    imported = [game for game, _ in report.games if game.replay.header.origin]
    if len(names := dict.fromkeys(game.player for game in imported)) > 1:
        sentences.append(f"These are the games of several players: {listing(names, 6)}.")
    if inexact := sum(not origin.exact for game in imported if (origin := game.replay.header.origin)):
        sentences.append(f"{counted(inexact, 'game')} did not import exactly, so some boards may differ.")
    return Section("Overview", tuple(sentences))


def _costs(report: Report) -> Section:
    title = "What costs most"
    if not report.costs:
        return Section(title, ("No move was flagged.",))
    sentences = []
    if habit := next((cost for cost in report.costs if cost.kind), None):
        sentences.append(f"The costliest habit is {cost_title(habit).lower()}: {habit.share:.0f}% of the loss.")
    if slips := next((cost for cost in report.costs if cost.kind is None), None):
        sentences.append(f"Misdrops are {slips.share:.0f}% of the loss, and bad choices {100 - round(slips.share)}%.")
    sentences.append("Loss is in points of the chance to win.")
    rows = [
        (cost_title(cost), str(cost.moves), f"{cost.share:.0f}%", f"{cost.per_100:.1f}", _way(cost.change, -1, ""))
        for cost in report.costs
    ]
    head = ("Habit", "Moves", "Share", "Loss in 100 pieces", "Trend")
    return _without_blanks(Section(title, tuple(sentences), head, tuple(rows), "<>>><"))


def _examples(report: Report) -> Section:
    costs = report.costs[:_COSTS_WITH_EXAMPLES]
    shown = [(cost, move) for cost in costs for move in cost.examples]
    rows = tuple((cost_title(cost) * (move is cost.examples[0]), *_example(move)) for cost, move in shown)
    links = tuple((move.game, move.number - 1) for _, move in shown)
    return Section("The costliest examples", (), ("Habit", "Game", "Move", "Loss", "Why"), rows, "<>>><", links)


def _example(move: Move) -> tuple[str, ...]:
    reason = move.verdict.reason
    return str(move.game + 1), str(move.number), f"{move.verdict.loss:.1f}", printable(reason.text if reason else "")


def _trend(report: Report) -> Section:
    if not (trend := report.trend):
        needs = f"{TREND_GAMES} dated games of one mode, from {TREND_DATES} matches or more"
        return Section("Trend", (f"Too few games to tell. It takes {needs}, each of at least {TREND_PIECES} pieces.",))
    measures = (
        ("Accuracy", trend.accuracy, "{:.1f}%"),
        ("Pieces a second", trend.pps, "{:.2f}"),
        ("Attack a minute", trend.apm, "{:.1f}"),
        ("Finesse", trend.finesse, "{:.1f}%"),
    )
    rows = tuple(
        (name, form.format(change.earlier), form.format(change.later), _way(change, 1, "No clear change"))
        for name, change, form in measures
        if change.earlier or change.later
    )
    count = len(trend.games)
    sentence = f"{trend.mode}: the first {count // 2} games against the last {count - count // 2}."
    return Section("Trend", (sentence,), ("Measure", "Earlier", "Later", "Trend"), rows, "<>><")


def _way(change: Change | None, good: int, level: str) -> str:
    return level if not (change and change.direction) else "Better" if change.direction == good else "Worse"


def _openings(report: Report) -> Section:
    rows = tuple(
        (
            printable(each.name, 40),
            str(each.games),
            str(each.clean),
            f"{each.attack:.1f}" if each.attack else "",
            f"{each.won} of {each.won + each.lost}" if each.won or each.lost else "",
        )
        for each in report.openings
    )
    return _without_blanks(Section("Openers", (), ("Opener", "Played", "Clean", "Attack", "Won"), rows, "<>>>>"))


def _phases(mode: str, phases: Mapping[Phase, Play]) -> Section:
    attacks, digs = any(play.attack for play in phases.values()), any(play.dug for play in phases.values())
    rows = tuple(
        (
            PHASES[phase],
            str(play.pieces),
            f"{play.pps:.2f}",
            f"{play.apm:.1f}" * attacks,
            f"{play.attack / play.pieces:.2f}" * attacks,
            f"{play.dug / play.pieces:.2f}" * digs,
            f"{play.accuracy:.0f}%",
        )
        for phase, play in phases.items()
    )
    head = ("Phase", "Pieces", "PPS", "APM", "Attack a piece", "Dug a piece", "Accuracy")
    paces = sorted((play.pps, PHASES[phase].lower()) for phase, play in phases.items() if play.pieces >= _ENOUGH)
    sentences = []
    if paces and paces[0][0] < 0.9 * paces[-1][0]:
        (slow, slowest), (fast, fastest) = paces[0], paces[-1]
        sentences.append(f"Pace falls from {fast:.2f} pieces a second ({fastest}) to {slow:.2f} ({slowest}).")
    return _without_blanks(Section(f"By phase: {mode}", tuple(sentences), head, rows, "<>>>>>>"))


def _finesse(report: Report) -> Section:
    total = report.total
    sentences = [f"{_faults(total.faults, total.extra_presses, total.pieces).capitalize()}."]
    worst = [(name, play) for name, play in report.pieces.items() if play.faults and play.pieces >= _ENOUGH][:3]
    if worst:
        shares = (f"{printable(name, 20)} ({100 - play.finesse:.0f}%)" for name, play in worst)
        sentences.append(f"Most often: {listing(shares)}.")
    return Section("Finesse", tuple(sentences))


def _without_blanks(section: Section) -> Section:
    """Drops the columns that have nothing in them."""
    kept = [column for column in range(len(section.head)) if any(row[column] for row in section.rows)]
    head, *rows = (tuple(row[column] for column in kept) for row in (section.head, *section.rows))
    return section._replace(head=head, rows=tuple(rows), align="".join(section.align[column] for column in kept))
