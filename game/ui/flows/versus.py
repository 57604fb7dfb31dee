"""A round of a versus game."""

from game.ui.captions import series_score, verdict
from game.ui.flows.game import GameFlow
from game.ui.menu import Action, Dialog, Tone

_BETWEEN_ROUNDS_SECONDS = 4


class VersusFlow(GameFlow):
    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        shown = self.app.current and self.app.current.flow is self
        between_rounds = shown and self.session.match.over and self.session.has_next_round
        if between_rounds and self.dialog_age > _BETWEEN_ROUNDS_SECONDS:
            self._next_round()

    def close(self) -> None:
        super().close()
        self.dialog_age = 0  # so that a return from the review does not start the next round at once

    def result(self) -> Dialog:
        session = self.session
        names, winner, series = session.plan.names, session.match.winner, session.series
        score = series_score(series, len(names))
        if session.has_next_round:
            rows = [Action("Next round", self._next_round, "Enter"), self.looks_back()[0], *self.ways_out()]
            return Dialog(f"Round {series.played}", rows, [(verdict(names, winner), Tone.PLAIN), (score, Tone.SCORE)])
        lines = [(score, Tone.TRIUMPH if winner in session.plan.people else Tone.SCORE)]
        for seat in session.plan.people:
            whose = f"{names[seat]}: finesse" if len(session.plan.people) > 1 else "Finesse"
            lines.append((f"{whose} faults {session.tally.finesse.faults[seat]}", Tone.QUIET))
        if session.forfeit:
            name = names[session.forfeit.seat]
            lines.append((f"{name} forfeits.", Tone.DANGER))
            self.app.profile.notify(f"{name} forfeits: it {session.forfeit.reason}.")
        rows = [self.bound("Rematch", "restart"), *self.looks_back(), *self.ways_out()]
        return Dialog(verdict(names, winner) + "!" * (winner is not None), rows, lines)

    def _next_round(self) -> None:
        self.app.go.start(self.session.plan, self.session.series)
