"""A round in a room. Nothing pauses it."""

from game.base.text import printable
from game.online.client.session import OnlineSession
from game.ui.captions import large_seats, place_text, verdict
from game.ui.flows.game import GameView
from game.ui.flows.online.stay import Stay
from game.ui.flows.versus import VersusFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.shell import Shell

_MOST_OUTS_TOLD = 2
_PATIENCE_SECONDS = 2


class RoundFlow(VersusFlow):
    session: OnlineSession

    def __init__(self, app: Shell, stay: Stay, view: GameView) -> None:
        self._stay = stay
        self._ready_at: float | None = None
        super().__init__(app, view, OnlineSession(stay.visit, app.profile, app.held_keys))

    @property
    def large_seats(self) -> list[int]:
        """The player's own board is on the left, whatever its seat."""
        people = self.session.plan.people
        return sorted(large_seats(people, len(self.session.plan.bots)), key=lambda seat: seat not in people)

    def interrupt(self, reason: str = "") -> None: ...

    def back(self) -> None:
        self._stay.show_lobby() if self.session.match.over else self.resume()

    def ways_out(self) -> list[Action]:
        return [Action("Lobby", self._stay.show_lobby), Action(self._stay.leaving_label, self._stay.leave)]

    def pause(self, reason: str = "") -> None:
        """Only the menu comes up, and the same key puts it away."""
        session = self.session
        if self.dialog:
            self.resume()
            return
        rows = [Action("Back to the game", self.resume, "Esc"), *self.ways_out()]
        if session.plan.people and not session.match.seats[session.plan.own_seat].over:
            rows[1] = Action("Give up", self._give_up)
        self.show(Dialog("Menu", rows, [("The round goes on.", Tone.PLAIN)]))

    def result(self) -> Dialog:
        session = self.session
        names, winner, series = session.plan.names, session.match.winner, session.series
        outs = list(session.match.outs.items())[-_MOST_OUTS_TOLD:]
        lines = [(f"{names[seat]} {printable(words, 100)}.", Tone.DANGER) for seat, words in outs] + self._reasons()
        again = Action("Next round" if session.has_next_round else "Rematch", self._ready_up, "Enter")
        rows = [*[again] * bool(session.match.own), *self.looks_back(), *self.ways_out()]
        title = verdict(names, winner) + (f" round {series.played}" if session.has_next_round else "!")
        return self._compared(Dialog("Draw" if winner is None else title, rows, lines))

    def _ask_to_watch(self) -> Dialog:
        views, seat = self.session.match.seats, self.session.plan.own_seat
        lines = [(f"{place_text(views[seat].place)} of {len(views)}", Tone.SCORE), *self._reasons()]
        if words := self.session.match.outs.get(seat):
            lines.append((f"Your seat {printable(words, 100)}.", Tone.DANGER))
        return Dialog("Out", [Action("Watch on", self.resume, "Esc"), *self.ways_out()], lines)

    def _next_round(self) -> None:
        """If the others are not ready soon, the lobby shows who is missing."""
        if self._ready_at is None or self._ready_at > self.dialog_age:
            self._ready_at = self.dialog_age
            self._stay.visit.tell(ready=True)
        elif self.dialog_age > self._ready_at + _PATIENCE_SECONDS:
            self._stay.show_lobby()

    def _ready_up(self) -> None:
        self._stay.visit.tell(ready=True)
        self._stay.show_lobby()

    def _after_quitting(self) -> str:
        return "You give up the round, and leave the room."

    def _give_up(self) -> None:
        self.session.close()
        self.resume()
