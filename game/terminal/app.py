"""The terminal's screens, and what reaches them. It knows nothing of the real terminal."""

from game.profile.profile import Profile
from game.terminal.keyboard import Key, Stroke
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_notices, paint_too_small
from game.terminal.screens.base import Host, Screen, WaitingScreen
from game.terminal.screens.dialog import DialogScreen
from game.terminal.screens.entry import EntryScreen
from game.terminal.screens.game import SoloScreen, VersusScreen
from game.terminal.screens.home import HomeScreen
from game.terminal.screens.imported import ImportedScreen
from game.terminal.screens.lobby import LobbyScreen
from game.terminal.screens.menu_page import MenuPageScreen
from game.terminal.screens.puzzle import PuzzleScreen
from game.terminal.screens.puzzle_picker import PuzzlePickerScreen
from game.terminal.screens.records import RecordsScreen
from game.terminal.screens.report import ReportScreen
from game.terminal.screens.review import ReviewScreen
from game.terminal.screens.settings import SettingsScreen
from game.terminal.screens.training import TrainingScreen
from game.terminal.screens.versus_menu import VersusMenuScreen
from game.terminal.screens.viewer import ViewerScreen
from game.terminal.screens.welcome import WelcomeScreen
from game.ui.navigator import Navigator, Screens
from game.ui.shell import NOTICE_SECONDS

_NOTICE_READ_SECONDS = 1
_SCREENS = Screens(
    home=HomeScreen,
    welcome=WelcomeScreen,
    versus_menu=VersusMenuScreen,
    puzzle_picker=PuzzlePickerScreen,
    menu_page=MenuPageScreen,
    tile_page=MenuPageScreen,
    report=ReportScreen,
    records=RecordsScreen,
    settings=SettingsScreen,
    imported=ImportedScreen,
    entry=EntryScreen,
    lobby=LobbyScreen,
    dialog=DialogScreen,
    solo=SoloScreen,
    versus=VersusScreen,
    puzzle=PuzzleScreen,
    training=TrainingScreen,
    review=ReviewScreen,
    viewer=ViewerScreen,
    waiting=WaitingScreen,
)


class App(Host):
    current: Screen | None

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.go = Navigator(self, _SCREENS)
        self._held: list[str] = []
        self._focused = True
        self._notices_seen = 0
        self._notice_age = 0.0
        self._fresh_notices: list[str] = []

    @property
    def held_keys(self) -> list[str]:
        return self._held

    def key(self, key: Key) -> None:
        if key.stroke is Stroke.REPEAT:
            if self.current and self._fits(self.current):
                self.current.key_repeat(key.name)
            return
        # Before a press too, in case the terminal lost that key's last release.
        self._release(key.name)
        if key.stroke is not Stroke.RELEASE:
            self._press(key.name)
        if key.stroke is Stroke.TAP:
            self._release(key.name)

    def set_focus(self, focused: bool) -> None:
        self._focused = focused
        if not focused:
            self.interrupt()

    def interrupt(self) -> None:
        """The player cannot play for now, and no release may come for the keys that are down."""
        for name in list(self._held):
            self._release(name)
        if self.current:
            self.current.interrupt()

    def advance(self, seconds: float) -> None:
        self.profile.follow_theme(seconds)
        if self.current and not (self._focused and self._fits(self.current)):
            self.interrupt()
        if self.current and self._fits(self.current):
            self.current.advance(seconds)
            self._age_notices(seconds)
            self.age_message(seconds)
        if self.room:
            self.room.advance(seconds)

    def paint(self, canvas: Canvas) -> None:
        if not (screen := self.current):
            return
        if self._fits(screen):
            screen.paint(canvas)
            paint_notices(canvas, [*self._fresh_notices, *self.profile.faults.values()], brief=screen.in_play)
            paint_notices(canvas, [self.message] * bool(self.message), brief=True)
        else:
            paint_too_small(canvas, screen.smallest, screen.key_for("quit"), bool(screen.retreat))

    def _fits(self, screen: Screen) -> bool:
        return self.size[0] >= screen.smallest[0] and self.size[1] >= screen.smallest[1]

    def _press(self, name: str) -> None:
        self._focused = True
        self._held.append(name)
        if not (screen := self.current):
            return
        if self._fits(screen):
            if not screen.in_play and self._notice_age > _NOTICE_READ_SECONDS:
                self._fresh_notices = []
            screen.key_down(name)
        elif name == "Esc" and screen.retreat:
            screen.retreat()
        elif screen.action_of(name) == "quit":
            self.leave()

    def _release(self, name: str) -> None:
        if name in self._held:
            self._held.remove(name)
            if self.current:
                self.current.key_up(name)

    def _age_notices(self, seconds: float) -> None:
        self._notice_age += seconds
        if raised := self.profile.notices_raised - self._notices_seen:
            self._notices_seen += raised
            self._fresh_notices, self._notice_age = self.profile.notices[-raised:], 0
        elif self.current and self._notice_age > NOTICE_SECONDS[self.current.in_play]:
            self._fresh_notices = []
