"""Turns one gamepad's sticks, triggers and D-pad into presses and releases."""

from collections.abc import Callable

# Once a stick or trigger counts as pressed, it must come back this much further, so that it does not chatter.
_RELEASE_SHARE = 0.8


class Pad:
    """Up counts only from the centre of the D-pad, so a thumb that rolls through it drops no piece."""

    def __init__(self, send: Callable[[str, bool], None], dead_zone: Callable[[], float]) -> None:
        self._send, self._dead_zone = send, dead_zone
        self._down: list[str] = []
        self._dpad = (0, 0)
        self._rolling = self._up_waits = False

    def set(self, button: str, down: bool) -> None:
        if down != (button in self._down):
            self._down.append(button) if down else self._down.remove(button)
            self._send(button, down)

    def trigger(self, button: str, travel: float) -> None:
        self.set(button, travel > self._threshold(button))

    def stick(self, name: str, x: float, y: float) -> None:
        """One direction at a time, so that a slanted push does not soft-drop. y is up."""
        pushes = {f"{name}Left": -x, f"{name}Right": x, f"{name}Up": y, f"{name}Down": -y}
        leader = max(pushes, key=lambda button: pushes[button] / self._threshold(button))
        for button in pushes:
            self.set(button, button == leader and pushes[button] > self._threshold(button))

    def dpad(self, x: int, y: int) -> None:
        """The axes of one movement come apart, so Up waits for `settle` to see whether the other follows."""
        self._rolling |= bool(x) or y < 0
        if self._up_waits and not self._rolling and y <= 0:
            self.set("Up", True)  # a tap within one frame
        self._dpad, self._up_waits = (x, y), y > 0 and not self._rolling
        for button, down in (("Left", x < 0), ("Right", x > 0), ("Down", y < 0)):
            self.set(button, down)
        if y <= 0:
            self.set("Up", False)

    def settle(self) -> None:
        """Call it every frame, before the game's ticks."""
        if self._up_waits:
            self._up_waits = False
            self.set("Up", True)
        self._rolling &= self._dpad != (0, 0)

    def release_all(self) -> None:
        for button in list(self._down):
            self.set(button, False)

    def _threshold(self, button: str) -> float:
        return self._dead_zone() * (_RELEASE_SHARE if button in self._down else 1)
