"""Short animations that follow a seat's events. None of them holds up the game or hides the stack."""

from collections.abc import Sequence

from components.events import AttackArrived, Attacked, BoardWiped, Cleared, Event, GarbageRose, HardDropped, Locked
from game.base.clears import clear_title
from game.engine.match import Match
from game.session.speech import Speech
from game.ui.fading import FadingStack
from game.ui.staging import in_danger
from game.window.paint.bursts import CHIP_SECONDS, FLIGHT_SECONDS, RING_SECONDS, paint_bolts, paint_chips, paint_ring
from game.window.paint.canvas import Canvas
from game.window.paint.parts import fitted
from game.window.paint.style import BODY, KEY_CAP, STRONG, TITLE, VALUE, Rect
from game.window.paint.well import FRAME_RADIUS, Well, meter_track
from systems.mechanics.goals import is_fight

_FLASH_SECONDS = 0.18
_SWEEP_SECONDS = 0.3
_GLOW_SECONDS = 0.7
_CALLOUT_SECONDS = 3.0
_CALLOUT_RISE, _CALLOUT_FADE = 0.12, 0.4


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
        self._cleared_by: Locked | None = None
        self._rows_sent = 0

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
        elif isinstance(event, Attacked):
            self._rows_sent += event.rows
        elif isinstance(event, Cleared):
            self._clear, self._clear_age, self._cleared_by, self._rows_sent = event, 0, self._lock, 0
            if event.rows:
                self._lock = None  # its cells have moved

    def paint_small_well(self, canvas: Canvas, well: Well) -> None:
        """With only what can be made out at that size."""
        self._paint_ground(canvas, well)
        well.paint_cells(self._view, self._fading.strengths(self._match.tick), ghost=False)

    def _paint_ground(self, canvas: Canvas, well: Well) -> None:
        self._paint_glow(canvas, well)
        well.paint_empty()
        if in_danger(self._view):
            canvas.fade(well.rect._replace(height=well.rect.height * 0.3), canvas.colors.danger, 0.2, 0)
            canvas.box(well.frame, canvas.colors.danger, FRAME_RADIUS, outline=2.5)

    def paint_well(self, canvas: Canvas, well: Well) -> None:
        view = self._view
        self._paint_ground(canvas, well)
        flash = canvas.liveliness * (1 - self._lock_age / _FLASH_SECONDS)
        if self._lock and flash > 0:
            self._paint_trail(canvas, well, self._lock, flash)
        self._paint_bursts(canvas, well)
        well.paint_cells(view, self._fading.strengths(self._match.tick))
        if used := view.lock_progress:
            for rect in well.cell_rects(view.cells):
                canvas.box(rect._replace(height=rect.height * used), canvas.colors.well, well.corner, alpha=0.45)
        if self._lock and flash > 0:
            for rect in well.cell_rects(self._lock.cells):
                canvas.box(rect, "#ffffff", well.corner, alpha=0.5 * flash)
        if self._clear and self._clear_age < _SWEEP_SECONDS and canvas.liveliness:
            self._paint_sweep(canvas, well, self._clear, self._clear_age / _SWEEP_SECONDS)

    def _paint_bursts(self, canvas: Canvas, well: Well) -> None:
        clear, age = self._clear, self._clear_age
        if not (clear and canvas.liveliness and age < CHIP_SECONDS):
            return
        color = self._color_of(canvas, clear)
        paint_chips(canvas, well, clear, (color, color, canvas.colors.accent), age)
        if clear.spin != "none" and self._cleared_by and age < RING_SECONDS:
            paint_ring(canvas, well, self._cleared_by.cells, color, age)

    def _color_of(self, canvas: Canvas, clear: Cleared) -> str:
        piece = self._view.book.pieces.get(clear.piece)
        return canvas.color_of(piece) if piece and not clear.perfect else canvas.colors.good

    def _paint_glow(self, canvas: Canvas, well: Well) -> None:
        """Round the board, after a fine clear."""
        clear, left = self._clear, canvas.liveliness * (1 - self._clear_age / _GLOW_SECONDS)
        if clear and left > 0 and _is_fine(clear):
            for reach in (4, 9, 15):
                glow = well.frame.inset(-reach)
                canvas.box(glow, self._color_of(canvas, clear), FRAME_RADIUS + reach, alpha=0.3 * left, outline=reach)

    def _paint_trail(self, canvas: Canvas, well: Well, lock: Locked, strength: float) -> None:
        color = canvas.color_of(self._view.book.pieces[lock.piece])
        for x, top in well.corners(dict(sorted(lock.cells)).items()):
            length = min(self._trail_rows * well.cell, top - well.rect.y)
            if length > 0:
                canvas.fade(Rect(x, top - length, well.cell, length), color, 0, 0.3 * strength)

    def _paint_sweep(self, canvas: Canvas, well: Well, clear: Cleared, gone: float) -> None:
        """Each cleared row parts in the middle, and thins as it goes."""
        width = well.rect.width / 2 * (1 - gone) ** 2
        color = canvas.colors.good if _is_fine(clear) else canvas.colors.text
        for _, top in well.corners((0, row) for row in clear.rows):
            for x in (well.rect.x, well.rect.right - width):
                band = Rect(x, top, width, well.cell).inset(0, 1 + well.cell * gone * 0.3)
                canvas.box(band, color, well.corner, alpha=0.6 * canvas.liveliness * (1 - gone**2))

    def paint_attack(self, canvas: Canvas, wells: Sequence[Well]) -> None:
        """The last one, on its way from the sender's board to this seat's meter."""
        if self._attack and canvas.liveliness and self._attack_age < 2 * FLIGHT_SECONDS:
            board, track = wells[self._attack.sender].rect, meter_track(wells[self._attack.seat])
            start, end = (board.center_x, board.center_y), (track.center_x, track.bottom - 20)
            paint_bolts(canvas, start, end, self._attack.rows, self._attack_age)

    def paint_callout(self, canvas: Canvas, rect: Rect) -> None:
        """Names the last clear, against the right of `rect`."""
        clear = self._clear
        if not clear or self._clear_age >= _CALLOUT_SECONDS:
            return
        alpha = 1 if canvas.still else min(1, (_CALLOUT_SECONDS - self._clear_age) / _CALLOUT_FADE)
        slide = 26 * canvas.liveliness * max(0, 1 - self._clear_age / _CALLOUT_RISE) ** 2
        sent = self._rows_sent if is_fight(self._match.rules) else 0

        def paint() -> None:
            colors, y = canvas.colors, rect.y
            *before, last = clear_title(clear).upper().rsplit(" ", clear.spin != "none" and bool(clear.rows))
            lines = [(text, VALUE, colors.accent) for text in before]
            lines.append((last, TITLE, colors.good) if _is_fine(clear) and clear.rows else (last, VALUE, colors.text))
            lines += [("PERFECT CLEAR", VALUE, colors.good)] * clear.perfect
            gain = f"{sent} attack" if sent else f"+{clear.points:,}" * bool(clear.points)
            for text, font, color in [*lines, (gain, STRONG if sent else BODY, colors.text if sent else colors.muted)]:
                font = fitted(canvas, text, (font, VALUE, STRONG, KEY_CAP), rect.width)
                y += font.size / 2 + 3
                canvas.text(text, rect.right - slide, y, font, color, "right", room=rect.width, alpha=alpha)
                y += font.size / 2

        canvas.cached(("callout", rect), (clear, alpha, slide, sent), paint)


def _is_fine(clear: Cleared) -> bool:
    return len(clear.rows) >= 4 or clear.spin != "none" or clear.perfect
