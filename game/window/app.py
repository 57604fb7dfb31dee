"""The window, with its screens."""

from pathlib import Path

from game.flows.navigator import Screens
from game.play.plan import GamePlan
from game.replay.playback import Playback
from game.window.clipboard import read_clipboard
from game.window.dropped import open_dropped
from game.window.screens.home import HomeScreen
from game.window.screens.puzzle import PuzzleScreen
from game.window.screens.puzzle_picker import PuzzlePickerScreen
from game.window.screens.records import RecordsScreen
from game.window.screens.review import ReviewScreen
from game.window.screens.solo import SoloScreen
from game.window.screens.training import TrainingScreen
from game.window.screens.versus import VersusScreen
from game.window.screens.versus_menu import VersusMenuScreen
from game.window.screens.viewer import ViewerScreen
from game.window.screens.waiting import WaitingScreen
from game.window.stage import Stage


class App(Stage):
    has_clipboard = True
    screens = Screens(
        home=HomeScreen,
        versus_menu=VersusMenuScreen,
        puzzle_picker=PuzzlePickerScreen,
        records=RecordsScreen,
        solo=SoloScreen,
        versus=VersusScreen,
        puzzle=PuzzleScreen,
        training=TrainingScreen,
        review=ReviewScreen,
        viewer=ViewerScreen,
        waiting=WaitingScreen,
    )

    def play(self, opening: GamePlan | Playback | None) -> None:
        """Runs until the player leaves."""
        if isinstance(opening, Playback):
            self.watch(opening)
        else:
            self.start(opening) if opening else self.show_home()
        self.run_until_left()

    def copy_text(self, text: str) -> None:
        self.set_clipboard_text(text)

    def pasted_text(self) -> str:
        return read_clipboard(self)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.guarded(lambda: open_dropped(self, Path(paths[0])))
