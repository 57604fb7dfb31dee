"""A solo game."""

from game.flows.dialog import Dialog, Tone
from game.flows.game import GameFlow
from game.play.keeper import merit_of
from game.play.results import end_title, merit_text


class SoloFlow(GameFlow):
    def result(self) -> Dialog:
        """The first line is the result itself."""
        session, match = self.session, self.session.match
        ranking, merit = match.rules.records.rank_by, merit_of(match)
        lines = [("Unfinished" if merit is None else merit_text(ranking, merit), Tone.SCORE)]
        lines += [("New best!", Tone.TRIUMPH)] * session.leads
        if best := session.previous_best:
            lines.append((f"{'Was' if session.leads else 'Best'} {merit_text(ranking, best.merit)}", Tone.QUIET))
        return Dialog(
            end_title(match), [self.bound("Play again", "restart"), *self.looks_back(), *self.ways_out()], lines
        )
