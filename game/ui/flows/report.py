"""The report over many games: choosing them, reviewing those that have no review yet, and reading it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from game.base.errors import ConfigError
from game.base.text import counted
from game.coach.placements import PlacementReader
from game.coach.reports.games import RECENT, Game, own_games, recent_games
from game.coach.reports.report import Report, Reviewed, make_report
from game.coach.reports.report_text import NO_GAMES, Section, games_section, sections
from game.coach.store import keep_review, stored_review
from game.coach.training.lessons import learn_from
from game.profile.library import has_imports, own_name
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.flows.waiting import Progress
from game.ui.menu import Action, Choice, Item
from game.ui.shell import Flow, Shell

ALL, OWN, IMPORTED = _SETS = ("All", "Played here", "Imported")
_LIMITS = (5, 10, RECENT, 50, 100, 500)
_STEPS_AT_A_TIME = 200
_PAGE = 10


def games_of(chosen: str, limit: int) -> list[Game]:
    """The newest first."""
    if chosen == IMPORTED:
        return recent_games(limit, name) if (name := own_name()) else []
    if chosen == ALL:
        return recent_games(limit)
    return list(islice(own_games(), limit))


class ReportOrder:
    """Which games to report on. Each step of the work leads back to this question."""

    def __init__(self, app: Shell, back: Callable[[], None], chosen: str = ALL) -> None:
        self._app, self._back = app, back
        self._chosen, self._limit = chosen, RECENT

    def ask(self) -> None:
        rows: list[Item] = [
            Action("Show the report", self._begin, about="Games that have no review yet get one first.")
        ]
        if has_imports():
            about = "Imported games count once you have said which name is you."
            rows += [Choice("Games", lambda: self._chosen, self._step_set, about)]
        rows += [Choice("Latest", lambda: str(self._limit), self._step_limit, "How many games to look at.")]
        self._app.go.show_menu_page(MenuPageFlow(self._app, "My report", rows, self._back))

    def _step_set(self, step: int) -> None:
        self._chosen = _SETS[(_SETS.index(self._chosen) + step) % len(_SETS)]

    def _step_limit(self, step: int) -> None:
        self._limit = _LIMITS[(_LIMITS.index(self._limit) + step) % len(_LIMITS)]

    def _begin(self) -> None:
        Gathering(self._app, partial(games_of, self._chosen, self._limit), self.ask).begin()


class Gathering:
    """Gets each game's review, on a thread. If it is stopped, the report is of those that it has."""

    def __init__(self, app: Shell, find: Callable[[], list[Game]], back: Callable[[], None]) -> None:
        self._app, self._find, self._back = app, find, back
        self._reviewed: list[Reviewed] = []
        self._waiting: list[Game] = []
        self._problems: list[str] = []
        self._total = 0

    def begin(self) -> None:
        self._app.go.work("Finding games", self._look_up(), self._go_on, self._back)

    def _look_up(self) -> Iterator[Progress]:
        games = self._find()
        self._total = len(games)
        for done, game in enumerate(games):
            yield Progress("Finding games", done / len(games))
            stored = stored_review(game.replay, game.seat)
            self._reviewed.append(Reviewed(game, stored)) if stored else self._waiting.append(game)

    def _go_on(self) -> None:
        go = self._app.go
        if self._waiting:
            go.with_search(lambda: go.work("Reviewing", self._review_all(), self._show, self._show), self._show)
        else:
            self._show()

    def _review_all(self) -> Iterator[Progress]:
        count = len(self._waiting)
        for done, game in enumerate(self._waiting):
            title, note = f"Reviewing game {done + 1} of {count}", "If you stop, the report is of those done so far."
            try:
                yield from (Progress(title, (done + part) / count, note) for part in self._review(game))
            except ConfigError as error:
                self._problems.append(str(error))

    def _review(self, game: Game) -> Iterator[float]:
        """Yields the share that is done. Raises ConfigError."""
        from game.coach.review import Review

        reader = PlacementReader(game.playback(), game.seat)
        while not reader.playback.finished:
            yield 0
            reader.load(_STEPS_AT_A_TIME)
        review = Review(reader)
        for _ in review.judge_all():
            yield (len(review.verdicts) - 1) / len(review.placements)
        self._reviewed.append(Reviewed(game, keep_review(reader, review.verdicts)))
        learn_from(self._app.profile, reader, review.verdicts, time.time())

    def _show(self) -> None:
        app, reviewed = self._app, list(self._reviewed)
        if problems := self._problems:
            app.profile.notify(f"{counted(len(problems), 'game')} cannot be reviewed.\n{problems[0]}")
        if report := make_report(reviewed):
            app.go.show_report(ReportFlow(app, report, self._back, self._total - len(reviewed)))
            return
        if len(reviewed) == self._total:
            app.profile.notify(NO_GAMES)
        self._back()


class ReportFlow(Flow):
    """A page for each section. Up and Down go along its rows."""

    def __init__(self, app: Shell, report: Report, back: Callable[[], None], left_out: int = 0) -> None:
        super().__init__(app)
        self.report, self._back = report, back
        overview, costs, *others = sections(report)
        lack = (f"Not reviewed, and so left out: {counted(left_out, 'game')}.",) * bool(left_out)
        worst = tuple((cost.examples[0].game, cost.examples[0].number - 1) for cost in report.costs)
        first = costs._replace(sentences=(*overview.sentences, *lack, *costs.sentences), links=worst)
        self.pages = [first, *others, games_section(report)]
        self.number = self.row = 0

    @property
    def page(self) -> Section:
        return self.pages[self.number]

    @property
    def accuracies(self) -> list[float]:
        """Of the games that the trend is over, the oldest first."""
        trend = self.report.trend
        return [self.report.plays[game].accuracy for game in trend.games] if trend else []

    @property
    def note(self) -> str:
        """Where the focused row leads."""
        if not self.page.links:
            return ""
        number, move = self.page.links[self.row]
        game, review = self.report.games[number]
        if move is None:
            return f"{game.title}."
        reason = review.verdicts[move].reason
        return f"{game.title}, move {move + 1}. {reason.text if reason else ''}"

    def turn_to(self, number: int) -> None:
        self.number, self.row = number % len(self.pages), 0

    def open_row(self) -> None:
        if self.page.links:
            number, move = self.page.links[self.row]
            app, game = self.app, self.report.games[number].game
            app.guarded(lambda: app.go.review(game.playback(), game.seat, partial(app.show, app.current), move))

    def key_down(self, key: str, action: str | None) -> bool:
        count = len(self.page.rows)
        jumps = {"Up": -1, "Down": 1, "PageUp": -_PAGE, "PageDown": _PAGE, "Home": -count, "End": count}
        if key in jumps:
            self.row = max(0, min(self.row + jumps[key], count - 1))
        elif key in ("Left", "Right", "Tab"):
            self.turn_to(self.number + (-1 if key == "Left" else 1))
        elif key in ("Enter", "NumEnter") or action == "review":
            self.open_row()
        else:
            return False
        return True

    def back(self) -> None:
        self._back()
