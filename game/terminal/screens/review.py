"""A game's review: the player's move beside the bot's, why they differ, and how the game went."""

from collections.abc import Callable

from game.coach.grades import INACCURACY, MISTAKE
from game.coach.summary import Summary
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_hints
from game.terminal.paint.style import ACCENT, CELL, DANGER, GOOD, MUTED, PLAIN, STRONG, Rect, Style
from game.terminal.paint.well import paint_cells, paint_empty_well
from game.terminal.screens.base import Host, Screen
from game.ui.flows.review import ReviewFlow, Side

_PANEL_WIDTH, _LEAST_HEIGHT = 32, 24
_BARS = {True: "▁▂▃▄▅▆▇█", False: "_.-=^"}  # by whether the terminal shows Unicode


class ReviewScreen(Screen):
    flow: ReviewFlow

    def __init__(self, app: Host, flow: ReviewFlow) -> None:
        super().__init__(app, flow)
        board = flow.review.book.rules.board
        self._well = Rect(0, 1, board.width * CELL + 2, board.height + 2)
        self.smallest = (2 * (self._well.width + 1) + 1 + _PANEL_WIDTH, max(_LEAST_HEIGHT, self._well.height + 2))

    @property
    def retreat(self) -> Callable[[], None]:
        return self.flow.back

    def paint(self, canvas: Canvas) -> None:
        area, flow = canvas.area.centered(*self.smallest), self.flow
        for number, side in enumerate(flow.sides()):
            frame = self._well._replace(x=area.x + number * (self._well.width + 1), y=area.y + 1)
            _paint_side(canvas, frame, side, GOOD if number else DANGER)
        panel = Rect(area.right - _PANEL_WIDTH, area.y, _PANEL_WIDTH, area.height - 1)
        self._paint_verdict(canvas, panel)
        if flow.summary:
            self._paint_summary(canvas, panel.below(panel.y + 10), flow.summary)
        keys = [("← →", "Move"), ("↑ ↓", "Mistake"), (self.key_for("restart"), "Retry")]
        keys += [(self.key_for("take_over"), "Play from here"), ("Space", "Line"), ("Esc", "Back")]
        if flow.seat_key:
            canvas.text(f"{flow.seat_key} Next seat", panel.right, panel.bottom - 1, MUTED, "right")
        canvas.text(flow.warning, panel.x, panel.bottom - 1, DANGER)
        canvas.text(flow.player, panel.x, panel.bottom - 2, STRONG, room=panel.width)
        paint_hints(canvas, keys, canvas.area.below(area.bottom - 1))

    def _paint_verdict(self, canvas: Canvas, rect: Rect) -> None:
        flow, observation, total = self.flow, self.flow.placement.observation, len(self.flow.review.placements)
        canvas.text(f"Move {flow.index + 1} of {total}", rect.x, rect.y, ACCENT)
        if len(flow.verdicts) < total:
            canvas.text(f"{100 * len(flow.verdicts) // total}% judged", rect.right, rect.y, MUTED, "right")
        pieces = [f"Piece {observation.piece.type.name}", f"Hold {observation.held}" * bool(observation.held)]
        pieces += [f"Next {' '.join(observation.previews)}" * bool(observation.previews)]
        canvas.text("  ".join(filter(None, pieces)), rect.x, rect.y + 1, MUTED, room=rect.width)
        if verdict := flow.verdict:
            canvas.text(verdict.grade.capitalize(), rect.x, rect.y + 3, _style_of(verdict.loss)._replace(bold=True))
            canvas.text(f"Loss {verdict.loss:.1f}" * bool(verdict.loss), rect.right, rect.y + 3, MUTED, "right")
        canvas.paragraph(flow.comment, rect.below(rect.y + 4)._replace(height=5))

    def _paint_summary(self, canvas: Canvas, rect: Rect, summary: Summary) -> None:
        flow, bars = self.flow, _BARS[canvas.glyphs.unicode]
        canvas.text(f"Accuracy {summary.accuracy:.0f}%", rect.x, rect.y, STRONG)
        if len(flow.trend) > 1:
            trend = " ".join(f"{each:.0f}" for each in flow.trend[-3:])
            canvas.text(f"Trend {trend}", rect.right, rect.y, MUTED, "right")
        canvas.paragraph(
            f"Costliest habit: {summary.habit_text.lower()}", rect.below(rect.y + 1)._replace(height=2), MUTED
        )
        for rank, index in enumerate(summary.costliest, start=1):
            verdict = flow.verdicts[index]
            canvas.text(
                f"{rank}  Move {index + 1}: {verdict.grade}", rect.x, rect.y + 3 + rank, _style_of(verdict.loss)
            )
        canvas.text("Position", rect.x, rect.y + 8, MUTED)
        points = flow.graph(rect.width)
        for column, (index, height) in enumerate(points):
            style = _style_of(flow.verdicts[index].loss)
            canvas.put(bars[round(height * (len(bars) - 1))], rect.x + column, rect.y + 9, style)
        stretch = -(-len(flow.review.placements) // rect.width)
        canvas.put("^", rect.x + flow.index // stretch, rect.y + 10, ACCENT)


def _style_of(loss: float) -> Style:
    return DANGER if loss >= MISTAKE else Style("good") if loss >= INACCURACY else PLAIN


def _paint_side(canvas: Canvas, frame: Rect, side: Side, mark_style: Style) -> None:
    """The stack is plain, so that the piece stands out."""
    outcome, glyphs = side.outcome, canvas.glyphs
    paint_empty_well(canvas, frame)
    stack = [(x, y) for y, row in enumerate(outcome.observation.grid.rows) for x, tile in enumerate(row) if tile]
    paint_cells(canvas, frame, stack, glyphs.garbage, Style("gray"))
    paint_cells(canvas, frame, side.marks, glyphs.mark, mark_style)
    paint_cells(canvas, frame, outcome.cells, glyphs.piece, Style(outcome.piece.color, reverse=glyphs.reversed_blocks))
    canvas.fill(frame._replace(y=frame.y - 1, height=1))  # a piece that tops out may reach this far
    canvas.text(side.title, frame.x + 1, frame.y - 1, STRONG)
    caption = side.caption.replace("  ·  ", " ")
    canvas.text(caption and f" {caption} ", frame.center_x, frame.bottom - 1, MUTED, "center", room=frame.width - 2)
