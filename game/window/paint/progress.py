"""The graphs under the records."""

from collections.abc import Sequence
from itertools import accumulate

from components.ruleset.mode import BY_TIME
from components.units import TICKS_PER_SECOND
from game.base.text import clock_time
from game.profile.figures import title_of
from game.profile.results import Record, accuracies
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.graphs import Axis, Plot
from game.window.paint.parts import card
from game.window.paint.style import BODY, PAD, SMALL, Rect

_SPANS = 3


def paint_results(canvas: Canvas, rect: Rect, history: Sequence[Record]) -> None:
    """Each result as a dot, with the best so far as a line. Up is always better."""
    games = [game for game in history if game.result is not None]
    if len(games) < 2:
        _paint_lack(canvas, rect, "Progress", "This needs two results.")
        return
    results, ranking = [game.result or 0 for game in games], games[-1].ranked_by
    best = games[results.index(max(results))]
    note = f"Last {games[-1].result_text}  ·  Best {best.result_text}"
    room = _paint_card(canvas, rect, "Time" if ranking in BY_TIME else title_of(ranking), note)
    plot = Plot.within(canvas, room, _result_axis(games), graphs.count_axis(len(games), 8), "Game")
    plot.curve(list(accumulate(results, max)), canvas.colors.good)
    plot.dots(results, canvas.colors.accent)


def paint_accuracy(canvas: Canvas, rect: Rect, history: Sequence[Record]) -> None:
    values = accuracies(history)
    if len(values) < 2:
        _paint_lack(canvas, rect, "Accuracy", "This needs two reviews.")
        return
    room = _paint_card(canvas, rect, "Accuracy", f"Last {values[-1]:.0f}%")
    graphs.paint_series(canvas, room, values, graphs.percent_axis(values, _SPANS), "Review", 5)


def paint_pace(canvas: Canvas, rect: Rect, title: str, values: Sequence[float], decimals: int) -> None:
    if len(values) < 2:
        _paint_lack(canvas, rect, title, "This needs two rounds.")
        return
    room = _paint_card(canvas, rect, title, f"Last {values[-1]:.{decimals}f}")
    graphs.paint_series(canvas, room, values, graphs.axis_over(values, _SPANS, "{:g}".format, 0.1), "Round", 6)


def _result_axis(games: Sequence[Record]) -> Axis:
    texts = {game.result or 0: game.result_text for game in games}
    if games[-1].ranked_by in BY_TIME:
        return graphs.axis_over(
            list(texts), _SPANS, lambda ticks: clock_time(abs(ticks) / TICKS_PER_SECOND), TICKS_PER_SECOND
        )
    if any(game.label for game in games):  # between words, such as grades, there is no round number
        return Axis(min(texts), max(texts), [(end, texts[end]) for end in {min(texts), max(texts)}])
    return graphs.axis_over(list(texts), _SPANS, "{:,}".format)


def _paint_card(canvas: Canvas, rect: Rect, title: str, note: str) -> Rect:
    """Returns the room for the graph."""
    card(canvas, rect, title)
    canvas.text(note, rect.right - PAD, rect.y + 21, SMALL, canvas.colors.text, "right", room=rect.width * 0.6)
    return Rect(rect.x + PAD, rect.y + 38, rect.width - 2 * PAD, rect.height - 46)


def _paint_lack(canvas: Canvas, rect: Rect, title: str, text: str) -> None:
    card(canvas, rect, title)
    canvas.text(text, rect.center_x, rect.center_y + 6, BODY, canvas.colors.muted, "center")
