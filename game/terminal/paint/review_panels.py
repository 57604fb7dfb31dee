"""The parts of the review: its boards and its graph."""

from itertools import product

from components.pilot import Observation
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import ACCENT, DANGER, MUTED, PLAIN, STRONG, Rect, Style
from game.terminal.paint.well import paint_cells, paint_empty_well
from game.ui.flows.review import ReviewFlow
from game.ui.review_boards import Side
from game.ui.review_words import Mood, mood_of

GRAPH_HEIGHT = 4
MOOD_STYLES = {
    Mood.PLAIN: PLAIN,
    Mood.PRAISE: ACCENT,
    Mood.DOUBT: Style("good"),
    Mood.FAULT: DANGER,
    Mood.MISDROP: Style("good"),
}
_LEVELS = {True: "⎽⎼─⎻⎺", False: '_-"'}  # within a row, from the bottom; by whether the terminal shows Unicode
_MARKS = {Mood.PRAISE: "+", Mood.FAULT: "x", Mood.MISDROP: "o"}
_AXIS = ("Win 100%", "50%", "0%")
_AXIS_WIDTH = 9


def paint_side(canvas: Canvas, frame: Rect, side: Side, mark_style: Style) -> None:
    """The stack is plain, so that the piece stands out."""
    outcome, glyphs = side.outcome, canvas.glyphs
    paint_empty_well(canvas, frame)
    stack = [(x, y) for y, row in enumerate(outcome.observation.grid.rows) for x, tile in enumerate(row) if tile]
    paint_cells(canvas, frame, stack, glyphs.garbage, Style("gray"))
    for number, (piece, cells) in enumerate(side.followers, start=1):
        paint_cells(canvas, frame, cells, f"{number:2}", Style(piece.color, bold=True))
    paint_cells(canvas, frame, outcome.cells, glyphs.piece, Style(outcome.piece.color, reverse=glyphs.reversed_blocks))
    paint_cells(canvas, frame, set(side.marks) - set(outcome.cells), glyphs.mark, mark_style)
    on_piece = Style(outcome.piece.color, bold=True, reverse=True)
    paint_cells(canvas, frame, set(side.marks) & set(outcome.cells), glyphs.mark, on_piece)
    for row in range(min(outcome.observation.rows_coming, frame.height - 2)):
        canvas.put(glyphs.threat, frame.x, frame.bottom - 2 - row, DANGER)
    canvas.fill(frame._replace(y=frame.y - 1, height=1))  # a piece that tops out may reach this far
    canvas.text(side.title, frame.x + 1, frame.y - 1, STRONG)
    whole = side.caption.replace("  ·  ", " ")
    forms = (whole, whole.replace("After hold", "Hold"), whole.removeprefix("After hold "))
    caption = next((form for form in forms if canvas.measure(form) <= frame.width - 2), forms[-1])
    canvas.text(caption and f" {caption} ", frame.center_x, frame.bottom - 1, MUTED, "center", room=frame.width)


def paint_small_board(canvas: Canvas, area: Rect, seen: Observation) -> None:
    """A column for each cell and a row for two, with the garbage on its way to the left."""
    filled = {(x, y) for y, row in enumerate(seen.grid.rows) for x, tile in enumerate(row) if tile}
    for row, x in product(range(area.height), range(area.width)):
        halves = ((x, 2 * row) in filled) + 2 * ((x, 2 * row + 1) in filled)
        canvas.put(canvas.glyphs.halves[halves], area.x + x, area.bottom - 1 - row, PLAIN if halves else MUTED)
    rows = seen.rows_coming
    height = min(area.height - 1, (rows + 1) // 2)
    for row in range(height):
        canvas.put(canvas.glyphs.warning, area.x - 1, area.bottom - 1 - row, DANGER)
    canvas.text(str(rows or ""), area.x, area.bottom - 1 - height, DANGER, "right")


def paint_chance(canvas: Canvas, rect: Rect, flow: ReviewFlow) -> None:
    """Three rows for the chance to win, and under them the move that is shown and the turning point."""
    levels, left, width = _LEVELS[canvas.glyphs.unicode], rect.x + _AXIS_WIDTH, rect.width - _AXIS_WIDTH
    total, floor = len(flow.review.placements), rect.y + len(_AXIS)
    stretch = -(-total // width)
    for y, label in enumerate((*_AXIS, "Move"), start=rect.y):
        canvas.text(label, left - 1, y, MUTED, "right")
    canvas.put(canvas.glyphs.empty[-1] * -(-total // stretch), left, rect.y + 1, MUTED)
    for column, index in enumerate(flow.graph(width)):
        verdict, steps = flow.verdicts[index], len(_AXIS) * len(levels)
        row, level = divmod(min(steps - 1, max(0, int(verdict.chance / 100 * steps))), len(levels))
        mood = mood_of(verdict)
        canvas.put(_MARKS.get(mood, levels[level]), left + column, floor - 1 - row, MOOD_STYLES[mood])
    pointers = {} if flow.turn is None else {flow.turn // stretch: ("T", STRONG)}
    pointers[flow.index // stretch] = ("^", ACCENT)
    for label, start in (("1", 0), (str(total), max(2, -(-total // stretch) - len(str(total))))):
        if not any(start <= column < start + len(label) for column in pointers):
            canvas.text(label, left + start, floor, MUTED)
    for column, (mark, style) in pointers.items():
        canvas.put(mark, left + column, floor, style)
