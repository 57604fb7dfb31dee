"""A round of a versus game."""

from typing import TYPE_CHECKING

from game.loading.keys import with_pad
from game.play.plan import GamePlan, Series
from game.play.wording import short_legend
from game.window.menu import Action, Menu
from game.window.paint.canvas import Canvas
from game.window.paint.style import BODY, HERO
from game.window.paint.versus_scene import VersusScene
from game.window.screens.game import GameScreen
from game.window.screens.overlay import Line, Overlay

if TYPE_CHECKING:
    from game.window.app import App

_BETWEEN_ROUNDS_SECONDS = 4


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: "App", plan: GamePlan, series: Series) -> None:
        super().__init__(app, plan, series)
        keys = {seat: short_legend(plan.setup.rules, own) for seat, own in self.session.seat_keys.items()}
        if app.inputs.by_pad and plan.people:
            keys[plan.people[0]] = short_legend(plan.setup.rules, with_pad({}, self.session.pad_bindings, 0))
        self.scene = VersusScene(self.session.match, plan.names, keys)
        self.page = self.scene.page

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if (
            self.app.current is self
            and self.session.match.over
            and self.session.has_next_round
            and self.overlay_age > _BETWEEN_ROUNDS_SECONDS
        ):
            self._next_round()

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        self.scene.paint(canvas, self.session.series, status)

    def result(self) -> Overlay:
        session = self.session
        names, winner, series = session.plan.names, session.match.winner, session.series
        verdict = "Draw" if winner is None else f"{names[winner]} {'win' if names[winner] == 'You' else 'wins'}"
        tally = " – ".join(str(series.wins(seat)) for seat in range(len(names)))
        if session.has_next_round:
            menu = Menu([Action("Next round", self._next_round, "Enter"), *self.ways_out()])
            return Overlay(f"Round {series.played}", [Line(verdict, BODY), Line(tally, HERO, "text")], menu)
        lines = [Line(tally, HERO, "good" if winner in session.plan.people else "text")]
        if session.forfeit:
            name = names[session.forfeit.seat]
            lines.append(Line(f"{name} forfeits.", BODY, "danger"))
            self.app.profile.notify(f"{name} forfeits: it {session.forfeit.reason}.")
        return Overlay(
            verdict + "!" * (winner is not None),
            lines,
            Menu([self.bound("Rematch", "restart"), self.watch(), *self.ways_out()]),
        )

    def _next_round(self) -> None:
        self.app.start(self.session.plan, self.session.series)
