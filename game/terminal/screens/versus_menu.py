"""Setting up a versus game."""

from functools import partial
from typing import TYPE_CHECKING

from game.play.captions import SIDES, handicap_text, opponents_text
from game.terminal.menu import Action, Choice, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.parts import page, paint_menu_hints
from game.terminal.paint.style import ACCENT, DANGER, MUTED, Rect
from game.terminal.screens.base import Screen

if TYPE_CHECKING:
    from game.terminal.app import App


class VersusMenuScreen(Screen):
    menu: Menu

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._choices = choices = app.versus_catalog
        seats = [
            Choice(side, partial(self._name, seat), partial(choices.step_seat, seat)) for seat, side in enumerate(SIDES)
        ]
        self.menu = Menu(
            [
                Action("Play", self._play),
                *seats,
                Choice("Rules", self._rules_name, choices.step_rules),
                Choice("First to", lambda: str(choices.rounds), choices.step_rounds),
                Choice("Handicap", lambda: handicap_text(choices.handicap), choices.step_handicap),
                Action("Back", self.back, "Esc"),
            ]
        )

    def paint(self, canvas: Canvas) -> None:
        area, plan = page(canvas), self._choices.plan
        panel = Rect(area.x + 1, area.y + 4, area.width - 2, len(self.menu.items) + 2)
        canvas.text("Versus", panel.x + 1, panel.y - 1, ACCENT)
        canvas.box(panel)
        self.menu.paint(canvas, panel.inset(1, 1))
        about = area.inset(1, 1).below(panel.bottom + 1)
        if plan:
            canvas.paragraph(opponents_text(plan), about, MUTED, "center")
        else:
            canvas.paragraph(self._choices.error, about, DANGER)
        change = ("← →", "Change") if isinstance(self.menu.focused, Choice) else ("Enter", "Select")
        paint_menu_hints(canvas, [("↑ ↓", "Choose"), change, ("Esc", "Back")])

    def _name(self, seat: int) -> str:
        return self._choices.plan.names[seat] if self._choices.plan else self._choices.seats[seat] or "You"

    def _rules_name(self) -> str:
        return self._choices.plan.setup.rules.name if self._choices.plan else self._choices.rules

    def _play(self) -> None:
        self._choices.reload()
        if self._choices.plan:
            self.app.start(self._choices.plan)
