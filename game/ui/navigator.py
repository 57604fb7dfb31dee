"""The ways from one screen to another, with the waits that lie between them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from game.base.errors import ConfigError
from game.base.text import counted
from game.coach.grades import Verdict
from game.coach.placements import PlacementReader
from game.formats.replay.playback import Playback, Timeline, read_playback
from game.loading.setup import as_corrected
from game.profile.last_choices import greet_once
from game.profile.library import Library, own_name, usual_seat
from game.profile.replays import replay_path
from game.session.plan import GamePlan
from game.session.rounds import FIRST_ROUND, Series
from game.session.session import SavedGame, Session
from game.session.tally import Tally
from game.ui.flows.dialog import DialogFlow
from game.ui.flows.imported import ImportedFlow, list_the_rest, name_dialog
from game.ui.flows.menu_page import MenuPageFlow
from game.ui.flows.versus import VersusFlow
from game.ui.flows.waiting import LoadingFlow, PreparingFlow, Progress, WaitingFlow, WorkingFlow, can_seat
from game.ui.menu import Dialog
from game.ui.shell import BaseScreen, Shell

if TYPE_CHECKING:
    from game.ui.flows.entry import EntryFlow
    from game.ui.flows.game import GameView
    from game.ui.flows.online.lobby import LobbyFlow
    from game.ui.flows.report import ReportFlow
    from game.ui.flows.review import ReviewFlow
    from game.ui.flows.training import TrainingFlow
    from game.ui.flows.welcome import WelcomeFlow


class Screens(NamedTuple):
    """A front end's class for each screen that all of them have. The first argument is its own app."""

    home: Callable[[Any], BaseScreen]
    welcome: Callable[[Any, "WelcomeFlow"], BaseScreen]
    versus_menu: Callable[[Any], BaseScreen]
    puzzle_picker: Callable[[Any], BaseScreen]
    menu_page: Callable[[Any, MenuPageFlow], BaseScreen]
    tile_page: Callable[[Any, MenuPageFlow], BaseScreen]
    report: Callable[[Any, "ReportFlow"], BaseScreen]
    records: Callable[[Any], BaseScreen]
    settings: Callable[[Any], BaseScreen]
    imported: Callable[[Any, ImportedFlow], BaseScreen]
    dialog: Callable[[Any, DialogFlow], BaseScreen]
    solo: Callable[[Any, GamePlan, SavedGame | None], BaseScreen]
    versus: Callable[[Any, Callable[["GameView"], VersusFlow]], BaseScreen]
    entry: Callable[[Any, "EntryFlow"], BaseScreen]
    lobby: Callable[[Any, "LobbyFlow"], BaseScreen]
    puzzle: Callable[[Any, GamePlan], BaseScreen]
    training: Callable[[Any, Callable[["GameView"], "TrainingFlow"]], BaseScreen]
    review: Callable[[Any, "ReviewFlow"], BaseScreen]
    viewer: Callable[[Any, Timeline, Callable[[], None]], BaseScreen]
    waiting: Callable[[Any, WaitingFlow], BaseScreen]


