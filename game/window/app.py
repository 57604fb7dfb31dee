"""The window, and the ways from one screen to another."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.loading.problems import ConfigError
from game.play.catalog import Catalog, VersusCatalog
from game.play.plan import GamePlan, Series
from game.play.profile import Profile
from game.play.session import SavedGame
from game.play.tally import Tally
from game.replay.file import read_replay
from game.replay.playback import Playback, Timeline
from game.storage.replays import replay_path
from game.window.dropped import open_dropped
from game.window.screens.game import GameScreen
from game.window.screens.home import HomeScreen
from game.window.screens.puzzle import PuzzleScreen
from game.window.screens.puzzle_picker import PuzzlePickerScreen
from game.window.screens.records import RecordsScreen
from game.window.screens.solo import SoloScreen
from game.window.screens.versus import VersusScreen
from game.window.screens.viewer import ViewerScreen
from game.window.screens.waiting import LoadingScreen, PreparingScreen
from game.window.stage import Stage

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader

_FIRST_ROUND = Series()


class App(Stage):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self._first_plan: GamePlan | None = None

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self._first_plan)

    @cached_property
    def versus_catalog(self) -> VersusCatalog:
        return VersusCatalog(self.catalog.rules)

    @cached_property
    def search_loader(self) -> "SearchLoader":
        from game.bots.compiler import SearchLoader

        return SearchLoader()

    def play(self, opening: GamePlan | Playback | None) -> None:
        """Runs until the player leaves."""
        if isinstance(opening, Playback):
            self.watch(opening)
        else:
            self.start(opening) if opening else self.show_home()
        self.run_until_left()

    def start(self, plan: GamePlan, series: Series = _FIRST_ROUND) -> None:
        self._first_plan = self._first_plan or plan
        self.show(None)  # first, so that the new game sees the last one's score as a record
        if any(plan.bots) and not self.search_loader.ready:
            self.show(PreparingScreen(self, lambda: self.start(plan, series)))
        elif len(plan.bots) > 1:
            self.show(VersusScreen(self, plan, series))
        else:
            self.show(PuzzleScreen(self, plan) if plan.setup.rules.puzzle else SoloScreen(self, plan))

    def watch(self, playback: Playback, back: Callable[[], None] | None = None) -> None:
        """`back` runs when the viewer is left. By default that returns to the records or the results."""
        timeline, left = Timeline(playback), self.current
        if back is None:
            stays = isinstance(left, RecordsScreen) or (isinstance(left, GameScreen) and left.session.match.over)
            back = partial(self.show, left) if stays else self.show_home
        self.show(LoadingScreen(self, playback, timeline.load, lambda: self.show(ViewerScreen(self, timeline, back))))

    def open_replay(self, path: Path) -> None:
        """Raises ConfigError."""
        self.watch(Playback(read_replay(path), str(path)))

    def continue_game(self, game_id: str) -> None:
        """Raises ConfigError."""
        playback = Playback(read_replay(path := replay_path(game_id)), str(path))
        saved, plan = (
            SavedGame(game_id, playback, Tally()),
            GamePlan(playback.replay.setup, level=playback.replay.header.level),
        )
        self.show(LoadingScreen(self, playback, saved.load, lambda: self.show(SoloScreen(self, plan, saved))))

    def guarded(self, action: Callable[[], None]) -> None:
        """A bad file becomes a notice."""
        try:
            action()
        except ConfigError as error:
            self.profile.notify(str(error))

    def show_puzzles(self) -> None:
        self.show(None)
        self.show(PuzzlePickerScreen(self))

    def show_home(self) -> None:
        self.show(None)
        self.show(HomeScreen(self))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.guarded(lambda: open_dropped(self, Path(paths[0])))
