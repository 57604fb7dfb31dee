"""The settings, and beside them, or in their place while it is played, a small board."""

from collections.abc import Callable

from components.events import Event
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, FOCUS, MUTED, STRONG, Rect
from game.terminal.paint.well import Well
from game.terminal.screens.base import Host, Screen
from game.terminal.screens.overlay import Overlay
from game.ui.flows.settings import TERMINAL_PAGES, SettingsFlow
from game.ui.menu import Dialog, Strip

_WIDEST, _WIDEST_ROWS, _DIALOG_WIDTH = 78, 53, 38
_ABOUT_ROWS = 3
_NO_MODIFIERS = "This terminal does not report Shift, Ctrl or Alt."
_NO_HOLDING = "This terminal repeats a held key itself, so DAS and ARR do nothing here."


class SettingsScreen(Screen):
    flow: SettingsFlow

    def __init__(self, app: Host, back: Callable[[], None] | None = None) -> None:
        super().__init__(app, SettingsFlow(app, self, TERMINAL_PAGES, back))
        self.rows = Menu([])
        self._well = Well(self.flow.trial.match, 0)
        self._overlay: Overlay | None = None
        self._first = 1
        self.flow.refresh()

    def show_dialog(self, dialog: Dialog | None) -> None:
        self._overlay = Overlay.of(dialog)._replace(width=_DIALOG_WIDTH) if dialog else None
        self.menu = self._overlay.menu if self._overlay else self.rows
        self.bindings = self.app.profile.bindings()

    def follow(self, events: list[Event], seconds: float) -> None:
        for event in events:
            self._well.observe(event)

    def key_repeat(self, key: str) -> None:
        if not (self._overlay or self.flow.is_trying):
            super().key_repeat(key)

    def act(self, action: str | None) -> None:
        if not self._overlay:
            super().act(action)
            self.flow.refresh()

    def paint(self, canvas: Canvas) -> None:
        is_wide, is_trying = canvas.width >= _WIDEST, self.flow.is_trying
        area = page(canvas, _WIDEST if is_wide else _WIDEST_ROWS)
        body = Rect(area.x, area.y + 2, area.width, area.height - _ABOUT_ROWS - 3)
        board = body.centered(self._well.width, self._well.height)
        canvas.text("Settings", area.x + 2, area.y + 1, ACCENT)
        if is_wide or not is_trying:
            self._paint_tabs(canvas, Rect(area.x + 12, area.y + 1, area.width - 13, 1))
            self._paint_rows(canvas, body._replace(width=min(body.width, _WIDEST_ROWS)))
        if is_wide or is_trying:
            self._well.paint(canvas, board._replace(x=body.right - board.width - 1) if is_wide else board)
        canvas.paragraph(self._about(), Rect(area.x + 2, body.bottom, area.width - 4, _ABOUT_ROWS), MUTED)
        keys = [*self.flow.keys, ("Esc", "Back"), ("↑ ↓", "Choose"), ("PgUp PgDn", "Page")]
        paint_menu_hints(canvas, [("Esc", "Back to the settings")] if is_trying else keys)
        if self._overlay:
            canvas.fade()
            self._overlay.paint(canvas, canvas.area)

    def _about(self) -> str:
        item, is_plain = self.rows.focused, not self.app.reports_releases
        if self.flow.is_trying:
            return _NO_HOLDING * is_plain
        return item.about or _NO_MODIFIERS * (is_plain and isinstance(item, Strip) and bool(item.label))

    def _paint_tabs(self, canvas: Canvas, row: Rect) -> None:
        """All of them, or else the open one between arrows."""
        tabs = self.rows.items[0]
        assert isinstance(tabs, Strip)
        lit, titles = STRONG if self.rows.focus else FOCUS, [f" {title} " for title in tabs.cells]
        titles[tabs.chosen] = f"‹ {tabs.cells[tabs.chosen]} ›"
        fits, x = sum(map(canvas.measure, titles)) <= row.width, row.x
        for number, title in enumerate(titles):
            if fits or number == tabs.chosen:
                x += canvas.text(title, x, row.y, lit if number == tabs.chosen else MUTED)
        if not fits:
            canvas.text(f"{tabs.chosen + 1} of {len(titles)}", row.right, row.y, MUTED, "right")

    def _paint_rows(self, canvas: Canvas, rect: Rect) -> None:
        focus, inside = self.rows.focus, rect.inset(1, 1)
        self._first = max(1, min(focus, max(self._first, focus - inside.height + 1)))
        canvas.box(rect)
        self.rows.paint(canvas, inside, self._first)
        if self._first > 1:
            canvas.text(" ↑ more ", rect.right - 2, rect.y, MUTED, "right")
        if self._first + inside.height < len(self.rows.items):
            canvas.text(" ↓ more ", rect.right - 2, rect.bottom - 1, MUTED, "right")
