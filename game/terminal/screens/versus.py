"""A round of a versus game."""

from typing import TYPE_CHECKING

from game.play.captions import series_score, verdict
from game.play.plan import GamePlan, Series
from game.play.wording import short_legend
from game.terminal.key_hints import usable
from game.terminal.menu import Action, Menu
from game.terminal.paint.canvas import Canvas
from game.terminal.paint.style import DANGER, GOOD, PLAIN, STRONG
from game.terminal.paint.versus_scene import VersusScene
from game.terminal.screens.dialog import Dialog
from game.terminal.screens.game import GameScreen

if TYPE_CHECKING:
    from game.terminal.app import App

_BETWEEN_ROUNDS_SECONDS = 4


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: "App", plan: GamePlan, series: Series) -> None:
        super().__init__(app, plan, series)
        self.scene = VersusScene(self.session.match, plan.names)
        self.smallest = self.scene.smallest

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        between_rounds = self.app.current is self and self.session.match.over and self.session.has_next_round
        if between_rounds and self.dialog_age > _BETWEEN_ROUNDS_SECONDS:
            self._next_round()

    def paint_scene(self, canvas: Canvas) -> None:
        self.scene.paint(canvas, self.session.series, {seat: self._hints(seat) for seat in self.session.seat_keys})

    def result(self) -> Dialog:
        session = self.session
        names, winner, series = session.plan.names, session.match.winner, session.series
        score = series_score(series, len(names))
        if session.has_next_round:
            menu = Menu([Action("Next round", self._next_round, "Enter"), *self.ways_out()])
            return Dialog(f"Round {series.played}", menu, [(verdict(names, winner), PLAIN), (score, STRONG)])
        lines = [(score, GOOD if winner in session.plan.people else STRONG)]
        if session.forfeit:
            name = names[session.forfeit.seat]
            lines.append((f"{name} forfeits.", DANGER))
            self.app.profile.notify(f"{name} forfeits: it {session.forfeit.reason}.")
        menu = Menu([self.bound("Rematch", "restart"), self.watch(), *self.ways_out()])
        return Dialog(verdict(names, winner) + "!" * (winner is not None), menu, lines)

    def _hints(self, seat: int) -> list[tuple[str, str]]:
        """Those that are hardest to guess come first, since not all may fit."""
        own = usable(self.session.seat_keys[seat], self.app.reports_releases, self.stand_ins)
        keys = {title: key.replace("  ", " ") for key, title in short_legend(self.session.match.rules, own)}
        return [(keys[title], title) for title in ("Hold", "Turn", "Drop", "Move", "Soft") if title in keys]

    def _next_round(self) -> None:
        self.app.start(self.session.plan, self.session.series)
