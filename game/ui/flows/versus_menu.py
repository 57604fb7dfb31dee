"""Setting up a versus game."""

from functools import partial

from game.ui.captions import SIDES, handicap_text
from game.ui.menu import Action, Choice, Item
from game.ui.shell import Flow, Shell


class VersusMenuFlow(Flow):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.choices = choices = app.choices.versus
        seats = [
            Choice(side, partial(self.name, seat), partial(choices.step_seat, seat)) for seat, side in enumerate(SIDES)
        ]
        self.rows: list[Item] = [
            Action("Play", self._play),
            *seats,
            Choice("Rules", self._rules_name, choices.step_rules),
            Choice("First to", lambda: str(choices.rounds), choices.step_rounds),
            Choice("Handicap", lambda: handicap_text(choices.handicap), choices.step_handicap),
            Action("Back", self.back, "Esc"),
        ]

    def name(self, seat: int) -> str:
        return self.choices.plan.names[seat] if self.choices.plan else self.choices.seats[seat] or "You"

    def _rules_name(self) -> str:
        return self.choices.plan.setup.rules.name if self.choices.plan else self.choices.rules

    def _play(self) -> None:
        self.choices.reload()
        if self.choices.plan:
            self.app.go.start(self.choices.plan)
