"""What the records keep of a game, and how it is worked out from a match."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from components.commands import Ending
from components.ruleset import Ruleset
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.model import Replay
from systems.mechanics.goals import is_race

MOST_MARKS = 100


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
    """A `RankBy`, or empty for a game that is no one's result, such as one between bots."""
    result: int | None
    """More is better. A game without one takes no rank."""
    marks: str = ""
    """`Tally.marks`, with spaces between."""
    resumable: int = 0
    accuracy: float | None = None
    """In percent, once the game has been reviewed."""

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def mark_ticks(self) -> list[int]:
        return [int(mark) for mark in self.marks.split() if mark.isdecimal()]


def can_continue(rules: Ruleset) -> bool:
    """Not against an opponent or a clock."""
    plain = not (rules.goal.seconds or rules.puzzle or rules.practice.type)
    return rules.versus.seats == 1 and rules.records.rank_by == "score" and plain


def result_of(match: Match, number: int = 0) -> int | None:
    """A seat's result as a number of which more is better. An unfinished race has none, and nor has practice."""
    seat, ranking = match.seats[number], match.rules.records.rank_by
    if match.rules.practice.type:
        return None
    if is_race(match.rules):
        return -match.tick if seat.ending is Ending.GOAL else None
    return seat.score if ranking == "score" else seat.ticks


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
        result=result_of(match, people[0]) if len(people) == 1 else None,
        marks=" ".join(map(str, marks)),
        resumable=can_continue(match.rules) and not match.over,
    )
