"""An online room between rounds."""

from typing import TYPE_CHECKING

from game.terminal.menu import Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import paint_hints
from game.terminal.paint.style import ACCENT, DANGER, GOOD, MUTED, STRONG, Rect
from game.terminal.screens.base import Host, Screen
from game.ui.menu import Tone

if TYPE_CHECKING:
    from game.ui.flows.online.lobby import LobbyFlow

_MENU_WIDTH, _NAME_WIDTH = 27, 14
_STYLES = {Tone.TRIUMPH: GOOD, Tone.DANGER: DANGER}


class LobbyScreen(Screen):
    flow: "LobbyFlow"
    menu: Menu
    smallest = (78, 22)

    def __init__(self, app: Host, flow: "LobbyFlow") -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus

    def paint(self, canvas: Canvas) -> None:
        flow, area = self.flow, canvas.area.centered(*self.smallest)
        (caption, address), (title, ways) = flow.invitation, flow.terms
        for row, (text, style) in enumerate([(caption, MUTED), (address, STRONG), ("", MUTED), (title, ACCENT)]):
            canvas.text(text, area.x + 1, area.y + 1 + row, style, room=area.width - 2)
        canvas.text(ways, area.x + 1, area.y + 5, MUTED, room=area.width - 2)
        menu = Rect(area.x, area.y + 7, _MENU_WIDTH, 10)
        seats = Rect(menu.right + 1, menu.y, area.width - _MENU_WIDTH - 1, menu.height)
        canvas.box(menu)
        self.menu.paint(canvas, menu.inset(1, 1))
        canvas.box(seats, flow.seats_title)
        for y, seat in zip(range(seats.y + 1, seats.bottom - 1), flow.seats, strict=False):
            taken = canvas.text(seat.name, seats.x + 2, y, STRONG, room=_NAME_WIDTH)
            canvas.text(seat.marks, seats.x + 3 + taken, y, MUTED, room=seats.width - taken - 23)
            canvas.text(seat.delay, seats.right - 12, y, MUTED, "right")
            canvas.text(seat.state, seats.right - 2, y, _STYLES.get(seat.tone, MUTED), "right")
        canvas.text(flow.watchers, seats.x + 2, seats.bottom, MUTED, room=seats.width - 4)
        canvas.paragraph(self.menu.focused.about, Rect(area.x + 1, menu.bottom + 1, area.width - 2, 2), MUTED, "center")
        keys = [("↑ ↓", "Choose"), ("Enter", "Select"), (self.key_for("quit"), "Quit")]
        paint_hints(canvas, keys, Rect(area.x, area.bottom - 1, area.width, 1))
