"""The bot's game behind the menu.

Another process plays it, and the menu shows the replay. So the search never loads here, where it could cost a
solo game a frame.
"""

import contextlib
import multiprocessing
import secrets
import signal
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

from components.events import Event
from game.base.folders import SHIPPED
from game.base.processes import yield_to_frames
from game.bots.compiler import is_compiled, load_search, start_compiling
from game.bots.entrant import Entrant, load_bot
from game.formats.replay.playback import Playback
from game.loading.setup import Setup
from game.session.ticker import Ticker

if TYPE_CHECKING:
    from game.formats.replay.model import Replay

_PIECES = 240
_NODES = 4000
# A player who is stepping through the menu, or who leaves it at once, starts no process.
_SETTLE_SECONDS = 1.0


class Demo:
    def __init__(self) -> None:
        self.playback: Playback | None = None
        self._group, self._waited, self._asked = "", 0.0, False
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._ticker = Ticker()

    def advance(self, setup: Setup, seconds: float) -> list[Event]:
        """Call it every frame, with the game to show."""
        if setup.group != self._group or (self.playback and self.playback.finished):
            self.close()
            self._group, self._waited, self._asked, self.playback = setup.group, 0, False, None
        self._waited += seconds
        if self.playback:
            return [event for _ in range(self._ticker.ticks_for(seconds)) for event in self.playback.step()]
        with contextlib.suppress(OSError, EOFError):  # the menu can do without it
            if self._worker:
                self._collect(self._worker[1])
            elif self._waited > _SETTLE_SECONDS and not self._asked:
                self._ask(setup)
        return []

    def close(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.terminate()
            pipe.close()

    def _ask(self, setup: Setup) -> None:
        self._asked = True
        if not is_compiled():
            self._asked, self._waited = not start_compiling().is_alive(), 0
            return
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_play, args=(setup._replace(recipe=None), theirs), daemon=True)
        process.start()
        theirs.close()
        self._worker = (process, ours)  # type: ignore[assignment,unused-ignore]

    def _collect(self, pipe: Connection) -> None:
        if pipe.poll():
            try:
                replay: Replay = pipe.recv()
                self.playback = Playback(replay, "The menu's game")
            finally:
                self.close()


def _play(setup: Setup, pipe: Connection) -> None:
    from game.bots.headless import Fixture, play_game

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield_to_frames()
    load_search()
    entrant = Entrant(load_bot(SHIPPED / "bots" / "expert.toml")).with_effort(nodes=_NODES)
    game = play_game(Fixture(setup.rules, (entrant,), secrets.randbits(32), _PIECES, record_as=setup))
    with contextlib.suppress(OSError):
        pipe.send(game.replay)
