"""The window, with its screens, and what a file that is dropped on it does."""

import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from game.base.errors import refuse
from game.formats.replay.playback import read_playback
from game.loading.document import Document
from game.loading.kinds import kind_of
from game.loading.rules import DEFAULT_RULES, VERSUS_MODE
from game.loading.setup import load_puzzle, load_setup
from game.profile.profile import Profile
from game.session.plan import GamePlan, usual_plan
from game.ui.navigator import Navigator, Screens
from game.ui.shell import BaseScreen, Opening
from game.window.clipboard import WindowClipboard
from game.window.screens.base import WaitingScreen
from game.window.stage import Stage


def _later(module: str, name: str) -> Callable[..., BaseScreen]:
    """A screen that is imported when it is first shown, so that the launch waits for only one."""
    return lambda *arguments: getattr(import_module(f"game.window.screens.{module}"), name)(*arguments)


_SCREENS = Screens(
    home=_later("home", "HomeScreen"),
    welcome=_later("welcome", "WelcomeScreen"),
    versus_menu=_later("versus_menu", "VersusMenuScreen"),
    puzzle_picker=_later("puzzle_picker", "PuzzlePickerScreen"),
    menu_page=_later("menu_page", "MenuPageScreen"),
    tile_page=_later("tile_page", "TilePageScreen"),
    report=_later("report", "ReportScreen"),
    records=_later("records", "RecordsScreen"),
    settings=_later("settings", "SettingsScreen"),
    imported=_later("imported", "ImportedScreen"),
    entry=_later("entry", "EntryScreen"),
    lobby=_later("lobby", "LobbyScreen"),
    dialog=_later("offer", "OfferScreen"),
    solo=_later("game", "SoloScreen"),
    versus=_later("game", "VersusScreen"),
    puzzle=_later("puzzle", "PuzzleScreen"),
    training=_later("training", "TrainingScreen"),
    review=_later("review", "ReviewScreen"),
    viewer=_later("viewer", "ViewerScreen"),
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
    from game.ui.flows.welcome import WelcomeFlow

    if settings := next((path for path in paths if path.suffix.lower() == SETTINGS_SUFFIX), None):
        others = [path for path in paths if path.suffix.lower() != SETTINGS_SUFFIX]
        flow = app.current and app.current.flow
        back = flow.show_again if isinstance(flow, WelcomeFlow) else app.go.show_home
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
    from game.mods.pack_file import is_pack, read_pack
    from game.ui.flows.pack import PackFlow

    if path.suffix.lower() == ".toml":
        _open_mod(app, path, kind_of(Document.read(path)))
    elif is_pack(path):
        app.show(_SCREENS.dialog(app, PackFlow(app, read_pack(path), partial(_open_mod, app))))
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
