"""Keeps Ctrl+C from being lost, or taken for an error, in the middle of an import or of compiled code."""

import _thread
import contextlib
import signal
import sys
import threading
from collections.abc import Iterator

_AGAIN_SECONDS = 0.01


@contextlib.contextmanager
def interrupts_kept() -> Iterator[None]:
    """After Ctrl+C, any exception leaves as KeyboardInterrupt. Libraries turn it into ImportError and others."""
    in_main = threading.current_thread() is threading.main_thread()
    if not in_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed, report = False, sys.unraisablehook

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def raise_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python only prints an exception that falls in a finalizer, and importing runs many."""
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(_AGAIN_SECONDS, _thread.interrupt_main).start()
        else:
            report(lost)

    signal.signal(signal.SIGINT, note)
    sys.unraisablehook = raise_again
    try:
        yield
    except Exception:
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = report
        signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """For a long compiled call, during which Python's own handler for Ctrl+C would never run."""
    usual_handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
