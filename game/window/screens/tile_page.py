"""A page of tiles in two lines, such as Learn. Each of its rows is an action with an emblem."""

from functools import partial

from game.ui.flows.menu_page import MenuPageFlow
from game.ui.menu import Action
from game.window.grid_menu import GridMenu
from game.window.paint import tiles
from game.window.paint.canvas import Canvas
from game.window.paint.parts import heading, hints
from game.window.paint.style import FOOTER, Rect
from game.window.screens.base import Host, Screen

_AREA = Rect(40, 88, 1120, 576)
_GAP = 12


class TilePageScreen(Screen):
    flow: MenuPageFlow
    menu: GridMenu
    page = (1200, 720)

    def __init__(self, app: Host, flow: MenuPageFlow) -> None:
        super().__init__(app, flow)
        self.menu = GridMenu(flow.rows)
        self.menu.focus = flow.focus
        upper, pitch = len(flow.rows) // 2, (_AREA.height + _GAP) / 2
        rects = []
        for line, count in enumerate((upper, len(flow.rows) - upper)):
            width = (_AREA.width + _GAP) / max(1, count)
            rects += [
                Rect(_AREA.x + at * width, _AREA.y + line * pitch, width - _GAP, pitch - _GAP) for at in range(count)
            ]
        self.menu.lay_out(rects)

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.flow.title, _AREA.x)
        for number, row in enumerate(self.menu.items):
            assert isinstance(row, Action)
            lit = number == self.menu.focus
            canvas.cached(number, lit, partial(tiles.paint_told_tile, canvas, self.menu.rect_of(number), lit, row))
        hints(canvas, [("↑ ↓ ← →", "Choose"), ("Enter", "Select"), ("Esc", "Back")], canvas.page.center_x, FOOTER)
