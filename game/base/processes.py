"""Living among other programs: the standalone build, starting others, and yielding the processor."""

import contextlib
import os
import sys
import threading

FROZEN: bool = getattr(sys, "frozen", False)
WINDOWED_NAME = "stackwright-gui"


def outside_environment() -> dict[str, str]:
    """For starting another program, which must load the system's libraries and not the build's."""
    environment = dict(os.environ)
    if FROZEN:
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
        # Or a second copy of the build would take itself for one of our workers.
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    return environment


def yield_to_frames() -> None:
    """Lowers the calling thread's priority, on Linux, where a thread has one of its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
