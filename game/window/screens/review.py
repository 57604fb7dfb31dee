"""A game's review: the player's move beside the bot's, why they differ, and how the game went."""

from collections.abc import Callable, Mapping
from functools import partial

from game.coach.summary import Summary
from game.input.pad import DIRECTIONS
from game.ui.flows.review import TURN_KEY, ReviewFlow
from game.ui.review_words import hands_text, headline, mood_of
from game.ui.wording import first_key
from game.window.menu import Menu
from game.window.paint import chance_graph
from game.window.paint import review_panels as panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import card, heading, hints, whole_paragraph
from game.window.paint.style import BODY, FOOTER, GAP, HEADER, PAD, SMALL, TITLE, Rect
from game.window.paint.well import Well, WellShape
from game.window.screens.base import Host, Screen
from game.window.screens.overlay import Overlay

_ROOMS = (Rect(50, 85, 220, 400), Rect(400, 85, 220, 400))
_IN_SIGHT = Rect(282, 80, 86, 410)
_VERDICT = Rect(650, 32, 510, 172)
_SUMMARY = Rect(650, 214, 510, 162)
_MOMENTS = Rect(650, 386, 510, 160)
_OPPONENT = Rect(996, 214, 164, 332)
_GRAPH = Rect(40, 556, 1120, 114)
_COMMENT_FONTS = (BODY, BODY._replace(size=15), BODY._replace(size=14), SMALL)
_PLOT = chance_graph.plot_in(_GRAPH)
_ACTION_HEIGHT = 38
# While moves are being judged, the parts that they change are redrawn only at every so many.
_MOVES_A_REDRAW = 8


