"""Setting up a versus game."""

from functools import partial
from typing import TYPE_CHECKING

from game.window.menu import Action, Choice, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import card, heading, hints, paragraph
from game.window.paint.style import BODY, FOOTER, GAP, PAD, SMALL, VALUE, Rect
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

_MENU = Rect(40, 88, 470, 0)
_SIDES = ("Left", "Right")


class VersusMenuScreen(Screen):
    page = (1000, 720)

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._choices = choices = app.versus_catalog
        seats = [
            Choice(side, partial(self._name, seat), partial(choices.step_seat, seat))
            for seat, side in enumerate(_SIDES)
        ]
        self.menu = Menu(
            [
                Action("Play", self._play),
                *seats,
                Choice(
                    "Rules",
                    lambda: choices.plan.setup.rules.name if choices.plan else choices.rules,
                    choices.step_rules,
                ),
                Choice("First to", lambda: str(choices.rounds), choices.step_rounds),
                Choice("Handicap", self._handicap, choices.step_handicap),
                Action("Back", self.back, "Esc"),
            ],
            row_height=52,
        )

    def paint(self, canvas: Canvas) -> None:
        assert self.menu
        plan, colors = self._choices.plan, canvas.colors
        heading(canvas, "Versus", _MENU.x)
        self.menu.paint(canvas, _MENU.x, _MENU.y, _MENU.width)
        height = (self.menu.height - GAP) / 2
        sides = [Rect(_MENU.right + 28, _MENU.y + seat * (height + GAP), 422, height) for seat in (0, 1)]
        for seat, rect in enumerate(sides if plan else ()):
            canvas.cached(("side", seat), plan, partial(self._paint_side, canvas, seat, rect))
        paragraph(canvas, self._choices.error, sides[0]._replace(height=500), SMALL, colors.danger)
        hints(canvas, [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Select"), ("Esc", "Back")], 500, FOOTER)

    def _paint_side(self, canvas: Canvas, seat: int, rect: Rect) -> None:
        assert self._choices.plan
        entrant, colors, inside = self._choices.plan.bots[seat], canvas.colors, rect.inset(PAD)
        card(canvas, rect, _SIDES[seat])
        canvas.text(self._name(seat), inside.x, rect.y + 56, VALUE, colors.text, room=inside.width)
        text = "On the keyboard or a gamepad."
        if entrant:
            text = f"{entrant.bot.description}\n{entrant.bot.pace.pieces_per_second:g} pieces a second."
        paragraph(canvas, text, inside._replace(y=rect.y + 78, height=rect.height - 86), BODY, colors.muted)

    def _name(self, seat: int) -> str:
        return self._choices.plan.names[seat] if self._choices.plan else self._choices.seats[seat] or "You"

    def _handicap(self) -> str:
        shares = zip(_SIDES, self._choices.handicap, strict=True)
        return next((f"{side} takes {share:.0%}" for side, share in shares if share < 1), "None")

    def _play(self) -> None:
        self._choices.reload()
        if self._choices.plan:
            self.app.start(self._choices.plan)
