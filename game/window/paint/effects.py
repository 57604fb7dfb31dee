"""Short animations that follow a seat's events. None of them holds up the game or hides the stack."""

from collections.abc import Sequence

from components.events import AttackArrived, BoardWiped, Cleared, Event, GarbageRose, HardDropped, Locked
from game.base.clears import clear_extras, clear_title
from game.engine.match import Match
from game.session.speech import Speech
from game.ui.fading import FadingStack
from game.ui.staging import in_danger
from game.window.paint.canvas import Canvas
from game.window.paint.parts import fitted
from game.window.paint.style import BODY, SMALL, STRONG, VALUE, Rect
from game.window.paint.well import FRAME_RADIUS, Well, meter_track

_FLASH_SECONDS = 0.18
_SWEEP_SECONDS = 0.3
_FLIGHT_SECONDS = 0.4
_CALLOUT_SECONDS = 3.0
_CALLOUT_RISE, _CALLOUT_FADE = 0.12, 0.4
_MOST_SPARKS = 8


class Effects:
    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._view = match, match.seats[seat]
        self._lock: Locked | None = None
        self._clear: Cleared | None = None
        self._fading = FadingStack(self._view)
        self._speech = Speech()
        self._lock_age = self._clear_age = self._attack_age = 0.0
        self._dropped_rows = self._trail_rows = 0
        self._attack: AttackArrived | None = None

    @property
    def words(self) -> str:
        """What a trigger has just said."""
        return self._speech.words(self._match.tick)

    def advance(self, seconds: float) -> None:
        self._lock_age += seconds
        self._clear_age += seconds
        self._attack_age += seconds

    def observe(self, event: Event) -> None:
        self._fading.observe(event, self._match.tick)
        self._speech.observe(event, self._match.tick)
        if isinstance(event, HardDropped):
            self._dropped_rows = event.rows
        elif isinstance(event, Locked):
            self._lock, self._lock_age = event, 0
            self._trail_rows, self._dropped_rows = self._dropped_rows, 0
        elif isinstance(event, BoardWiped | GarbageRose):
            self._lock = None  # its cells have moved
        elif isinstance(event, AttackArrived):
            self._attack, self._attack_age = event, 0
        elif isinstance(event, Cleared):
            self._clear, self._clear_age = event, 0
            if event.rows:
                self._lock = None  # its cells have moved

    def paint_well(self, canvas: Canvas, well: Well) -> None:
        view = self._view
        well.paint_empty()
        if in_danger(view):
            canvas.fade(well.rect._replace(height=well.rect.height * 0.3), canvas.colors.danger, 0.2, 0)
            canvas.box(well.frame, canvas.colors.danger, FRAME_RADIUS, outline=2.5)
        flash = 0 if canvas.still else 1 - self._lock_age / _FLASH_SECONDS
        if self._lock and flash > 0:
            self._paint_trail(canvas, well, self._lock, flash)
        well.paint_cells(view, self._fading.strengths(self._match.tick))
        if used := view.lock_progress:
            for rect in well.cell_rects(view.cells):
                canvas.box(rect._replace(height=rect.height * used), canvas.colors.well, well.corner, alpha=0.45)
        if self._lock and flash > 0:
            for rect in well.cell_rects(self._lock.cells):
                canvas.box(rect, "#ffffff", well.corner, alpha=0.5 * flash)
        if self._clear and self._clear_age < _SWEEP_SECONDS and not canvas.still:
            self._paint_sweep(canvas, well, self._clear, self._clear_age / _SWEEP_SECONDS)

    def _paint_trail(self, canvas: Canvas, well: Well, lock: Locked, strength: float) -> None:
        color = canvas.color_of(self._view.book.pieces[lock.piece])
        for x, top in well.corners(dict(sorted(lock.cells)).items()):
            length = min(self._trail_rows * well.cell, top - well.rect.y)
            if length > 0:
                canvas.fade(Rect(x, top - length, well.cell, length), color, 0, 0.3 * strength)

    def _paint_sweep(self, canvas: Canvas, well: Well, clear: Cleared, gone: float) -> None:
        """Each cleared row parts in the middle, and thins as it goes."""
        width = well.rect.width / 2 * (1 - gone) ** 2
        color = canvas.colors.good if len(clear.rows) >= 4 or clear.spin != "none" else canvas.colors.text
        for _, top in well.corners((0, row) for row in clear.rows):
            for x in (well.rect.x, well.rect.right - width):
                band = Rect(x, top, width, well.cell).inset(0, 1 + well.cell * gone * 0.3)
                canvas.box(band, color, well.corner, alpha=0.55 * (1 - gone**2))

    def paint_attack(self, canvas: Canvas, wells: Sequence[Well]) -> None:
        """A spark for each row of the last attack, on its way from the sender's board to this seat's meter."""
        if not self._attack or canvas.still or self._attack_age > 2 * _FLIGHT_SECONDS:
            return
        board, track = wells[self._attack.sender].rect, meter_track(wells[self._attack.seat])
        start, end = (board.center_x, board.center_y), (track.center_x, track.bottom - 20)
        for spark in range(min(self._attack.rows, _MOST_SPARKS)):
            gone = (self._attack_age - spark * 0.025) / _FLIGHT_SECONDS
            if 0 < gone < 1:
                x = start[0] + (end[0] - start[0]) * gone
                y = start[1] + (end[1] - start[1]) * gone - 260 * gone * (1 - gone)
                canvas.box(Rect(x - 6, y - 6, 12, 12), canvas.colors.danger, 3, alpha=0.9)

    def paint_callout(self, canvas: Canvas, rect: Rect) -> None:
        """Names the last clear."""
        clear = self._clear
        if not clear or self._clear_age >= _CALLOUT_SECONDS:
            return
        alpha = 1 if canvas.still else min(1, (_CALLOUT_SECONDS - self._clear_age) / _CALLOUT_FADE)
        rise = 0 if canvas.still else 10 * max(0, 1 - self._clear_age / _CALLOUT_RISE) ** 2

        def paint() -> None:
            title, colors = clear_title(clear), canvas.colors
            lines = [(title, fitted(canvas, title, (VALUE, STRONG, SMALL), rect.width), colors.text)]
            lines += [
                (text, fitted(canvas, text, (STRONG, SMALL), rect.width), colors.good) for text in clear_extras(clear)
            ]
            lines += [(f"+{clear.points:,}", BODY, colors.muted)] if clear.points else []
            for number, (text, font, color) in enumerate(lines):
                y = rect.y + 14 + number * 25 + rise
                canvas.text(text, rect.center_x, y, font, color, "center", room=rect.width, alpha=alpha)

        canvas.cached(("callout", rect), (clear, alpha, rise), paint)
