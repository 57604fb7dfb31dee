"""A page that is one menu, such as Learn."""

from game.ui.flows.menu_page import MenuPageFlow
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.emblems import has_emblem, paint_emblem
from game.window.paint.parts import heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, HEADER, Rect
from game.window.screens.base import Host, Screen

_MENU = Rect(170, 96, 520, 480)
_PITCH = 54


class MenuPageScreen(Screen):
    flow: MenuPageFlow
    menu: Menu

    def __init__(self, app: Host, flow: MenuPageFlow) -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus

    def paint(self, canvas: Canvas) -> None:
        count = len(self.menu.items)
        pitch = min(_PITCH, _MENU.height / count)
        heading(canvas, self.flow.title, _MENU.x)
        if has_emblem(self.flow.title):
            paint_emblem(canvas, self.flow.title, Rect(_MENU.right - 81, HEADER - 24, 81, 45))
        self.menu.paint_in(canvas, [Rect(_MENU.x, _MENU.y + at * pitch, _MENU.width, pitch - 6) for at in range(count)])
        about = Rect(_MENU.x + 2, _MENU.y + count * pitch + 8, _MENU.width, 70)
        paragraph(canvas, self.menu.focused.about, about, BODY, canvas.colors.muted)
        hints(canvas, self.flow.keys(self.menu.focused), canvas.page.center_x, FOOTER)
