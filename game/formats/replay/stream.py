"""One seat's commands as bytes. docs/replays.md describes the format."""

import json
import struct
from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from components import commands
from components.commands import Button, ButtonEvent, Command, Nudge, SetHandling, SetPosition
from components.position import Position
from components.units import TICK_PARTS

MAX_BUTTONS_A_TICK = 1000
MAX_DETAILS = 100_000

# A command: ticks since the last one, the time within the tick, and a code.
COMMAND = struct.Struct("<HBB")
DETAILED, NOTHING = 254, 255
# A button's code is its place here. Neither this order nor the names below ever change.
BUTTON_EVENTS = tuple(
    ButtonEvent(Button(name), pressed)
    for name in ("left", "right", "soft_drop", "hard_drop", "cw", "ccw", "flip", "hold")
    for pressed in (False, True)
)
_CODED = (*BUTTON_EVENTS, Nudge.LEFT, Nudge.RIGHT, Nudge.FALL, Nudge.SOFT_FALL, Nudge.LOCK)
_KINDS: dict[str, Any] = {
    "attack": commands.Attack,
    "finish": commands.Finish,
    "drive": commands.Drive,
    "resign": commands.Resign,
    "handling": SetHandling,
    "position": SetPosition,
    "gravity": commands.SetGravity,
    "away": commands.SetAway,
    "board": commands.SetBoard,
    "piece": commands.SetPiece,
    "lines": commands.SetLines,
    "garbage": commands.SendGarbage,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_CODES = {event: code for code, event in enumerate(_CODED)}
_LONGEST_GAP = 2**16 - 1


class Timed(NamedTuple):
    step: int
    """The ticks played before it, the countdown included."""
    at: int
    command: Command


class Stream(NamedTuple):
    codes: bytes = b""
    details: bytes = b""
    """A line of JSON for each command that is not a button."""

    @property
    def presses(self) -> int:
        codes = self.codes[COMMAND.size - 1 :: COMMAND.size]
        return sum(codes.count(code) for code, event in enumerate(BUTTON_EVENTS) if event.pressed)

    @property
    def fits(self) -> bool:
        return self.details.count(b"\n") <= MAX_DETAILS

    def commands(self) -> Iterator[Timed]:
        """Raises ValueError at one that makes no sense."""
        details, position = iter(self.details.splitlines()), None
        step = in_step = 0
        for gap, at, code in COMMAND.iter_unpack(self.codes):
            step, in_step = step + gap, 0 if gap else in_step + (code != DETAILED)
            if at >= TICK_PARTS or in_step >= MAX_BUTTONS_A_TICK:
                raise ValueError("a command is out of place")
            if code < len(_CODED):
                yield Timed(step, at, _CODED[code])
            elif code == DETAILED:
                command = read_detail(json.loads(next(details, b"null")), position)
                position = command.position if isinstance(command, SetPosition) else position
                yield Timed(step, at, command)
            elif code != NOTHING:
                raise ValueError("a command is not known")


class StreamWriter:
    def __init__(self) -> None:
        self._codes, self._details = bytearray(), bytearray()
        self._step = self._gap = 0
        self._position: Position | None = None
        self._before_position: tuple[int, Position | None] | None = None
        """If the last command set a position: the size of the details and the position before it."""

    def add(self, step: int, at: int, command: Command) -> None:
        if self._before_position and step == self._step and isinstance(command, SetPosition):
            # A stroke of the mouse is one edit, not one a cell.
            size, self._position = self._before_position
            del self._codes[-COMMAND.size :], self._details[size:]
            gap = self._gap
        else:
            long_waits, gap = divmod(step - self._step, _LONGEST_GAP)
            self._codes += COMMAND.pack(_LONGEST_GAP, 0, NOTHING) * long_waits
        self._step, self._gap, self._before_position = step, gap, None
        if isinstance(command, (ButtonEvent, Nudge)):
            self._codes += COMMAND.pack(gap, at, _CODES[command])
            return
        fields = command.feel._asdict() if isinstance(command, SetHandling) else command._asdict()
        if isinstance(command, SetPosition):
            fields = _changes(self._position, command.position)
            self._before_position, self._position = (len(self._details), self._position), command.position
        self._codes += COMMAND.pack(gap, at, DETAILED)
        self._details += json.dumps({"type": _NAMES[type(command)], **fields}, separators=(",", ":")).encode() + b"\n"

    def stream(self) -> Stream:
        return Stream(bytes(self._codes), bytes(self._details))

    def copy(self) -> "StreamWriter":
        other = copy(self)
        other._codes, other._details = self._codes.copy(), self._details.copy()
        return other


def _changes(before: Position | None, position: Position) -> dict[str, Any]:
    """Only the fields that differ. A row that the last position had is given by its number there."""
    fields = {name: value for name, value in position._asdict().items() if not before or value != getattr(before, name)}
    if "rows" in fields:
        known = {row: number for number, row in enumerate(before.rows if before else ())}
        fields["rows"] = [known.get(row, row.hex()) for row in position.rows]
    return fields


def read_detail(fields: Any, before: Position | None) -> Command:
    """Raises ValueError."""
    try:
        kind = _KINDS[fields.pop("type")]
        if kind is SetPosition:
            known = before.rows if before else ()
            if "rows" in fields:
                fields["rows"] = [known[row] if type(row) is int else bytes.fromhex(row) for row in fields["rows"]]
            fields = {"position": (before._asdict() if before else {}) | fields}
            _upgrade_combo(fields["position"])
    except (AttributeError, LookupError, TypeError):
        raise ValueError("a command is not known") from None
    command: Command = _checker(kind).validate_python({"feel": fields} if kind is SetHandling else fields)
    return command


def _upgrade_combo(position: dict[str, Any]) -> None:
    """Older files keep the arcade formula's weight of a combo: 1, and 2 more for each line past a clear's first."""
    if "combo_weight" in position:
        position["lock"] = {"combo_lines": position["combo"] + max(0, position.pop("combo_weight") - 1) // 2}


@cache
def _checker(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
