"""The records: a ruleset and mode's best results, recent games, and the record against each opponent."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.base.text import clock_time, local_date
from game.formats.replay.playback import Playback, read_playback
from game.loading.setup import groups_of
from game.profile.records import BEST_RESULTS, Record
from game.profile.replays import replay_path
from game.profile.results import accuracies
from game.profile.rivals import Rival, rivals_in
from game.ui.choices import option_rows
from game.ui.menu import Choice
from game.ui.shell import Flow, Shell

_VIEWS = ("Best", "Recent", "All recent", "Opponents")
_MOST_GAMES = 100
_SOLO_COLUMNS = ("Result", "Score", "Lines", "Time", "PPS", "Accuracy", "Date", "Replay")
_VERSUS_COLUMNS = ("Outcome", "Opponent", "Result", "Time", "PPS", "APM", "Accuracy", "Date", "Replay")
_RIVAL_COLUMNS = ("Won – lost", "Win rate", "Rounds", "PPS", "APM", "Date")


class Entry(NamedTuple):
    """A row of the list."""

    label: str
    cells: dict[str, str]
    """By the titles of their columns."""
    run: Callable[[], None]


class RecordsFlow(Flow):
    def __init__(self, app: Shell, on_change: Callable[[], None]) -> None:
        super().__init__(app)
        self.catalog = catalog = app.choices.solo.with_every_mode()
        self._on_change = on_change
        self._view, self._left = 0, False
        self._games: list[tuple[str, Record]] = []
        self._rival: Rival | None = None
        self._rival_row = 0
        self._show = Choice("Show", self._view_title, self._step_view)
        self._game_choices = [
            Choice("Mode", lambda: catalog.mode_title, partial(self._step, catalog.step_mode)),
            Choice("Rules", lambda: catalog.title, partial(self._step, catalog.step_rules)),
        ]
        self._options = option_rows(catalog.offered, catalog.chosen, self._step_option)

    @property
    def by_opponent(self) -> bool:
        """Whether the list is of the opponents, or of the rounds against one, whatever their rules."""
        return _VIEWS[self._view] == "Opponents"

    @property
    def lists_rivals(self) -> bool:
        return self.by_opponent and not self._rival

    @property
    def options(self) -> list[Choice]:
        return [] if self.by_opponent else self._options

    @property
    def columns(self) -> tuple[str, ...]:
        """Those of the list that was last read."""
        if self.lists_rivals:
            return _RIVAL_COLUMNS
        return _VERSUS_COLUMNS if any(game.outcome for _, game in self._games) else _SOLO_COLUMNS

    @property
    def lack(self) -> str:
        """What to say of an empty list."""
        if self.by_opponent:
            return "No duels yet."
        return "No results here yet." if _VIEWS[self._view] == "Best" else "No games here yet."

    @property
    def choices(self) -> list[Choice]:
        return [self._show] if self.by_opponent else [*self._game_choices, self._show, *self.options]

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
        if action == "review" and 0 <= row < len(self._games):
            self._open(self._games[row][1], self.app.go.review)
        return action == "review"

    def back(self) -> None:
        if self._rival:
            self._rival = None
            self._refocus(self._rival_row)
        else:
            super().back()

    def read_entries(self) -> list[Entry]:
        games = self.read_games()
        if not self.lists_rivals:
            return [Entry(label, cells_of(game), partial(self._open, game, self.app.go.watch)) for label, game in games]
        rivals = rivals_in(self.app.profile.records.duels())
        return [
            Entry(rival.title, _rival_cells(rival), partial(self._meet, rival, row))
            for row, rival in enumerate(rivals, len(self.choices))
        ]

    def read_history(self) -> list[Record]:
        """The games that the graphs are of, the oldest first."""
        records, setup = self.app.profile.records, self.catalog.setup
        if self.by_opponent:
            return (self._rival.rounds if self._rival else records.duels())[:_MOST_GAMES][::-1]
        return records.recent(groups_of(setup), _MOST_GAMES)[::-1] if setup else []

    def read_games(self) -> list[tuple[str, Record]]:
        """The chosen list, each game after its label."""
        self._games = self._chosen_games()
        return self._games

    def _meet(self, rival: Rival, row: int) -> None:
        self._rival, self._rival_row = rival, row
        self._refocus(len(self.choices))

    def _refocus(self, row: int) -> None:
        self._on_change()
        if menu := self.app.current and self.app.current.menu:
            menu.jump(row - menu.focus)

    def _view_title(self) -> str:
        rival = self._rival
        return f"{rival.name}, {rival.wins} – {rival.losses}" if rival else _VIEWS[self._view]

    def _chosen_games(self) -> list[tuple[str, Record]]:
        records, setup, view = self.app.profile.records, self.catalog.setup, _VIEWS[self._view]
        if self.by_opponent:
            rounds = (game for game in records.duels() if self._rival and self._rival.played(game))
            return [(f"{game.mode} · {game.rules}", game) for game in islice(rounds, _MOST_GAMES)]
        if view == "All recent":
            return [(f"{game.mode} · {game.rules}", game) for game in records.recent(None, BEST_RESULTS)]
        if not setup:
            return []
        groups = groups_of(setup)
        games = records.best(groups) if view == "Best" else records.recent(groups, BEST_RESULTS)
        return [(str(rank), game) for rank, game in enumerate(games, start=1)]

    def _open(self, game: Record, show: Callable[[Playback], None]) -> None:
        if replay_path(game.id).exists():
            self.app.guarded(lambda: show(read_playback(replay_path(game.id))))
        else:
            self.app.profile.notify("The replay of that game is no longer kept.")

    def _step(self, change: Callable[[int], None], step: int) -> None:
        change(step)
        self._options = option_rows(self.catalog.offered, self.catalog.chosen, self._step_option)
        self._on_change()

    def _step_option(self, name: str, step: int) -> None:
        self._step(partial(self.catalog.step_option, name), step)

    def _step_view(self, step: int) -> None:
        self._view, self._rival = (self._view + step) % len(_VIEWS), None
        self._refocus(self.choices.index(self._show))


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
        "Outcome": game.outcome or "–",
        "Opponent": game.opponent or "–",
        "PPS": f"{game.pps:.2f}",
        "APM": "–" if game.apm is None else f"{game.apm:.1f}",
        "Accuracy": _accuracy_text(game),
        "Date": local_date(game.date),
        "Replay": "In progress" if game.resumable else "Watch" if replay_path(game.id).exists() else "–",
    }


def _rival_cells(rival: Rival) -> dict[str, str]:
    decided = rival.wins + rival.losses
    return {
        "Won – lost": f"{rival.wins} – {rival.losses}",
        "Win rate": f"{rival.wins / decided:.0%}" if decided else "–",
        "Rounds": str(len(rival.rounds)),
        "PPS": f"{rival.pps:.2f}",
        "APM": f"{rival.apm:.1f}",
        "Date": local_date(rival.rounds[0].date),
    }
