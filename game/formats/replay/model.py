"""What a replay holds."""

import struct
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from components.commands import Button, ButtonEvent, Command
from components.ruleset import Ruleset
from components.ruleset.scoring import MAX_LEVEL
from components.schema import Section
from components.units import TICKS_PER_SECOND
from game.engine.match import Match
from game.engine.view import internals
from game.formats.replay.edits import EditEntry, Handling, Whole
from game.loading.setup import Setup, rules_group

# Rises whenever the same input would play differently.
ENGINE = 1
MAX_TICKS = 24 * 3600 * TICKS_PER_SECOND
MAX_COMMANDS_A_TICK = 1000
CHECK_TICKS = 30

# A command: ticks since the last one, 256ths into the tick (always 0 so far), and a code.
COMMAND = struct.Struct("<HBB")
CHECK = struct.Struct("<I")
# A button's code is 32 × seat + 2 × its place here + 1 for a press. This order never changes.
BUTTONS = (
    Button.LEFT,
    Button.RIGHT,
    Button.SOFT_DROP,
    Button.HARD_DROP,
    Button.CW,
    Button.CCW,
    Button.FLIP,
    Button.HOLD,
)
CODES_A_SEAT = 32
NEXT_EDIT, NOTHING = 254, 255

_Text = Annotated[str, Field(max_length=400)]


class SeatEntry(Section):
    name: _Text
    handling: Handling
    nodes: Whole = 0
    think_seconds: Annotated[float, Field(ge=0)] = 0


class Header(Section):
    engine: Annotated[int, Field(ge=1)] = ENGINE
    rules: dict[str, Any]
    rules_name: _Text
    mode_name: _Text
    mode_title: _Text
    seed: Annotated[int, Field(ge=0, lt=2**64)]
    level: Annotated[int, Field(ge=0, le=MAX_LEVEL)]
    countdown: Annotated[int, Field(ge=0, le=3600)]
    seats: Annotated[tuple[SeatEntry, ...], Field(min_length=1, max_length=2)]
    edits: Annotated[tuple[EditEntry, ...], Field(max_length=100_000)] = ()
    steps: Annotated[int, Field(ge=0)] = 0
    """Ticks played, the countdown included."""


class Replay(NamedTuple):
    header: Header
    rules: Ruleset
    commands: bytes
    checks: bytes
    """A checksum after every `CHECK_TICKS` steps, and one more at the end."""

    @property
    def setup(self) -> Setup:
        header = self.header
        return Setup(self.rules, header.rules_name, header.mode_name, header.mode_title, rules_group(self.rules))

    def timed_commands(self) -> Iterator[tuple[int, int, Command]]:
        """Each with the steps played before it and its seat. Raises ValueError at one that makes no sense."""
        edits = iter(self.header.edits)
        step = in_step = 0
        for gap, within, code in COMMAND.iter_unpack(self.commands):
            step, in_step = step + gap, 0 if gap else in_step + 1
            if within or step > self.header.steps or in_step >= MAX_COMMANDS_A_TICK:
                raise ValueError("a command is out of place")
            if code == NOTHING:
                continue
            seat, own = divmod(code, CODES_A_SEAT)
            edit = next(edits, None) if code == NEXT_EDIT else None
            seat = edit.seat if edit else seat
            if seat >= len(self.header.seats) or not (edit or own < len(_EVENTS)):
                raise ValueError("a command is not known")
            yield step, seat, edit.as_edit() if edit else _EVENTS[own]


_EVENTS = [ButtonEvent(button, pressed) for button in BUTTONS for pressed in (False, True)]
EVENT_CODES = {event: code for code, event in enumerate(_EVENTS)}


def checksum(match: Match) -> bytes:
    """Of a named list of values, never of whole components, so that a new field breaks no replay."""
    parts = []
    for view in match.seats:
        _, seat = internals(view)
        state, x, y = seat.piece.pose
        board = f"{seat.board.grid.bits:x}"
        piece = f"{view.piece} {state} {x} {y} {view.hold}" if view.piece and not view.over else ""
        score = f"{view.score} {view.lines} {view.level} {view.pieces}"
        parts.append(f"{board} {piece} {score} {seat.supply.dealer.random} {seat.garbage.random}")
    return CHECK.pack(zlib.crc32("|".join(parts).encode()))
