"""The records of a ruleset and mode: best results and recent games."""

from collections.abc import Callable
from functools import partial

from game.base.text import clock_time, local_date
from game.formats.replay.playback import Playback, read_playback
from game.loading.setup import groups_of
from game.profile.records import BEST_RESULTS, Record
from game.profile.replays import replay_path
from game.profile.results import accuracies
from game.ui.choices import option_rows
from game.ui.menu import Choice
from game.ui.shell import Flow, Shell

_VIEWS = ("Best", "Recent", "All recent")


class RecordsFlow(Flow):
    def __init__(self, app: Shell, on_change: Callable[[], None]) -> None:
        super().__init__(app)
        self.catalog = catalog = app.choices.solo.with_every_mode()
        self._on_change = on_change
        self._view, self._left = 0, False
        self._games: list[tuple[str, Record]] = []
        self._first_choices = [
            Choice("Mode", lambda: catalog.mode_title, partial(self._step, catalog.step_mode)),
            Choice("Rules", lambda: catalog.title, partial(self._step, catalog.step_rules)),
            Choice("Show", lambda: _VIEWS[self._view], partial(self._step, self._step_view)),
        ]
        self.options = option_rows(catalog.offered, catalog.chosen, self._step_option)

    @property
    def choices(self) -> list[Choice]:
        return [*self._first_choices, *self.options]

    @property
    def outlasts_replay(self) -> bool:
        return True

    def advance(self, seconds: float) -> None:
        if self._left:  # a review may have added to the records meanwhile
            self._left = False
            self._on_change()

    def close(self) -> None:
        self._left = True

    def act(self, action: str | None) -> bool:
        menu = self.app.current and self.app.current.menu
        row = menu.focus - len(self.choices) if menu else -1
        if action == "review" and row >= 0:
            self._open(self._games[row][1], self.app.go.review)
        return action == "review"

    def read_games(self) -> list[tuple[str, Record]]:
        """The chosen list, each game after its label."""
        self._games = self._chosen_games()
        return self._games

    def watch(self, game: Record) -> None:
        self._open(game, self.app.go.watch)

    def _chosen_games(self) -> list[tuple[str, Record]]:
        records, setup, view = self.app.profile.records, self.catalog.setup, _VIEWS[self._view]
        if view == "All recent":
            return [(f"{game.mode} · {game.rules}", game) for game in records.recent(None, BEST_RESULTS)]
        if not setup:
            return []
        groups = groups_of(setup)
        games = records.best(groups) if view == "Best" else records.recent(groups, BEST_RESULTS)
        return [(str(rank), game) for rank, game in enumerate(games, start=1)]

    def _open(self, game: Record, show: Callable[[Playback], None]) -> None:
        if has_replay(game):
            self.app.guarded(lambda: show(read_playback(replay_path(game.id))))
        else:
            self.app.profile.notify("The replay of that game is no longer kept.")

    def _step(self, change: Callable[[int], None], step: int) -> None:
        change(step)
        self.options = option_rows(self.catalog.offered, self.catalog.chosen, self._step_option)
        self._on_change()

    def _step_option(self, name: str, step: int) -> None:
        self._step(partial(self.catalog.step_option, name), step)

    def _step_view(self, step: int) -> None:
        self._view = (self._view + step) % len(_VIEWS)


def has_replay(game: Record) -> bool:
    return replay_path(game.id).exists()


def _accuracy_text(game: Record) -> str:
    """In brackets if an earlier grading gave it."""
    if game.accuracy is None:
        return "–"
    return f"{game.accuracy:.0f}%" if accuracies([game]) else f"({game.accuracy:.0f}%)"


def cells_of(game: Record) -> dict[str, str]:
    """By the titles of their columns."""
    return {
        "Result": game.result_text,
        "Score": f"{game.score:,}",
        "Lines": str(game.lines),
        "Time": clock_time(game.seconds),
        "Accuracy": _accuracy_text(game),
        "Date": local_date(game.date),
    }
