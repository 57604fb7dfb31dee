"""Keeps the bot's work from costing frames."""

import contextlib
import os
import sys
import threading


def yield_to_frames() -> None:
    """Lowers the calling thread's priority, on Linux, where a thread has one of its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
