"""What the records keep of a game, and how it is worked out from a match."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from components.commands import Ending
from components.ruleset import Ruleset
from components.ruleset.mode import BY_TIME
from components.units import TICKS_PER_SECOND
from game.base.text import clock_time, printable
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.model import Replay
from game.profile.figures import choices_text, figure_of, grade_of
from systems.mechanics.goals import signed

MOST_MARKS = 100
_LONGEST_NAME = 40
ACCURACY_SCALE = 3
"""Raise it when a game's accuracy can no longer be compared with the one that it had before."""
TIES_BY_DATE = ("score", *BY_TIME)
"""Under any other ranking ties are common, and go to a finished game and then to the faster."""


class Record(NamedTuple):
    id: str
    rules_group: str
    rules: str
    mode: str
    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    date: str
    """UTC, in ISO 8601."""
    ending: str
    """An `Ending`, or empty for a game that was left."""
    ranked_by: str
    """Its `records.rank_by`, or empty for a game that is no one's result, such as one between bots."""
    result: int | None
    """More is better. A game without one takes no rank."""
    marks: str = ""
    """`Tally.marks`, with spaces between."""
    resumable: int = 0
    accuracy: float | None = None
    """In percent, once the game has been reviewed."""
    label: str = ""
    """The result in its rules' own words, such as a grade, if they have any. It outlasts the rules."""
    options: str = ""
    """What was chosen, in words."""
    accuracy_scale: int = 0
    opponent: str = ""
    """The names of the other seats, if a person played."""
    opponent_kind: str = ""
    """`bot` or `person` in a duel, and `several` in a larger game."""
    won: int | None = None
    """None without an opponent, in a draw, and for a round that was left undecided."""
    attack: int | None = None
    """None in a record from before it was kept."""

    @property
    def pps(self) -> float:
        return self.pieces / max(1, self.seconds)

    @property
    def apm(self) -> float | None:
        return None if self.attack is None else 60 * self.attack / max(1, self.seconds)

    @property
    def outcome(self) -> str:
        if self.won is not None:
            return "Won" if self.won else "Lost"
        if self.opponent_kind:
            return "Draw" if self.ending else "Left"
        return "Won" if self.ending == Ending.WON else ""

    @property
    def result_text(self) -> str:
        return self.label or plain_result(self.ranked_by, self.result)

    @property
    def rank(self) -> tuple[int, bool, int]:
        return rank_of(self.ranked_by, self.result or 0, self.ending, self.ticks)

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def mark_ticks(self) -> list[int]:
        return [int(mark) for mark in self.marks.split() if mark.isdecimal()]


def accuracies(games: Iterable[Record]) -> list[float]:
    """Only those on today's scale, which make a trend."""
    return [game.accuracy for game in games if game.accuracy is not None and game.accuracy_scale == ACCURACY_SCALE]


def can_continue(rules: Ruleset) -> bool:
    """Not against an opponent or a clock."""
    timed = rules.goal.seconds or any(keys.get("goal", {}).get("seconds") for keys in rules.stages.values())
    plain = not (timed or rules.puzzle or rules.practice.type)
    return rules.versus.seats == 1 and rules.records.rank_by not in BY_TIME and plain


def rank_of(ranked_by: str, result: int, ending: str | None, ticks: int) -> tuple[int, bool, int]:
    """Less is better."""
    return (-result, False, 0) if ranked_by in TIES_BY_DATE else (-result, ending != Ending.GOAL, ticks)


def plain_result(ranked_by: str, result: int | None) -> str:
    if result is None:
        return "–"
    return clock_time(abs(result) / TICKS_PER_SECOND, 2) if ranked_by in BY_TIME else f"{result:,}"


def result_text(match: Match, number: int = 0) -> str:
    """As its figure words it, with any grade that has been earned."""
    result, ranking, seat = match.seats[number].result, match.rules.records.rank_by, match.seats[number]
    if result is None:
        return plain_result(ranking, result)
    result = signed(match.rules, result)
    is_worded = ranking in match.rules.figures and ranking not in BY_TIME
    text = figure_of(match.book, ranking).word(result, 2) if is_worded else plain_result(ranking, result)
    grade = grade_of(match.book)
    return f"{text} ({grade.word(value)})" if grade and (value := grade.value(seat)) >= 1 else text


def progress(rules: Ruleset, view: FullView) -> tuple[int, int] | None:
    """What is done and what is needed, in a game with a count for its goal."""
    if rules.goal.garbage_rows:
        return view.garbage_rows, rules.goal.garbage_rows
    return (view.lines, rules.goal.lines) if rules.goal.lines else None


def marks_reached(rules: Ruleset, view: FullView) -> int:
    """How many hundredths of the goal are done."""
    done, needed = progress(rules, view) or (0, 1)
    return min(done, needed) * MOST_MARKS // needed


def record_of(game_id: str, replay: Replay, match: Match, marks: Sequence[int], date: datetime) -> Record:
    """`match` stands where the replay ends."""
    setup, people, seat = replay.setup, replay.people, match.seats[replay.own_seat]
    is_result = len(people) == 1 and not (match.rules.puzzle or match.rules.practice.type)
    result = seat.result if len(people) == 1 else None
    text = result_text(match, replay.own_seat) if is_result else ""
    others = [entry for number, entry in enumerate(replay.header.seats) if people and number != replay.own_seat]
    kinds = ["bot" if entry.kind == "bot" else "person" for entry in others]
    return Record(
        id=game_id,
        rules_group=setup.group,
        rules=setup.rules_name,
        mode=setup.mode_name,
        score=seat.score,
        lines=seat.lines,
        level=seat.level,
        pieces=seat.pieces,
        ticks=seat.ticks,
        date=date.isoformat(timespec="seconds"),
        ending=str(seat.ending or ""),
        ranked_by=match.rules.records.rank_by if is_result else "",
        result=result,
        marks=" ".join(map(str, marks)),
        resumable=can_continue(match.rules) and not match.over,
        label="" if text == plain_result(match.rules.records.rank_by, result) else text,
        options=choices_text(match.rules.options),
        opponent=", ".join(printable(entry.name, _LONGEST_NAME) for entry in others),
        opponent_kind="several" if len(kinds) > 1 else "".join(kinds),
        won=_won(match, replay.own_seat) if others else None,
        attack=seat.attack,
    )


def _won(match: Match, number: int) -> bool | None:
    """A seat that is out has lost, even if the others were not watched to the end."""
    if match.winner is not None:
        return match.winner == number
    place = match.seats[number].place
    return False if place and any((view.place or 0) < place for view in match.seats) else None
