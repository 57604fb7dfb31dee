"""The menu."""

from game.base import VERSION
from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_logo, paint_menu_hints
from game.terminal.paint.style import DANGER, GOOD, MUTED, STRONG, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.home import HomeFlow
from game.ui.menu import Action, Choice

_WIDEST_TEXT = 60


class HomeScreen(Screen):
    flow: HomeFlow
    menu: Menu

    def __init__(self, app: Host) -> None:
        super().__init__(app, HomeFlow(app))
        self.menu = Menu(self.flow.rows(Action("Settings", app.go.show_settings, about="Theme, handling and keys.")))
        self.menu.focus = self.flow.first_focus(self.menu.items)

    def paint(self, canvas: Canvas) -> None:
        area = page(canvas)
        paint_logo(canvas, area.center_x, area.y + 1)
        panel = Rect(area.x + 1, area.y + 4, area.width - 2, len(self.menu.items) + 2)
        canvas.box(panel, f"Stackwright {VERSION}")
        self.menu.paint(canvas, panel.inset(1, 1))
        self._paint_about(canvas, page(canvas, _WIDEST_TEXT).inset(1, 1).below(panel.bottom + 1))
        change = ("← →", "Change") if isinstance(self.menu.focused, Choice) else ("Enter", "Select")
        paint_menu_hints(canvas, [("↑ ↓", "Choose"), change, (self.key_for("quit"), "Quit")])

    def _paint_about(self, canvas: Canvas, rect: Rect) -> None:
        if not (about := self.flow.about(self.menu.focused)):
            canvas.paragraph(self.flow.catalog.error, rect, DANGER)
            return
        rows = canvas.paragraph(about.text, rect._replace(height=3), MUTED, "center")
        style = STRONG if self.menu.focused is self.flow.continue_row else GOOD
        canvas.text(" · ".join(about.figures), rect.center_x, rect.y + rows, style, "center", room=rect.width)
