"""Setting up a versus game."""

from functools import partial
from typing import TYPE_CHECKING

from game.window.menu import Action, Choice, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.parts import dialog, paragraph
from game.window.paint.style import BODY, PAD, SMALL, TITLE, Rect
from game.window.screens.base import Screen

if TYPE_CHECKING:
    from game.window.app import App

_WIDTH = 460
_SIDES = ("Left", "Right")


class VersusMenuScreen(Screen):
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
            ]
        )

    def paint(self, canvas: Canvas) -> None:
        assert self.menu
        middle, plan = canvas.page.center_x, self._choices.plan
        canvas.text("Versus", middle, 92, TITLE, canvas.colors.text, "center")
        panel = Rect(middle - _WIDTH / 2, 140, _WIDTH, self.menu.height + 2 * PAD)
        dialog(canvas, panel)
        self.menu.paint(canvas, panel.x + PAD, panel.y + PAD, _WIDTH - 2 * PAD)
        about = Rect(middle - 360, panel.bottom + 24, 720, 150)
        if plan:
            text = "\n".join(dict.fromkeys(f"{bot.bot.name}: {bot.bot.description}" for bot in plan.bots if bot))
            paragraph(canvas, text or "Two players on one keyboard.", about, BODY, canvas.colors.muted, "center")
        else:
            paragraph(canvas, self._choices.error, about, SMALL, canvas.colors.danger)

    def _name(self, seat: int) -> str:
        return self._choices.plan.names[seat] if self._choices.plan else self._choices.seats[seat] or "You"

    def _handicap(self) -> str:
        shares = zip(_SIDES, self._choices.handicap, strict=True)
        return next((f"{side} takes {share:.0%}" for side, share in shares if share < 1), "None")

    def _play(self) -> None:
        self._choices.reload()
        if self._choices.plan:
            self.app.start(self._choices.plan)
