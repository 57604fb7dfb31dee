"""The window on the desktop: its size, its scaling, full screen and its icon."""

import sys
from collections.abc import Callable
from typing import Any

import pyglet
from PIL import Image

from game.base.folders import ASSETS
from game.profile.settings import Display
from game.window import on_macos, on_windows
from game.window.file_drops import AcceptsFiles
from game.window.keyboard import SteadyKeysWindow

_SMALLEST = (480, 360)
# What is left of the screen once a title bar and a panel have had their share.
_USABLE_SHARE = 0.92
_NEVER = 1e9
_ICON_SIDES = (32, 64)


def fitting_size(size: tuple[int, ...], scale: float, screen: tuple[int, int]) -> tuple[int, int]:
    """In pixels. One that is too large keeps its proportions."""
    wanted = [max(length, least) * scale for length, least in zip(size, _SMALLEST, strict=True)]
    shrink = min(1, *(room * _USABLE_SHARE / length for room, length in zip(screen, wanted, strict=True)))
    return round(wanted[0] * shrink), round(wanted[1] * shrink)


def _desktop_scale(screen: Any) -> float:
    """Outside macOS, which counts in points, we work in real pixels and scale for ourselves."""
    if sys.platform == "darwin":
        return 1
    pyglet.options.dpi_scaling = "real"
    try:
        dpi = screen.get_dpi()
    except ValueError as error:  # pyglet takes X11's Xft.dpi for a whole number, and quotes what it found
        text = str(error).rpartition("b'")[2].strip("' ")
        dpi = round(float(text)) if text.replace(".", "", 1).isdecimal() else 96
        type(screen).get_dpi = lambda _: dpi
    return min(max(float(dpi) / 96, 0.5), 8)


class Frame(SteadyKeysWindow, AcceptsFiles):
    def __init__(self, display: Display) -> None:
        monitor = pyglet.display.get_display().get_default_screen()
        self._desktop_scale = _desktop_scale(monitor)
        self._size_setting = display.size
        self._asked_size = fitting_size(display.size, self._desktop_scale, (monitor.width, monitor.height))
        # arcade's own timer skips a draw whenever a frame comes a little early, so it is switched off.
        super().__init__(
            width=self._asked_size[0],
            height=self._asked_size[1],
            title="Stackwright",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
            vsync=display.vsync,
            update_rate=_NEVER,
            draw_rate=_NEVER,
        )
        if sys.platform == "win32":
            on_windows.sync_with_compositor(self)
        elif sys.platform == "darwin":
            on_macos.slow_the_timer(pyglet.app.platform_event_loop)
        self._dress()
        self._vsync_setting = display.vsync
        self.follow(display)

    def follow(self, display: Display) -> None:
        """Takes up whatever has changed."""
        if display.vsync != self._vsync_setting:
            self._vsync_setting = display.vsync
            self.set_vsync(display.vsync)
        if display.fullscreen != self.fullscreen:
            self.set_fullscreen(display.fullscreen, self._monitor() if display.fullscreen else None)
            if sys.platform == "darwin" and display.fullscreen:
                on_macos.cover_monitor(self)
            # pyglet has made a new window, with the sync that the first one had.
            self._dress()
            self.set_vsync(display.vsync)
        if display.size != self._size_setting and not self.fullscreen:
            self._size_setting = display.size
            self._asked_size = fitting_size(display.size, self._desktop_scale, (self.screen.width, self.screen.height))
            self.set_size(*self._asked_size)

    def take_dragged_size(self) -> tuple[int, ...] | None:
        """The size that the player has given the window since the last call, as the settings hold it."""
        if self.fullscreen or self.get_size() == self._asked_size or not all(self.get_size()):
            return None
        self._asked_size = self.get_size()
        self._size_setting = tuple(max(1, round(length / self._desktop_scale)) for length in self._asked_size)
        return self._size_setting

    def call_at_session_end(self, save: Callable[[], None]) -> None:
        """For the ways in which a desktop ends a program with no signal and no return from the event loop."""
        if sys.platform == "win32":
            on_windows.call_at_session_end(self, save)
        elif sys.platform == "darwin":
            on_macos.call_at_session_end(save)

    def _monitor(self) -> Any:
        """The one that shows most of the window."""
        if sys.platform == "darwin":
            return on_macos.monitor_of(self)
        (x, y), (width, height) = self.get_location(), self.get_size()

        def shown(monitor: Any) -> int:
            across = min(x + width, monitor.x + monitor.width) - max(x, monitor.x)
            down = min(y + height, monitor.y + monitor.height) - max(y, monitor.y)
            return int(max(0, across) * max(0, down))

        return max([self.screen, *self.display.get_screens()], key=shown)

    def _dress(self) -> None:
        self.set_minimum_size(*fitting_size(_SMALLEST, self._desktop_scale, (self.screen.width, self.screen.height)))
        with Image.open(ASSETS / "icon" / "stackwright.png") as icon:
            images = [icon.convert("RGBA").reduce(icon.width // side) for side in _ICON_SIDES]
        self.set_icon(
            *(pyglet.image.ImageData(one.width, one.height, "RGBA", one.tobytes(), -4 * one.width) for one in images)
        )
