"""Waiting, with a progress bar, until something is ready."""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.base.errors import ConfigError
from game.formats.replay.playback import Playback
from game.ui.shell import Flow, Shell

# The compiler reports no progress, so the bar closes half of what is left in this many seconds.
_HALF_TIME = {True: 9.0, False: 0.4}
_WORK_SECONDS_A_FRAME = 0.05
_STEPS_AT_A_TIME = 200


class Progress(NamedTuple):
    title: str
    done: float
    """From 0 to 1."""
    note: str = ""


class WaitingFlow(Flow):
    cancel: Callable[[], None] | None = None
    """Where Esc leads, if not to the menu."""

    def back(self) -> None:
        self.cancel() if self.cancel else super().back()

    @property
    def progress(self) -> Progress:
        raise NotImplementedError


class PreparingFlow(WaitingFlow):
    """Until the bot's search is loaded."""

    def __init__(self, app: Shell, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._then = then
        self._loader = app.search_loader

    @property
    def progress(self) -> Progress:
        loader = self._loader
        note = "It is being compiled for this computer. That happens once, and takes about half a minute."
        done = 1 - 0.5 ** (loader.seconds / _HALF_TIME[loader.compiling])
        return Progress("Preparing the bot", done, note if loader.compiling else "")

    def advance(self, seconds: float) -> None:
        if self._loader.ready:
            self._then()
        elif self._loader.error:
            self.app.profile.notify(f"The bot cannot be started: {self._loader.error}")
            self.back()


class LoadingFlow(WaitingFlow):
    """Until `load`, which plays some ticks of `playback`, has brought it to its end."""

    def __init__(self, app: Shell, playback: Playback, load: Callable[[int], None], then: Callable[[], None]) -> None:
        super().__init__(app)
        self._playback, self._load, self._then = playback, load, then

    @property
    def progress(self) -> Progress:
        return Progress("Loading", self._playback.position / max(1, self._playback.length))

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + _WORK_SECONDS_A_FRAME
        try:
            while not self._playback.finished and time.perf_counter() < deadline:
                self._load(_STEPS_AT_A_TIME)
        except ConfigError as error:
            self.app.profile.notify(str(error))
            self.back()
        else:
            if self._playback.finished:
                self._then()
