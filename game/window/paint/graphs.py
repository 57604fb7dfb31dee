"""Small charts."""

from collections.abc import Sequence
from itertools import pairwise

from game.window.paint.canvas import Canvas
from game.window.paint.style import Rect


def shares(values: Sequence[float], low: float, high: float) -> list[float]:
    """Each value's place between `low` and `high`, from 0 to 1."""
    return [(value - low) / (high - low) if high != low else 0.5 for value in values]


def _points(rect: Rect, heights: Sequence[float]) -> list[tuple[float, float]]:
    pitch = rect.width / max(1, len(heights))
    return [
        (rect.x + (index + 0.5) * pitch, rect.bottom - height * rect.height) for index, height in enumerate(heights)
    ]


def bars(canvas: Canvas, rect: Rect, heights: Sequence[float], color: str, alpha: float = 1) -> None:
    width = rect.width / max(1, len(heights)) * 0.8
    for x, y in _points(rect, heights):
        canvas.box(Rect(x - width / 2, y, width, rect.bottom - y), color, 2, alpha=alpha)


def dots(canvas: Canvas, rect: Rect, heights: Sequence[float], color: str) -> None:
    for x, y in _points(rect, heights):
        canvas.box(Rect(x - 3, y - 3, 6, 6), color, 3)


def curve(canvas: Canvas, rect: Rect, heights: Sequence[float], color: str) -> None:
    points = _points(rect, heights)
    for start, end in pairwise(points * 2 if len(points) == 1 else points):
        canvas.line(start, end, 2.5, color)
