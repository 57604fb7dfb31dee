"""The set-up, and in its place, while it is played, a small board."""

from typing import TYPE_CHECKING

from components.commands import Button
from components.events import Event
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, MUTED, PLAIN, STRONG, Rect
from game.terminal.paint.well import Well
from game.terminal.screens.base import Host, Screen
from game.ui.wording import ACTION_TITLES

if TYPE_CHECKING:
    from game.ui.flows.welcome import WelcomeFlow

_NO_HOLDING = "This terminal repeats a held key itself, so DAS and ARR do nothing here."


class WelcomeScreen(Screen):
    flow: "WelcomeFlow"
    menu: Menu

    def __init__(self, app: Host, flow: "WelcomeFlow") -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus
        self._well = Well(flow.trial.match, 0)
        flow.follow = self._follow

    def _follow(self, events: list[Event], seconds: float) -> None:
        for event in events:
            self._well.observe(event)

    def key_repeat(self, key: str) -> None:
        if not (self.flow.is_trying or self.flow.asked):
            super().key_repeat(key)

    def paint(self, canvas: Canvas) -> None:
        flow, area = self.flow, page(canvas)
        canvas.text(f"{flow.title} to Stackwright" if flow.is_first else flow.title, area.x + 2, area.y, ACCENT)
        keys = [("Esc", "Stop")]
        if flow.is_trying:
            board = area.centered(self._well.width, self._well.height)._replace(y=area.y + 2)
            self._well.paint(canvas, board)
            note = _NO_HOLDING * (not self.app.reports_releases)
            canvas.paragraph(note, area.below(board.bottom), MUTED, "center")
        else:
            panel = Rect(area.x + 1, area.y + 1, area.width - 2, len(self.menu.items) + 2)
            canvas.box(panel)
            self.menu.paint(canvas, panel.inset(1, 1))
            self._paint_keys(canvas, area.inset(2, 0).below(panel.bottom))
            about = Rect(area.x + 1, area.bottom - 5, area.width - 2, 4).below(area.bottom - 4)
            canvas.paragraph(flow.question or self.menu.focused.about, about, STRONG if flow.asked else MUTED, "center")
            if not flow.asked:
                keys = [("↑ ↓", "Choose"), ("Enter", "Select"), ("Esc", "Skip" if flow.is_first else "Back")]
        paint_menu_hints(canvas, keys)

    def _paint_keys(self, canvas: Canvas, rect: Rect) -> None:
        width = rect.width // 2
        for at, action in enumerate(Button):
            x, y = rect.x + at % 2 * (width + 1), rect.y + at // 2
            taken = canvas.text(ACTION_TITLES[action], x, y, ACCENT if action == self.flow.asked else MUTED)
            canvas.text(self.key_for(action), x + width - 1, y, PLAIN, "right", room=width - 2 - taken)
