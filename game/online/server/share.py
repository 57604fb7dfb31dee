"""Holds each room to its share of the processor. Legal rules can take minutes to check, or to play one tick of."""

import asyncio
import contextlib
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from types import FrameType
from typing import TypeVar

from game.online.server.limits import Bucket, Limits

Result = TypeVar("Result")
_SLICE_SECONDS, _ALARM_SECONDS = 0.002, 0.02
_CALLS_A_LOOK = 100
_QUICK_SECONDS = 0.25
# Each busy thread slows all the rooms down, so long work takes turns on one.
_SLOW_LANE = ThreadPoolExecutor(1, "slow rooms")
# These hold no state that rooms share, so an exception at any point in them does no harm.
_STOPPABLE = ("systems.", "game.loading.")


class TooCostlyError(Exception):
    """A room has used more than its share of the processor."""


class _NotQuickError(Exception):
    pass


class _Stint(threading.local):
    """The work that a thread is doing for a room without a break."""

    seconds_left: float | None = None
    looked_at = 0.0


_stint = _Stint()


class Share:
    """Does one room's work so that the other rooms get their turns. Each method raises TooCostlyError."""

    def __init__(self, limits: Limits) -> None:
        self._seconds, self._tick_seconds = Bucket(limits.room_cpu), limits.tick_seconds
        self._is_withdrawn = False

    def withdraw(self) -> None:
        """Stops any work on a thread, which would keep the program from ending."""
        self._is_withdrawn = True

    @contextlib.contextmanager
    def at_once(self) -> Iterator[None]:
        """For a few ticks at most, and with no `await` inside."""
        began = _stint.looked_at = time.thread_time()
        _stint.seconds_left = self._tick_seconds
        try:
            yield
        finally:
            _stint.seconds_left = None
        self._charge(began)

    async def in_slices(self, work: Iterator[None]) -> None:
        while True:
            until = time.perf_counter() + _SLICE_SECONDS
            with self.at_once():
                if not any(time.perf_counter() > until for _ in work):
                    return
            await asyncio.sleep(0)

    async def on_thread(self, work: Callable[[], Result]) -> Result:
        """For work that cannot be cut up, but can be begun again. Quick work never waits behind another room's."""
        own = ThreadPoolExecutor(1, "room")
        try:
            return await asyncio.wrap_future(own.submit(self._watched, work, _QUICK_SECONDS))
        except _NotQuickError:
            pass  # not in here, where the traceback would hold on to all that the work had built
        finally:
            own.shutdown(wait=False)
        return await asyncio.wrap_future(_SLOW_LANE.submit(self._watched, work, math.inf))

    def _watched(self, work: Callable[[], Result], quick_seconds: float) -> Result:
        began, seconds, calls = time.thread_time(), self._seconds.left, 0

        def on_call(frame: FrameType, *_: object) -> None:
            nonlocal calls
            calls += 1
            if calls >= _CALLS_A_LOOK and _can_stop(frame):
                calls, used = 0, time.thread_time() - began
                if used > seconds or self._is_withdrawn:
                    raise TooCostlyError
                if used > quick_seconds:
                    raise _NotQuickError

        sys.settrace(on_call)
        try:
            return work()
        finally:
            sys.settrace(None)
            self._charge(began)

    def _charge(self, began: float) -> None:
        if not self._seconds.take(time.thread_time() - began):
            raise TooCostlyError


@contextlib.contextmanager
def stopping_long_ticks() -> Iterator[None]:
    """For a server on the main thread. Without it, and on Windows, a tick is only charged once it has ended."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.signal(signal.SIGVTALRM, _on_alarm)
        signal.setitimer(signal.ITIMER_VIRTUAL, _ALARM_SECONDS, _ALARM_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            # One may still be on its way, and by default it ends the program.
            signal.signal(signal.SIGVTALRM, before or signal.SIG_IGN)


def _on_alarm(_: int, frame: FrameType | None) -> None:
    if _stint.seconds_left is not None:
        now = time.thread_time()
        # A longer gap is the garbage collector's, and no fault of this room.
        _stint.seconds_left -= min(now - _stint.looked_at, 2 * _ALARM_SECONDS)
        _stint.looked_at = now
        if _stint.seconds_left < 0 and frame and _can_stop(frame):
            raise TooCostlyError


def _can_stop(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(_STOPPABLE)
