"""Lets files be dropped on the window."""

from typing import Any

import pyglet


class AcceptsFiles(pyglet.window.Window):  # type: ignore[misc]
    """arcade does not pass the option on, so this sits between it and pyglet.

    On X11, pyglet 2.1 raises on a drag with up to three types, and on a drop of no file; the other methods mend that.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(file_drops=True, **options)

    def _event_drag_enter(self, event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # the source has a longer list
            super()._event_drag_enter(event)
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None

    def _event_drag_drop(self, event: Any) -> None:
        if self._xdnd_format:
            super()._event_drag_drop(event)
