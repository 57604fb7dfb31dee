"""A page that is one menu, such as Learn."""

from game.ui.flows.menu_page import MenuPageFlow
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.emblems import has_emblem, paint_emblem
from game.window.paint.parts import heading, hints
from game.window.paint.style import FOOTER, HEADER, Rect
from game.window.screens.base import Host, Screen

_MENU = Rect(170, 96, 520, 480)


class MenuPageScreen(Screen):
    flow: MenuPageFlow
    menu: Menu

    def __init__(self, app: Host, flow: MenuPageFlow) -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.flow.title, _MENU.x)
        if has_emblem(self.flow.title):
            paint_emblem(canvas, self.flow.title, Rect(_MENU.right - 81, HEADER - 24, 81, 45))
        self.menu.paint_with_about(canvas, _MENU, 70)
        hints(canvas, self.flow.keys(self.menu.focused), canvas.page.center_x, FOOTER)
