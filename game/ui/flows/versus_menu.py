"""Setting up a versus game."""

from collections.abc import Callable
from functools import partial

from game.profile.last_choices import keep_choices
from game.ui.captions import handicap_text, seat_title
from game.ui.choices import option_rows
from game.ui.menu import Action, Choice, Item, index_of
from game.ui.shell import Flow, Shell

SPEED = "Speed"
_TARGETS = {"next": "The next seat", "random": "Any seat", "split": "All, evenly", "attacker": "Last attacker"}


class VersusMenuFlow(Flow):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.choices = app.choices.versus
        self.rows = self._rows()
        """One list for as long as the screen lasts, which follows the seats and the options."""

    def _rows(self) -> list[Item]:
        choices, count = self.choices, len(self.choices.seats)
        targeting = Choice("Attacks go to", lambda: _TARGETS[choices.versus.targeting], choices.step_targeting)
        return [
            Action("Play", self._play),
            Choice("Seats", lambda: str(len(choices.seats)), partial(self._step, choices.step_count)),
            *(row for seat in range(count) for row in self._seat_rows(seat)),
            *[targeting] * (count > 2),
            Choice("Rules", self._rules_name, partial(self._step, choices.step_rules)),
            *option_rows(choices.offered, choices.chosen, self._step_option),
            Choice("First to", lambda: str(choices.versus.rounds), choices.step_rounds),
            Choice("Handicap", lambda: handicap_text(choices.handicap, count), choices.step_handicap),
            Action("Back", self.back, "Esc"),
        ]

    def _seat_rows(self, seat: int) -> list[Item]:
        choices = self.choices
        step = partial(self._step, partial(choices.step_seat, seat))
        who = Choice(seat_title(seat, len(choices.seats)), partial(self.name, seat), step)
        speed = Choice(SPEED, partial(self._speed_text, seat), partial(choices.step_speed, seat))
        return [who, speed] if choices.seats[seat] else [who]

    def _speed_text(self, seat: int) -> str:
        speed = self.choices.speed(seat)
        return f"{speed:g} PPS" if speed else "Its own"

    def _step(self, change: Callable[[int], None], step: int) -> None:
        change(step)
        self._follow_seats()

    def _step_option(self, name: str, step: int) -> None:
        self._step(partial(self.choices.step_option, name), step)

    def _follow_seats(self) -> None:
        """The focus stays with its row."""
        menu = self.app.current and self.app.current.menu
        label = self.rows[menu.focus].label if menu else None
        self.rows[:] = self._rows()
        if menu:
            menu.focus = index_of(self.rows, label)

    def name(self, seat: int) -> str:
        return self.choices.plan.names[seat] if self.choices.plan else self.choices.seats[seat] or "You"

    def _rules_name(self) -> str:
        return self.choices.plan.setup.rules.name if self.choices.plan else self.choices.rules

    def _play(self) -> None:
        self.choices.reload()
        self._follow_seats()
        if self.choices.plan:
            keep_choices(versus=self.choices.as_last)
            self.app.go.start(self.choices.plan)
