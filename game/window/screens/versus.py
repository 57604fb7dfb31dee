"""A round of a versus game."""

from typing import TYPE_CHECKING

from game.flows.versus import VersusFlow
from game.loading.keys import with_pad
from game.play.plan import GamePlan, Series
from game.play.wording import short_legend
from game.window.paint.canvas import Canvas
from game.window.paint.versus_scene import VersusScene
from game.window.screens.game import GameScreen

if TYPE_CHECKING:
    from game.window.app import App


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: "App", plan: GamePlan, series: Series) -> None:
        super().__init__(app, VersusFlow(app, self, plan, series))
        keys = {seat: short_legend(plan.setup.rules, own) for seat, own in self.session.seat_keys.items()}
        if app.inputs.by_pad and plan.people:
            keys[plan.people[0]] = short_legend(plan.setup.rules, with_pad({}, self.session.pad_bindings, 0))
        self.scene = VersusScene(self.session.match, plan.names, keys)
        self.page = self.scene.page

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        self.scene.paint(canvas, self.session.series, status)
