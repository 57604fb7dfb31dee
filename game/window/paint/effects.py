"""Short animations that follow a seat's events. None of them holds up the game."""

from components.events import BoardWiped, Cleared, Event, GarbageRose, HardDropped, Locked
from components.units import TICKS_PER_SECOND
from game.match import Match
from game.play.wording import clear_extras, clear_title
from game.window.paint.afterglow import Afterglow
from game.window.paint.canvas import Canvas
from game.window.paint.parts import fitted
from game.window.paint.style import BODY, SMALL, STRONG, VALUE, Rect
from game.window.paint.well import Well

_FLASH_SECONDS = 0.16
_SWEEP_SECONDS = 0.28
_CALLOUT_SECONDS = 3.0
_CALLOUT_FADE = 0.4


class Effects:
    def __init__(self) -> None:
        self._lock: Locked | None = None
        self._clear: Cleared | None = None
        self._afterglow = Afterglow()
        self._lock_age = self._clear_age = 0.0
        self._dropped_rows = self._trail_rows = 0

    def advance(self, seconds: float) -> None:
        self._lock_age += seconds
        self._clear_age += seconds

    def observe(self, event: Event, tick: int) -> None:
        self._afterglow.observe(event, tick)
        if isinstance(event, HardDropped):
            self._dropped_rows = event.rows
        elif isinstance(event, Locked):
            self._lock, self._lock_age = event, 0
            self._trail_rows, self._dropped_rows = self._dropped_rows, 0
        elif isinstance(event, BoardWiped | GarbageRose):
            self._lock = None  # its cells have moved
        elif isinstance(event, Cleared):
            self._clear, self._clear_age = event, 0
            if event.rows:
                self._lock = None  # its cells have moved

    def paint_well(self, canvas: Canvas, well: Well, match: Match, seat: int) -> None:
        view, fade_ms = match.seats[seat], match.rules.board.fade_ms
        strengths = self._afterglow.strengths(match.tick, (fade_ms or 0) * TICKS_PER_SECOND / 1000)
        well.paint(view, None if fade_ms is None or view.over else strengths)
        if self._lock and self._lock_age < _FLASH_SECONDS:
            self._paint_lock(canvas, well, self._lock, 1 - self._lock_age / _FLASH_SECONDS)
        if self._clear and self._clear_age < _SWEEP_SECONDS:
            left = 1 - self._clear_age / _SWEEP_SECONDS
            for _, top in well.corners((0, row) for row in self._clear.rows):
                band = Rect(well.rect.x, top, well.rect.width, well.cell).inset(0, well.cell * (1 - left) / 2)
                canvas.box(band, canvas.colors.text, alpha=0.6 * left)

    def _paint_lock(self, canvas: Canvas, well: Well, lock: Locked, strength: float) -> None:
        for rect in well.cell_rects(lock.cells):
            canvas.box(rect, "#ffffff", well.cell * 0.14, alpha=0.45 * strength)
        tops = dict(sorted(lock.cells))
        for x, top in well.corners(tops.items()):
            length = min(self._trail_rows * well.cell * strength, top - well.rect.y)
            if length > 0:
                canvas.box(Rect(x, top - length, well.cell, length), canvas.colors.text, alpha=0.09 * strength)

    def paint_callout(self, canvas: Canvas, rect: Rect) -> None:
        """Names the last clear."""
        clear = self._clear
        if not clear or self._clear_age >= _CALLOUT_SECONDS:
            return
        alpha = min(1, (_CALLOUT_SECONDS - self._clear_age) / _CALLOUT_FADE)

        def paint() -> None:
            title, colors = clear_title(clear), canvas.colors
            lines = [(title, fitted(canvas, title, (VALUE, STRONG, SMALL), rect.width), colors.text)]
            lines += [
                (text, fitted(canvas, text, (STRONG, SMALL), rect.width), colors.good) for text in clear_extras(clear)
            ]
            lines += [(f"+{clear.points:,}", BODY, colors.muted)] if clear.points else []
            for number, (text, font, color) in enumerate(lines):
                y = rect.y + 14 + number * 25
                canvas.text(text, rect.center_x, y, font, color, "center", room=rect.width, alpha=alpha)

        canvas.cached(("callout", rect), (clear, alpha), paint)
