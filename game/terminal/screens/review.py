"""A game's review: the player's move beside the bot's, why they differ, and how the game went."""

from collections.abc import Callable

from game.coach.summary import Summary
from game.terminal.paint import review_panels as panels
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_hints
from game.terminal.paint.review_panels import GRAPH_HEIGHT, MOOD_STYLES
from game.terminal.paint.style import ACCENT, CELL, DANGER, GOOD, MUTED, PLAIN, STRONG, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.review import TURN_KEY, ReviewFlow
from game.ui.review_words import hands_text, headline, mood_of

_PANEL_WIDTH, _WIDEST_PANEL, _LEAST_HEIGHT = 33, 54, 24
_LIST_WIDTH = 20
_VERDICT_HEIGHT = 8


class ReviewScreen(Screen):
    flow: ReviewFlow

    def __init__(self, app: Host, flow: ReviewFlow) -> None:
        super().__init__(app, flow)
        board = flow.review.book.rules.board
        self._well = Rect(0, 1, board.width * CELL + 2, board.height + 2)
        self._small = Rect(0, 0, board.width, (board.height + 1) // 2)
        self._panel_width = max(_PANEL_WIDTH, (_LIST_WIDTH + 3 + board.width) * flow.is_versus)
        self.smallest = (2 * (self._well.width + 1) + self._panel_width, max(_LEAST_HEIGHT, self._well.height + 2))

    @property
    def retreat(self) -> Callable[[], None]:
        return self.flow.back

    def paint(self, canvas: Canvas) -> None:
        extra = max(0, min(canvas.width - self.smallest[0], _WIDEST_PANEL - self._panel_width))
        area, flow, width = (
            canvas.area.centered(self.smallest[0] + extra, self.smallest[1]),
            self.flow,
            self._panel_width + extra,
        )
        frames = [self._well._replace(x=area.x + at * (self._well.width + 1), y=area.y + 1) for at in range(2)]
        for frame, side, style in zip(frames, flow.sides(), (DANGER, GOOD), strict=False):
            panels.paint_side(canvas, frame, side, style)
        for frame, text, style in zip(frames, (flow.player, flow.warning), (STRONG, DANGER), strict=True):
            canvas.text(text and f" {text} ", frame.center_x, frame.y, style, "center", room=frame.width - 2)
        panel = Rect(area.right - width, area.y, width, area.height - 1)
        is_long = len(canvas.wrap(flow.comment, width)) > _VERDICT_HEIGHT - 3  # then the graph gives up its rows
        verdict = panel._replace(height=_VERDICT_HEIGHT + GRAPH_HEIGHT * is_long)
        self._paint_verdict(canvas, verdict)
        middle = panel.below(verdict.bottom)._replace(height=panel.height - _VERDICT_HEIGHT - GRAPH_HEIGHT)
        if opponent := flow.opponent:
            small = self._small._replace(x=middle.right - self._small.width, y=middle.y + 1)
            canvas.text(opponent.name, small.right, middle.y, STRONG, "right", room=max(small.width, 10))
            panels.paint_small_board(canvas, small, opponent.seen)
        if flow.summary:
            self._paint_summary(canvas, middle._replace(width=_LIST_WIDTH) if flow.is_versus else middle, flow.summary)
        if flow.summary and not is_long:
            panels.paint_chance(canvas, panel.below(panel.bottom - GRAPH_HEIGHT), flow)
        keys = [("← →", "Move"), ("↑ ↓", "Mistake"), (self.key_for("restart"), "Retry")]
        keys += [(self.key_for("take_over"), "Play" if flow.seat_key else "Play from here")]
        keys += [(flow.seat_key, "Next seat"), ("Esc", "Back"), ("Space", "Line")]
        paint_hints(canvas, keys, canvas.area.below(area.bottom - 1))

    def _paint_verdict(self, canvas: Canvas, rect: Rect) -> None:
        flow, observation, total = self.flow, self.flow.placement.observation, len(self.flow.review.placements)
        taken = canvas.text(f"Move {flow.index + 1} of {total}", rect.x, rect.y, ACCENT)
        hands = hands_text(flow.placement.facts)
        hands = hands if len(hands) < rect.width - taken else hands.partition(" press")[0]
        canvas.text(hands, rect.right, rect.y, MUTED, "right", room=rect.width - taken - 1)
        pieces = [f"Piece {observation.piece.type.name}", f"Hold {observation.held}" * bool(observation.held)]
        pieces += [f"Next {' '.join(observation.previews)}" * bool(observation.previews)]
        canvas.text("  ".join(filter(None, pieces)), rect.x, rect.y + 1, MUTED, room=rect.width)
        if verdict := flow.verdict:
            canvas.text(headline(verdict), rect.x, rect.y + 2, MOOD_STYLES[mood_of(verdict)]._replace(bold=True))
            figures = f"-{verdict.loss:.1f}, " * (verdict.loss >= 0.05) + f"{verdict.chance:.0f}% to win"
            canvas.text(figures, rect.right, rect.y + 2, MUTED, "right")
        canvas.paragraph(flow.comment, rect.below(rect.y + 3))

    def _paint_summary(self, canvas: Canvas, rect: Rect, summary: Summary) -> None:
        flow, total = self.flow, len(self.flow.review.placements)
        title = f"Accuracy {summary.accuracy:.0f}%"
        is_done = len(flow.verdicts) == total
        canvas.text(title if is_done else f"{100 * len(flow.verdicts) // total}% judged", rect.x, rect.y, STRONG)
        if len(flow.trend) > 1 and not flow.is_versus:
            trend = " ".join(f"{each:.0f}%" for each in flow.trend[-3:])
            canvas.text(f"Trend {trend}", rect.right, rect.y, MUTED, "right")
        habit = summary.habit_text if flow.is_versus else f"Costliest habit: {summary.habit_text.lower()}"
        canvas.paragraph(habit * bool(summary.habit), rect.below(rect.y + 1)._replace(height=2), MUTED)
        rows = [
            (str(rank), f"Move {at + 1} {headline(flow.verdicts[at]).lower()}", MOOD_STYLES[mood_of(flow.verdicts[at])])
            for rank, at in enumerate(summary.costliest, start=1)
        ]
        rows += [(each.key, f"{each.title} {len(each.indexes)}", PLAIN) for each in flow.moments if each.indexes]
        rows += [(TURN_KEY, "Turning point", ACCENT if flow.index == flow.turn else PLAIN)] * (flow.turn is not None)
        rows += [("", summary.opener, MUTED)] if summary.opener else []
        for y, (key, text, style) in zip(range(rect.y + 3, rect.bottom), rows, strict=False):
            canvas.text(key, rect.x, y, STRONG)
            canvas.text(text, rect.x + 2 * bool(key), y, style, room=rect.width - 1)
