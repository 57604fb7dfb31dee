"""What differs when the game runs from the standalone build."""

import os
import sys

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
