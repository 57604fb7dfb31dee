"""A round of a versus game."""

from game.ui.captions import large_seats, last_words, place_text, series_score, verdict
from game.ui.flows.game import GameFlow
from game.ui.menu import Action, Dialog, Tone
from game.ui.standings import duel_of, standings

_SECONDS_A_SEAT_BETWEEN_ROUNDS = 2


class VersusFlow(GameFlow):
    _knocked_out: Dialog | None = None

    @property
    def large_seats(self) -> list[int]:
        return large_seats(self.session.plan.people, len(self.session.plan.bots))

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.session.match.over:
            if self.dialog is self._knocked_out:
                self.show(self.result())
        elif self.session.people_are_out and not self._knocked_out:
            self._knocked_out = self._ask_to_watch()
            self.show(self._knocked_out)
        shown = self.app.current and self.app.current.flow is self
        between_rounds = shown and self.session.match.over and self.session.has_next_round
        if between_rounds and self.dialog_age > _SECONDS_A_SEAT_BETWEEN_ROUNDS * len(self.session.plan.bots):
            self._next_round()

    def close(self) -> None:
        super().close()
        self.dialog_age = 0  # so that a return from the review does not start the next round at once

    def result(self) -> Dialog:
        session = self.session
        names, winner, series = session.plan.names, session.match.winner, session.series
        lines = self._reasons()
        if session.has_next_round:
            rows = [Action("Next round", self._next_round, "Enter"), self.looks_back()[0], *self.ways_out()]
            return self._compared(
                Dialog(f"Round {series.played}", rows, [(verdict(names, winner), Tone.PLAIN), *lines])
            )
        for seat in session.plan.people:
            whose = f"{names[seat]}: finesse" if len(session.plan.people) > 1 else "Finesse"
            lines.append((f"{whose} faults {session.tallies[seat].finesse.faults}", Tone.QUIET))
        if session.forfeit:
            name = names[session.forfeit.seat]
            lines.append((f"{name} forfeits.", Tone.DANGER))
            self.app.profile.notify(f"{name} forfeits: it {session.forfeit.reason}.")
        rows = [self.bound("Rematch", "restart"), *self.looks_back(), *self.ways_out()]
        return self._compared(Dialog(verdict(names, winner) + "!" * (winner is not None), rows, lines))

    def _compared(self, dialog: Dialog) -> Dialog:
        """With a duel's score and rounds, or the standings of a larger game."""
        session, seats = self.session, self.large_seats
        match, names, series = session.match, session.plan.names, session.series
        if len(names) != 2:
            return dialog._replace(table=standings(series, names, match.rules.versus.race))
        tone = Tone.TRIUMPH if match.winner in session.plan.people and not session.has_next_round else Tone.SCORE
        duel = duel_of(series, names, seats, match.rules.versus.race)
        return dialog._replace(lines=[(series_score(series, seats), tone), *dialog.lines], duel=duel)

    def _ask_to_watch(self) -> Dialog:
        """The bots play on behind it."""
        views, people = self.session.match.seats, self.session.plan.people
        places = " and ".join(place_text(views[seat].place) for seat in people)
        rows = [Action("Watch on", self.resume, "Esc"), self.bound("Rematch", "restart"), *self.ways_out()]
        return Dialog("Out", rows, [(f"{places} of {len(views)}", Tone.SCORE), *self._reasons()])

    def _reasons(self) -> list[tuple[str, Tone]]:
        """What triggers said as they ended the games of the people, or of a duel."""
        session, names = self.session, self.session.plan.names
        said = ((names[seat], last_words(session.match, session.tallies[seat])) for seat in self.large_seats)
        return [(f"{name}: {words}", Tone.PLAIN) for name, words in said if words]

    def _next_round(self) -> None:
        self.app.go.start(self.session.plan, self.session.series)
