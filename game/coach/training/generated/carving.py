"""A perfect clear made backwards, by lifting pieces out of a full stack. It suits any pieces and any width."""

from collections.abc import Iterator, Sequence
from random import Random

from components.board import GARBAGE
from components.piece import PieceType, Pose, Shape

_USUAL_LINES = 4


def carve(
    width: int, kinds: Sequence[PieceType], count: int, random: Random
) -> tuple[list[bytes], list[tuple[str, Pose]]] | None:
    """The rows, and the drops that clear them. A pose is on the board as the drops before have left it."""
    lines = max(_USUAL_LINES, -(-(count + 1) * len(kinds[0].shapes[0].cells) // width))
    heights = [lines] * width
    drops: list[tuple[str, Pose]] = []
    for _ in range(count):
        unused = [kind for kind in kinds if all(kind.name != name for name, _ in drops)]
        lifts = [
            (kind.name, pose, after)
            for kind in unused or kinds
            for pose, after in _lifts(kind, heights)
            if not drops or min(heights[max(0, pose.x - 1) : pose.x + kind.shapes[pose.state].width + 1]) < lines
        ]
        if not lifts:
            return None
        name, pose, heights = random.choice(lifts)
        drops.append((name, pose._replace(y=pose.y - min(heights))))
    rows = [bytes(GARBAGE * (y < height) for height in heights) for y in range(min(heights), max(heights))]
    return (rows, drops[::-1]) if len(rows) > 1 else None


def _lifts(kind: PieceType, heights: list[int]) -> Iterator[tuple[Pose, list[int]]]:
    """Each place in which the piece lies along the surface, with the heights once it is gone."""
    outlines = [set(shape.cells) for shape in kind.shapes]
    for state, shape in enumerate(kind.shapes):
        if outlines.index(outlines[state]) == state and (spans := _spans(shape)):
            for x in range(len(heights) - shape.width + 1):
                y = heights[x] - spans[0].stop
                if y >= 0 and all(heights[x + dx] == y + span.stop for dx, span in enumerate(spans)):
                    under = [y + span.start for span in spans]
                    yield Pose(state, x, y), [*heights[:x], *under, *heights[x + shape.width :]]


def _spans(shape: Shape) -> list[range] | None:
    """The rows that it takes in each column. None if a column has a gap."""
    columns = [sorted(y for x, y in shape.cells if x == column) for column in range(shape.width)]
    if all(ys and ys[-1] - ys[0] < len(ys) for ys in columns):
        return [range(ys[0], ys[-1] + 1) for ys in columns]
    return None
