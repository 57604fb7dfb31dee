"""A gamepad's buttons, named as on an Xbox pad, and turning its sticks, triggers and D-pad into presses."""

from collections.abc import Callable

from game.base.text import did_you_mean

# Once a stick or trigger counts as pressed, it must come back this much further, so that it does not chatter.
_RELEASE_SHARE = 0.8
DIRECTIONS = ("Left", "Right", "Up", "Down")
STICKS = ("Stick", "RStick")
PAD_NAMES = (
    *("A", "B", "X", "Y", "LB", "RB", "LT", "RT", "LS", "RS", "Start", "Back"),
    *DIRECTIONS,
    *(stick + way for stick in STICKS for way in DIRECTIONS),
)
_SPELLINGS = {
    **{name.lower(): name for name in PAD_NAMES},
    **{f"dpad{way.lower()}": way for way in DIRECTIONS},
    "l1": "LB",
    "r1": "RB",
    "l2": "LT",
    "r2": "RT",
    "l3": "LS",
    "r3": "RS",
    "select": "Back",
}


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


def pad_name(written: str) -> str:
    """A button's own name, from any usual spelling of it. Raises ValueError if there is no such button."""
    name = _SPELLINGS.get(written.lower().replace("_", "").replace(" ", "").replace("-", ""))
    if name is None:
        hint = did_you_mean(written, PAD_NAMES)
        raise ValueError(f'a gamepad has no button "{written[:40]}".{hint} Allowed: {", ".join(PAD_NAMES)}')
    return name


def pad_key(button: str, seat: int) -> str:
    """A button of one person's pad, as a key that bindings and screens can hold beside the keyboard's."""
    return f"Pad {seat} {button}"


def pad_button(key: str) -> str | None:
    """The button in a `pad_key`; None for a key of the keyboard."""
    return key.rpartition(" ")[2] if key.startswith("Pad ") else None
