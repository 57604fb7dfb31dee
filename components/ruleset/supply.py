"""Which pieces come, and what the player sees of them."""

from typing import Annotated, Literal

from pydantic import Field

from components.schema import ANY_CASE, MAX_TABLE, OFF, PieceName, Section

MAX_PREVIEWS = 12
PieceList = Annotated[tuple[PieceName, ...], Field(min_length=1, max_length=MAX_TABLE)]


class RandomizerRules(Section):
    """How pieces are dealt."""

    type: Annotated[Literal["bag", "uniform"], ANY_CASE] = "bag"
    """Deal the whole list in random order before any repeat, or pick from it afresh each time."""
    pieces: Annotated[PieceList | None, OFF] = None
    """The pieces to deal; name one twice to double its share. Without it, every piece."""


class QueueRules(Section):
    """Previews and hold."""

    previews: Annotated[int, Field(ge=0, le=MAX_PREVIEWS)] = 1
    """How many coming pieces are shown."""
    hold: bool = False
    """Whether a piece can be put on hold."""
