"""What pyglet's window needs on Windows. This loads on any system, so that it can be tested on any."""

import contextlib
import ctypes
import sys
from collections.abc import Callable, Mapping
from typing import Any

from pyglet.window import key

_KEY_DOWN, _KEY_UP, _SYSTEM_KEY_DOWN, _SYSTEM_KEY_UP, _END_SESSION = 0x100, 0x101, 0x104, 0x105, 0x16
_EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30
_KEYPAD_ROWS = {71: "789", 75: "456", 79: "1230"}
_KEYPAD = {
    first + at: getattr(key, f"NUM_{digit}") for first, row in _KEYPAD_ROWS.items() for at, digit in enumerate(row)
} | {83: key.NUM_DECIMAL}
_EXTENDED_KEYS = {28: key.NUM_ENTER}
_CODE_TO_KEY, _KEY_TO_MARK = 1, 2
_HIGHEST_PITCH = 4.0


def name_keys_by_place(window: Any, marks: Mapping[int, str]) -> None:
    """pyglet goes by the virtual key, which the layout, NumLock and an input method all change. `marks` is by code."""
    places = _KEYPAD | {code: ord(mark) for code, mark in marks.items()}
    by_virtual_key = window._event_handlers[_KEY_DOWN]

    def on_key(message: int, virtual: int, details: int) -> int | None:
        symbol = (_EXTENDED_KEYS if details & _EXTENDED else places).get(details >> 16 & 0xFF)
        if symbol is None:
            return by_virtual_key(message, virtual, details)  # type: ignore[no-any-return]
        if message in (_KEY_UP, _SYSTEM_KEY_UP):
            window.dispatch_event("on_key_release", symbol, 0)
        elif not details & _WAS_DOWN:
            window.dispatch_event("on_key_press", symbol, 0)
        return None

    window._event_handlers.update(dict.fromkeys((_KEY_DOWN, _KEY_UP, _SYSTEM_KEY_DOWN, _SYSTEM_KEY_UP), on_key))


def shut_out_input_methods(window: Any) -> None:
    """Or one would open its list of words over the game."""
    if sys.platform == "win32":
        with contextlib.suppress(OSError):
            for handle in (window._hwnd, window._view_hwnd):
                ctypes.WinDLL("imm32").ImmAssociateContext(ctypes.c_void_p(handle), None)


def typed_by(scan_code: int) -> int:
    """The character that a key types in the current layout, or 0."""
    from pyglet.libs.win32 import _user32

    return int(_user32.MapVirtualKeyW(_user32.MapVirtualKeyW(scan_code, _CODE_TO_KEY), _KEY_TO_MARK)) & 0xFFFF


def sync_with_compositor(window: Any) -> None:
    """In a window pyglet turns the driver's sync off, but waits for the compositor only before Windows 8."""
    window._always_dwm = False


def call_at_session_end(window: Any, save: Callable[[], None]) -> None:
    """Windows may end the program as soon as it has answered this message."""

    def on_end(_message: int, ending: int, _reason: int) -> int:
        if ending:
            save()
        return 0

    window._event_handlers[_END_SESSION] = on_end


def allow_high_pitches() -> None:
    """XAudio2 caps a voice's pitch at what it was made with, and pyglet asks for one octave."""
    with contextlib.suppress(ImportError, OSError):
        from pyglet.media.drivers.xaudio2.interface import XAudio2Driver

        XAudio2Driver.max_frequency_ratio = _HIGHEST_PITCH
