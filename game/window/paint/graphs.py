"""Small charts, each with its axes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count, pairwise
from math import ceil, floor
from typing import NamedTuple

from game.base.text import clock_time
from game.window.paint.canvas import Canvas
from game.window.paint.style import SMALL, Rect

_LABEL_GAP, _UNDER = 8, 14
_CLOCK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        """Its place on the axis, from 0 to 1."""
        return (value - self.low) / (self.high - self.low) if self.high != self.low else 0.5


def _steps(least: float) -> Iterator[float]:
    return (digit * 10**power * least for power in count() for digit in (1, 2, 5))


def axis_over(values: Sequence[float], spans: int, word: Callable[[float], str], least: float = 1) -> Axis:
    """From round number to round number, in at most `spans` steps, two or more, of at least `least`."""
    low, high = min(values), max(values)
    step = next(step for step in _steps(least) if ceil(high / step) - floor(low / step) <= spans)
    first = floor(low / step)
    marks = [number * step for number in range(first, max(first + 1, ceil(high / step)) + 1)]
    return Axis(marks[0], marks[-1], [(mark, word(mark)) for mark in marks])


def percent_axis(values: Sequence[float], spans: int) -> Axis:
    return axis_over([min(99, *values), *values], spans, "{:g}%".format)


def count_axis(total: int, most: int) -> Axis:
    """For things that are numbered from 1."""
    step = int(next(step for step in _steps(1) if total <= step * most))
    return Axis(0.5, total + 0.5, [(number, str(number)) for number in range(step, total + 1, step)])


def clock_axis(seconds: float, most: int) -> Axis:
    step = int(next(step for step in chain(_CLOCK_STEPS, _steps(3600)) if seconds <= step * most))
    return Axis(0, seconds, [(second, clock_time(second)) for second in range(step, int(seconds) + 1, step)])


def labels_width(canvas: Canvas, axis: Axis) -> float:
    return max(canvas.text_width(text, SMALL) for _, text in axis.ticks) + _LABEL_GAP


class Plot(NamedTuple):
    """Values are spread evenly across it."""

    canvas: Canvas
    rect: Rect
    up: Axis

    @classmethod
    def within(cls, canvas: Canvas, room: Rect, up: Axis, across: Axis, unit: str) -> "Plot":
        """Paints the axes, with their labels inside `room`. `unit` names what runs across."""
        colors = canvas.colors
        left = min(room.width / 3, max(labels_width(canvas, up), canvas.text_width(unit, SMALL) + 2 * _LABEL_GAP))
        rect = Rect(room.x + left, room.y + 7, room.width - left, room.height - 14 - _UNDER)
        plot = cls(canvas, rect, up)
        for value, text in up.ticks:
            y = plot.y_of(value)
            canvas.box(Rect(rect.x, y, rect.width, 1), colors.border if value == up.low else colors.raised)
            canvas.text(text, rect.x - _LABEL_GAP, y, SMALL, colors.muted, "right", room=left)
        canvas.box(rect._replace(width=1), colors.border)
        canvas.text(unit, room.x, rect.bottom + _UNDER + 2, SMALL, colors.muted)
        for value, text in across.ticks:
            x = rect.x + across.share(value) * rect.width
            canvas.box(Rect(x, rect.bottom, 1, 5), colors.border)
            canvas.text(text, x, rect.bottom + _UNDER + 2, SMALL, colors.muted, "center")
        return plot

    def second_axis(self, up: Axis) -> "Plot":
        """Paints its labels at the right, outside the room."""
        plot, canvas = self._replace(up=up), self.canvas
        for value, text in up.ticks:
            canvas.text(text, self.rect.right + _LABEL_GAP, plot.y_of(value), SMALL, canvas.colors.muted)
        return plot

    def y_of(self, value: float) -> float:
        return self.rect.bottom - self.up.share(value) * self.rect.height

    def bars(self, values: Sequence[float], color: str, alpha: float = 1) -> None:
        width = self.rect.width / max(1, len(values)) * 0.8
        for x, y in self._points(values):
            self.canvas.box(Rect(x - width / 2, y, width, self.rect.bottom - y), color, 2, alpha=alpha)

    def dots(self, values: Sequence[float], color: str) -> None:
        for x, y in self._points(values):
            self.canvas.box(Rect(x - 3, y - 3, 6, 6), color, 3)

    def curve(self, values: Sequence[float], color: str) -> None:
        points = self._points(values)
        for start, end in pairwise(points * 2 if len(points) == 1 else points):
            self.canvas.line(start, end, 2.5, color)

    def _points(self, values: Sequence[float]) -> list[tuple[float, float]]:
        pitch = self.rect.width / max(1, len(values))
        return [(self.rect.x + (index + 0.5) * pitch, self.y_of(value)) for index, value in enumerate(values)]


def paint_series(canvas: Canvas, room: Rect, values: Sequence[float], up: Axis, unit: str, most_ticks: int) -> None:
    """A value for each game or round, as dots on a line."""
    plot = Plot.within(canvas, room, up, count_axis(len(values), most_ticks), unit)
    plot.curve(values, canvas.colors.muted)
    plot.dots(values, canvas.colors.accent)
