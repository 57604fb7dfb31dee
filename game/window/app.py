"""The window, with its screens, and what a file that is dropped on it does."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.errors import refuse
from game.formats.replay.playback import read_playback
from game.loading.document import Document
from game.loading.kinds import kind_of
from game.loading.rules import DEFAULT_RULES, VERSUS_MODE
from game.loading.setup import load_puzzle, load_setup
from game.mods.pack_file import is_pack, read_pack
from game.profile.profile import Profile
from game.session.plan import GamePlan, usual_plan
from game.ui.flows.pack import PackFlow
from game.ui.navigator import Navigator, Screens
from game.ui.shell import Opening
from game.window.clipboard import WindowClipboard
from game.window.screens.base import WaitingScreen
from game.window.screens.entry import EntryScreen
from game.window.screens.game import SoloScreen, VersusScreen
from game.window.screens.home import HomeScreen
from game.window.screens.imported import ImportedScreen
from game.window.screens.lobby import LobbyScreen
from game.window.screens.menu_page import MenuPageScreen
from game.window.screens.offer import OfferScreen
from game.window.screens.puzzle import PuzzleScreen
from game.window.screens.puzzle_picker import PuzzlePickerScreen
from game.window.screens.records import RecordsScreen
from game.window.screens.report import ReportScreen
from game.window.screens.review import ReviewScreen
from game.window.screens.settings import SettingsScreen
from game.window.screens.training import TrainingScreen
from game.window.screens.versus_menu import VersusMenuScreen
from game.window.screens.viewer import ViewerScreen
from game.window.screens.welcome import WelcomeScreen
from game.window.stage import Stage

_SCREENS = Screens(
    home=HomeScreen,
    welcome=WelcomeScreen,
    versus_menu=VersusMenuScreen,
    puzzle_picker=PuzzlePickerScreen,
    menu_page=MenuPageScreen,
    report=ReportScreen,
    records=RecordsScreen,
    settings=SettingsScreen,
    imported=ImportedScreen,
    entry=EntryScreen,
    lobby=LobbyScreen,
    dialog=OfferScreen,
    solo=SoloScreen,
    versus=VersusScreen,
    puzzle=PuzzleScreen,
    training=TrainingScreen,
    review=ReviewScreen,
    viewer=ViewerScreen,
    waiting=WaitingScreen,
)


class App(Stage):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.go, self.clipboard = Navigator(self, _SCREENS), WindowClipboard(self)

    def play(self, opening: Opening | None) -> None:
        """Runs until the player leaves."""
        opening(self) if opening else self.go.show_first()
        self.run_until_left()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.guarded(lambda: _take_drop(self, list(map(Path, paths))))


def _take_drop(app: App, paths: list[Path]) -> None:
    """Other games' replays are imported together. Of any other files, the first is opened. Raises ConfigError."""
    from game.formats.tetrio.config import SUFFIX as SETTINGS_SUFFIX
    from game.profile.importing import is_foreign
    from game.ui.flows.importing import ImportFlow
    from game.ui.flows.settings_offer import offer_settings

    if settings := next((path for path in paths if path.suffix.lower() == SETTINGS_SUFFIX), None):
        others = [path for path in paths if path.suffix.lower() != SETTINGS_SUFFIX]
        back = app.current.flow.show_again if isinstance(app.current, WelcomeScreen) else app.go.show_home
        offer_settings(app, settings, partial(_go_on, app, back, others))
    elif any(is_foreign(path) or os.path.isdir(path) for path in paths):  # noqa: PTH112
        running = app.current and app.current.flow
        unfinished = running.paths if isinstance(running, ImportFlow) else ()
        app.show(WaitingScreen(app, ImportFlow(app, [*unfinished, *paths])))
    else:
        _open_dropped(app, paths[0])


def _go_on(app: App, back: Callable[[], None], paths: list[Path]) -> None:
    back()
    app.on_file_drop(0, 0, list(map(str, paths)))


def _open_dropped(app: App, path: Path) -> None:
    """Raises ConfigError."""
    if path.suffix.lower() == ".toml":
        _open_mod(app, path, kind_of(Document.read(path)))
    elif is_pack(path):
        app.show(OfferScreen(app, PackFlow(app, read_pack(path), partial(_open_mod, app))))
    else:
        app.go.watch(read_playback(path))


def _open_mod(app: App, path: Path, kind: str) -> None:
    """Raises ConfigError."""
    chosen = app.choices.solo.setup
    rules = chosen.recipe.rules if chosen and chosen.recipe and not chosen.rules.puzzle else DEFAULT_RULES
    if kind == "theme":
        app.profile.use_theme(path)
    elif kind == "puzzle":
        app.go.start(GamePlan(load_puzzle(path)))
    elif kind == "bot":
        app.go.start(usual_plan(load_setup(rules, VERSUS_MODE, seats=2), bot=path))
    elif kind in ("rules", "mode"):
        app.go.start(usual_plan(load_setup(path) if kind == "rules" else load_setup(rules, path)))
    else:
        raise refuse(path, f'a "{kind}" file cannot be played.')
