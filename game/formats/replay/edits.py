"""How a replay's header holds the commands that are not buttons."""

from typing import Annotated, Literal

from pydantic import Field

from components.commands import Edit, Feel, Resign, SetGravity, SetHandling, SetPosition
from components.garbage import Batch
from components.piece import Dealer, Pose
from components.position import Position
from components.ruleset.scoring import MAX_LEVEL
from components.schema import PieceName, Section

Whole = Annotated[int, Field(ge=0, le=10**30)]
_Level = Annotated[int, Field(ge=0, le=10 * MAX_LEVEL)]
_Random = Annotated[int, Field(ge=0, lt=2**64)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Place = Annotated[int, Field(ge=0, le=300)]
_Names = Annotated[tuple[PieceName, ...], Field(max_length=4000)]
_HexRow = Annotated[str, Field(pattern=r"^([0-9a-f]{2}){1,64}$")]
_Batch = tuple[Annotated[int, Field(ge=1, le=10**6)], Whole, _Count | None]


class Handling(Section):
    """A `Feel`. A default is how a replay without that key was played."""

    das: Whole
    arr: Whole
    soft_drop_percent: Whole
    soft_drop_speed: Whole | None
    drop_guard: Whole
    das_cut: Whole = 0
    reversal_cancels_das: bool = True
    entry_turn: bool = False
    entry_hold: bool = False
    turn_follows_hold: bool = False
    drop_debounce: Whole = 0

    def as_edit(self) -> SetHandling:
        return SetHandling(Feel(**dict(self)))


class PositionEntry(Section):
    """A `Position`, with each row's tiles in hexadecimal."""

    rows: Annotated[tuple[_HexRow, ...], Field(max_length=300)] = ()
    piece: PieceName
    previews: _Names = ()
    held: PieceName | None = None
    hold_used: bool = False
    dealer: tuple[_Random, _Names, _Names, _Names]
    start_level: _Level
    level: _Level
    points: Whole = 0
    lines: _Count = 0
    garbage_rows: _Count = 0
    pieces: _Count = 0
    combo: _Count = 0
    combo_weight: _Count = 1
    chain: bool = False
    incoming: Annotated[tuple[_Batch, ...], Field(max_length=1000)] = ()
    hole_random: _Random
    attack: Whole = 0
    feed_interval: Whole = 0
    pose: tuple[Annotated[int, Field(ge=0, le=3)], _Place, _Place] | None = None

    @classmethod
    def of(cls, position: Position) -> "PositionEntry":
        rows, incoming = tuple(row.hex() for row in position.rows), tuple(map(tuple, position.incoming))
        dealer, pose = (*position.dealer,), position.pose and (*position.pose,)
        return cls.model_validate(
            position._asdict() | {"rows": rows, "dealer": dealer, "incoming": incoming, "pose": pose}
        )

    def as_edit(self) -> SetPosition:
        rows, incoming = tuple(map(bytes.fromhex, self.rows)), tuple(map(Batch._make, self.incoming))
        dealer, pose = Dealer(*self.dealer), Pose(*self.pose) if self.pose else None
        return SetPosition(Position(**dict(self))._replace(rows=rows, dealer=dealer, incoming=incoming, pose=pose))


class EditEntry(Section):
    seat: Annotated[int, Field(ge=0, le=1)]
    type: Literal["handling", "resign", "position", "gravity_on", "gravity_off"]
    handling: Handling | None = None
    position: PositionEntry | None = None

    @classmethod
    def of(cls, seat: int, edit: SetHandling | SetPosition | SetGravity) -> "EditEntry":
        if isinstance(edit, SetHandling):
            return cls(seat=seat, type="handling", handling=Handling(**edit.feel._asdict()))
        if isinstance(edit, SetPosition):
            return cls(seat=seat, type="position", position=PositionEntry.of(edit.position))
        return cls(seat=seat, type="gravity_on" if edit.on else "gravity_off")

    def as_edit(self) -> Edit:
        """Raises ValueError if it lacks what its type needs."""
        if self.type == "resign":
            return Resign()
        if self.type.startswith("gravity"):
            return SetGravity(self.type == "gravity_on")
        if value := self.handling if self.type == "handling" else self.position:
            return value.as_edit()
        raise ValueError("an edit is empty")
