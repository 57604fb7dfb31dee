"""Which screen is shown, and what reaches it. It knows nothing of the real terminal."""

from collections.abc import Callable
from functools import cached_property, partial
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
from game.terminal.keyboard import Key, Stroke
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.notices import paint_notices, paint_too_small
from game.terminal.paint.style import SMALLEST
from game.terminal.screens.base import Screen
from game.terminal.screens.home import HomeScreen
from game.terminal.screens.puzzle import PuzzleScreen
from game.terminal.screens.puzzle_picker import PuzzlePickerScreen
from game.terminal.screens.solo import SoloScreen
from game.terminal.screens.versus import VersusScreen
from game.terminal.screens.viewer import ViewerScreen
from game.terminal.screens.waiting import LoadingScreen, PreparingScreen

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader

_FIRST_ROUND = Series()
_NOTICE_SECONDS = {True: 12, False: 40}  # by whether a game is in play
_NOTICE_READ_SECONDS = 1


class App:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.current: Screen | None = None
        self.size = SMALLEST
        self.reports_releases = False
        self.held_keys: list[str] = []
        self.leaving = False
        self._focused = True
        self._first_plan: GamePlan | None = None
        self._notices_seen = 0
        self._notice_age = 0.0
        self._fresh_notices: list[str] = []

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

    def start(self, plan: GamePlan, series: Series = _FIRST_ROUND) -> None:
        self._first_plan = self._first_plan or plan
        self.show(None)  # first, so that the new game sees the last one's score as a record
        if any(plan.bots) and not self.search_loader.ready:
            self.show(PreparingScreen(self, partial(self.start, plan, series)))
        elif len(plan.bots) > 1:
            self.show(VersusScreen(self, plan, series))
        else:
            self.show(PuzzleScreen(self, plan) if plan.setup.rules.puzzle else SoloScreen(self, plan))

    def watch(self, playback: Playback, back: Callable[[], None] | None = None) -> None:
        """`back` runs when the viewer is left. By default that returns to the present screen."""
        timeline, back = Timeline(playback), back or partial(self.show, self.current)
        self.show(LoadingScreen(self, playback, timeline.load, lambda: self.show(ViewerScreen(self, timeline, back))))

    def continue_game(self, game_id: str) -> None:
        """Raises ConfigError."""
        playback = _stored_playback(game_id)
        saved = SavedGame(game_id, playback, Tally())
        plan = GamePlan(playback.replay.setup, level=playback.replay.header.level)
        self.show(LoadingScreen(self, playback, saved.load, lambda: self.show(SoloScreen(self, plan, saved))))

    def watch_game(self, game_id: str) -> None:
        """Raises ConfigError."""
        self.watch(_stored_playback(game_id))

    def guarded(self, action: Callable[[], None]) -> None:
        """A bad file becomes a notice."""
        try:
            action()
        except ConfigError as error:
            self.profile.notify(str(error))

    def show(self, screen: Screen | None) -> None:
        if self.current:
            self.current.close()
        self.current = screen

    def show_home(self) -> None:
        self.show(None)
        self.show(HomeScreen(self))

    def show_puzzles(self) -> None:
        self.show(None)
        self.show(PuzzlePickerScreen(self))

    def leave(self) -> None:
        self.leaving = True

    def close(self) -> None:
        self.show(None)
        self.profile.records.flush()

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
        for name in list(self.held_keys):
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

    def paint(self, canvas: Canvas) -> None:
        if not (screen := self.current):
            return
        if self._fits(screen):
            screen.paint(canvas)
            paint_notices(canvas, [*self._fresh_notices, *self.profile.faults.values()], brief=screen.in_play)
        else:
            paint_too_small(canvas, screen.smallest, screen.key_for("quit"))

    def _fits(self, screen: Screen) -> bool:
        return self.size[0] >= screen.smallest[0] and self.size[1] >= screen.smallest[1]

    def _press(self, name: str) -> None:
        self._focused = True
        self.held_keys.append(name)
        if not (screen := self.current):
            return
        if self._fits(screen):
            if not screen.in_play and self._notice_age > _NOTICE_READ_SECONDS:
                self._fresh_notices = []
            screen.key_down(name)
        elif screen.action_of(name) == "quit":
            self.leave()

    def _release(self, name: str) -> None:
        if name in self.held_keys:
            self.held_keys.remove(name)
            if self.current:
                self.current.key_up(name)

    def _age_notices(self, seconds: float) -> None:
        self._notice_age += seconds
        if raised := self.profile.notices_raised - self._notices_seen:
            self._notices_seen += raised
            self._fresh_notices, self._notice_age = self.profile.notices[-raised:], 0
        elif self.current and self._notice_age > _NOTICE_SECONDS[self.current.in_play]:
            self._fresh_notices = []


def _stored_playback(game_id: str) -> Playback:
    path = replay_path(game_id)
    return Playback(read_replay(path), str(path))
