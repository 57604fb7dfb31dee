"""The window: it paces frames, and hands keys, mouse and time to the current screen."""

import gc
import signal
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import arcade
import pyglet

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
from game.window.file_drops import AcceptsFiles
from game.window.keyboard import NAMES_BY_SYMBOL, SteadyKeysWindow
from game.window.paint.canvas import Canvas
from game.window.paint.notices import paint_notices
from game.window.paint.style import rgba
from game.window.screens.base import Screen
from game.window.screens.game import GameScreen
from game.window.screens.home import HomeScreen
from game.window.screens.puzzle import PuzzleScreen
from game.window.screens.puzzle_picker import PuzzlePickerScreen
from game.window.screens.records import RecordsScreen
from game.window.screens.solo import SoloScreen
from game.window.screens.versus import VersusScreen
from game.window.screens.viewer import ViewerScreen
from game.window.screens.waiting import LoadingScreen, PreparingScreen
from game.window.sounds import Sounds

if TYPE_CHECKING:
    from game.bots.compiler import SearchLoader

_FIRST_ROUND = Series()
_SIZE = (1280, 720)
_SMALLEST = (480, 360)
_ARROWS = ("Left", "Right", "Up", "Down")
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.08
_NOTICE_SECONDS = {True: 12, False: 40}  # by whether a game is in play
_NEVER = 1e9


class App(SteadyKeysWindow, AcceptsFiles):
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.current: Screen | None = None
        self.held_keys: list[str] = []
        self._focus_gone = False
        monitor = pyglet.display.get_display().get_default_screen()
        shrink = min(1, monitor.width / _SIZE[0], monitor.height / _SIZE[1])
        # arcade's own timer skips a draw whenever a frame comes a little early, so `_frame` replaces it.
        super().__init__(
            width=int(_SIZE[0] * shrink),
            height=int(_SIZE[1] * shrink),
            title="Stackwright",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            vsync=profile.settings.display.vsync,
            update_rate=_NEVER,
            draw_rate=_NEVER,
        )
        self.set_minimum_size(*_SMALLEST)
        self.canvas = Canvas(self.ctx, profile.theme)
        self.sounds = Sounds(profile)
        self._first_plan: GamePlan | None = None
        self._leaving = False
        self._last_frame = self._next_frame = 0.0
        self._repeat_in = _NEVER
        self._notices_seen = 0
        self._notice_age = 0.0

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
        """Runs until the player leaves. However it ends, the screen gets to save."""
        if isinstance(opening, Playback):
            self.watch(opening)
        else:
            self.start(opening) if opening else self.show_home()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.leave())
        # A full collection would otherwise walk every imported object, and cost frames.
        gc.freeze()
        gc.enable()
        self._last_frame = self._next_frame = time.perf_counter()
        pyglet.clock.schedule_once(self._frame, 0)
        try:
            arcade.run()
        finally:
            self.show(None)
            self.profile.records.flush()
            self.sounds.close()
            self.close()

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

    def show(self, screen: Screen | None) -> None:
        if self.current:
            self.current.close()
        self.current = screen
        self._repeat_in = _NEVER
        self.canvas.forget()

    def show_home(self) -> None:
        self.show(None)
        self.show(HomeScreen(self))

    def leave(self) -> None:
        self._leaving = True

    def advance(self, seconds: float) -> None:
        if self.profile.notices_raised != self._notices_seen:
            self._notices_seen, self._notice_age = self.profile.notices_raised, 0
        self._notice_age += seconds
        self.profile.follow_theme(seconds)
        # Not in `on_deactivate`: X11 also reports a loss just before it gives this window the focus.
        if self._focus_gone and self.current:
            self.current.focus_lost()
        self._repeat_in -= seconds
        if self.current and self._repeat_in <= 0 and self.held_keys:
            self._repeat_in = _REPEAT_EVERY
            self.current.key_repeat(self.held_keys[-1])
        if self.current:
            self.current.advance(seconds)

    def _frame(self, _: float) -> None:
        if self._leaving:
            arcade.exit()
            return
        now = time.perf_counter()
        seconds, self._last_frame = now - self._last_frame, now
        self.advance(seconds)
        self.draw(seconds)
        # Deadlines are absolute, so that frames do not drift against ticks.
        self._next_frame = max(self._next_frame + 1 / self.profile.settings.display.fps, now)
        pyglet.clock.schedule_once(self._frame, max(0, self._next_frame - time.perf_counter()))

    def on_draw(self) -> None:
        pixels = self.get_framebuffer_size()
        if not self.current or not all(pixels):
            return
        self.canvas.begin(pixels, self.current.page, self.profile.theme)
        self.current.paint(self.canvas)
        fresh = self.profile.notices if self._notice_age < _NOTICE_SECONDS[self.current.in_play] else []
        if fresh or self.profile.faults:
            paint_notices(self.canvas, [*fresh, *self.profile.faults.values()])
        self.clear(color_normalized=rgba(self.profile.theme.colors.background))
        self.canvas.finish()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        key = NAMES_BY_SYMBOL.get(symbol)
        if key and self.current and key not in self.held_keys:
            self.held_keys.append(key)
            self._repeat_in = _REPEAT_AFTER if key in _ARROWS else _NEVER
            self.current.key_down(key)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if (key := NAMES_BY_SYMBOL.get(symbol)) and key in self.held_keys:
            self._release(key)

    def on_deactivate(self) -> None:
        self.forget_held_keys()
        for key in list(self.held_keys):
            self._release(key)
        self._focus_gone = True

    def on_activate(self) -> None:
        self._focus_gone = False

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self.current and (dx or dy):
            self.current.hover(*self._on_page(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.current and button == arcade.MOUSE_BUTTON_LEFT:
            self.current.click(*self._on_page(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.current and button == arcade.MOUSE_BUTTON_LEFT:
            self.current.unclick()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.guarded(lambda: open_dropped(self, Path(paths[0])))

    def on_close(self) -> None:
        self.leave()

    def _release(self, key: str) -> None:
        self.held_keys.remove(key)
        self._repeat_in = _NEVER
        if self.current:
            self.current.key_up(key)

    def _on_page(self, x: float, y: float) -> tuple[float, float]:
        ratio = self.get_framebuffer_size()[1] / max(1, self.height)
        return self.canvas.to_page(x * ratio, (self.height - y) * ratio)
