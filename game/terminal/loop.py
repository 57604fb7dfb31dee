"""Paces frames, and carries keys and signals to the app and its picture to the terminal."""

import contextlib
import gc
import os
import signal
import sys
import time
from collections.abc import Iterator

from components.units import TICKS_PER_SECOND
from game.terminal.app import App
from game.terminal.console import Console
from game.terminal.display import Display
from game.terminal.environment import shows_unicode, stderr_held_back
from game.terminal.keyboard import Background, Input, Key, Keyboard, Paste, Report
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import choose_glyphs
from game.terminal.palette import Palette
from game.ui.shell import CTRL_KEYS, Opening

_LEAVING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Loop:
    def __init__(self, app: App, console: Console) -> None:
        self._app, self._console = app, console
        self._keyboard = Keyboard(lambda key: bool(app.current and app.current.plays_together(CTRL_KEYS, key)))
        self._display = Display(console)
        self._glyphs = choose_glyphs(shows_unicode(), console.colors >= 8)
        self._light_background: bool | None = None
        self._stop_wanted = self._was_stopped = False
        self._last_read = time.perf_counter()

    def run(self, opening: Opening | None) -> None:
        """Until the player leaves. However it ends, the game is saved and the terminal given back."""
        app = self._app
        with self._signals_caught(), stderr_held_back(), contextlib.ExitStack() as ending:
            ending.callback(self._console.give_back)
            ending.callback(app.wind_up)
            self._console.take()
            opening(app) if opening else app.go.show_first()
            # A full collection would otherwise walk every imported object, and cost frames.
            gc.freeze()
            gc.enable()
            app.frame_began = last = due = time.perf_counter()
            while not (app.leaving or self._console.lost):
                # Deadlines are absolute, so that frames do not drift against ticks.
                due = max(due + 1 / min(app.profile.settings.display.fps, TICKS_PER_SECOND), last)
                self._wait_until(due)
                now = time.perf_counter()
                self._frame(now - last)
                app.frame_began = last = now

    def _wait_until(self, due: float) -> None:
        """Keys are taken as they come, since a terminal does not say when they were pressed."""
        while (left := due - time.perf_counter()) > 0 and not self._console.lost and self._console.wait(left):
            self._read_keys()
        time.sleep(max(0, due - time.perf_counter()))

    def _read_keys(self) -> None:
        before, self._last_read = self._last_read, time.perf_counter()
        self._app.size = self._console.size
        self._keyboard.typing = bool(self._app.current and self._app.current.flow.takes_text)
        for event in self._keyboard.feed(self._console.read(), self._last_read - before):
            self._take(event)
        self._app.reports_releases = self._keyboard.reports_releases

    def _frame(self, seconds: float) -> None:
        app = self._app
        self._read_keys()
        if self._stop_wanted or self._was_stopped:
            self._suspend()
        if not app.leaving:
            app.advance(seconds)
            canvas = Canvas(*app.size, self._glyphs)
            app.paint(canvas)
            self._display.show(canvas, Palette(app.profile.theme, self._console.colors, self._light_background))

    def _take(self, event: Input) -> None:
        if isinstance(event, Key):
            self._app.key(event)
        elif isinstance(event, Paste):
            if self._app.current:
                self._app.current.flow.paste(event.text)
        elif isinstance(event, Background):
            self._light_background = event.light
        elif event is Report.KITTY_KNOWN:
            self._console.ask_for_releases()
        elif event is Report.INTERRUPT:
            self._app.leave()
        elif event is Report.REDRAW:
            self._display.forget()
        elif event is Report.SUSPEND:
            undone = self._app.current and self._app.current.shortcut("Z")
            if sys.platform != "win32" and not undone:
                os.killpg(os.getpgrp(), signal.SIGTSTP)  # as the terminal itself would
        else:
            self._app.set_focus(event is Report.FOCUS_GAINED)

    def _suspend(self) -> None:
        """Also after a stop that could not be caught, since the shell has had the terminal meanwhile."""
        self._app.interrupt()
        self._console.give_back()
        if sys.platform != "win32" and self._stop_wanted:
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
        if not self._app.leaving:  # a job that is killed wakes in the background
            self._console.take()
            self._display.forget()
        self._stop_wanted = self._was_stopped = False

    @contextlib.contextmanager
    def _signals_caught(self) -> Iterator[None]:
        """Each is only noted, so that none cuts a frame or a save in two."""
        names = {
            getattr(signal, name): name for name in (*_LEAVING_SIGNALS, "SIGTSTP", "SIGCONT") if hasattr(signal, name)
        }

        def note(number: int, _: object) -> None:
            self._stop_wanted |= names[number] == "SIGTSTP"
            self._was_stopped |= names[number] == "SIGCONT"
            if names[number] in _LEAVING_SIGNALS:
                self._app.leave()

        earlier = {number: signal.signal(number, note) for number in names}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)
