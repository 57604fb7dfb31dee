"""A solo game: the board in the middle, with a column of cards on each side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components.units import TICKS_PER_SECOND
from game.base.text import clock_time
from game.engine.match import Match
from game.loading.setup import Setup
from game.profile.results import progress
from game.session.tally import SPLITS, split_marks
from game.ui.captions import subtitle, time_gap
from game.ui.panel import Reading
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import card
from game.window.paint.scene import Scene
from game.window.paint.style import GAP, MARGIN, PAD, PAGE_HEIGHT, SMALL, STRONG, Rect
from game.window.paint.well import FRAME, Well, WellShape, paint_feed, paint_meter

_COLUMN = 200
_WIDEST_BOARD = 740
_TOP = 82.0
_BOTTOM = float(PAGE_HEIGHT - MARGIN)
_FIRST_FIGURE, _FIGURE_PITCH, _OTHER_FIGURES = 85, 58, 290
_LEVEL_WIDTH = 64
_BEST = "best result"  # no figure can have this name
_SPLIT_PITCH = 21
_WORDS_HEIGHT = 160


class Standing(NamedTuple):
    """How the game compares with the best one."""

    best: str
    leads: bool
    marks: Sequence[int]
    best_marks: Sequence[int]


class SoloScene(Scene):
    def __init__(self, match: Match, title: str, mode: str, legend: Sequence[tuple[str, tuple[str, ...]]] = ()) -> None:
        super().__init__(match)
        self._titles = (title, mode)
        self.legend = legend
        self._shape = shape = WellShape.of(match.book)
        room = Rect(MARGIN + _COLUMN + GAP + FRAME, _TOP + FRAME, _WIDEST_BOARD, _BOTTOM - _TOP - 2 * FRAME)
        self._room = room._replace(width=shape.columns * shape.cell_size(room))
        self.page = (self._room.right + FRAME + GAP + _COLUMN + MARGIN, float(PAGE_HEIGHT))

    def retitle(self, setup: Setup) -> None:
        self._titles = (setup.rules.name, subtitle(setup))

    def wells(self, canvas: Canvas) -> list[Well]:
        return [Well(canvas, self._shape, self._room)]

    def paint(
        self, canvas: Canvas, standing: Standing | None, status: str, notes: Mapping[str, str] | None = None
    ) -> None:
        """`notes`, by their titles, take the place of the figures."""
        seat, needs = self.match.seats[0], self.needs
        (well,) = self.wells(canvas)
        # Cells are whole pixels, so a full-height board falls a little short; the cards end with it.
        bottom = well.frame.bottom if _BOTTOM - well.frame.bottom < 40 else _BOTTOM
        left, right = well.frame.x - GAP - _COLUMN, well.frame.right + GAP
        canvas.cached("titles", (self._titles, status), lambda: self._paint_titles(canvas, left, right, status))
        self.effects[0].paint_well(canvas, well)
        paint_feed(canvas, well, seat)
        if seat.batches:
            paint_meter(canvas, well, seat)

        y = _TOP
        if needs.hold:
            panels.paint_hold(canvas, Rect(left, y, _COLUMN, panels.HOLD_HEIGHT), seat)
            y += panels.HOLD_HEIGHT + GAP
        for title, text in (notes or {}).items():
            y += panels.paint_note(canvas, Rect(left, y, _COLUMN, 0), title, text) + GAP
        if not notes:
            y += self._paint_figures(canvas, Rect(left, y, _COLUMN, 0), standing) + GAP
        if standing and self.match.rules.records.rank_by == "fastest" and progress(self.match.rules, seat):
            splits = Rect(left, y, _COLUMN, SPLITS * _SPLIT_PITCH + 18)
            canvas.cached("splits", len(standing.marks), lambda: self._paint_splits(canvas, splits, standing))
            y = splits.bottom - 6
        self.effects[0].paint_callout(canvas, Rect(left, y + GAP, _COLUMN, 140))

        y, legend_height = _TOP, panels.legend_height(len(self.legend))
        if needs.previews:
            height = min(panels.next_height(needs.previews), bottom - _TOP - legend_height - GAP)
            panels.paint_next(canvas, Rect(right, y, _COLUMN, height), seat, needs.previews)
            y += height + GAP
        if words := self.effects[0].words:  # they take the place of the last keys if they must
            top = max(_TOP, min(y, bottom - _WORDS_HEIGHT))
            below_keys = y + (legend_height + GAP) * bool(self.legend)
            top = panels.paint_words(canvas, Rect(right, top, _COLUMN, bottom - top), words, below_keys)
            legend_height = top - GAP - y
        panels.paint_legend(canvas, Rect(right, y, _COLUMN, legend_height), self.legend)

    def _paint_titles(self, canvas: Canvas, left: float, right: float, status: str) -> None:
        colors = canvas.colors
        canvas.text(self._titles[0], left + 2, _TOP - 39, STRONG, colors.text, room=_COLUMN)
        canvas.text(self._titles[1], left + 2, _TOP - 18, SMALL, colors.muted, room=_COLUMN)
        canvas.text(status, right + _COLUMN - 2, _TOP - 18, SMALL, colors.muted, "right", room=_COLUMN)

    def _paint_figures(self, canvas: Canvas, rect: Rect, standing: Standing | None) -> float:
        """On a card as high as they need. Returns that height."""
        seat, colors = self.match.seats[0], canvas.colors
        extra = Reading(_BEST, "Best", standing.best) if standing else Reading("pieces", "Pieces", str(seat.pieces))
        rows = self._in_rows(self.panel.in_play(extra))
        pitch = min(_FIGURE_PITCH, _OTHER_FIGURES / max(1, len(rows) - 1))
        rect = rect._replace(height=_FIRST_FIGURE + (len(rows) - 1) * pitch + 1)
        canvas.cached("figures", rect, lambda: card(canvas, rect))
        for number, row in enumerate(rows):
            x, y = rect.x + PAD, rect.y + (_FIRST_FIGURE + (number - 1) * pitch if number else 15)
            for reading in row:
                width = rect.right - PAD - x if reading is row[-1] else _LEVEL_WIDTH
                color = colors.good if reading is extra and standing and standing.leads else colors.text
                panels.paint_figure(canvas, Rect(x, y, width, 0), reading.title, reading.text, color, large=not number)
                x += width + 12
        return rect.height

    def _in_rows(self, readings: Sequence[Reading]) -> list[list[Reading]]:
        """The lines go beside a level that is a plain number, unless that is the large figure."""
        rows: list[list[Reading]] = []
        for reading in readings:
            follows_level = reading.name == "lines" and len(rows) > 1 and rows[-1][0].name == "level"
            if follows_level and "level" not in self.match.rules.figures:
                rows[-1].append(reading)
            else:
                rows.append([reading])
        return rows

    def _paint_splits(self, canvas: Canvas, rect: Rect, standing: Standing) -> None:
        """A split not yet reached shows the best run's time. The one under way shows the gap at the last clear."""
        colors, (_, _, marks, best) = canvas.colors, standing
        _, needed = progress(self.match.rules, self.match.seats[0]) or (0, 0)
        card(canvas, rect)
        start = 0
        for number, mark in enumerate(split_marks()):
            y, reached = rect.y + 9 + (number + 0.5) * _SPLIT_PITCH, mark < len(marks)
            ticks = marks[mark] if reached else best[mark] if mark < len(best) else None
            time = "–" if ticks is None else clock_time(ticks / TICKS_PER_SECOND, 2)
            canvas.text(str(-(-needed * (number + 1) // SPLITS)), rect.x + PAD, y, SMALL, colors.muted)
            canvas.text(time, rect.x + 118, y, SMALL, colors.text if reached else colors.muted, "right")
            latest = min(mark, len(marks) - 1)
            if start <= latest < len(best):
                gap = marks[latest] - best[latest]
                canvas.text(
                    time_gap(gap), rect.right - PAD, y, SMALL, colors.good if gap <= 0 else colors.danger, "right"
                )
            start = mark + 1