class ReviewScreen(Screen):
    flow: ReviewFlow
    page = (1200, 720)
    wheel_keys = ("Left", "Right")

    def __init__(self, app: Host, flow: ReviewFlow) -> None:
        super().__init__(app, flow)
        self._shape = WellShape.of(flow.review.book)._replace(rows_above=1)
        self._overlay: Overlay | None = None
        self._scrubbing = False
        width = _SUMMARY.width - (_OPPONENT.width + GAP - 4) * flow.is_versus
        self._summary, self._moments = _SUMMARY._replace(width=width), _MOMENTS._replace(width=width)

    @property
    def pad_keys(self) -> Mapping[str, str]:
        return {**super().pad_keys, "X": "Space"}

    def key_down(self, key: str) -> None:
        if not self._overlay:
            self._show_actions(True) if key in ("Enter", "NumEnter") else super().key_down(key)
        elif not self.offer_to_menu(key):
            self._show_actions(False)
            if key != "Esc":
                super().key_down(key)

    def key_repeat(self, key: str) -> None:
        if key in DIRECTIONS:
            self.key_down(key)

    def click(self, x: float, y: float) -> None:
        if self._overlay:
            super().click(x, y) if self._overlay.menu.hover(x, y) else self._show_actions(False)
            return
        self._scrubbing = _GRAPH.contains(x, y)
        self.hover(x, y)
        costliest = self.flow.summary.costliest if self.flow.summary else ()
        for index, row in zip(costliest, panels.costly_rows(self._moments), strict=False):
            if row.contains(x, y):
                self.flow.go_to(index)
        for moments, place in zip(self.flow.moments, panels.moment_places(self._moments), strict=False):
            if place.contains(x, y):
                self.flow.visit(moments)

    def hover(self, x: float, y: float) -> None:
        super().hover(x, y)
        if self._scrubbing:
            self.flow.go_to(int((x - _PLOT.x) / _PLOT.width * len(self.flow.review.placements)))

    def unclick(self) -> None:
        self._scrubbing = False

    def _show_actions(self, shown: bool) -> None:
        def run(action: Callable[[], None]) -> None:
            self._show_actions(False)
            action()

        rows = [row._replace(run=partial(run, row.run)) for row in self.flow.rows(partial(first_key, self.bindings))]
        self._overlay = Overlay(f"Move {self.flow.index + 1}", [], Menu(rows, _ACTION_HEIGHT)) if shown else None
        self.menu = self._overlay.menu if self._overlay else None

    def paint(self, canvas: Canvas) -> None:
        flow, review = self.flow, self.flow.review
        judged, total = len(flow.verdicts), len(review.placements)
        batch = (bool(judged), judged // _MOVES_A_REDRAW, judged == total)
        canvas.cached("frame", (flow.playing_line, flow.turn), lambda: self._paint_frame(canvas))
        canvas.cached("progress", judged, lambda: self._paint_progress(canvas, judged, total))
        canvas.cached("boards", flow.boards_state, lambda: self._paint_boards(canvas))
        canvas.cached("verdict", (flow.index, flow.verdict, flow.turn), lambda: self._paint_verdict(canvas, total))
        if summary := flow.summary:
            trend = flow.trend if flow.is_own else None
            canvas.cached(
                "summary", (batch, trend), lambda: panels.paint_summary(canvas, self._summary, summary, trend)
            )
            state = (summary.costliest, flow.moments, flow.index)
            canvas.cached("moments", state, lambda: self._paint_moments(canvas, summary))
            canvas.cached("chance", batch, lambda: chance_graph.paint_chance(canvas, _PLOT, flow))
        cursor = Rect(chance_graph.x_of(_PLOT, flow.index, total) - 1, _PLOT.y - 4, 2, _PLOT.height + 8)
        canvas.box(cursor, canvas.colors.text, 1)
        if self._overlay:
            self._overlay.paint(canvas)

    def _paint_frame(self, canvas: Canvas) -> None:
        heading(canvas, "Review", _GRAPH.x)
        canvas.text(self.flow.title, _GRAPH.x + 140, HEADER + 5, BODY, canvas.colors.muted, room=460)
        chance_graph.paint_axes(canvas, _GRAPH, len(self.flow.review.placements))
        keys = [("← →", "Move"), ("↑ ↓", "Mistake"), (TURN_KEY * (self.flow.turn is not None), "Turning point")]
        keys += [("Space", "Stop" if self.flow.playing_line else "Play out")]
        keys += [(first_key(self.bindings, "take_over"), "Play from here")]
        keys += [(first_key(self.bindings, "restart"), "Retry"), (self.flow.seat_key, "Next seat")]
        keys += [("Enter", "More"), ("Esc", "Leave")]
        hints(canvas, keys, canvas.page.center_x, FOOTER)

    def _paint_progress(self, canvas: Canvas, judged: int, total: int) -> None:
        if judged < total:
            bar, colors = Rect(_VERDICT.right - 200, _VERDICT.y - 19, 200, 8), canvas.colors
            canvas.text(f"Judging {judged} of {total}", bar.x - 14, bar.center_y, SMALL, colors.muted, "right")
            canvas.box(bar, colors.raised, 4)
            canvas.box(bar._replace(width=max(8, bar.width * judged / total)), colors.accent, 4)

    def _paint_boards(self, canvas: Canvas) -> None:
        book = self.flow.review.book.stages[self.flow.placement.observation.stage.name]
        for number, (side, room) in enumerate(zip(self.flow.sides(), _ROOMS, strict=False)):
            panels.paint_side(canvas, Well(canvas, self._shape, room), book, side, bad=not number)
        panels.paint_pieces_in_sight(canvas, _IN_SIGHT, book, self.flow.placement.observation)
        if self.flow.is_versus:
            panels.paint_opponent(canvas, _OPPONENT, self._shape, self.flow.review.book, self.flow.opponent)

    def _paint_moments(self, canvas: Canvas, summary: Summary) -> None:
        flow = self.flow
        panels.paint_costliest(canvas, self._moments, summary, flow.verdicts, flow.index)
        panels.paint_moments(canvas, self._moments, flow.moments, flow.index)

    def _paint_verdict(self, canvas: Canvas, total: int) -> None:
        flow, colors, inside = self.flow, canvas.colors, _VERDICT.inset(PAD)
        card(canvas, _VERDICT, f"Move {flow.index + 1} of {total}" + "  ·  Turning point" * (flow.index == flow.turn))
        canvas.text(hands_text(flow.placement.facts), inside.right, _VERDICT.y + 21, SMALL, colors.muted, "right")
        if verdict := flow.verdict:
            canvas.text(headline(verdict), inside.x, inside.y + 37, TITLE, panels.mood_color(canvas, mood_of(verdict)))
            figures = f"{verdict.loss:.1f} points lost  ·  " * (verdict.loss >= 0.05) + f"{verdict.chance:.0f}% to win"
            canvas.text(figures, inside.right, inside.y + 42, BODY, colors.muted, "right")
        whole_paragraph(canvas, flow.comment, inside._replace(y=inside.y + 59, height=91), _COMMENT_FONTS, colors.text)
