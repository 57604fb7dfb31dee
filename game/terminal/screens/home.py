"""The menu."""

from game.base import VERSION
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_logo, paint_menu_hints
from game.terminal.paint.style import DANGER, GOOD, MUTED, STRONG, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.home import About, HomeFlow
from game.ui.menu import Choice

_WIDEST_TEXT = 60
_MOST_ROWS = 12


class HomeScreen(Screen):
    flow: HomeFlow
    menu: Menu

    def __init__(self, app: Host) -> None:
        super().__init__(app, HomeFlow(app))
        self.menu = Menu(self.flow.rows())
        self.menu.focus = self.flow.first_focus(self.menu.items)
        self._first = 0

    def paint(self, canvas: Canvas) -> None:
        area = page(canvas)
        paint_logo(canvas, area.center_x, area.y)
        count, focus = len(self.menu.items), self.menu.focus
        rows = min(count, _MOST_ROWS)
        self._first = min(focus, count - rows, max(self._first, focus - rows + 1))
        panel = Rect(area.x + 1, area.y + 3, area.width - 2, rows + 2)
        canvas.box(panel, f"Stackwright {VERSION}")
        self.menu.paint(canvas, panel.inset(1, 1), self._first)
        canvas.text(" ↓ more " * (self._first + rows < count), panel.right - 2, panel.bottom - 1, MUTED, "right")
        self._paint_about(canvas, page(canvas, _WIDEST_TEXT).inset(1, 1).below(panel.bottom))
        change = ("← →", "Change") if isinstance(self.menu.focused, Choice) else ("Enter", "Select")
        paint_menu_hints(canvas, [("↑ ↓", "Choose"), change, (self.key_for("quit"), "Quit")])

    def _paint_about(self, canvas: Canvas, rect: Rect) -> None:
        row = self.menu.focused
        if not (about := About(row.about) if row.about else self.flow.about(row)):
            canvas.paragraph(self.flow.catalog.error, rect, DANGER)
            return
        rows = canvas.paragraph(about.text, rect._replace(height=3), MUTED, "center")
        style = STRONG if self.menu.focused is self.flow.continue_row else GOOD
        canvas.text(" · ".join(about.figures), rect.center_x, rect.y + rows, style, "center", room=rect.width)