class Navigator:
    """The `Routes` of a shell."""

    def __init__(self, app: Shell, screens: Screens) -> None:
        self._app, self._screens = app, screens
        self._broken_saves: set[str] = set()

    def show_home(self) -> None:
        self._app.show(None)
        self._app.leave_room()
        self._app.profile.suggest_theme(None)
        self._app.show(self._screens.home(self._app))

    def show_first(self) -> None:
        """At a launch that starts no game."""
        self.show_welcome(is_first=True) if greet_once(self._app.profile.records) else self.show_home()

    def show_welcome(self, is_first: bool = False, row: str = "") -> None:
        from game.ui.flows.welcome import WelcomeFlow

        self._app.show(self._screens.welcome(self._app, WelcomeFlow(self._app, is_first, row)))

    def show_versus_menu(self) -> None:
        self._app.profile.suggest_theme(None)
        self._app.show(self._screens.versus_menu(self._app))

    def show_online(self) -> None:
        from game.ui.flows.online.menu import OnlineFlow

        self._app.show(None)
        self._app.leave_room()
        self.show_menu_page(OnlineFlow(self._app))

    def show_lobby(self, flow: "LobbyFlow") -> None:
        self._app.show(self._screens.lobby(self._app, flow))

    def enter(self, flow: "EntryFlow") -> None:
        self._app.show(self._screens.entry(self._app, flow))

    def show_learn(self, row: str = "") -> None:
        """The focus starts on the row of that name."""
        from game.ui.flows.learn import learn_page

        self._app.show(None)
        self._app.profile.suggest_theme(None)
        self._app.show(self._screens.tile_page(self._app, learn_page(self._app, row)))

    def show_puzzles(self) -> None:
        self._app.show(None)
        self._app.profile.suggest_theme(None)
        self._app.show(self._screens.puzzle_picker(self._app))

    def show_records(self) -> None:
        self._app.show(self._screens.records(self._app))

    def show_settings(self) -> None:
        self._app.show(self._screens.settings(self._app))

    def show_imported(self, first_id: str = "") -> None:
        """First it lists any replays that the index lacks, and asks for the player's name if it never has."""
        app, library = self._app, Library()
        problems: list[str] = []

        def show() -> None:
            app.show(self._screens.imported(app, ImportedFlow(app, library, first_id)))

        def begin() -> None:
            if problems:
                app.profile.notify(f"{counted(len(problems), 'imported round')} cannot be listed.\n{problems[0]}")
            self.ask(name_dialog(app, library, show)) if own_name() is None and library.names() else show()

        if library.unlisted:
            self.wait(WorkingFlow(app, "Listing imported games", list_the_rest(library, problems), begin))
        else:
            begin()

    def ask(self, dialog: Dialog) -> None:
        self._app.show(self._screens.dialog(self._app, DialogFlow(self._app, dialog)))

    def show_menu_page(self, flow: MenuPageFlow) -> None:
        self._app.show(self._screens.menu_page(self._app, flow))

    def show_report(self, flow: "ReportFlow") -> None:
        self._app.show(self._screens.report(self._app, flow))

    def work(self, title: str, steps: Iterator[Progress], then: Callable[[], None], cancel: Callable[[], None]) -> None:
        """Takes the steps on a thread, behind a progress bar."""
        self.wait(WorkingFlow(self._app, title, steps, then), cancel)

    def start(self, plan: GamePlan, series: Series = FIRST_ROUND) -> None:
        app, screens = self._app, self._screens
        app.choices.first_plan = app.choices.first_plan or plan
        app.show(None)  # first, so that the new game sees the last one's score as a record
        app.profile.suggest_theme(as_corrected(plan.setup).rules.interface.theme)
        if any(plan.bots) and not can_seat(app, plan.bots):
            self.wait(PreparingFlow(app, partial(self.start, plan, series), plan.bots))
        elif len(plan.bots) > 1:
            self.play_versus(lambda view: VersusFlow(app, view, Session(plan, app.profile, app.held_keys, series)))
        elif plan.setup.rules.practice.type:
            from game.ui.flows.practice import training_flow

            self.train(partial(training_flow, app, plan))
        elif plan.setup.rules.puzzle:
            app.show(screens.puzzle(app, plan))
        else:
            app.show(screens.solo(app, plan, None))

    def play_versus(self, make_flow: Callable[["GameView"], VersusFlow]) -> None:
        self._app.show(self._screens.versus(self._app, make_flow))

    def train(self, make_flow: Callable[["GameView"], "TrainingFlow"]) -> None:
        self._app.show(self._screens.training(self._app, make_flow))

    def continue_game(self, game_id: str) -> None:
        """Raises ConfigError."""
        file, path = self._app.profile.records.unsaved_file(game_id), replay_path(game_id)
        with self._noting_failure(game_id):
            playback = Playback(file.unsaved, str(path)) if file and file.unsaved else read_playback(path)
        saved = SavedGame(game_id, playback, Tally())
        plan = GamePlan(playback.replay.setup, level=playback.replay.header.level)

        def take_over() -> None:
            self._app.profile.suggest_theme(as_corrected(plan.setup).rules.interface.theme)
            self._app.show(screen := self._screens.solo(self._app, plan, saved))
            screen.act("pause")  # so that the player can take in the board first

        def load(steps: int) -> None:
            with self._noting_failure(game_id):
                saved.load(steps)

        self.wait(LoadingFlow(self._app, playback, load, take_over))

    def is_loadable(self, game_id: str) -> bool:
        exists = replay_path(game_id).exists() or self._app.profile.records.unsaved_file(game_id) is not None
        return exists and game_id not in self._broken_saves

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
        timeline, back = Timeline(playback, usual_seat(playback.replay)), back or self._way_back()

        def begin() -> None:
            self._app.show(self._screens.viewer(self._app, timeline, back))

        self.wait(LoadingFlow(self._app, playback, timeline.load, begin), back)

    def review(
        self,
        playback: Playback,
        seat: int | None = None,
        back: Callable[[], None] | None = None,
        move: int | None = None,
    ) -> None:
        """Of a playback that has not begun. By default, of the player's seat, and at its costliest move."""
        from game.coach.store import stored_review
        from game.ui.flows.review import ReviewFlow

        app, leave = self._app, back or self._way_back()
        reader = PlacementReader(playback, usual_seat(playback.replay) if seat is None else seat)

        def show(known: Sequence[Verdict] = ()) -> None:
            app.show(self._screens.review(app, ReviewFlow(app, reader, leave, known, move)))

        def begin() -> None:
            stored = stored_review(playback.replay, reader.seat)
            if not reader.placements:
                app.profile.notify("There is nothing to review: no piece was placed.")
                leave()
            elif stored and len(stored.verdicts) == len(reader.placements):
                show(stored.verdicts)
            else:
                self.with_search(show, leave)

        self.wait(LoadingFlow(app, playback, reader.load, begin), leave)

    def with_search(self, then: Callable[[], None], cancel: Callable[[], None]) -> None:
        """Runs `then` once the compiled bot is loaded."""
        then() if self._app.search_loader.ready else self.wait(PreparingFlow(self._app, then), cancel)

    def _way_back(self) -> Callable[[], None]:
        left = self._app.current
        return partial(self._app.show, left) if left and left.flow.outlasts_replay else self.show_home

    def wait(self, flow: WaitingFlow, cancel: Callable[[], None] | None = None) -> None:
        flow.cancel = cancel
        self._app.show(self._screens.waiting(self._app, flow))
