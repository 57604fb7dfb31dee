"""Gives each physical key one name, whatever the modifiers are doing."""

import ctypes
from typing import Any

import arcade
from pyglet.window import key

from game.loading.key_names import KEY_NAMES

_PYGLET_NAMES = {"Esc": "ESCAPE", "Grave": "QUOTELEFT"}
_X11_LAYOUT_BITS = 0x6000
_X11_NUM_LOCK = 0x10
_X11_US_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}


def _symbol(name: str) -> int:
    spelling = _PYGLET_NAMES.get(name, name.upper())
    if name.isdigit():
        spelling = f"_{name}"
    elif name.startswith("Num"):
        spelling = f"NUM_{spelling[3:]}"
    return int(getattr(key, spelling))


NAMES_BY_SYMBOL = {_symbol(name): name for name in KEY_NAMES}


def _by_position(code: int) -> int:
    """A key with no name of ours, as on a Russian layout, takes the name that it has on a US one."""
    for first, marks in _X11_US_ROWS.items():
        if 0 <= code - first < len(marks):
            return ord(marks[code - first])
    return int(key.user_key(code))


class SteadyKeysWindow(arcade.Window):
    """On X11, pyglet names a key by what it would type, so Shift or Num Lock renames a held key and it sticks."""

    def __init__(self, **options: Any) -> None:
        self._symbols_down: dict[int, int] = {}
        super().__init__(**options)

    def forget_held_keys(self) -> None:
        """No release comes after the focus is lost, and pyglet would swallow those keys' next press."""
        self._symbols_down.clear()
        getattr(self, "pressed_keys", set()).clear()

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        # Only pyglet's X11 window has this method and calls it.
        from pyglet.libs.x11 import xlib

        text, typed = super()._event_text_symbol(event)
        code = event.xkey.keycode
        if not typed or not code:
            return text, typed
        if code not in self._symbols_down:
            plain, symbol = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
            plain.state = plain.state & _X11_LAYOUT_BITS | _X11_NUM_LOCK
            xlib.XLookupString(plain, None, 0, ctypes.byref(symbol), None)
            self._symbols_down[code] = symbol.value if symbol.value in NAMES_BY_SYMBOL else _by_position(code)
        # It keeps that name until it comes up, even if the layout changes meanwhile.
        return text, self._symbols_down[code] if event.type == xlib.KeyPress else self._symbols_down.pop(code)
