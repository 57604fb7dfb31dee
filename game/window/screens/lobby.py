"""An online room between rounds."""

from typing import TYPE_CHECKING

from game.ui.menu import Tone
from game.window.menu import Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import card, fitted, heading, hints
from game.window.paint.style import BODY, FOOTER, GAP, PAD, SMALL, STRONG, VALUE, Rect
from game.window.screens.base import Host, Screen

if TYPE_CHECKING:
    from game.ui.flows.online.lobby import LobbyFlow

_MENU = Rect(40, 88, 340, 486)
_SEAT_PITCH = 38
_ADDRESS = Rect(_MENU.right + 28, _MENU.y, 552, 84)
_TERMS = Rect(_ADDRESS.x, _ADDRESS.bottom + GAP, _ADDRESS.width, 100)
_SEATS = Rect(_ADDRESS.x, _TERMS.bottom + GAP, _ADDRESS.width, 368)
_COLORS = {Tone.TRIUMPH: "good", Tone.DANGER: "danger"}


class LobbyScreen(Screen):
    flow: "LobbyFlow"
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: Host, flow: "LobbyFlow") -> None:
        super().__init__(app, flow)
        self.menu = Menu(flow.rows)
        self.menu.focus = flow.focus

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, "Room", _MENU.x)
        self.menu.paint_with_about(canvas, _MENU, 96)
        canvas.cached("room", self.flow.state, lambda: self._paint_room(canvas))
        hints(canvas, [("↑ ↓", "Choose"), ("Enter", "Select"), ("Esc", "To the way out")], canvas.page.center_x, FOOTER)

    def _paint_room(self, canvas: Canvas) -> None:
        flow, colors, left, room = self.flow, canvas.colors, _ADDRESS.x + PAD, _ADDRESS.width - 2 * PAD
        (caption, address), (title, ways) = flow.invitation, flow.terms
        card(canvas, _ADDRESS, caption)
        font = fitted(canvas, address, (VALUE, STRONG, SMALL), room)
        canvas.text(address, left, _ADDRESS.y + 56, font, colors.text, room=room)
        card(canvas, _TERMS, "Game")
        canvas.text(title, left, _TERMS.y + 52, STRONG, colors.text, room=room)
        canvas.text(ways, left, _TERMS.y + 78, BODY, colors.muted, room=room)
        card(canvas, _SEATS, flow.seats_title)
        for number, seat in enumerate(flow.seats[:8]):
            y, right = _SEATS.y + 54 + number * _SEAT_PITCH, _SEATS.right - PAD
            width = min(canvas.text_width(seat.name, STRONG), 190)
            canvas.text(seat.name, left, y, STRONG, colors.text, room=190)
            canvas.text(seat.marks, left + width + 10, y, SMALL, colors.muted, room=room - width - 170)
            canvas.text(seat.delay, right - 96, y, SMALL, colors.muted, "right")
            canvas.text(seat.state, right, y, BODY, getattr(colors, _COLORS.get(seat.tone, "muted")), "right")
        canvas.text(flow.watchers, left, _SEATS.bottom - 18, SMALL, colors.muted, room=room)
