"""A solo game: the board in the middle, with its pieces and numbers close on each side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.base.text import clock_time
from game.engine.match import Match
from game.loading.setup import Setup
from game.profile.results import progress
from game.session.ghost import Ghost
from game.session.tally import SPLITS, split_marks
from game.ui.captions import subtitle, time_gap
from game.ui.panel import Reading
from game.ui.statistics import ghost_reading
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import caption
from game.window.paint.readouts import PITCH, paint_readings
from game.window.paint.scene import Scene
from game.window.paint.style import GAP, MARGIN, PAGE_HEIGHT, SMALL, STRONG, Rect
from game.window.paint.well import FRAME, METER, Well, WellShape, paint_feed, paint_meter

_SIDE, _COLUMN, _NOTES = 300, 122, 240
_WIDEST_BOARD = 740
_TOP = 82.0
_BOTTOM = float(PAGE_HEIGHT - MARGIN)
_FIGURES_HEIGHT, _STATISTICS_ROWS = 290, 3
_BEST = "best result"  # no figure can have this name
_SPLIT_PITCH, _SPLITS_WIDTH = 21, 176
_WORDS_WIDTH, _WORDS_HEIGHT = 210, 160
_PIECES_WITH_KEYS = 12


class Standing(NamedTuple):
    """How the game compares with the best one."""

    best: str
    leads: bool
    marks: Sequence[int]
    best_marks: Sequence[int]
    ghost: Ghost | None = None


class SoloScene(Scene):
    def __init__(self, match: Match, title: str, mode: str, legend: Sequence[tuple[str, tuple[str, ...]]] = ()) -> None:
        super().__init__(match)
        self._titles = (title, mode)
        self.legend = legend
        self._shape = shape = WellShape.of(match.book)
        room = Rect(MARGIN + _SIDE + GAP + FRAME, _TOP + FRAME, _WIDEST_BOARD, _BOTTOM - _TOP - 2 * FRAME)
        self._room = room._replace(width=shape.columns * shape.cell_size(room))
        self.board_right = self._room.right + FRAME
        self.page = (self.board_right + GAP + _SIDE + MARGIN, float(PAGE_HEIGHT))

    def retitle(self, setup: Setup) -> None:
        self._titles = (setup.rules.name, subtitle(setup))

    def wells(self, canvas: Canvas) -> list[Well]:
        return [Well(canvas, self._shape, self._room)]

    def paint(
        self, canvas: Canvas, standing: Standing | None, status: str, notes: Mapping[str, str] | None = None
    ) -> None:
        """`notes`, by their titles, take the place of the figures. With a `standing`, the keys soon make way."""
        seat = self.match.seats[0]
        (well,) = self.wells(canvas)
        # Cells are whole pixels, so a full-height board falls a little short; the columns end with it.
        height = (well.frame.bottom if _BOTTOM - well.frame.bottom < 40 else _BOTTOM) - _TOP
        left = Rect(well.frame.x - GAP - _SIDE, _TOP, _SIDE - METER, height)
        right = Rect(well.frame.right + GAP, _TOP, _SIDE, height)
        status *= not self.has_dialog_beside
        canvas.cached("titles", (self._titles, status), lambda: self._paint_titles(canvas, left, right, status))
        self.effects[0].paint_well(canvas, well)
        paint_feed(canvas, well, seat)
        if seat.batches:
            paint_meter(canvas, well, seat)
        self._paint_left(canvas, left, standing, notes or {})
        if not self.has_dialog_beside:
            self._paint_right(canvas, right, standing)

    def _paint_titles(self, canvas: Canvas, left: Rect, right: Rect, status: str) -> None:
        colors = canvas.colors
        canvas.text(self._titles[0], left.right, _TOP - 39, STRONG, colors.text, "right", room=left.width)
        canvas.text(self._titles[1], left.right, _TOP - 18, SMALL, colors.muted, "right", room=left.width)
        canvas.text(status, right.x + 2, _TOP - 18, SMALL, colors.muted, room=right.width)

    def _paint_left(self, canvas: Canvas, side: Rect, standing: Standing | None, notes: Mapping[str, str]) -> None:
        seat, y = self.match.seats[0], side.y
        if self.needs.hold:
            panels.paint_hold(canvas, Rect(side.right - _COLUMN, y, _COLUMN, panels.HOLD_HEIGHT), seat)
            y += panels.HOLD_HEIGHT + GAP
        for title, text in notes.items():
            y += panels.paint_note(canvas, Rect(side.right - _NOTES, y, _NOTES, 0), title, text) + GAP
        if not notes:
            extra = Reading(_BEST, "Best", standing.best) if standing else Reading("pieces", "Pieces", str(seat.pieces))
            room = Rect(side.right - _NOTES, side.bottom - _FIGURES_HEIGHT, _NOTES, _FIGURES_HEIGHT)
            lit = _BEST if standing and standing.leads else ""
            paint_readings(canvas, room, self.panel.in_play(extra, passing=False), "right", lead=True, lit=lit)
        has_ghost = bool(standing and standing.ghost)
        width = _COLUMN + 10 if has_ghost else _NOTES
        self.paint_news(canvas, 0, Rect(side.right - width, y, width, 0))
        if standing and standing.ghost:
            self._paint_ghost(canvas, Rect(side.x, side.y + FRAME, side.width - width - 2 * GAP, 260), standing.ghost)

    def _paint_ghost(self, canvas: Canvas, room: Rect, ghost: Ghost) -> None:
        view, colors = ghost.match.seats[0], canvas.colors
        well = Well(canvas, WellShape.of(ghost.match.book), room)
        well.paint_empty()
        well.paint_cells(view, ghost=False)
        canvas.box(well.frame, colors.background, 9, alpha=0.45)
        (_, title, text), lead = ghost_reading(ghost, self.match.seats[0])

        def paint() -> None:
            x, y, color = well.rect.center_x, well.frame.bottom, colors.danger if lead < 0 else colors.good
            caption(canvas, title, x, y + 16, "center")
            canvas.text("Finished" if view.over else text, x, y + 37, STRONG, color, "center")

        canvas.cached("ghost", (text, view.over), paint)

    def _paint_right(self, canvas: Canvas, side: Rect, standing: Standing | None) -> None:
        seat, previews, y = self.match.seats[0], self.needs.previews, side.y
        foot = side._replace(y=side.bottom - _STATISTICS_ROWS * PITCH, height=_STATISTICS_ROWS * PITCH)
        if previews:
            height = min(panels.next_height(previews), side.height - foot.height - (SPLITS + 1) * _SPLIT_PITCH - GAP)
            panels.paint_next(canvas, Rect(side.x, y, _COLUMN, height), seat, previews)
            y += height + GAP
        rates = [] if self.match.rules.puzzle or self.match.rules.practice.type else self.rates(0)
        for column, first in enumerate(range(0, len(rates), _STATISTICS_ROWS)):
            room = foot._replace(x=side.x + 2 + column * 96, width=90)
            paint_readings(canvas, room, rates[first : first + _STATISTICS_ROWS], "left")
        if not standing or seat.pieces < _PIECES_WITH_KEYS or self.is_paused:
            width = side.width - _COLUMN - GAP
            panels.paint_legend(canvas, Rect(side.right - width, side.y, width, foot.y - side.y), self.legend)
        if standing and self.match.rules.records.rank_by == "fastest" and progress(self.match.rules, seat):
            splits = Rect(side.x + 2, y, _SPLITS_WIDTH, SPLITS * _SPLIT_PITCH)
            canvas.cached("splits", len(standing.marks), lambda: self._paint_splits(canvas, splits, standing))
        if words := self.effects[0].words:
            top = max(_TOP, min(y, side.bottom - _WORDS_HEIGHT))
            panels.paint_words(canvas, Rect(side.x, top, _WORDS_WIDTH, side.bottom - top), words, top)

    def _paint_splits(self, canvas: Canvas, rect: Rect, standing: Standing) -> None:
        """A split not yet reached shows the best run's time. The one under way shows the gap at the last clear."""
        colors, marks, best = canvas.colors, standing.marks, standing.best_marks
        _, needed = progress(self.match.rules, self.match.seats[0]) or (0, 0)
        start = 0
        for number, mark in enumerate(split_marks()):
            y, reached = rect.y + (number + 0.5) * _SPLIT_PITCH, mark < len(marks)
            ticks = marks[mark] if reached else best[mark] if mark < len(best) else None
            time = "–" if ticks is None else clock_time(ticks / TICKS_PER_SECOND, 2)
            canvas.text(str(-(-needed * (number + 1) // SPLITS)), rect.x, y, SMALL, colors.muted)
            canvas.text(time, rect.x + 106, y, SMALL, colors.text if reached else colors.muted, "right")
            latest = min(mark, len(marks) - 1)
            if start <= latest < len(best):
                gap = marks[latest] - best[latest]
                canvas.text(time_gap(gap), rect.right, y, SMALL, colors.good if gap <= 0 else colors.danger, "right")
            start = mark + 1
