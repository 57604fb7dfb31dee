"""A page that is one menu, such as Learn."""

from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, MUTED, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.flows.menu_page import MenuPageFlow

_WIDEST_TEXT = 60


class MenuPageScreen(Screen):
    flow: MenuPageFlow
    menu: Menu

    def __init__(self, app: Host, flow: MenuPageFlow) -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus

    def paint(self, canvas: Canvas) -> None:
        area = page(canvas)
        panel = Rect(area.x + 1, area.y + 2, area.width - 2, len(self.menu.items) + 2)
        canvas.text(self.flow.title, panel.x + 1, area.y + 1, ACCENT)
        canvas.box(panel)
        self.menu.paint(canvas, panel.inset(1, 1))
        about = page(canvas, _WIDEST_TEXT).inset(1, 1).below(panel.bottom + 1)
        canvas.paragraph(self.menu.focused.about, about, MUTED, "center")
        paint_menu_hints(canvas, self.flow.keys(self.menu.focused))
