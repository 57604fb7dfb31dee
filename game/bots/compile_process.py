"""Compiles the search in another process, and follows its progress."""

import contextlib
import os
import signal
import sys
import threading
from functools import cache
from typing import Any

from game.base.processes import FROZEN
from game.bots.cache import MachineCode, cached_files, keep

REBUILDING = "The compiled bot in the cache is damaged, or is for another processor. It is being compiled again."
_IDLE, _LOW = 19, 10
_PATIENCE_SECONDS, _LEAST_SHARE = 5, 0.1


class Compilation:
    """It holds the interpreter lock and much memory, so it has a process of its own."""

    def __init__(self, gently: bool) -> None:
        self.note = REBUILDING if cached_files() and not FROZEN else ""
        self.progress = 0.0
        self.code: MachineCode | None = None
        self.error = "this build lacks its compiled bot. Unpack it again" if FROZEN else ""
        self.finished = threading.Event()
        threading.Thread(target=self._follow, args=(gently,), daemon=True).start()

    def _follow(self, gently: bool) -> None:
        try:
            # A priority cannot be raised, so a compiler that a busy machine starves is started again.
            for niceness in (_IDLE, _LOW) if gently else (0,):
                if not (self.code or self.error):
                    self._run(niceness)
        except (OSError, EOFError, RuntimeError) as error:  # the last: a script that imports itself, as it spawns
            self.error = " ".join(str(error).split()) or "the compiler stopped"
        self.finished.set()

    def _run(self, niceness: int) -> None:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_compile, args=(theirs, niceness), daemon=True)
        with theirs:
            process.start()
        spent = 0.0
        while not (self.code or self.error):
            if ours.poll(_PATIENCE_SECONDS):
                setattr(self, *ours.recv())
            elif niceness == _IDLE:
                before, spent = spent, _cpu_seconds(process.pid)
                if spent - before < _LEAST_SHARE * _PATIENCE_SECONDS:
                    process.kill()
                    return


@cache
def start_compiling() -> Compilation:
    """One for all who ask, behind a game's frames."""
    return Compilation(gently=True)


def _compile(pipe: Any, niceness: int) -> None:
    """Sends each field of the `Compilation` as it changes. The code is kept even if nobody listens any more."""

    def send(name: str, value: object) -> None:
        with contextlib.suppress(OSError):
            pipe.send((name, value))

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness:
        _give_way(niceness)
    try:
        from game.bots.machine_code import make

        (code,) = make(lambda done: send("progress", done))
    except Exception as error:  # numba and LLVM have many of their own
        send("error", str(error) or type(error).__name__)
    else:
        keep(code)
        send("code", code)


def _give_way(niceness: int) -> None:
    import psutil

    windows_class = "IDLE_PRIORITY_CLASS" if niceness == _IDLE else "BELOW_NORMAL_PRIORITY_CLASS"
    with contextlib.suppress(psutil.Error, OSError):
        psutil.Process().nice(getattr(psutil, windows_class, niceness))
        if sys.platform == "linux" and niceness == _IDLE:  # or it would finish its time slice before a frame's
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _cpu_seconds(pid: int | None) -> float:
    import psutil

    with contextlib.suppress(psutil.Error):
        return float(sum(psutil.Process(pid).cpu_times()[:2]))
    return 0.0
