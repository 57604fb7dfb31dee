"""A review's graph: the chance to win after each move."""

from itertools import pairwise

from game.coach.grades import Grade
from game.ui.flows.review import ReviewFlow
from game.ui.review_words import Mood, mood_of
from game.window.paint.canvas import Canvas
from game.window.paint.graphs import count_axis
from game.window.paint.parts import caption, card
from game.window.paint.review_panels import paint_marker
from game.window.paint.style import KEY_CAP, PAD, SMALL, Rect

_LEFT = 130
_MOST_POINTS, _MOST_TICKS = 300, 12
_SIZES = {Mood.PRAISE: 8, Mood.DOUBT: 5, Mood.FAULT: 8, Mood.MISDROP: 10}
_BLUNDER_SIZE = 12


def plot_in(rect: Rect) -> Rect:
    return Rect(rect.x + _LEFT, rect.y + 16, rect.width - _LEFT - PAD - 4, rect.height - 46)


def x_of(plot: Rect, index: int, total: int) -> float:
    return plot.x + plot.width * (index + 0.5) / total


def paint_axes(canvas: Canvas, rect: Rect, total: int) -> None:
    colors, plot = canvas.colors, plot_in(rect)
    card(canvas, rect)
    caption(canvas, "Chance", rect.x + PAD, plot.center_y - 8)
    caption(canvas, "to win", rect.x + PAD, plot.center_y + 8)
    for percent in (0, 50, 100):
        y = _y_of(plot, percent)
        canvas.box(Rect(plot.x, y, plot.width, 1), colors.border if percent == 50 else colors.raised)
        canvas.text(f"{percent}%", plot.x - 8, y, SMALL, colors.muted, "right")
    caption(canvas, "Move", rect.x + PAD, plot.bottom + 15)
    canvas.box(plot._replace(width=1), colors.border)
    moves = count_axis(total, _MOST_TICKS)
    for move, text in moves.ticks:
        x = plot.x + moves.share(move) * plot.width
        canvas.box(Rect(x, plot.bottom, 1, 5), colors.border)
        canvas.text(text, x, plot.bottom + 15, SMALL, colors.muted, "center")


def paint_chance(canvas: Canvas, plot: Rect, flow: ReviewFlow) -> None:
    """The line grows from the left as moves are judged."""
    total, verdicts, colors = len(flow.review.placements), flow.verdicts, canvas.colors
    if flow.turn is not None:
        x, is_high = x_of(plot, flow.turn, total), verdicts[flow.turn].chance > 50
        for top in range(int(plot.y), int(plot.bottom), 8):
            canvas.box(Rect(x - 1, top, 2, 4), colors.accent)
        # Where the line has not been: before the turn it ran on the other side of 50, and after it on this one.
        has_room_after = x < plot.right - 110
        y = plot.bottom - 9 if is_high == has_room_after else plot.y + 10
        canvas.text(
            "Turning point",
            x + (8 if has_room_after else -8),
            y,
            KEY_CAP,
            colors.accent,
            "left" if has_room_after else "right",
        )
    points = {at: (x_of(plot, at, total), _y_of(plot, verdicts[at].chance)) for at in flow.graph(_MOST_POINTS)}
    for start, end in pairwise(points.values()):
        canvas.line(start, end, 2, colors.muted)
    for index, (x, y) in points.items():
        if size := _SIZES.get(mood := mood_of(verdicts[index])):
            paint_marker(canvas, mood, x, y, _BLUNDER_SIZE if verdicts[index].grade is Grade.BLUNDER else size)


def _y_of(plot: Rect, percent: float) -> float:
    return plot.bottom - plot.height * min(100, max(0, percent)) / 100
