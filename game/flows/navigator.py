"""Which screen is shown, and the ways from one to another."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.flows.screen import BaseScreen
from game.flows.waiting import LoadingFlow, PreparingFlow, WaitingFlow
from game.loading.problems import ConfigError
from game.play.catalog import Catalog, VersusCatalog
from game.play.plan import FIRST_ROUND, GamePlan, Series
from game.play.profile import Profile
from game.play.session import SavedGame
from game.play.tally import Tally
from game.practice.placements import PlacementReader, own_seat
from game.replay.playback import Playback, Timeline, read_playback
from game.storage.replays import replay_path

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader
    from game.flows.game import GameView
    from game.flows.review import ReviewFlow
    from game.flows.training import TrainingFlow

NOTICE_SECONDS = {True: 12, False: 40}  # by whether a game is in play
_MESSAGE_SECONDS = 3.0


class Screens(NamedTuple):
    """A front end's class for each screen that all of them have. The first argument is its own app."""

    home: Callable[[Any], BaseScreen]
    versus_menu: Callable[[Any], BaseScreen]
    puzzle_picker: Callable[[Any], BaseScreen]
    records: Callable[[Any], BaseScreen]
    solo: Callable[[Any, GamePlan, SavedGame | None], BaseScreen]
    versus: Callable[[Any, GamePlan, Series], BaseScreen]
    puzzle: Callable[[Any, GamePlan], BaseScreen]
    training: Callable[[Any, Callable[["GameView"], "TrainingFlow"]], BaseScreen]
    review: Callable[[Any, "ReviewFlow"], BaseScreen]
    viewer: Callable[[Any, Timeline, Callable[[], None]], BaseScreen]
    waiting: Callable[[Any, WaitingFlow], BaseScreen]


class Navigator:
    """The base of each front end's app."""

    screens: Screens
    has_clipboard = False

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.current: BaseScreen | None = None
        self.leaving = False
        self.menu_page = ""
        """The menu's row that was opened last, which has the focus on the way back."""
        self._message, self._message_left = "", 0.0
        self._first_plan: GamePlan | None = None
        self._broken_saves: set[str] = set()

    @property
    def held_keys(self) -> Sequence[str]:
        raise NotImplementedError

    def copy_text(self, text: str) -> None:
        """Only where there is a clipboard."""
        raise NotImplementedError

    def pasted_text(self) -> str:
        """Only where there is a clipboard."""
        raise NotImplementedError

    @property
    def message(self) -> str:
        return self._message if self._message_left > 0 else ""

    def say(self, message: str) -> None:
        """A passing word on what has just been done. Unlike a notice, it is not kept."""
        self._message, self._message_left = message, _MESSAGE_SECONDS

    def age_message(self, seconds: float) -> None:
        self._message_left -= seconds

    def copy_fumen(self, make: Callable[[], str]) -> None:
        try:
            self.copy_text(make())
        except ValueError as error:
            self.profile.notify(f"Nothing was copied: {error}")
        else:
            self.say("Copied as a fumen.")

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

    def show(self, screen: BaseScreen | None) -> None:
        if self.current:
            self.current.close()
        self.current = screen

    def show_home(self) -> None:
        self.show(None)
        self.show(self.screens.home(self))

    def show_versus_menu(self) -> None:
        self.show(self.screens.versus_menu(self))

    def show_puzzles(self) -> None:
        self.show(None)
        self.show(self.screens.puzzle_picker(self))

    def show_records(self) -> None:
        self.show(self.screens.records(self))

    def start(self, plan: GamePlan, series: Series = FIRST_ROUND) -> None:
        self._first_plan = self._first_plan or plan
        self.show(None)  # first, so that the new game sees the last one's score as a record
        if any(plan.bots) and not self.search_loader.ready:
            self.wait(PreparingFlow(self, partial(self.start, plan, series)))
        elif len(plan.bots) > 1:
            self.show(self.screens.versus(self, plan, series))
        elif plan.setup.rules.practice.type:
            from game.flows.practice import training_flow

            self.show(self.screens.training(self, partial(training_flow, self, plan)))
        elif plan.setup.rules.puzzle:
            self.show(self.screens.puzzle(self, plan))
        else:
            self.show(self.screens.solo(self, plan, None))

    def continue_game(self, game_id: str) -> None:
        """Raises ConfigError."""
        with self._noting_failure(game_id):
            playback = read_playback(replay_path(game_id))
        saved = SavedGame(game_id, playback, Tally())
        plan = GamePlan(playback.replay.setup, level=playback.replay.header.level)

        def take_over() -> None:
            self.show(screen := self.screens.solo(self, plan, saved))
            screen.act("pause")  # so that the player can take in the board first

        def load(steps: int) -> None:
            with self._noting_failure(game_id):
                saved.load(steps)

        self.wait(LoadingFlow(self, playback, load, take_over))

    def is_loadable(self, game_id: str) -> bool:
        return game_id not in self._broken_saves and replay_path(game_id).exists()

    @contextmanager
    def _noting_failure(self, game_id: str) -> Iterator[None]:
        """For this run only: another version may be able to read the file."""
        try:
            yield
        except ConfigError:
            self._broken_saves.add(game_id)
            raise

    def watch(self, playback: Playback, back: Callable[[], None] | None = None) -> None:
        """`back` runs when the viewer is left. By default that returns to the records or the results."""
        timeline, back = Timeline(playback, own_seat(playback)), back or self._way_back()

        def begin() -> None:
            self.show(self.screens.viewer(self, timeline, back))

        self.wait(LoadingFlow(self, playback, timeline.load, begin), back)

    def review(self, playback: Playback, seat: int | None = None, back: Callable[[], None] | None = None) -> None:
        """Of a playback that has not begun. By default, of the person's seat."""
        from game.flows.review import ReviewFlow

        reader, leave = (
            PlacementReader(playback, own_seat(playback) if seat is None else seat),
            back or self._way_back(),
        )

        def begin() -> None:
            if not reader.placements:
                self.profile.notify("There is nothing to review: no piece was placed.")
                leave()
            elif self.search_loader.ready:
                self.show(self.screens.review(self, ReviewFlow(self, reader, leave)))
            else:
                self.wait(PreparingFlow(self, begin), leave)

        self.wait(LoadingFlow(self, playback, reader.load, begin), leave)

    def _way_back(self) -> Callable[[], None]:
        left = self.current
        return partial(self.show, left) if left and left.flow.outlasts_replay else self.show_home

    def open_replay(self, path: Path) -> None:
        """Raises ConfigError."""
        self.watch(read_playback(path))

    def wait(self, flow: WaitingFlow, cancel: Callable[[], None] | None = None) -> None:
        flow.cancel = cancel
        self.show(self.screens.waiting(self, flow))

    def guarded(self, action: Callable[[], None]) -> None:
        """A bad file becomes a notice."""
        try:
            action()
        except ConfigError as error:
            self.profile.notify(str(error))

    def leave(self) -> None:
        self.leaving = True
