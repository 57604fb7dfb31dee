"""A round of a versus game."""

from game.input.bindings import with_pad
from game.session.plan import GamePlan, Series
from game.ui.flows.versus import VersusFlow
from game.ui.wording import short_legend
from game.window.paint.canvas import Canvas
from game.window.paint.versus_scene import VersusScene
from game.window.screens.base import Host
from game.window.screens.game import GameScreen


class VersusScreen(GameScreen):
    scene: VersusScene

    def __init__(self, app: Host, plan: GamePlan, series: Series) -> None:
        super().__init__(app, VersusFlow(app, self, plan, series))
        keys = {seat: short_legend(plan.setup.rules, own) for seat, own in self.session.seat_keys.items()}
        if app.inputs.by_pad and plan.people:
            keys[plan.people[0]] = short_legend(plan.setup.rules, with_pad({}, self.session.pad_bindings, 0))
        self.scene = VersusScene(self.session.match, plan.names, plan.people, keys)
        self.page = self.scene.page

    def paint_scene(self, canvas: Canvas, status: str) -> None:
        self.scene.paint(canvas, self.session.series, status)
