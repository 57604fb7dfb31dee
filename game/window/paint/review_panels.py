"""The parts of the review: its boards, the pieces in sight, the summary and the graph."""

import math
from collections.abc import Sequence

from components.pilot import Observation
from game.coach.grades import HABITS, Grade, Verdict
from game.coach.summary import Summary
from game.ui.flows.review import Opponent
from game.ui.review_boards import Side
from game.ui.review_words import Moments, Mood
from game.window.paint import graphs
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption, card, key_cap, piece_icon
from game.window.paint.style import BODY, HERO, KEY_CAP, PAD, SMALL, STRONG, Font, Rect
from game.window.paint.well import Well, WellShape, meter_track
from systems.mechanics.rulebook import Rulebook

_ROW = 27
_GRADE_MOODS = {Grade.INACCURACY: Mood.DOUBT, Grade.MISTAKE: Mood.FAULT, Grade.BLUNDER: Mood.FAULT}
_COLORS = {Mood.PLAIN: "text", Mood.PRAISE: "accent", Mood.DOUBT: "good", Mood.FAULT: "danger", Mood.MISDROP: "good"}
_NUMBER_WIDTH = 18
_TREND_ROOM = 450


def mood_color(canvas: Canvas, mood: Mood) -> str:
    return str(getattr(canvas.colors, _COLORS[mood]))


def paint_marker(canvas: Canvas, mood: Mood, x: float, y: float, size: float) -> None:
    """Praise is a square and a misdrop a ring, so that neither needs its colour."""
    rect, radius = Rect(x - size / 2, y - size / 2, size, size), 1 if mood is Mood.PRAISE else size / 2
    canvas.box(rect, mood_color(canvas, mood), radius, outline=2 * (mood is Mood.MISDROP))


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
    for number, (piece, cells) in enumerate(side.followers, start=1):
        well.paint_outline(cells, canvas.color_of(piece))
        for rect in well.cell_rects(cell for cell in cells if cell not in side.marks):
            canvas.text(str(number), rect.center_x, rect.center_y, Font(well.cell * 0.55, True), colors.text, "center")
    well.paint_marks(side.marks, colors.danger if bad else colors.good)
    paint_incoming(canvas, well, outcome.observation)


def paint_incoming(canvas: Canvas, well: Well, seen: Observation) -> None:
    """The rows of garbage on their way, as a bar beside the board."""
    if rows := seen.rows_coming:
        track = meter_track(well)
        height = min(rows * well.cell, track.height - 16)
        bar = Rect(track.x + 3, track.bottom - height, track.width - 3, height)
        canvas.box(bar, canvas.colors.danger, 3)
        canvas.text(str(rows), bar.right + 1, bar.y - 9, KEY_CAP, canvas.colors.danger, "right")


def paint_opponent(canvas: Canvas, rect: Rect, shape: WellShape, book: Rulebook, opponent: Opponent | None) -> None:
    card(canvas, rect, opponent.name if opponent else "No single rival")
    if opponent:
        well = Well(canvas, shape, Rect(rect.x + 28, rect.y + 48, rect.width - 44, rect.height - 64))
        well.paint_grid()
        well.paint_stack(book.stages[opponent.seen.stage.name], opponent.seen.grid)
        paint_incoming(canvas, well, opponent.seen)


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
        y = rect.y + 21 + number * 19
        canvas.text(grade.capitalize(), x + 160, y, SMALL, mood_color(canvas, _GRADE_MOODS.get(grade, Mood.PLAIN)))
        canvas.text(str(summary.counts[grade]), x + 268, y, SMALL, colors.text, "right")
    if trend is not None and rect.width > _TREND_ROOM:
        _paint_trend(canvas, Rect(x + 300, rect.y + 32, rect.width - 300 - 2 * PAD, 78), trend)
    for y, title, text in (
        (rect.bottom - 38, "Costliest habit", summary.habit_text),
        (rect.bottom - 18, "Opener", summary.opener),
    ):
        if text:
            canvas.text(title, x, y, SMALL, colors.muted)
            canvas.text(text, x + 106, y, SMALL, colors.text, room=rect.width - 106 - PAD - 6)


def _paint_trend(canvas: Canvas, room: Rect, trend: Sequence[float]) -> None:
    caption(canvas, f"Last {len(trend)} games" if len(trend) > 1 else "Trend", room.x, room.y - 11)
    if len(trend) > 1:
        axis = graphs.percent_axis(trend, 4)
        graphs.paint_series(canvas, room, trend, axis._replace(ticks=[axis.ticks[0], axis.ticks[-1]]), "Game", 4)
    else:
        canvas.text("Review more games.", room.x, room.y + 14, SMALL, canvas.colors.muted)


def costly_rows(rect: Rect) -> list[Rect]:
    return [Rect(rect.x + 8, rect.y + 8 + rank * _ROW, rect.width - 16, _ROW) for rank in range(3)]


def moment_places(rect: Rect) -> list[Rect]:
    """Two by two, under the costliest moves. Enter lists any further sort."""
    width = (rect.width - 16) / 2
    return [Rect(rect.x + 8 + at % 2 * width, rect.bottom - 8 - (2 - at // 2) * _ROW, width, _ROW) for at in range(4)]


def paint_costliest(canvas: Canvas, rect: Rect, summary: Summary, verdicts: Sequence[Verdict], shown: int) -> None:
    colors, rows = canvas.colors, costly_rows(rect)
    card(canvas, rect)
    if not summary.costliest:
        canvas.text("No move cost much.", rect.x + PAD, rows[1].center_y, BODY, colors.muted)
    for rank, (index, row) in enumerate(zip(summary.costliest, rows, strict=False), start=1):
        reason = verdicts[index].reason
        if index == shown:
            canvas.box(row, colors.raised, 7)
        key_cap(canvas, str(rank), row.x + 8, row.center_y)
        canvas.text(f"Move {index + 1}", row.x + 36, row.center_y, SMALL, colors.text)
        if reason:
            fits = canvas.text_width(reason.text, SMALL) <= row.width - 112
            text = reason.text if fits else HABITS[reason.kind]
            canvas.text(text, row.x + 106, row.center_y, SMALL, colors.muted, room=row.width - 112)


def paint_moments(canvas: Canvas, rect: Rect, sorts: Sequence[Moments], shown: int) -> None:
    colors, places = canvas.colors, moment_places(rect)
    canvas.box(Rect(rect.x + PAD, places[0].y - 4, rect.width - 2 * PAD, 1), colors.raised)
    for moments, place in zip(sorts, places, strict=False):
        color = colors.text if moments.indexes else colors.muted
        if shown in moments.indexes:
            canvas.box(place.inset(1), colors.raised, 7)
        key_cap(canvas, moments.key, place.x + 8, place.center_y)
        label = f"{moments.title}  {len(moments.indexes)}"
        canvas.text(label, place.x + 36, place.center_y, SMALL, color, room=place.width - 38)
        if moments.mood is not Mood.PLAIN:
            paint_marker(canvas, moments.mood, place.x + 48 + canvas.text_width(label, SMALL), place.center_y, 9)
