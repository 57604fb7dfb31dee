"""Gamepads as they come and go, and whose each one is."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import pyglet

from game.input.pad import Pad, pad_key
from game.window.pad_mappings import keep_own_mappings, report_unmapped

_BUTTONS = {
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "LS", "rightstick": "RS",
}  # fmt: skip
_STICKS = {"leftstick": "Stick", "rightstick": "RStick"}


class PadListener(Protocol):
    @property
    def people(self) -> int:
        """How many sit at the game that is on, if any is."""

    def key_down(self, key: str) -> None: ...

    def key_up(self, key: str) -> None: ...

    def pad_unplugged(self) -> None:
        """That of someone at the game."""


class Gamepads:
    """The pad that starts a game has the first seat. Any other takes a free one with its first press."""

    def __init__(self, listener: PadListener, dead_zone: Callable[[], float]) -> None:
        self._listener, self._dead_zone = listener, dead_zone
        self._pads: dict[Any, Pad] = {}
        self._seats: dict[int, Pad] = {}
        self._keys_down: dict[tuple[Pad, str], str] = {}
        self._manager: Any = None

    def start(self, notify: Callable[[str], None]) -> None:
        """A machine with no input devices, or none that can be read, has no pads."""
        report_unmapped(notify)
        with contextlib.suppress(Exception):  # each platform raises errors of its own
            keep_own_mappings()
            self.follow(pyglet.input.ControllerManager())

    def follow(self, manager: Any) -> None:
        self._manager = manager
        manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
        for controller in manager.get_controllers():
            self._connect(controller)

    def settle(self) -> None:
        for pad in list(self._pads.values()):
            pad.settle()

    def _connect(self, controller: Any) -> None:
        if controller in self._pads:
            return
        try:
            controller.open()
        except (pyglet.input.DeviceException, OSError):
            return
        pad = self._pads[controller] = Pad(partial(self._change, controller), self._dead_zone)
        controller.set_handlers(
            on_button_press=lambda _, name: pad.set(_BUTTONS[name], True) if name in _BUTTONS else None,
            on_button_release=lambda _, name: pad.set(_BUTTONS[name], False) if name in _BUTTONS else None,
            on_trigger_motion=lambda _, name, travel: pad.trigger(_BUTTONS[name], travel),
            on_stick_motion=lambda _, name, push: pad.stick(_STICKS[name], push.x, push.y),
            on_dpad_motion=lambda _, push: pad.dpad(round(push.x), round(push.y)),
        )

    def _disconnect(self, controller: Any) -> None:
        if pad := self._pads.get(controller):
            pad.release_all()
            del self._pads[controller]
            with contextlib.suppress(Exception):
                controller.close()
            if (seat := self._seat_of(pad)) is not None:
                del self._seats[seat]
                if seat < self._listener.people:
                    self._listener.pad_unplugged()

    def _change(self, controller: Any, button: str, down: bool) -> None:
        pad, people = self._pads.get(controller), self._listener.people
        if pad and down:
            if not people:
                self._seats = {0: pad}
            elif self._seat_of(pad) is None and (free := set(range(people)) - self._seats.keys()):
                self._seats[min(free)] = pad
            if (seat := self._seat_of(pad)) is not None:
                self._keys_down[pad, button] = key = pad_key(button, seat)
                self._listener.key_down(key)
        elif pad and (pad, button) in self._keys_down:
            self._listener.key_up(self._keys_down.pop((pad, button)))

    def _seat_of(self, pad: Pad) -> int | None:
        return next((seat for seat, other in self._seats.items() if other is pad), None)
