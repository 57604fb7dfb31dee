"""Several boards: the players' own, or those of a duel, large, and the others small beside them."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from game.base.text import clock_time, counted
from game.engine.match import Match
from game.session.rounds import Series
from game.ui.captions import board_mark
from game.ui.panel import Reading
from game.window.paint import panels
from game.window.paint.canvas import Canvas
from game.window.paint.parts import fitted, key_row
from game.window.paint.readouts import PITCH, paint_readings
from game.window.paint.scene import RATE_TICKS, Scene
from game.window.paint.style import GAP, HERO, KEY_CAP, MARGIN, PAGE_HEIGHT, SMALL, STRONG, VALUE, Rect
from game.window.paint.well import FRAME, FRAME_RADIUS, METER, Well, WellShape, paint_meter

_COLUMN = 122
_GUTTER = 44
_WIDEST_BOARD = 460
_TOP, _BOTTOM = 104.0, 674.0
_MOST_PIPS = 5
_FIGURES_HEIGHT, _MOST_OWN_FIGURES, _MOST_RATES = 270, 3, 4
_WORDS_HEIGHT = 160
_SMALL_AREA_WIDTH, _SMALL_SHARE = 610, 0.6
# What a small board's frame, meter and label add to it.
_SMALL_SIDES, _SMALL_FOOT = 2 * FRAME + METER + GAP, 2 * FRAME + 38


class VersusScene(Scene):
    def __init__(
        self, match: Match, names: Sequence[str], large: Sequence[int], keys: Mapping[int, Sequence[tuple[str, str]]]
    ) -> None:
        super().__init__(match)
        self._names, self.keys = names, keys
        self._shape = shape = WellShape.of(match.book)
        self._large = large
        room = Rect(MARGIN + _COLUMN + GAP + METER + FRAME, _TOP + FRAME, _WIDEST_BOARD, _BOTTOM - _TOP - 2 * FRAME)
        room = room._replace(width=shape.columns * shape.cell_size(room))
        side = max(room.right + FRAME + GAP + _COLUMN - MARGIN, 560) + _GUTTER
        rooms = {seat: room._replace(x=room.x + at * side) for at, seat in enumerate(large)}
        right = MARGIN + len(large) * side - _GUTTER
        if small := [seat for seat in range(len(names)) if seat not in large]:
            area = Rect(right + GAP, _TOP - 46, _SMALL_AREA_WIDTH, _BOTTOM - _TOP + 76)
            rooms |= zip(
                small, _small_rooms(shape, area, len(small), _SMALL_SHARE * shape.cell_size(room)), strict=True
            )
            right = max(rooms[seat].right for seat in small) + FRAME
        self._rooms = [rooms[seat] for seat in range(len(names))]
        self._wells: tuple[float, list[Well]] = 0, []
        """At that scale."""
        self.page = (right + MARGIN, float(PAGE_HEIGHT))

    def wells(self, canvas: Canvas) -> list[Well]:
        if self._wells[0] != canvas.scale:
            self._wells = canvas.scale, [Well(canvas, self._shape, room) for room in self._rooms]
        return self._wells[1]

    def large_wells(self, canvas: Canvas) -> dict[int, Well]:
        return {seat: Well(canvas, self._shape, self._rooms[seat]) for seat in self._large}

    def paint(self, canvas: Canvas, series: Series, status: str) -> None:
        time = clock_time(self.match.seconds)
        canvas.cached("clock", (time, status), lambda: self._paint_clock(canvas, time, status))
        wells = self.wells(canvas)
        for seat, (well, view) in enumerate(zip(wells, self.match.seats, strict=True)):
            effects = self.effects[seat]
            effects.paint_well(canvas, well) if seat in self._large else effects.paint_small_well(canvas, well)
            paint_meter(canvas, well, view)
            if mark := board_mark(view, self.match.rules):
                canvas.box(well.frame, canvas.colors.well, FRAME_RADIUS, alpha=0.85 if view.over else 0.6)
                font = fitted(canvas, mark, (HERO if seat in self._large else VALUE, STRONG, SMALL), well.rect.width)
                canvas.text(mark, well.rect.center_x, well.rect.center_y, font, canvas.colors.text, "center")
            if seat in self._large:
                self._paint_side(canvas, seat, well, series.wins(seat))
            else:
                state = (self.match.tick // RATE_TICKS, view.sent, series)
                canvas.cached(("label", seat), state, partial(self._paint_label, canvas, seat, well, series.wins(seat)))
        for effects in self.effects:
            effects.paint_attack(canvas, wells)

    def _paint_label(self, canvas: Canvas, seat: int, well: Well, wins: int) -> None:
        """Under a small board."""
        view, colors, frame = self.match.seats[seat], canvas.colors, well.frame
        room, won = frame.width + METER, counted(wins, "win") * bool(wins)
        canvas.text(won, frame.right, frame.bottom + 12, SMALL, colors.good, "right")
        canvas.text(self._names[seat], frame.x, frame.bottom + 12, KEY_CAP, colors.text, room=room - 54 * bool(wins))
        standing = self.panel.own(view)[:1] if self.match.rules.versus.race else []
        figures = f"{view.per_second(view.pieces):.1f}/s · {standing[0].text if standing else f'sent {view.sent}'}"
        canvas.text(figures, frame.x, frame.bottom + 28, SMALL, colors.muted, room=room)

    def _paint_clock(self, canvas: Canvas, time: str, status: str) -> None:
        middle, colors = canvas.page.center_x, canvas.colors
        canvas.text(time, middle, 26, VALUE, colors.text, "center")
        canvas.text(status, canvas.page.right - MARGIN, 30, SMALL, colors.muted, "right")

    def _paint_side(self, canvas: Canvas, seat: int, well: Well, wins: int) -> None:
        view, needs = self.match.seats[seat], self.needs
        left, right, y = well.frame.x - METER - GAP - _COLUMN, well.frame.right + GAP, _TOP
        canvas.cached(("heading", seat), wins, lambda: self._paint_heading(canvas, seat, well, wins))
        height = min(panels.next_height(needs.previews), _BOTTOM - _TOP - _MOST_RATES * PITCH) * bool(needs.previews)
        if needs.previews:
            panels.paint_next(canvas, Rect(right, y, _COLUMN, height), view, needs.previews)
        if words := self.effects[seat].words:
            top = min(y + height + GAP, _BOTTOM - _WORDS_HEIGHT)
            panels.paint_words(canvas, Rect(right, top, _COLUMN, _BOTTOM - top), words, top)
        if needs.hold:
            panels.paint_hold(canvas, Rect(left, y, _COLUMN, panels.HOLD_HEIGHT), view)
            y += panels.HOLD_HEIGHT + GAP
        passing, figures = self.panel.passing(view), Rect(left, _BOTTOM - _FIGURES_HEIGHT, _COLUMN - 4, _FIGURES_HEIGHT)
        own = [reading for reading in self.panel.own(view) if reading not in passing][:_MOST_OWN_FIGURES]
        sent = [] if self.match.rules.versus.race else [Reading("sent", "Sent", str(view.sent))]
        rates = self.rates(seat)
        paint_readings(canvas, figures, [*own, *sent, *rates[_MOST_RATES:]], "right")
        if not words:
            paint_readings(canvas, figures._replace(x=right + 2), rates[:_MOST_RATES], "left")
        self.paint_news(canvas, seat, Rect(left - 16, y, _COLUMN + 12, 0))

    def _paint_heading(self, canvas: Canvas, seat: int, well: Well, wins: int) -> None:
        colors, middle, rounds = canvas.colors, well.rect.center_x, self.match.rules.versus.rounds
        left = well.frame.x - METER - GAP - _COLUMN + 2
        canvas.text(self._names[seat], left, _TOP - 46, STRONG, colors.text, room=_COLUMN + 70)
        if rounds > _MOST_PIPS:
            canvas.text(f"{wins} of {rounds}", left, _TOP - 22, SMALL, colors.good)
        for pip in range(rounds if rounds <= _MOST_PIPS else 0):
            rect = Rect(left + pip * 20, _TOP - 29, 14, 14)
            canvas.box(rect, colors.good if pip < wins else colors.muted, 7, outline=0 if pip < wins else 1.5)
        key_row(canvas, self.keys.get(seat, ()), middle, _BOTTOM + 23)


def _small_rooms(shape: WellShape, area: Rect, count: int, largest_cell: float) -> list[Rect]:
    """In as many rows as make the cells largest."""

    def cell_size(rows: int) -> float:
        across = (area.width / math.ceil(count / rows) - _SMALL_SIDES) / shape.columns
        return min(across, (area.height / rows - _SMALL_FOOT) / (shape.rows + shape.rows_above), largest_cell)

    rows = max(range(1, count + 1), key=cell_size)
    cell, columns = cell_size(rows), math.ceil(count / rows)
    width, above, height = shape.columns * cell, shape.rows_above * cell + FRAME, shape.rows * cell
    pitch = shape.rows_above * cell + height + _SMALL_FOOT
    left, top = area.x + _SMALL_SIDES - FRAME, area.center_y - rows * pitch / 2 + above
    return [
        Rect(left + at % columns * (width + _SMALL_SIDES), top + at // columns * pitch, width, height)
        for at in range(count)
    ]
