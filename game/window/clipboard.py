"""The clipboard, whatever another program has put there."""

import time
from typing import Any

_PATIENCE_SECONDS = 1.0


class WindowClipboard:
    def __init__(self, window: Any) -> None:
        self._window = window

    def copy(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def paste(self) -> str:
        """Empty unless its owner answers in time, with text."""
        deadline = time.monotonic() + _PATIENCE_SECONDS

        def give_up_when_late(_: object) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        # On X11, pyglet calls this in a loop until the owner answers, which a suspended program never does.
        self._window.dispatch_platform_event = give_up_when_late
        try:
            return str(self._window.get_clipboard_text())
        except (TimeoutError, UnicodeDecodeError):
            return ""
        finally:
            del self._window.dispatch_platform_event
