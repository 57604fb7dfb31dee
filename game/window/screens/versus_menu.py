"""Setting up a versus game."""

from functools import partial

from game.session.plan import GamePlan
from game.ui.captions import seat_title
from game.ui.cards import Card
from game.ui.flows.versus_menu import SPEED, VersusMenuFlow
from game.window.menu import Menu
from game.window.paint import cards
from game.window.paint.canvas import Canvas
from game.window.paint.emblems import paint_emblem
from game.window.paint.parts import caption, heading, hints, paragraph, whole_paragraph
from game.window.paint.style import FOOTER, HEADER, SMALL, STRONG, VALUE, Font, Rect
from game.window.screens.base import Host, Screen

_MENU = Rect(40, 88, 470, 580)
_ROW_PITCH = 58
_ROOMY = 150
_SEAT_GAP, _RULES_HEIGHT, _MOST_SEATS_WITH_RULES = 10, 170, 4
_MOST_LINES = 13
_SPEED_WIDTH = 214
_NOTES = (Font(14), SMALL)


class VersusMenuScreen(Screen):
    flow: VersusMenuFlow
    menu: Menu
    page = (1000, 720)

    def __init__(self, app: Host) -> None:
        super().__init__(app, VersusMenuFlow(app))
        self.menu = Menu(self.flow.rows)
        self._card: Card | None = None

    def paint(self, canvas: Canvas) -> None:
        plan, colors = self.flow.choices.plan, canvas.colors
        heading(canvas, "Versus", _MENU.x)
        paint_emblem(canvas, "Versus", Rect(_MENU.right - 81, HEADER - 24, 81, 45))
        rects = self._row_rects()
        self.menu.paint_in(canvas, rects)
        count = len(self.flow.choices.seats)
        column = Rect(_MENU.right + 28, _MENU.y, 422, rects[-1].bottom - _MENU.y)
        if plan and count <= _MOST_SEATS_WITH_RULES:
            column = column._replace(height=column.height - _RULES_HEIGHT - _SEAT_GAP)
            rules = column._replace(y=column.bottom + _SEAT_GAP, height=_RULES_HEIGHT)
            canvas.cached(
                "rules", plan.setup, lambda: cards.paint_full(canvas, self._card_of(plan), rules, False, False)
            )
        pitch = (column.height + _SEAT_GAP) / count
        sides = [column._replace(y=column.y + seat * pitch, height=pitch - _SEAT_GAP) for seat in range(count)]
        for seat, rect in enumerate(sides if plan else ()):
            canvas.cached(("side", seat), (plan, rect), partial(self._paint_side, canvas, seat, rect))
        paragraph(canvas, self.flow.choices.error, column, SMALL, colors.danger)
        hints(canvas, [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Select"), ("Esc", "Back")], 500, FOOTER)

    def _row_rects(self) -> list[Rect]:
        """In a crowd, each speed shares its bot's line."""
        items = self.menu.items
        shares = [item.label == SPEED and len(items) > _MOST_LINES for item in items]
        pitch = min(_ROW_PITCH, _MENU.height / shares.count(False))
        rects: list[Rect] = []
        for is_beside in shares:
            if is_beside:
                rects[-1] = rects[-1]._replace(width=_MENU.width - _SPEED_WIDTH - 6)
                rects.append(rects[-1]._replace(x=_MENU.right - _SPEED_WIDTH, width=_SPEED_WIDTH))
            else:
                rects.append(Rect(_MENU.x, rects[-1].y + pitch if rects else _MENU.y, _MENU.width, pitch - 6))
        return rects

    def _card_of(self, plan: GamePlan) -> Card:
        """Its picture takes a frame to make, so it is kept while the rules stay."""
        if not (self._card and self._card.setup is plan.setup):
            self._card = Card("Rules", plan.setup.rules_name, plan.setup, self.app.profile.records)
        return self._card

    def _paint_side(self, canvas: Canvas, seat: int, rect: Rect) -> None:
        assert self.flow.choices.plan
        entrant, colors, name = self.flow.choices.plan.bots[seat], canvas.colors, self.flow.name(seat)
        is_roomy = rect.height >= _ROOMY
        cards.paint_face(canvas, rect, False)
        picture = rect.inset(12)._replace(width=132) if is_roomy else rect.inset(8)._replace(width=62)
        canvas.box(picture, colors.well, 8)
        paint_emblem(canvas, "Bot" if entrant else "Person", picture.inset(picture.width / 8, 5))
        x = picture.right + 14
        room, text = rect.right - 12 - x, entrant.bot.description if entrant else "On the keyboard or a gamepad."
        top = rect.y + 28 if is_roomy else rect.center_y - 18
        pace = f"{entrant.bot.pace.pieces_per_second:g} pieces a second" if entrant else ""
        if is_roomy:
            caption(canvas, seat_title(seat, len(self.flow.choices.seats)), x + room, top, "right")
            canvas.text(name, x, top, VALUE, colors.text, room=room - 60)
            canvas.text(pace, x, rect.bottom - 22, SMALL, colors.text)
            whole_paragraph(canvas, text, Rect(x, top + 16, room, rect.height - 76), _NOTES, colors.muted)
        else:
            canvas.text(name, x, top, STRONG, colors.text, room=room)
            whole_paragraph(canvas, text, Rect(x, top + 9, room, 37), _NOTES[1:], colors.muted)
