"""The names of a gamepad's buttons, as on an Xbox pad. A stick's directions count as buttons."""

from game.text import did_you_mean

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
