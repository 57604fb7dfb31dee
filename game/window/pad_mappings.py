"""Which of a gamepad's controls is which, as pyglet looks it up."""

import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

from game.base.text import printable

_OWN_MAPPING = "SDL_GAMECONTROLLERCONFIG"
_SYSTEMS = {"win32": "Windows", "darwin": "Mac OS X"}
_SYSTEM = re.compile(r"platform:([^,]*)")
_UNMAPPED = re.compile(r"name=(.*)\) \(GUID: (\w*)\) has no controller mappings")


def keep_own_mappings() -> None:
    """arcade puts those of every system before pyglet's and the player's, and the first that fits a pad wins."""
    # Imported before arcade, this would open a hidden window.
    from pyglet.input.controller_db import mapping_list as mappings

    system = _SYSTEMS.get(sys.platform, "Linux")
    fitting = [line for line in mappings if set(_SYSTEM.findall(line)) <= {system}]
    mappings[:] = [*os.environ.get(_OWN_MAPPING, "").splitlines(), *fitting]


def report_unmapped(notify: Callable[[str], None]) -> None:
    """pyglet tells of a pad that it does not know only by a warning, now or when it is plugged in."""
    show = warnings.showwarning

    def divert(message: Warning | str, *details: Any, **more: Any) -> None:
        if not (pad := _UNMAPPED.search(str(message))):
            show(message, *details, **more)
        elif "Auto-detecting" not in str(message):  # Linux tells pyglet the layout
            name, guid = map(printable, pad.groups())
            notify(f'The gamepad "{name}" is unknown. To use it, set {_OWN_MAPPING} to a mapping for {guid}.')

    warnings.filterwarnings("ignore", module=r"pyglet\.input\.")
    warnings.filterwarnings("default", ".*has no controller mappings")
    warnings.showwarning = divert
