"""The parts of the review: its boards, the pieces in sight, the summary and the graph."""

import math
from collections.abc import Sequence
from itertools import pairwise

from components.pilot import Observation
from game.coach.grades import Grade, Verdict
from game.coach.summary import Summary
from game.ui.flows.review import ReviewFlow, Side
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, key_cap, piece_icon
from game.window.paint.style import BODY, HERO, KEY_CAP, PAD, SMALL, STRONG, Rect
from game.window.paint.well import Well
from systems.mechanics.rulebook import Rulebook

_COSTLY_ROW = 30
_GRADE_COLORS = {
    Grade.BEST: "accent",
    Grade.GOOD: "text",
    Grade.INACCURACY: "good",
    Grade.MISTAKE: "danger",
    Grade.BLUNDER: "danger",
}
_MARKER_SIZES = {Grade.INACCURACY: 5, Grade.MISTAKE: 8, Grade.BLUNDER: 12}
_NUMBER_WIDTH = 18
_MOST_GRAPH_POINTS = 300


def grade_color(canvas: Canvas, grade: Grade) -> str:
    return str(getattr(canvas.colors, _GRADE_COLORS[grade]))


def paint_side(canvas: Canvas, well: Well, book: Rulebook, side: Side, bad: bool) -> None:
    """The stack is dimmed, so that the piece stands out."""
    outcome, colors = side.outcome, canvas.colors
    canvas.text(side.title, well.frame.center_x, well.frame.bottom + 30, STRONG, colors.text, "center")
    canvas.text(side.caption, well.frame.center_x, well.frame.bottom + 48, SMALL, colors.muted, "center")
    stride = math.ceil(_NUMBER_WIDTH / well.cell)
    for x in range(stride - 1, well.shape.columns, stride):
        canvas.text(
            str(x + 1), well.rect.x + (x + 0.5) * well.cell, well.frame.bottom + 10, KEY_CAP, colors.muted, "center"
        )
    well.paint_grid()
    for _, top in well.corners((0, row) for row in outcome.rows):
        canvas.box(Rect(well.rect.x, top, well.rect.width, well.cell), colors.text, alpha=0.25)
    well.paint_stack(book, outcome.observation.grid, alpha=0.55)
    well.paint_piece(outcome.cells, outcome.piece)
    for rect in well.cell_rects(outcome.cells):
        canvas.box(rect, colors.text, well.corner, outline=well.cell / 16)
    well.paint_marks(side.marks, colors.danger if bad else colors.good)


def paint_pieces_in_sight(canvas: Canvas, rect: Rect, book: Rulebook, observation: Observation) -> None:
    groups = {
        "Piece": (observation.piece.type.name,),
        "Hold": (observation.held,) * book.rules.queue.hold,
        "Next": observation.previews,
    }
    pitch = min(46, (rect.height - 3 * 28 - 10) / sum(map(len, groups.values())))
    card(canvas, rect)
    y = rect.y + 4
    for title, names in groups.items():
        if names:
            caption(canvas, title, rect.center_x, y + 16, "center")
            y += 28
        for name in names:
            if name:
                piece_icon(canvas, book.pieces[name], Rect(rect.x + 10, y, rect.width - 20, pitch * 0.85), 14)
            y += pitch


def paint_summary(canvas: Canvas, rect: Rect, summary: Summary, trend: Sequence[float] | None) -> None:
    colors, x = canvas.colors, rect.x + PAD
    card(canvas, rect, "Accuracy")
    canvas.text(f"{summary.accuracy:.0f}%", x, rect.y + 66, HERO, colors.text)
    for number, grade in enumerate(Grade):
        y = rect.y + 22 + number * 20
        canvas.text(grade.capitalize(), x + 162, y, SMALL, grade_color(canvas, grade))
        canvas.text(str(summary.counts[grade]), x + 262, y, SMALL, colors.text, "right")
    plot = Rect(x + 290, rect.y + 42, rect.width - 290 - 2 * PAD, 62)
    if trend and len(trend) > 1:
        caption(canvas, f"Last {len(trend)} games", plot.x, rect.y + 21)
        heights = graphs.shares(trend, min(trend) - 2, max(trend) + 2)
        graphs.curve(canvas, plot, heights, colors.muted)
        graphs.dots(canvas, plot, heights, colors.accent)
    elif trend is not None:
        caption(canvas, "Trend", plot.x, rect.y + 21)
        canvas.text("Review more games.", plot.x, plot.y + 4, SMALL, colors.muted)
    canvas.text("Costliest habit", x, rect.bottom - 22, BODY, colors.muted)
    canvas.text(summary.habit_text, rect.right - PAD, rect.bottom - 22, STRONG, colors.text, "right")


def costly_rows(rect: Rect) -> list[Rect]:
    return [Rect(rect.x + 8, rect.y + 36 + rank * _COSTLY_ROW, rect.width - 16, _COSTLY_ROW) for rank in range(3)]


def paint_costliest(canvas: Canvas, rect: Rect, summary: Summary, verdicts: Sequence[Verdict], shown: int) -> None:
    colors, rows = canvas.colors, costly_rows(rect)
    card(canvas, rect, "Costliest moves")
    if not summary.costliest:
        canvas.text("None that cost much.", rect.x + PAD, rows[0].center_y, BODY, colors.muted)
    for rank, (index, row) in enumerate(zip(summary.costliest, rows, strict=False), start=1):
        reason = verdicts[index].reason
        if index == shown:
            canvas.box(row, colors.raised, 7)
        key_cap(canvas, str(rank), row.x + 8, row.center_y)
        canvas.text(f"Move {index + 1}", row.x + 38, row.center_y, SMALL, colors.text)
        canvas.text(reason.text if reason else "", row.x + 116, row.center_y, SMALL, colors.muted, room=row.width - 124)


def graph_x(rect: Rect, index: int, total: int) -> float:
    return rect.x + rect.width * (index + 0.5) / total


def paint_worth(canvas: Canvas, rect: Rect, flow: ReviewFlow) -> None:
    """The line grows from the left as moves are judged."""
    total, graph = len(flow.review.placements), flow.graph(_MOST_GRAPH_POINTS)
    points = {index: (graph_x(rect, index, total), rect.bottom - height * rect.height) for index, height in graph}
    for start, end in pairwise(points.values()):
        canvas.line(start, end, 2, canvas.colors.muted)
    for index, (x, y) in points.items():
        if size := _MARKER_SIZES.get(grade := flow.verdicts[index].grade):
            canvas.box(Rect(x - size / 2, y - size / 2, size, size), grade_color(canvas, grade), size / 2)
