"""Which figures a game shows: beside the board, beside an opponent, and when it is over."""

from typing import NamedTuple

from components.ruleset.mode import BY_TIME
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import FullView
from game.formats.replay.model import Replay
from game.profile.figures import Figure, figure_of, grade_of
from game.profile.results import plain_result, progress
from game.session.tally import Tally
from systems.mechanics.goals import signed

_USUAL = ("score", "seconds", "lines", "level")
_MOST_RESULTS = 12


class Reading(NamedTuple):
    name: str
    title: str
    text: str


class Panel:
    def __init__(self, match: Match) -> None:
        self._match, rules = match, match.rules
        ranking = rules.records.rank_by
        self._ranked = ranked = "seconds" if ranking in BY_TIME else ranking
        usual = ("level", "lines", "score") if ranked == "seconds" else ("score", "level", "lines", "seconds")
        self._figures = [figure_of(match.book, name) for name in dict.fromkeys(rules.panel.play or (ranked, *usual))]
        self._own = [figure for figure in self._figures if figure.name not in _USUAL]
        self._passing = [each for each in self._own if each.keys.when == each.name and not each.keys.labels]

    def in_play(self, beside_ranked: Reading | None = None, passing: bool = True) -> list[Reading]:
        """A solo game's. `beside_ranked` follows the figure that ranks the game, or else comes last."""
        view = self._match.seats[0]
        figures = (figure for figure in self._figures if passing or figure not in self._passing)
        readings = [_running(figure, view) for figure in figures if figure.is_shown(view)]
        names = [reading.name for reading in readings]
        if beside_ranked and beside_ranked.name not in names:
            readings.insert(names.index(self._ranked) + 1 if self._ranked in names else len(names), beside_ranked)
        return readings

    def passing(self, view: FullView) -> list[Reading]:
        """Those that are shown only while they are not zero, such as a surge."""
        return [Reading(each.name, each.title, each.text(view, 0)) for each in self._passing if each.is_shown(view)]

    def own(self, view: FullView) -> list[Reading]:
        """Those that other games do not have, for where there is little room. In a race, how it stands."""
        if self._match.rules.versus.race:
            shown = (each for each in self._figures if each.is_shown(view) and each.name != "level")
            return [_running(each, view) for each in shown if each.name != "seconds" or view.book.rules.goal.seconds]
        return [Reading(each.name, each.title, each.text(view, 0)) for each in self._own if each.is_shown(view)]

    def headline(self) -> list[Reading]:
        """The result, after any grade. A score or a time that stands alone needs no title."""
        match, view = self._match, self._match.seats[0]
        result, ranking = view.result, match.rules.records.rank_by
        if result is None:
            return [Reading(ranking, "", "Unfinished")]
        ranked, grade = figure_of(match.book, self._ranked), grade_of(match.book)
        text = plain_result(ranking, result) if ranking in BY_TIME else ranked.word(signed(match.rules, result), 2)
        if grade:
            return [Reading(grade.name, grade.title, grade.text(view)), Reading(ranking, ranked.title, text)]
        return [Reading(ranking, "" if self._ranked in ("score", "seconds") else ranked.title, text)]

    def results(self, tally: Tally, replay: Replay) -> list[Reading]:
        match, view = self._match, self._match.seats[0]
        rules, statistics = match.rules, _statistics(view, tally, replay)
        if rules.panel.play:
            leading = [figure.name for figure in self._figures if figure.keys.when is True]
        else:
            leading = [] if self._ranked == "seconds" else [self._ranked]
        readings = []
        for name in dict.fromkeys(rules.panel.results or (*leading, *_USUAL, *statistics)):
            if name not in rules.figures and name not in match.book.scope:
                readings.append(Reading(name, *statistics[name]))
            elif (figure := figure_of(match.book, name)).is_shown(view):
                readings.append(Reading(name, figure.title, figure.text(view, 2)))
        return readings[:_MOST_RESULTS]


def _running(figure: Figure, view: FullView) -> Reading:
    """The clock and the lines count towards the stage's goal, unless the rules say what they show."""
    name, keys = figure.name, figure.keys
    if name in ("seconds", "lines") and keys.value is None and keys.of is None:
        rules = view.book.rules
        if name == "seconds" and rules.goal.seconds:
            left = rules.goal.seconds - view.ticks / TICKS_PER_SECOND
            return Reading(name, keys.title or "Time left", figure.word(left))
        if name == "lines" and (goal := progress(rules, view)):
            title = keys.title or ("Garbage" if rules.goal.garbage_rows else figure.title)
            return Reading(name, title, "/".join(map(figure.word, goal)))
    return Reading(name, figure.title, figure.text(view))


def _statistics(view: FullView, tally: Tally, replay: Replay) -> dict[str, tuple[str, str]]:
    """Each of `STATISTICS`, with its title."""
    seconds = max(view.ticks, 1) / TICKS_PER_SECOND
    return {
        "pace": ("Pieces/s", f"{view.pieces / seconds:.2f}"),
        "attack_rate": ("Attack/min", f"{view.attack * 60 / seconds:.1f}"),
        "keys_per_piece": ("Keys/piece", f"{replay.streams[0].presses / max(1, view.pieces):.2f}"),
        "finesse": ("Finesse faults", str(tally.finesse.faults)),
        "longest_combo": ("Longest combo", str(tally.longest_combo)),
    }
